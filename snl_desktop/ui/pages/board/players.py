"""Does going first help, and how long will we be at the table?"""

from PySide6.QtWidgets import QWidget

from snl_desktop.engine.analysis import minutes
from snl_desktop.engine.distribution import Distribution
from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.game.board import Board
from snl_desktop.game.formatting import duration, number, percent
from snl_desktop.ui.state.figures import Figures
from snl_desktop.ui.widgets.labels import label
from snl_desktop.ui.widgets.layouts import SPRING, Stretched, hbox, vbox
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.table import LEFT, Column, TextTable

COLUMNS = (
    Column("Seat", align=LEFT),
    Column("Simulated wins", fits="100.00% or more"),
    Column("Exact", fits="over 99.99%"),
)


class PlayersPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._table = TextTable("win_shares", "Win share by seat", COLUMNS)
        self._words = named(label(wrap=True), "table_time", "Fairness and time at the table")
        self.setLayout(hbox(Stretched(self._table), Stretched(vbox(self._words, SPRING)), gap=20))

    def show_figures(self, figures: Figures) -> None:
        board, run, exact = figures.board, figures.run, figures.answer
        seats = range(1, board.rules.players + 1)
        self._table.set_rows(
            [(f"Player {seat}", _wins(run, seat), _wins(exact, seat)) for seat in seats]
        )
        paragraphs = [_fairness(exact), *_time_at_the_table(board, exact)] if exact else []
        self._words.setText("\n\n".join(paragraphs))


def _wins(lengths: Distribution | None, seat: int) -> str:
    if lengths is None:
        return ""
    share = percent(lengths.win_share[seat - 1], 2)
    cut_off = isinstance(lengths, Tally) and not lengths.knows(lengths.max_turns + 2)
    return f"{share} or more" if cut_off else share


def _fairness(exact: Distribution) -> str:
    players = len(exact.win_share)
    if players == 1:
        return "Add players to see whether going first helps."
    return (
        f"The first player wins {_wins(exact, 1)} of games, and the last {_wins(exact, players)}."
    )


def _time_at_the_table(board: Board, exact: Distribution) -> list[str]:
    usual = minutes(board, exact.mean_total_turns)
    slow = minutes(board, exact.total_turns.percentile(90))
    if usual is None or slow is None:
        return []
    return [
        f"A game has {number(exact.mean_total_turns, 2)} turns in all, on average: about "
        f"{duration(usual)} at the table. 1 game in 10 takes over {duration(slow)}.",
        f"That assumes {board.seconds_per_turn:g} seconds a turn; see Rules.",
    ]
