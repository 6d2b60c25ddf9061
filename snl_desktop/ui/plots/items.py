"""Things to plot. They paint in pixels, which is quick, leaves no seams, and gives exported SVG
plain coordinates that every viewer draws alike.
"""

import math
from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QTransform

from snl_desktop.art.strokes import fill_with, polygon
from snl_desktop.game.frozen import Array

SOLID, DASHED, DOTTED = Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine
FAR = 1e5  # pixels; painting goes wrong much beyond this


def line_pen(colour: str, width: float = 1.6, style: Qt.PenStyle = SOLID) -> QPen:
    """Round caps would take nearly three times as long to paint."""
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.SquareCap, Qt.PenJoinStyle.RoundJoin)


def as_steps(edges: Array, heights: Array) -> tuple[Array, Array]:
    """The points of a line that keeps each height from one edge to the next."""
    return np.repeat(edges, 2)[1:-1], np.repeat(heights, 2)


class PixelItem(pg.GraphicsObject):
    def __init__(self) -> None:
        super().__init__()
        self.across = self.up = np.zeros(0)

    def draw(self, painter: QPainter, x: Array, y: Array, on_screen: bool) -> None:
        raise NotImplementedError

    def place(self, across: Array, up: Array) -> None:
        self.across, self.up = across, up
        self.show()
        self.update()

    def viewTransformChanged(self) -> None:
        super().viewTransformChanged()
        self.prepareGeometryChange()

    def boundingRect(self) -> QRectF:
        return QRectF(self.viewRect() or QRectF())

    def paint(self, painter: QPainter, _: object, widget: object = None) -> None:
        scale, view = self.sceneTransform(), self.getViewWidget()
        painter.setTransform(QTransform() if widget else view.export_transform)
        x = np.clip(scale.m11() * self.across + scale.dx(), -FAR, FAR)
        y = np.clip(scale.m22() * self.up + scale.dy(), -FAR, FAR)
        self.draw(painter, x, y, on_screen=widget is not None)


class Curve(PixelItem):
    def show_line(self, across: Array, up: Array, pen: QPen) -> None:
        known = np.isfinite(up)
        self._pen = pen
        self.place(across[known], up[known])

    def show_level(self, height: float, end: float, pen: QPen) -> None:
        self.show_line(np.array([0, end]), np.full(2, height), pen)

    def draw(self, painter: QPainter, x: Array, y: Array, on_screen: bool) -> None:
        if len(x) > 1:
            painter.setPen(self._pen)
            if on_screen and self._pen.style() == SOLID:
                # Many times quicker than one smooth, wide path.
                ends = (part.tolist() for part in (x[:-1], y[:-1], x[1:], y[1:]))
                painter.drawLines(list(map(QLineF, *ends)))
            else:
                painter.drawPolyline(polygon(x + 1j * y))


class Area(PixelItem):
    def fill(self, across: Array, up: Array, colour: QColor, down_to: float | None = None) -> None:
        if down_to is not None:
            across = np.r_[across[0], across, across[-1]]
            up = np.maximum(np.r_[down_to, up, down_to], down_to)
        self._colour = colour
        self.place(across, up)

    def draw(self, painter: QPainter, x: Array, y: Array, on_screen: bool) -> None:
        if len(x):
            fill_with(painter, self._colour)
            painter.drawPolygon(polygon(x + 1j * y))


class Bars(PixelItem):
    """On whole pixels, so that they are sharp, with a gap wherever there is room for one."""

    def show_bars(self, edges: Array, tops: Array, base: float, colour: QColor) -> None:
        self.tops, self._colour = tops, colour
        self.place(edges, np.r_[tops, base])

    def draw(self, painter: QPainter, x: Array, y: Array, on_screen: bool) -> None:
        if not len(x):
            return
        edges = np.round(x).tolist()
        *tops, base = y.tolist()
        gap = edges[-1] - edges[0] >= 3 * len(edges)
        for left, right, top in zip(edges, edges[1:], tops, strict=False):
            if top < base:
                width, height = max(right - left - gap, 1), max(base - top, 1)
                painter.fillRect(QRectF(left, base - height, width, height), self._colour)


class Dots(PixelItem):
    """Tens of thousands of dots, stamped into an image by numpy; real circles in an export."""

    def __init__(self) -> None:
        super().__init__()
        self._shades, self._radius = np.zeros(0, int), 2.0
        self._colours: Sequence[QColor] = ()
        self._image = QImage()
        self._drawn_for: object = None

    def show_dots(
        self, across: Array, up: Array, shades: Array, colours: Sequence[QColor], radius: float
    ) -> None:
        """Later colours are drawn over earlier ones."""
        order = np.argsort(shades, kind="stable")
        self._shades, self._colours, self._radius = shades[order], colours, radius
        self._drawn_for = None
        self.place(across[order], up[order])

    def draw(self, painter: QPainter, x: Array, y: Array, on_screen: bool) -> None:
        area = self.sceneBoundingRect().toAlignedRect()
        inside = (x >= area.left()) & (x < area.right()) & (y >= area.top()) & (y < area.bottom())
        x, y, shades = x[inside], y[inside], self._shades[inside]
        if not on_screen or len(x) < 500:
            for shade, colour in enumerate(self._colours):
                fill_with(painter, colour)
                for at in map(QPointF, x[shades == shade].tolist(), y[shades == shade].tolist()):
                    painter.drawEllipse(at, self._radius, self._radius)
            return
        ratio, edge = painter.device().devicePixelRatioF(), math.ceil(self._radius) + 1
        area.adjust(-edge, -edge, edge, edge)
        if self._drawn_for != (self.sceneTransform(), area, ratio):
            self._drawn_for = self.sceneTransform(), area, ratio
            self._image = self._stamped(x - area.left(), y - area.top(), shades, area, ratio)
        painter.drawImage(area.topLeft(), self._image)

    def _stamped(self, x: Array, y: Array, shades: Array, area: QRect, ratio: float) -> QImage:
        """From the faint rim inwards, so that no rim covers another dot's middle."""
        width, height = math.ceil(area.width() * ratio), math.ceil(area.height() * ratio)
        pixels, radius = np.zeros(width * height, np.uint32), self._radius * ratio
        centres = (y * ratio).astype(int) * width + (x * ratio).astype(int)
        rgb = np.array([colour.rgb() & 0xFFFFFF for colour in self._colours], np.uint32)[shades]
        reach = range(-math.floor(radius), math.floor(radius) + 1)
        offsets = [
            (math.hypot(right, down), down * width + right) for right in reach for down in reach
        ]
        for distance, shift in sorted(offsets, reverse=True):
            if (cover := min(1.0, radius + 0.5 - distance)) > 0:
                pixels[centres + shift] = rgb | round(255 * cover) << 24
        image = QImage(pixels.data, width, height, QImage.Format.Format_ARGB32).copy()
        image.setDevicePixelRatio(ratio)
        return image
