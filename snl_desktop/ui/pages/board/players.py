"""Does going first help, and how long will we be at the table?"""

from PySide6.QtWidgets import QWidget

from snl_desktop.engine.distribution import Distribution, minutes
from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.i18n import tr
from snl_desktop.text.moves import player_name
from snl_desktop.text.numbers import Cell, duration, number, percent
from snl_desktop.text.statistics import about, answer_title, share_figure
from snl_desktop.ui.state.results import Results
from snl_desktop.ui.widgets.labels import LEFT, label
from snl_desktop.ui.widgets.layouts import SPRING, Stretched, hbox, vbox
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.table import Table
from snl_desktop.ui.widgets.table_model import Column

ANSWER = Column(tr("Exact"), fits="over 99.99%")
SIMULATED = Column(tr("Simulated wins"), fits="")
COLUMNS = (Column(tr("Seat"), align=LEFT), SIMULATED, ANSWER)


class PlayersPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._table = Table("win_shares", tr("Win share by seat"), COLUMNS)
        self._words = named(label(wrap=True), "table_time", tr("Fairness and time at the table"))
        self.setLayout(hbox(Stretched(self._table), Stretched(vbox(self._words, SPRING)), gap=20))

    def show_results(self, results: Results) -> None:
        rules, answer = results.board.rules, results.answer
        self._table.set_title(ANSWER, answer_title(rules))
        self._table.show_column(SIMULATED, results.run is not None)
        self._table.set_rows(
            [
                (player_name(seat), _wins(results.run, seat), _wins(answer, seat, with_margin=True))
                for seat in range(1, rules.players + 1)
            ]
        )
        paragraphs = [_fairness(answer), *_time_at_the_table(results, answer)] if answer else []
        self._words.setText("\n\n".join(paragraphs))


def _wins(lengths: Distribution | None, seat: int, with_margin: bool = False) -> Cell:
    if lengths is None:
        return ""
    share = lengths.win_share[seat - 1]
    if isinstance(lengths, Tally) and not lengths.knows(lengths.max_turns + 2):
        return tr("{share} or more", share=percent(share, 2))
    return share_figure(share, lengths if with_margin else None)


def _fairness(answer: Distribution) -> str:
    players = len(answer.win_share)
    if players == 1:
        return tr("Add players to see whether going first helps.")
    first, last = (_wins(answer, seat) for seat in (1, players))
    if answer.exact:
        return tr(
            "The first player wins {first} of games, and the last {last}.", first=first, last=last
        )
    return tr(
        "The first player wins an estimated {first} of games, and the last {last}.",
        first=first,
        last=last,
    )


def _time_at_the_table(results: Results, answer: Distribution) -> list[str]:
    if not results.timed:
        return []
    usual = minutes(results.board, answer.mean_total_turns)
    slow = minutes(results.board, answer.total_turns.percentile(90))
    if usual is None or slow is None:
        return []
    turns = about(number(answer.mean_total_turns, 2 if answer.exact else 1), answer.exact)
    return [
        tr(
            "A game has {turns} turns in all, on average: about {usual} at the table. 1 game "
            "in 10 takes over {slow}.",
            turns=turns,
            usual=duration(usual),
            slow=duration(slow),
        )
    ]
