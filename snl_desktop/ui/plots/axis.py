"""Axes with few, round, plainly written ticks."""

import math
from collections.abc import Callable

import pyqtgraph as pg

from snl_desktop.text.numbers import short


def tick_text(value: float) -> str:
    if abs(value) >= 1e6:
        return short(value).replace(" million", "M").replace(" billion", "bn")
    return f"{round(value, 9) + 0.0:,.7g}".replace("-", "−")


def as_percent(value: float) -> str:
    return f"{100 * value:.4g}%" if value == 0 or value >= 1e-6 else f"{value:.0e}"


class Axis(pg.AxisItem):
    """With `logarithmic`, the data are logarithms, taken by the plot: pyqtgraph's bars cannot."""

    def __init__(self, side: str, box: pg.ViewBox) -> None:
        super().__init__(side, linkView=box)
        self.words: Callable[[float], str] = tick_text
        self.logarithmic = self.whole = False
        self.per_unit = 1.0  # what one unit of the data is worth on a linear axis's labels
        self.names: dict[float, str] = {}  # if given, the only ticks, with their labels
        self.line_height = 15  # of its text, in pixels
        self.enableAutoSIPrefix(False)
        self.setStyle(tickLength=3, hideOverlappingLabels=False)

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        room = max(2.0, size / self.line_height / (1.7 if self.orientation == "left" else 4.1))
        if not low < high < math.inf:
            return []
        if self.names:
            ticks = list(self.names)
        elif self.logarithmic and 0.7 < high - low < room / 2.2:
            decades = range(math.floor(low), math.ceil(high))
            ticks = [decade + math.log10(step) for decade in decades for step in (1, 2, 5)]
        elif self.logarithmic and high - low <= 0.7:
            ticks = [math.log10(tick) for tick in _ticks(10**low, 10**high, room, 0) if tick > 0]
        else:
            least_step = 1 if self.logarithmic or self.whole else 0
            labelled = _ticks(low * self.per_unit, high * self.per_unit, room, least_step)
            ticks = [tick / self.per_unit for tick in labelled]
        return [(1, [tick for tick in ticks if low <= tick <= high])]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        if self.names:
            return [self.names.get(value, "") for value in values]
        if self.logarithmic:
            return [self.words(10 ** min(value, 300)) for value in values]
        return [self.words(value * self.per_unit) for value in values]

    def redraw(self) -> None:
        """After a change to its labels, which pyqtgraph keeps as a picture."""
        self.picture = None
        self.update()


def round_step(least: float) -> float:
    """The first of 1, 2, 5, 10, 20... that is at least so much."""
    decade = 10.0 ** math.floor(math.log10(least))
    return next(step * decade for step in (1, 2, 5, 10, 20) if step * decade >= least)


def _ticks(low: float, high: float, most: float, least_step: float) -> list[float]:
    step = round_step(max((high - low) / most, least_step, 1e-300))
    return [index * step for index in range(math.ceil(low / step), math.floor(high / step) + 1)]
