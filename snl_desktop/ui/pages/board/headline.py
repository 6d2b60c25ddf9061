"""The four figures that answer "how long will it take?" at a glance."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QFrame, QWidget

from snl_desktop.engine.analysis import minutes, no_mean_reason
from snl_desktop.engine.distribution import Distribution
from snl_desktop.engine.exact.distribution import ExactDistribution
from snl_desktop.game.board import Board
from snl_desktop.game.formatting import MISSING, duration, percent, short
from snl_desktop.game.wording import length_unit
from snl_desktop.ui.state.figures import Figures
from snl_desktop.ui.widgets.labels import ElidedLabel, label, set_or_hide
from snl_desktop.ui.widgets.layouts import Stretched, hbox, padded, vbox
from snl_desktop.ui.widgets.naming import named


@dataclass(frozen=True)
class TileText:
    figure: str
    meaning: str
    more: str = ""


def _mean(board: Board, lengths: Distribution) -> TileText:
    time = minutes(board, lengths.mean_total_turns)
    if lengths.mean is not None and time is not None:
        meaning = f"{length_unit(board.rules)}s on average"
        return TileText(short(lengths.mean), meaning, f"about {duration(time)}")
    if isinstance(lengths, ExactDistribution):
        ending = f"{percent(lengths.finish_probability)} of games end"
        return TileText(MISSING, no_mean_reason(lengths), ending)
    return TileText(MISSING, "no mean", "some did not finish")


def _median(board: Board, lengths: Distribution) -> TileText:
    if lengths.median is None:
        return TileText(MISSING, "no median")
    more = "half are over by then" if isinstance(lengths, ExactDistribution) else "in this run"
    return TileText(short(lengths.median), "median", more)


def _slow(board: Board, lengths: Distribution) -> TileText:
    turns = lengths.percentile(90)
    if turns is None:
        return TileText(MISSING, "too few games end")
    meaning = f"over {short(turns)} {length_unit(board.rules)}s"
    time = None
    if isinstance(lengths, ExactDistribution):
        time = minutes(board, lengths.total_turns.percentile(90))
    return TileText("1 in 10", meaning, f"or {duration(time)}" if time else "")


def _fewest(board: Board, lengths: Distribution) -> TileText:
    figure = short(lengths.shortest) if lengths.shortest else MISSING
    more = "that can win" if isinstance(lengths, ExactDistribution) else "seen in this run"
    return TileText(figure, f"fewest {length_unit(board.rules)}s", more)


class Tile(QFrame):
    def __init__(
        self, name: str, title: str, describe: Callable[[Board, Distribution], TileText]
    ) -> None:
        super().__init__()
        self._title = title
        self._describe = describe
        self._figure = named(ElidedLabel(scale=1.9), f"headline_{name}", title)
        self._meaning = named(ElidedLabel(), f"headline_{name}_words", f"{title}, in words")
        self._more = named(ElidedLabel("muted"), f"headline_{name}_more", f"{title}, further")
        self.setProperty("card", True)
        self.setLayout(padded(vbox(self._figure, self._meaning, self._more, gap=0), 9, 5))

    def show_figures(self, figures: Figures) -> None:
        text = self._text(figures)
        self._figure.setText(text.figure)
        self._meaning.setText(text.meaning)
        self._more.setText(text.more)

    def _text(self, figures: Figures) -> TileText:
        if figures.answer is not None:
            return self._describe(figures.board, figures.answer)
        if not figures.hidden:
            return TileText("…", self._title.lower(), "working it out")
        if figures.run is not None:
            return self._describe(figures.board, figures.run)
        return TileText("?", self._title.lower(), "what do you predict?")


class Headline(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._mean = Tile("mean", "Mean", _mean)
        self._tiles = (
            self._mean,
            Tile("median", "Median", _median),
            Tile("slow", "One game in ten", _slow),
            Tile("fewest", "Fewest turns", _fewest),
        )
        self._notice = named(label(tone="danger", wrap=True), "board_warnings", "Warnings")
        self.setLayout(vbox(hbox(*map(Stretched, self._tiles)), self._notice, gap=4))

    def show_figures(self, figures: Figures) -> None:
        for tile in self._tiles:
            tile.show_figures(figures)
        seconds = figures.board.seconds_per_turn
        self._mean.setToolTip(f"Assumes {seconds:g} seconds a turn; change that under Rules.")
        notes = list(figures.warnings)
        if figures.no_way_home:
            notes.append("× marks no way home.")
        if figures.hidden:
            notes.append("Exact answers are hidden; the View menu shows them again.")
        set_or_hide(self._notice, " ".join(notes))
