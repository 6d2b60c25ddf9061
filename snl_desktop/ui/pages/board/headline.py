"""The four figures that answer "how long will it take?" at a glance."""

from PySide6.QtWidgets import QWidget

from snl_desktop.engine.analysis import minutes, no_mean_reason
from snl_desktop.engine.distribution import Distribution
from snl_desktop.engine.exact.distribution import ExactDistribution
from snl_desktop.game.board import Board
from snl_desktop.game.formatting import MISSING, duration, percent, short
from snl_desktop.game.wording import length_unit
from snl_desktop.ui.state.answers import table_minutes
from snl_desktop.ui.state.lab import Lab
from snl_desktop.ui.widgets.labels import ElidedLabel, label, set_or_hide
from snl_desktop.ui.widgets.layouts import card, hbox, vbox
from snl_desktop.ui.widgets.naming import named

NAMES = {"mean": "Mean", "median": "Median", "slow": "One game in ten", "fewest": "Fewest turns"}
Figures = list[tuple[str, str, str]]  # each: the figure, what it is, and a further word


def _figures(board: Board, side: Distribution) -> Figures:
    unit, exact = f"{length_unit(board.rules)}s", isinstance(side, ExactDistribution)
    usual, slow_minutes = minutes(board, side.mean_total_turns), None
    if isinstance(side, ExactDistribution):
        usual, slow_minutes = table_minutes(board, side)
    if side.mean is not None and usual is not None:
        mean = short(side.mean), f"{unit} on average", f"about {duration(usual)}"
    elif isinstance(side, ExactDistribution):
        mean = MISSING, no_mean_reason(side), f"{percent(side.finish_probability)} of games end"
    else:
        mean = MISSING, "no mean", "some did not finish"
    median, slow = side.median, side.percentile(90)
    return [
        mean,
        (short(median), "median", "half are over by then" if exact else "in this run")
        if median
        else (MISSING, "no median", ""),
        (
            "1 in 10" if slow else MISSING,
            f"over {short(slow)} {unit}" if slow else "too few games end",
            f"or {duration(slow_minutes)}" if slow_minutes else "",
        ),
        (
            short(side.shortest) if side.shortest else MISSING,
            f"fewest {unit}",
            "that can win" if exact else "seen in this run",
        ),
    ]


class Headline(QWidget):
    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self._lab, self._tiles, cards = lab, [], []
        for key, title in NAMES.items():
            figure = named(ElidedLabel(scale=1.9), f"headline_{key}", title)
            what = named(ElidedLabel(), f"headline_{key}_words", f"{title}, in words")
            more = named(ElidedLabel("muted"), f"headline_{key}_more", f"{title}, further")
            self._tiles.append((figure, what, more))
            cards.append((card(vbox(figure, what, more, gap=0), 9, 5), 1))
        self._minutes_tile = cards[0][0]
        self._notice = named(label(tone="danger", wrap=True), "board_warnings", "Warnings")
        self.setLayout(vbox(hbox(*cards), self._notice, gap=4))
        lab.figures_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        lab, answers = self._lab, self._lab.answers
        side = lab.run.results if answers.hidden else answers.shown
        if side is not None:
            figures = _figures(lab.board, side)
        else:
            mark, why = ("?", "what do you predict?") if answers.hidden else ("…", "working it out")
            figures = [(mark, title.lower(), why) for title in NAMES.values()]
        for labels, texts in zip(self._tiles, figures, strict=True):
            for line, text in zip(labels, texts, strict=True):
                line.setText(text)
        pace = f"Assumes {lab.board.seconds_per_turn:g} seconds a turn; change that under Rules."
        self._minutes_tile.setToolTip(pace)
        notes = list(lab.board.warnings)
        if answers.current is not None and not answers.hidden:
            notes = list(answers.current.warnings)
            if answers.current.no_way_home:
                notes.append("× marks no way home.")
        if answers.hidden:
            notes.append("Exact answers are hidden; the View menu shows them again.")
        set_or_hide(self._notice, " ".join(notes))
