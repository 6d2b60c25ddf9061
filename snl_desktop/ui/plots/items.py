"""Things to plot that are quicker or cleaner than pyqtgraph's own."""

import math
from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QTransform
from PySide6.QtWidgets import QGraphicsPathItem

from snl_desktop.art.strokes import fill_with
from snl_desktop.game.values import Array


class Area(QGraphicsPathItem):
    """A filled outline. pyqtgraph fills bars and curves piece by piece, which leaves seams."""

    def __init__(self) -> None:
        super().__init__()
        self.setPen(Qt.PenStyle.NoPen)

    def fill(self, x: Array, y: Array, colour: QColor, down_to: float | None = None) -> None:
        if down_to is not None:
            x, y = np.r_[x[0], x, x[-1]], np.maximum(np.r_[down_to, y, down_to], down_to)
        self.setPath(pg.arrayToQPath(x, y))
        self.setBrush(colour)


class Bars(pg.GraphicsObject):
    """On whole pixels, so that they are sharp, with a gap wherever there is room for one."""

    def __init__(self) -> None:
        super().__init__()
        self.edges, self.tops, self._base, self._colour = np.zeros(1), np.zeros(0), 0.0, QColor()

    def show_bars(self, edges: Array, tops: Array, base: float, colour: QColor) -> None:
        self.prepareGeometryChange()
        self.edges, self.tops, self._base, self._colour = edges, tops, base, colour
        self.update()

    def boundingRect(self) -> QRectF:
        top = max(self.tops.max(initial=0), self._base)
        return QRectF(self.edges[0], self._base, self.edges[-1] - self.edges[0], top - self._base)

    def paint(self, painter: QPainter, *_: object) -> None:
        scale = painter.transform()
        x = np.round(scale.m11() * self.edges + scale.dx()).tolist()
        y, bottom = scale.m22() * self.tops + scale.dy(), scale.m22() * self._base + scale.dy()
        gap = x[-1] - x[0] >= 3 * len(x)
        painter.setTransform(QTransform())
        for index in np.flatnonzero(self.tops > self._base).tolist():
            width, top = max(x[index + 1] - x[index] - gap, 1), min(y[index], bottom - 1)
            painter.fillRect(QRectF(x[index], top, width, bottom - top), self._colour)


class Dots(pg.GraphicsObject):
    """Tens of thousands of dots, stamped into an image by numpy; real circles in a drawing."""

    def __init__(self) -> None:
        super().__init__()
        self._points, self._shades = np.zeros(0, complex), np.zeros(0, int)
        self._colours: Sequence[QColor] = ()
        self._radius, self._image, self._drawn_for = 2.0, QImage(), QTransform()

    def show_dots(
        self, points: Array, shades: Array, colours: Sequence[QColor], radius: float
    ) -> None:
        """`points` are complex. Later colours are drawn over earlier ones."""
        order = np.argsort(shades, kind="stable")
        self._points, self._shades = points[order], shades[order]
        self._colours, self._radius, self._image = colours, radius, QImage()
        self.update()

    def viewTransformChanged(self) -> None:
        super().viewTransformChanged()
        self.prepareGeometryChange()

    def boundingRect(self) -> QRectF:
        return QRectF(self.viewRect() or QRectF())

    def paint(self, painter: QPainter, _: object, widget: object = None) -> None:
        scale, device = painter.transform(), painter.device()
        x = scale.m11() * self._points.real + scale.dx()
        y = scale.m22() * self._points.imag + scale.dy()
        area = scale.mapRect(self.boundingRect()).toAlignedRect()
        inside = (x >= area.left()) & (x < area.right()) & (y >= area.top()) & (y < area.bottom())
        x, y, shades = x[inside], y[inside], self._shades[inside]
        painter.setTransform(QTransform())
        if widget is None:  # an export
            for shade, colour in enumerate(self._colours):
                fill_with(painter, colour)
                for at in map(QPointF, x[shades == shade].tolist(), y[shades == shade].tolist()):
                    painter.drawEllipse(at, self._radius, self._radius)
            return
        ratio, edge = device.devicePixelRatioF(), math.ceil(self._radius) + 1
        area.adjust(-edge, -edge, edge, edge)
        if self._image.isNull() or (scale, ratio) != (
            self._drawn_for,
            self._image.devicePixelRatio(),
        ):
            columns, rows = (
                ((x - area.left()) * ratio).astype(int),
                ((y - area.top()) * ratio).astype(int),
            )
            pixels = np.zeros(
                (math.ceil(area.height() * ratio), math.ceil(area.width() * ratio)), np.uint32
            )
            self._stamp(pixels, rows * pixels.shape[1] + columns, shades, self._radius * ratio)
            form = QImage.Format.Format_ARGB32
            self._image = QImage(pixels.data, pixels.shape[1], pixels.shape[0], form).copy()
            self._image.setDevicePixelRatio(ratio)
            self._drawn_for = scale
        painter.drawImage(area.topLeft(), self._image)

    def _stamp(self, pixels: Array, centres: Array, shades: Array, radius: float) -> None:
        """From the faint rim inwards, so that no rim covers another dot's middle."""
        reach = range(-math.floor(radius), math.floor(radius) + 1)
        offsets = sorted(((math.hypot(x, y), x, y) for x in reach for y in reach), reverse=True)
        rgb = np.array([colour.rgb() & 0xFFFFFF for colour in self._colours], np.uint32)[shades]
        for distance, x, y in offsets:
            if (cover := min(1.0, radius + 0.5 - distance)) > 0:
                pixels.ravel()[centres + y * pixels.shape[1] + x] = rgb | round(255 * cover) << 24
