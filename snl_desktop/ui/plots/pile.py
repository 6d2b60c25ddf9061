"""Values piled up over an axis: dots while they are few, and bars once they are many."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, Signal
from PySide6.QtGui import QColor, QPainter

from snl_desktop.art.strokes import fill_with
from snl_desktop.art.theme import color
from snl_desktop.game.frozen import Array
from snl_desktop.text.numbers import number, percent
from snl_desktop.text.wording import counted
from snl_desktop.ui.plots.axis import as_percent, tick_text
from snl_desktop.ui.plots.items import DASHED, DOTTED, Area, Bars, PixelItem, line_pen
from snl_desktop.ui.plots.lettering import Key
from snl_desktop.ui.plots.plot import Plot

MOST_DOTS, TALLEST_PILE = 300, 30
HEADROOM = 1.15  # times the tallest pile
CLEAR_OF_LEGEND = 0.3  # of the width, from the left
LOWEST_TOP = 6  # dots
LARGEST_RADIUS, TALLEST_ROW = 21, 52  # pixels


@dataclass(frozen=True)
class Mark:
    text: str
    at: float


@dataclass(frozen=True, eq=False)
class Shape:
    """What the pile should come to look like, as the share of all values that a bin would hold."""

    name: str
    across: Array
    shares: Array
    to_scale: bool = True  # if not, it is a backdrop as tall as the plot


@dataclass(frozen=True, eq=False, kw_only=True)
class Pile:
    title: str
    across: str
    noun: str  # what a value is of
    values: Array  # NaN for one that counts but has no place
    edges: Array
    first_number: int = 1
    shape: Shape | None = None
    guess: Mark | None = None
    own_mean: Mark | None = None
    true_mean: Mark | None = None
    as_shares: bool = False
    watchable: bool = False
    of_the_class: bool = False
    hint: str = ""
    caption: str = ""

    @cached_property
    def bins(self) -> Array:
        """Of each value; NaN sorts past the last."""
        return np.searchsorted(self.edges, self.values) - 1

    @cached_property
    def counts(self) -> Array:
        return np.bincount(self.bins, minlength=len(self.edges))[: len(self.edges) - 1]

    @property
    def as_dots(self) -> bool:
        return len(self.values) <= MOST_DOTS and self.counts.max() <= TALLEST_PILE

    @property
    def unit(self) -> float:
        """The height of one value."""
        return 1 / max(len(self.values), 1) if self.as_shares or self.is_only_a_shape else 1

    @property
    def is_only_a_shape(self) -> bool:
        return not len(self.values) and self.shape is not None and self.shape.to_scale

    def middle(self, place: int | Array) -> Array:
        middle: Array = (self.edges[place] + self.edges[place + 1]) / 2
        return middle

    def members(self, place: int) -> Array:
        """The values in a bin, by index, from the bottom of its pile."""
        return np.flatnonzero(self.bins == place)


class _Counters(PixelItem):
    """Dots as large as their cells allow. The first two points are a cell's corners."""

    def show_dots(self, across: Array, up: Array, cell: QPointF, colour: QColor) -> None:
        self._colour = colour
        self.place(np.r_[0, cell.x(), across], np.r_[0, cell.y(), up])

    def draw(self, painter: QPainter, x: Array, y: Array, on_screen: bool) -> None:
        if len(x):
            room = min(x[1] - x[0], y[0] - y[1])
            radius = float(np.clip(0.46 * room, 2, LARGEST_RADIUS))
            fill_with(painter, self._colour)
            for at in map(QPointF, x[2:].tolist(), y[2:].tolist()):
                painter.drawEllipse(at, radius, radius)


