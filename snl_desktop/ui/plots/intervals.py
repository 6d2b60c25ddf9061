"""The latest samples' 95% intervals, one above another."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QPainter

from snl_desktop.art.strokes import fill_with
from snl_desktop.game.frozen import Array
from snl_desktop.studies.classroom.samples import Samples
from snl_desktop.text.numbers import number
from snl_desktop.ui.plots.items import DASHED, PixelItem, line_pen
from snl_desktop.ui.plots.lettering import Key
from snl_desktop.ui.plots.pile import Mark
from snl_desktop.ui.plots.plot import Plot

MOST_ROWS, FEWEST_ROWS = 50, 10
ROOM_FOR_LEGEND = 0.17  # of the rows


@dataclass(frozen=True, eq=False)
class IntervalData:
    samples: Samples
    true_mean: Mark | None
    across: str
    caption: str

    @property
    def shown(self) -> Array:
        return np.arange(len(self.samples))[-MOST_ROWS:]


class _Whiskers(PixelItem):
    def show_intervals(self, samples: Samples, rows: Array, colour: str, width: float) -> None:
        self._colour, self._width = colour, width
        means, margins = samples.means[rows], samples.margins[rows]
        self.place(np.r_[means - margins, means, means + margins], rows + 1.0)

    def draw(self, painter: QPainter, x: Array, y: Array, on_screen: bool) -> None:
        for low, mean, high, row in zip(*x.reshape(3, -1).tolist(), y.tolist(), strict=True):
            painter.setPen(line_pen(self._colour, self._width))
            painter.drawLine(QLineF(low, row, high, row))
            fill_with(painter, self._colour)
            painter.drawEllipse(QPointF(mean, row), self._width + 1, self._width + 1)


class IntervalPlot(Plot[IntervalData]):
    widest_tick = "20,000"
    rules_off_stops = False

    def __init__(self) -> None:
        super().__init__("intervals", "Each sample's 95% interval")
        self.box.setMouseEnabled(x=False, y=False)
        self.y_axis.whole = True
        self._covering = self.add(_Whiskers())
        self.missing = self.add(_Whiskers(), depth=1)
        self._truth = self.add_curve(depth=2)

    def redraw(self, data: IntervalData | None) -> None:
        for item in (self._covering, self.missing, self._truth):
            item.hide()
        self.keys = []
        self.set_titles(data.across if data else "", "Sample")
        if data is None or not len(data.samples):
            self.hint = "Each sample will be a line."
            self.frame((0, 100), (0.4, FEWEST_ROWS))
            return
        self.hint, self.caption = "", data.caption
        theme, samples, rows, truth = self.theme, data.samples, data.shown, data.true_mean
        covers = samples.covering(truth.at)[rows] if truth else np.full(len(rows), True)
        self._covering.show_intervals(samples, rows[covers], theme.accent, 1.6)
        self.missing.show_intervals(samples, rows[~covers], theme.danger, 3)
        means, margins = samples.means[rows], samples.margins[rows]
        ends = np.r_[means - margins, means + margins, [truth.at] if truth else []]
        spare = 0.05 * float(np.ptp(ends)) or 1
        top = rows[0] + 1 + max(len(rows), FEWEST_ROWS) * (1 + ROOM_FOR_LEGEND)
        self.frame((ends.min() - spare, ends.max() + spare), (rows[0] + 0.2, top))
        if truth is not None:
            pen = line_pen(theme.exact, 2, DASHED)
            self._truth.show_line(np.full(2, truth.at), np.array(self.y_range), pen)
            self.keys = [Key(truth.text, theme.exact, DASHED), Key("Misses it", theme.danger)]

    def summary(self, data: IntervalData) -> str:
        shown = f"The latest {len(data.shown)} intervals, one above another"
        if data.true_mean is None:
            return shown
        covering = int(data.samples.covering(data.true_mean.at)[data.shown].sum())
        return f"{shown}, with {len(data.shown) - covering} missing the mean"

    def stops(self) -> list[QPointF]:
        if (data := self.data) is None:
            return []
        return [QPointF(float(data.samples.means[row]), row + 1) for row in data.shown.tolist()]

    def describe(self, x: float, y: float) -> str:
        row = round(y) - 1
        if self.data is None or row not in self.data.shown:
            return ""
        mean, margin = self.data.samples.means[row], self.data.samples.margins[row]
        return f"Sample {row + 1:,}: {number(mean - margin, 1)} to {number(mean + margin, 1)}"
