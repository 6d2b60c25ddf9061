"""Plain charts for paper. The window's plots need widgets, which `snl export` has none of."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter

from snl_desktop.art.strokes import fill_with, pen, polygon, stroke_with
from snl_desktop.art.text import paint_fitted
from snl_desktop.art.theme import Theme
from snl_desktop.game.frozen import Array
from snl_desktop.text.numbers import short

TICKS, TICK_SIZE = 5, 27


def round_step(least: float) -> float:
    """The first of 1, 2, 5, 10… or 0.5, 0.2… that is at least so large."""
    power: float = 10.0 ** math.floor(math.log10(least))
    return next(power * digit for digit in (1, 2, 5, 10) if power * digit >= least * (1 - 1e-9))


@dataclass(frozen=True)
class Chart:
    """Shares of all games, as a curve through (x, y); or as bars of whole x, with edges at x."""

    title: str
    x_title: str
    x: Array
    y: Array
    bars: bool

    def paint(self, painter: QPainter, box: QRectF, theme: Theme) -> None:
        heading = QRectF(box.left(), box.top(), box.width(), 60)
        paint_fitted(painter, heading, self.title, 38, theme.number, bold=True, centred=False)
        area = box.adjusted(105, 95, -30, -115)
        highest = max(float(self.y.max()), 1e-9) if self.bars else 1.0
        y_step = round_step(highest / TICKS)
        top, right = y_step * math.ceil(highest / y_step - 1e-9), float(self.x[-1])
        xs = area.left() + self.x / right * area.width()
        ys = area.bottom() - self.y / top * area.height()
        for share in np.arange(0, top + y_step / 2, y_step).tolist():
            y = area.bottom() - share / top * area.height()
            stroke_with(painter, pen(theme.line if share else theme.muted, 2))
            painter.drawLine(QLineF(area.left(), y, area.right(), y))
            label = QRectF(box.left(), y - 20, 95, 40)
            paint_fitted(painter, label, f"{100 * share:.3g}%", TICK_SIZE, theme.muted)
        self._paint_x_axis(painter, area, right, theme)
        if self.bars:
            edge = pen(theme.frame, 1.5) if theme.line_art else None
            fill_with(painter, "white" if theme.line_art else theme.frame, edge)
            for left, next_left, y in zip(xs[:-1], xs[1:], ys, strict=True):
                painter.drawRect(QRectF(left + 1, y, next_left - left - 2, area.bottom() - y))
        else:
            stroke_with(painter, pen(theme.frame, 6))
            painter.drawPolyline(polygon(xs + 1j * ys))

    def _paint_x_axis(self, painter: QPainter, area: QRectF, right: float, theme: Theme) -> None:
        step = max(round_step(right / (TICKS + 2)), 1 if self.bars else 0)
        for tick in np.arange(0, right, float(step)).tolist():
            x = area.left() + tick / right * area.width()
            stroke_with(painter, pen(theme.muted, 2))
            painter.drawLine(QLineF(x, area.bottom(), x, area.bottom() + 10))
            label = QRectF(x - 55, area.bottom() + 14, 110, 40)
            text = f"{tick:g}" if tick < 1000 else short(tick)
            paint_fitted(painter, label, text, TICK_SIZE, theme.muted)
        below = QRectF(area.left(), area.bottom() + 62, area.width(), 45)
        paint_fitted(painter, below, self.x_title, 30, theme.muted)