class PilePlot(Plot[Pile]):
    chosen = Signal(int)  # the value's number

    widest_tick = "100.5%"

    def __init__(self, object_name: str = "pile", title: str = "") -> None:
        super().__init__(object_name, title)
        self.box.setMouseEnabled(x=False, y=False)
        self._backdrop = self.add(Area())
        self.bars = self.add(Bars(), depth=1)
        self.dots = self.add(_Counters(), depth=1)
        self._shape = self.add_curve(depth=2)
        self._marks = [self.add_curve(depth=3) for _ in range(3)]
        self.box.sigResized.connect(self.reset_zoom)

    def redraw(self, data: Pile | None) -> None:
        for item in (self._backdrop, self.bars, self.dots, self._shape, *self._marks):
            item.hide()
        self.keys = []
        if data is None:
            return
        self.title, self.caption, self.hint = data.title, data.caption, data.hint
        in_shares = data.as_shares or data.is_only_a_shape
        self.y_axis.whole, self.y_axis.words = not in_shares, as_percent if in_shares else tick_text
        self.x_axis.whole = data.edges[1] - data.edges[0] >= 1
        self.set_titles(data.across, "Share" if in_shares else f"{data.noun.capitalize()}s")
        top = self._top(data)
        self.frame((float(data.edges[0]), float(data.edges[-1])), (0, top))
        colour = self.theme.pins[1] if data.of_the_class else self.theme.accent
        self._draw_values(data, QColor(colour))
        if data.shape is not None:
            self._draw_shape(data, data.shape, top)
        self._draw_marks(data, top)

    def summary(self, data: Pile) -> str:
        many, placed = counted(len(data.values), data.noun), data.values[~np.isnan(data.values)]
        if not data.counts.any():
            return many
        tallest = data.values[data.members(int(data.counts.argmax()))]
        return f"{many}: {_span(placed)}. The pile is tallest at {_span(tallest)}"

    def describe(self, x: float, y: float) -> str:
        data = self.data
        if data is None or (index := self._index_at(data, x, y)) is None:
            return ""
        if data.as_dots:
            name = f"{data.noun.capitalize()} {index + data.first_number:,}"
            words = f"{name}: {_value(data.values[index])}"
            return words + ("\nClick to watch it" if data.watchable else "")
        held = data.values[data.members(data.bins[index])]
        share = percent(len(held) / len(data.values))
        words = f"{_span(held)}: {counted(len(held), data.noun)}, {share}"
        return words + ("\nClick to watch one" if data.watchable else "")

    def pointed(self, at_something: bool) -> None:
        self.offer_click(at_something and self.data is not None and self.data.watchable)

    def click(self, x: float, y: float) -> None:
        data = self.data
        if data is None or not data.watchable:
            return
        if (index := self._index_at(data, x, y)) is not None:
            self.chosen.emit(index + data.first_number)

    def stops(self) -> list[QPointF]:
        """Every dot, or every bar."""
        if (data := self.data) is None:
            return []
        return [
            QPointF(float(data.middle(place)), (level + 0.5) * data.unit)
            for place, count in enumerate(data.counts.tolist())
            for level in range(count if data.as_dots else min(count, 1))
        ]

    @staticmethod
    def _index_at(data: Pile, x: float, y: float) -> int | None:
        """Of the dot there; or, anywhere over a bar, of its first value."""
        place = int(np.searchsorted(data.edges, x)) - 1
        if not 0 <= place < len(data.counts):
            return None
        level = int(y / data.unit) if data.as_dots else 0
        return int(data.members(place)[level]) if level < data.counts[place] else None

    def _top(self, data: Pile) -> float:
        shape = data.shape
        expected = float(shape.shares.max()) if shape and shape.to_scale else 0
        if data.is_only_a_shape:
            return 1.25 * expected or 1
        tallest = max(int(data.counts.max()), expected * len(data.values))
        least = max(LOWEST_TOP, self.height() / TALLEST_ROW)  # so that dots rest on each other
        if data.as_shares:
            least = min(least, len(data.values) or 1)
        return max(self._headroom(data) * tallest, least) * data.unit

    def _headroom(self, data: Pile) -> float:
        """More for a pile that is tallest under the legend, as that of means is."""
        if data.counts.argmax() < CLEAR_OF_LEGEND * len(data.counts):
            return HEADROOM
        keys = sum(map(bool, (data.shape, data.guess, data.own_mean, data.true_mean)))
        covered = keys * self.fontMetrics().height() / max(self.box.height(), 1)
        return HEADROOM / (1 - min(float(covered), 0.4))

    def _draw_values(self, data: Pile, colour: QColor) -> None:
        if not data.as_dots:
            self.bars.show_bars(data.edges, data.counts * data.unit, 0, colour)
            return
        places = np.repeat(np.arange(len(data.counts)), data.counts)
        levels = np.arange(len(places)) - np.searchsorted(places, places)
        cell = QPointF(float(data.edges[1] - data.edges[0]), data.unit)
        self.dots.show_dots(data.middle(places), (levels + 0.5) * data.unit, cell, colour)

    def _draw_shape(self, data: Pile, shape: Shape, top: float) -> None:
        theme = self.theme
        if shape.to_scale:
            heights = shape.shares * max(len(data.values), 1) * data.unit
        else:
            heights = shape.shares / (shape.shares.max() or 1) * 0.9 * top
        self._shape.show_line(shape.across, heights, line_pen(theme.exact, 2))
        self._backdrop.fill(shape.across, heights, color(theme.muted, 28), 0)
        self.keys.append(Key(shape.name, theme.exact))

    def _draw_marks(self, data: Pile, top: float) -> None:
        styles = (
            (data.true_mean, self.theme.exact, DASHED),
            (data.own_mean, self.theme.pins[2], DOTTED),
            (data.guess, self.theme.pins[0], DASHED),
        )
        for item, (mark, ink, style) in zip(self._marks, styles, strict=True):
            if mark is not None:
                item.show_line(np.full(2, mark.at), np.array([0, top]), line_pen(ink, 2, style))
                self.keys.append(Key(mark.text, ink, style))


def _span(values: Array) -> str:
    return " to ".join(dict.fromkeys(map(_value, (values.min(), values.max()))))


def _value(value: float) -> str:
    return number(float(value), 0 if value % 1 == 0 else 2)
