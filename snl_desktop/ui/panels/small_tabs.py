"""The tabs that are little more than one table or plot."""

from PySide6.QtWidgets import QWidget

from snl_desktop.engine.analysis import no_mean_reason
from snl_desktop.engine.exact.distribution import ExactDistribution
from snl_desktop.game.board import Board
from snl_desktop.game.formatting import MISSING, duration, number, percent, signed
from snl_desktop.ui import widgets as w
from snl_desktop.ui.answers import table_minutes
from snl_desktop.ui.lab import Lab
from snl_desktop.ui.plots.progress import MeanData, RunningMean
from snl_desktop.ui.table import TextTable


class PlayersPanel(QWidget):
    """Does going first help, and how long will we be at the table?"""

    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self._lab = lab
        columns = {"Seat": "<", "Simulated wins": ">100.00%", "Exact": ">over 99.99%"}
        self._table = TextTable("win_shares", "Win share by seat", columns)
        self._words = w.name(w.label(wrap=True), "table_time", "Fairness and time at the table")
        self.setLayout(w.row((self._table, 1), (w.column(self._words, None), 1), gap=20))
        lab.figures_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        board, run, exact = self._lab.board, self._lab.run.results, self._lab.answers.shown
        self._table.set_rows(
            [
                (
                    f"Player {seat + 1}",
                    *(percent(s.win_share[seat], 2) if s else "" for s in (run, exact)),
                )
                for seat in range(board.rules.players)
            ]
        )
        self._words.setText("\n\n".join(_about_the_table(board, exact)) if exact else "")


def _about_the_table(board: Board, exact: ExactDistribution) -> list[str]:
    first, last = exact.win_share[0], exact.win_share[-1]
    if board.rules.players == 1:
        lines = ["Add players to see whether going first helps."]
    else:
        lines = [
            f"The first player wins {percent(first, 2)} of games, and the last {percent(last, 2)}."
        ]
    usual, slow = table_minutes(board, exact)
    if usual is not None and slow is not None:
        lines.append(
            f"A game has {number(exact.mean_total_turns, 2)} turns in all, on average: about "
            f"{duration(usual)} at the table. 1 game in 10 takes over {duration(slow)}."
        )
        lines.append(f"That assumes {board.seconds_per_turn:g} seconds a turn; see Rules.")
    return lines


class PinsPanel(QWidget):
    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self._lab = lab
        figures = {"Mean": "never ends", "Median": "0", "1 in 10 over": "0", "Fewest": "0"}
        columns = {"Board": "<", **{title: f">{sample}" for title, sample in figures.items()}}
        columns |= {"Time": ">100.0 min", "Mean vs now": ">0"}
        self._table = TextTable("pins", "Pinned boards", columns)
        self._unpin = w.button("Unpin", "unpin", self._unpin_selected)
        self._table.selectionModel().selectionChanged.connect(self._refresh)
        advice = w.ElidedLabel("muted")
        advice.setText("Pin up to four boards, then edit on: their curves stay in the plots.")
        pin = w.outlined_button(lab.actions["board_pin"])
        pin.setObjectName("pin")
        self.setLayout(w.column((self._table, 1), w.row((advice, 1), pin, self._unpin), gap=2))
        lab.answers.changed.connect(self._refresh)
        self._refresh()

    def _unpin_selected(self) -> None:
        pins, row = self._lab.answers.pins, self._table.selected_row()
        self._lab.answers.unpin(pins[row - 1] if row else pins[-1])

    def _refresh(self) -> None:
        answers, now = self._lab.answers, self._lab.answers.shown

        def row(name: str, board: Board, side: ExactDistribution | None) -> tuple[str, ...]:
            if side is None or answers.hidden:
                return (name, *"??????")
            usual, _ = table_minutes(board, side)
            change = side.mean - now.mean if side.mean and now and now.mean else None
            return (
                name,
                number(side.mean, 2) if side.mean else no_mean_reason(side),
                *map(number, (side.median, side.percentile(90), side.shortest)),
                duration(usual) if usual else MISSING,
                "" if side is now else signed(change, 2),
            )

        pinned = (row(pin.name, pin.board, pin.lengths) for pin in answers.pins)
        self._table.set_rows([row("On the board now", self._lab.board, now), *pinned])
        self._unpin.setEnabled(bool(answers.pins))


class SettlingPanel(QWidget):
    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self._lab, self._plot = lab, RunningMean()
        self.setLayout(w.row(self._plot))
        lab.figures_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        run, exact = self._lab.run.results, self._lab.answers.shown
        history = self._lab.run.history if run and not run.unfinished else ()
        self._plot.show_data(MeanData(run, history, exact.mean if exact else None) if run else None)


class GameLog(QWidget):
    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self._playback, self._title = lab.playback, w.ElidedLabel("muted")
        w.name(self._title, "game_title", "Which game")
        columns = {"Turn": ">100,000", "Move": "<"}
        self._table = TextTable("game_log", "Moves", columns, "Watch a game to see its moves here.")
        self.setLayout(w.column((self._table, 1), self._title, gap=2))
        lab.playback.changed.connect(self._refresh)

    def _refresh(self) -> None:
        playback, moves = self._playback, self._playback.moves
        self._table.set_lazy_rows(
            playback.done, lambda at: (f"{moves[at].turn:,}", playback.story(moves[at]))
        )
        self._table.scrollToBottom()
        self._title.setText(". ".join(filter(None, (playback.title, playback.outcome))))
