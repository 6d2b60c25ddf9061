"""Does going first help, and how long will we be at the table?"""

from PySide6.QtWidgets import QWidget

from snl_desktop.engine.exact.distribution import ExactDistribution
from snl_desktop.game.board import Board
from snl_desktop.game.formatting import duration, number, percent
from snl_desktop.ui.state.answers import table_minutes
from snl_desktop.ui.state.lab import Lab
from snl_desktop.ui.widgets.labels import label
from snl_desktop.ui.widgets.layouts import hbox, vbox
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.table import TextTable


class PlayersPanel(QWidget):
    """Does going first help, and how long will we be at the table?"""

    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self._lab = lab
        columns = {"Seat": "<", "Simulated wins": ">100.00%", "Exact": ">over 99.99%"}
        self._table = TextTable("win_shares", "Win share by seat", columns)
        self._words = named(label(wrap=True), "table_time", "Fairness and time at the table")
        self.setLayout(hbox((self._table, 1), (vbox(self._words, None), 1), gap=20))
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
