"""The four figures that answer "how long will it take?" at a glance."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from snl_desktop.engine.analysis import MAX_MINUTES, minutes, no_mean_reason
from snl_desktop.engine.distribution import Distribution
from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.game.checks import positive
from snl_desktop.game.errors import InputError
from snl_desktop.game.formatting import (
    MISSING,
    counted,
    duration,
    percent,
    plus_minus,
    short,
)
from snl_desktop.game.wording import length_unit
from snl_desktop.ui.state.figures import Figures
from snl_desktop.ui.widgets.labels import FittedLabel, label
from snl_desktop.ui.widgets.layouts import SPRING, Stretched, hbox, padded, vbox
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.notices import Notice
from snl_desktop.ui.widgets.numbers import NumberEdit
from snl_desktop.ui.widgets.speech import Announcer, sentences
from snl_desktop.ui.widgets.text_size import follow_font

WAITING = "…"


@dataclass(frozen=True)
class TileText:
    figure: str
    meaning: str
    more: str = ""
    margin: float | None = None  # in the figure's own units


def _about(figures: Figures) -> str:
    return "≈ " if figures.answer is not None and not figures.answer.exact else ""


def _time_by(figures: Figures, lengths: Distribution, percentile: int) -> str:
    """How long until that share of games is over; "" if that is not known."""
    if lengths is figures.answer and not figures.timed:
        return ""
    time = minutes(figures.board, lengths.total_turns.percentile(percentile))
    return duration(time) if time else ""


def _mean(figures: Figures, lengths: Distribution) -> TileText:
    time = minutes(figures.board, lengths.mean_total_turns)
    if lengths.mean is not None and time is not None:
        meaning = f"{length_unit(figures.board.rules)}s on average"
        figure = _about(figures) + short(lengths.mean)
        return TileText(figure, meaning, f"about {duration(time)}", lengths.margin)
    if lengths.exact:
        ending = f"{percent(lengths.finish_probability)} of games end"
        return TileText(MISSING, no_mean_reason(lengths), ending)
    return TileText(MISSING, "no mean", "some did not finish")


def _median(figures: Figures, lengths: Distribution) -> TileText:
    if lengths.median is None:
        return TileText(MISSING, "no median")
    time = _time_by(figures, lengths, 50)
    more = f"half end by {time}" if time else "half end by then"
    return TileText(_about(figures) + short(lengths.median), "median", more)


def _slow(figures: Figures, lengths: Distribution) -> TileText:
    turns = lengths.percentile(90)
    if turns is None:
        return TileText(MISSING, "too few games end")
    meaning = f"over {_about(figures)}{short(turns)} {length_unit(figures.board.rules)}s"
    time = _time_by(figures, lengths, 90)
    return TileText("1 in 10", meaning, f"or {time}" if time else "")


def _in_time(figures: Figures, lengths: Distribution) -> TileText:
    if lengths is figures.answer and not figures.timed:
        return TileText(WAITING, "of games end")
    share = lengths.within(figures.time_limit, figures.board.seconds_per_turn)
    if share is None:
        return TileText(MISSING, "not known to end")
    margin = lengths.share_margin(share)
    figure = percent(share)
    figure = _about(figures) + figure if figure[0].isdigit() else figure
    return TileText(figure, "of games end", margin=None if margin is None else 100 * margin)


class Tile(QFrame):
    def __init__(
        self,
        name: str,
        title: str,
        describe: Callable[[Figures, Distribution], TileText],
        last_line: QWidget | None = None,
    ) -> None:
        super().__init__()
        self._title = title
        self._describe = describe
        self._figure = named(FittedLabel(scale=1.75), f"headline_{name}", title)
        self._figure.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        self._margin = named(label(tone="muted"), f"headline_{name}_margin", f"{title}, margin")
        self._meaning = named(FittedLabel(), f"headline_{name}_words", f"{title}, in words")
        self._more = named(FittedLabel("muted"), f"headline_{name}_more", f"{title}, further")
        self.setProperty("card", True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        figure = hbox(self._figure, self._margin, SPRING, gap=3)
        last_line = last_line or self._more
        # A field's height, so that all line up.
        follow_font(self, lambda: last_line.setFixedHeight(self.fontMetrics().height() + 6))
        lines = vbox(figure, self._meaning, last_line, gap=0)
        self.setLayout(padded(lines, 9, 4))

    def show_figures(self, figures: Figures) -> None:
        text = self._text(figures)
        self._figure.setText(text.figure)
        self._meaning.setText(text.meaning)
        self._more.setText(text.more)
        margin = None if figures.answer is None else text.margin
        self._margin.setText("" if margin is None else plus_minus(margin))

    def in_words(self) -> str:
        lines = self._figure, self._margin, self._meaning
        words = " ".join(filter(None, (line.text() for line in lines)))
        return ", ".join(filter(None, (words, self._more.text())))

    def _text(self, figures: Figures) -> TileText:
        if figures.answer is not None:
            return self._describe(figures, figures.answer)
        if not figures.hidden:
            return TileText(WAITING, self._title.lower(), "working it out")
        if figures.run is not None:
            return self._describe(figures, figures.run)
        return TileText("?", self._title.lower(), "what do you predict?")


class Headline(QWidget):
    time_limit_typed = Signal(float)
    said = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._time_limit = 0.0
        self._limit = NumberEdit("time_limit", "Minutes")
        self._limit.setToolTip("How many minutes do you have?")
        self._limit.editingFinished.connect(self._take_time_limit)
        within = QWidget()
        words = label("within", "muted"), self._limit, label("min", "muted")
        within.setLayout(hbox(*words, SPRING, gap=4))
        self._tiles = (
            Tile("mean", "Mean", _mean),
            Tile("median", "Median", _median),
            Tile("slow", "One game in ten", _slow),
            Tile("within", "Of games end", _in_time, within),
        )
        self._warnings = Notice("board_warnings", "Warnings", "danger")
        self._note = Notice("figures_note", "About the figures", "muted")
        self._announcer = Announcer(self)
        self.setLayout(vbox(hbox(*map(Stretched, self._tiles)), self._warnings, self._note, gap=4))

    def show_figures(self, figures: Figures) -> None:
        for tile in self._tiles:
            tile.show_figures(figures)
        if figures.time_limit != self._time_limit:
            self._time_limit = figures.time_limit
            self._limit.show_number(figures.time_limit)
        marks = ["× marks no way home."] if figures.no_way_home else []
        self._warnings.setText(" ".join([*figures.warnings, *marks]))
        self._note.setText(_note(figures))
        self._announcer.follow(self._in_words() if figures.timed else "")

    def _in_words(self) -> str:
        *lengths, in_time = (tile.in_words() for tile in self._tiles)
        return sentences(*lengths, f"{in_time} within {self._time_limit:g} minutes")

    def _take_time_limit(self) -> None:
        try:
            self.time_limit_typed.emit(positive(self._limit.number(), "Minutes", MAX_MINUTES))
        except InputError as error:
            self.said.emit(str(error))
        self._limit.show_number(self._time_limit)


def _note(figures: Figures) -> str:
    if figures.hidden:
        source = "These figures are your run's. " if figures.run else ""
        return f"{source}The answers are hidden; the View menu shows them again."
    if not figures.board.rules.tokens_interact:
        return ""
    answer = figures.answer
    games = counted(answer.games, "game") if isinstance(answer, Tally) else "simulated games"
    return f"With capturing these are estimates (≈), from {games}. ± is the 95% margin of error."
