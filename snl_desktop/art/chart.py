"""A chart, described plainly. The window draws one with pyqtgraph, and `paint_chart` on paper."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPen, QTransform

from snl_desktop.art.theme import Theme, color
from snl_desktop.game.checks import Array
from snl_desktop.text.numbers import compact, significant

SOLID, DASHED, DOTTED = Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine
Span = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Curve:
    x: Array
    y: Array
    colour: str
    width: float = 1.6  # pixels
    style: Qt.PenStyle = SOLID

    @property
    def pen(self) -> QPen:
        """Round caps would take nearly three times as long to paint."""
        return QPen(color(self.colour), self.width, self.style, Qt.PenCapStyle.SquareCap)


@dataclass(frozen=True, eq=False)
class Area:
    """The inside of a closed outline."""

    x: Array
    y: Array
    colour: str
    opacity: int  # of 255


@dataclass(frozen=True, eq=False)
class Bars:
    edges: Array
    tops: Array
    colour: str
    opacity: int = 255
    base: float = 0

    def boxes(self, pixel: QSizeF) -> tuple[Array, Array, Array]:
        """Return lefts, rights and tops. Each is seen, with a gap wherever there is room."""
        seen = self.tops > self.base
        lefts, rights = self.edges[:-1][seen], self.edges[1:][seen]
        rights = np.where(rights - lefts >= 3 * pixel.width(), rights - pixel.width(), rights)
        tops = np.maximum(self.tops[seen], self.base + pixel.height())
        return lefts, np.maximum(rights, lefts + pixel.width()), tops


@dataclass(frozen=True, eq=False)
class Dots:
    x: Array
    y: Array
    colour: str
    radius: float  # pixels


@dataclass(frozen=True, eq=False)
class Painted:
    """Anything else. It paints in pixels, given the way from the chart's units to those."""

    paint: Callable[[QPainter, QTransform], None]


Series = Curve | Area | Bars | Dots | Painted


class LegendKey(NamedTuple):
    """A line in this style, or a block if it has none."""

    text: str
    colour: str
    style: Qt.PenStyle | None = SOLID


class Zoom(NamedTuple):
    low: float | None
    high: float | None
    narrowest: float


@dataclass(frozen=True)
class Axis:
    """On a logarithmic axis the data are logarithms already, since pyqtgraph's bars cannot be."""

    title: str = ""
    span: Span = (0, 1)
    _: KW_ONLY
    words: Callable[[float], str] | None = None  # for a tick, if it is not a plain number
    logarithmic: bool = False
    whole: bool = False
    per_unit: float = 1  # what one unit of the data is worth on a linear axis's labels
    names: Mapping[float, str] | None = None  # if given, the only ticks
    zoom: Zoom | None = None
    emphasis: float = 1  # the size of its labels, as a multiple of the usual
    widest: str = "0.0001%"  # the tick to leave room for, so that the plot does not twitch

    def ticks(self, low: float, high: float, room: float) -> list[float]:
        """Return a few round ones. There is `room` for so many."""
        room = max(room, 2.0)
        if not low < high < math.inf:
            return []
        if self.names is not None:
            ticks = [tick for tick in self.names if low <= tick <= high]
            return ticks[:: max(1, math.ceil(len(ticks) / (1.6 * room)))]
        if self.logarithmic and 0.7 < high - low < room / 2.2:
            decades = range(math.floor(low), math.ceil(high))
            ticks = [decade + math.log10(step) for decade in decades for step in (1, 2, 5)]
        elif self.logarithmic and high - low <= 0.7:
            ticks = [math.log10(tick) for tick in _even(10**low, 10**high, room, 0) if tick > 0]
        else:
            least_step = 1 if self.logarithmic or self.whole else 0
            labelled = _even(low * self.per_unit, high * self.per_unit, room, least_step)
            ticks = [tick / self.per_unit for tick in labelled]
        return [tick for tick in ticks if low <= tick <= high]

    def label(self, tick: float) -> str:
        if self.names is not None:
            return self.names.get(tick, "")
        value = 10 ** min(tick, 300) if self.logarithmic else tick * self.per_unit
        return (self.words or compact)(value)


class Readout(NamedTuple):
    """What there is at a place in a chart."""

    text: str = ""
    target: object = None  # what a click there would choose


class Measured(NamedTuple):
    """A range of a chart, widened to whole bars, and what lies in it."""

    span: Span
    text: str


@dataclass(frozen=True, eq=False)
class Chart:
    title: str
    x: Axis | None = None  # without axes, the units are pixels from the top left
    y: Axis | None = None
    series: Sequence[Series] = ()  # later ones are drawn over earlier ones
    _: KW_ONLY
    keys: Sequence[LegendKey] = ()
    legend_corner: Qt.Corner = Qt.Corner.TopRightCorner
    hint: str = ""  # in the middle, while there is nothing to draw
    caption: str = ""  # under a picture of it
    summary: str = ""  # for someone who cannot see it
    is_table: bool = False  # its rows run downwards, it has no grid, and all four arrows move
    read: Callable[[QPointF], Readout] = lambda at: Readout()
    measure: Callable[[float, float], Measured] | None = None  # from low to high
    stops: Callable[[], Sequence[QPointF]] | None = None  # for the arrow keys, from left to right


class Frame(NamedTuple):
    """Where a chart is to be drawn, for whatever makes one."""

    theme: Theme
    size: QSizeF  # inside the axes, in pixels
    line: float  # the height of a line of text
    zoomed: tuple[Span, Span] | None = None
    alone: bool = False  # no neighbour shares its axis title or legend


def upright(x: float, span: Span, colour: str, width: float, style: Qt.PenStyle = SOLID) -> Curve:
    return Curve(np.full(2, float(x)), np.array(span, float), colour, width, style)


def level(y: float, span: Span, colour: str) -> Curve:
    return Curve(np.array(span, float), np.full(2, y), colour, 1.3, DASHED)


def under(x: Array, y: Array, base: float, colour: str, opacity: int) -> Area:
    return Area(np.r_[x[0], x, x[-1]], np.maximum(np.r_[base, y, base], base), colour, opacity)


def in_a_row(x: Array, y: Array | float) -> list[QPointF]:
    """Return stops for the arrow keys."""
    return list(map(QPointF, x.tolist(), np.broadcast_to(y, x.shape).tolist()))


def as_steps(edges: Array, heights: Array) -> tuple[Array, Array]:
    """Return the points of a line that keeps each height from one edge to the next."""
    return np.repeat(edges, 2)[1:-1], np.repeat(heights, 2)


def as_percent(value: float) -> str:
    return f"{significant(100 * value, 4)}%" if value == 0 or value >= 1e-6 else f"{value:.0e}"


def round_step(least: float) -> float:
    """Return the first of 1, 2, 5, 10, 20... or 0.5, 0.2... that is at least so much."""
    decade = 10.0 ** math.floor(math.log10(least))
    return next(step * decade for step in (1, 2, 5, 10, 20) if step * decade >= least)


def _even(low: float, high: float, most: float, least_step: float) -> list[float]:
    for squeeze in (1, 2, 4):  # one tick alone gives no scale
        step = round_step(max((high - low) / most / squeeze, least_step, 1e-300))
        indices = range(math.ceil(low / step), math.floor(high / step) + 1)
        if len(indices) > 1:
            break
    return [index * step for index in indices]
