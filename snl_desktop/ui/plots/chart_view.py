"""Shows a chart on screen, with pyqtgraph's items."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
import pyqtgraph as pg
from pyqtgraph.graphicsItems.ScatterPlotItem import renderSymbol
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QPainter, QPen, QPixmap, QTransform
from PySide6.QtWidgets import QGraphicsPathItem, QSizePolicy

from snl_desktop.art.chart import SOLID, Area, Axis, Bars, Chart, Curve, Dots, Painted, Series
from snl_desktop.art.chart_painting import (
    LINES_A_TICK_ACROSS,
    LINES_A_TICK_UP,
    paint_grid,
    paint_words,
)
from snl_desktop.art.strokes import SMOOTH, font, inset
from snl_desktop.art.theme import Theme, color
from snl_desktop.ui.widgets.theme import current_theme

NO_PEN = QPen(Qt.PenStyle.NoPen)


class _AxisItem(pg.AxisItem):
    def __init__(self, side: str, box: pg.ViewBox, lines_a_tick: float) -> None:
        super().__init__(side, linkView=box)
        self.axis = Axis()
        self._lines_a_tick = lines_a_tick
        self.enableAutoSIPrefix(False)
        self.setStyle(tickLength=3, hideOverlappingLabels=False)

    def show_axis(self, axis: Axis | None, theme: Theme, lettering: QFont) -> None:
        self.setVisible(axis is not None)
        if axis is not None and (axis, theme.line, lettering) != (self.axis, *self._look()):
            self.axis = axis
            self.setPen(theme.line)  # which also makes it draw its labels again
            self.setTextPen(theme.muted)
            self.setTickFont(lettering)

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        room = size / self.getViewWidget().fontMetrics().height() / self._lines_a_tick
        return [(1, self.axis.ticks(min(low, high), max(low, high), room))]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [self.axis.label(value) for value in values]

    def _look(self) -> tuple[str, QFont]:
        return self.pen().color().name(), self.style["tickFont"]


class _PaintedItem(pg.GraphicsObject):
    painted: Painted

    def viewTransformChanged(self) -> None:
        super().viewTransformChanged()
        self.prepareGeometryChange()

    def boundingRect(self) -> QRectF:
        return QRectF(self.viewRect() or QRectF())

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.resetTransform()
        painter.setRenderHints(SMOOTH)
        self.painted.paint(painter, self.sceneTransform())


def _paint_dots(dots: Dots, painter: QPainter, to_pixels: QTransform) -> None:
    """Stamp one picture for each. A ScatterPlotItem took 20 ms a frame to style a survey's."""
    ratio = painter.device().devicePixelRatioF()
    image = renderSymbol("o", 2 * dots.radius, NO_PEN, QBrush(color(dots.colour)), dpr=ratio)
    stamps = PrimitiveArray(QPainter.PixmapFragment, 10)
    stamps.resize(len(dots.x))
    fields = stamps.ndarray()
    fields[:, 0] = to_pixels.m11() * dots.x + to_pixels.dx()
    fields[:, 1] = to_pixels.m22() * dots.y + to_pixels.dy()
    fields[:, 2:] = 0, 0, image.width(), image.height(), 1 / ratio, 1 / ratio, 0, 1
    if len(fields):
        painter.drawPixmapFragments(*stamps.drawargs(), QPixmap.fromImage(image))  # type: ignore[call-arg]


_NEW_ITEM: dict[type, Callable[[], Any]] = {
    Curve: partial(pg.PlotCurveItem, antialias=True, connect="finite"),
    Area: QGraphicsPathItem,
    Bars: partial(pg.BarGraphItem, x0=[], x1=[], y0=[], y1=[], pen=NO_PEN),
    Dots: _PaintedItem,
    Painted: _PaintedItem,
}


class ChartView(pg.GraphicsView):
    """It is no `PlotWidget`, each of which builds a hundred controls for a menu that is unused."""

    def __init__(self) -> None:
        super().__init__()
        self.chart = Chart("")
        self.box = pg.ViewBox(enableMenu=False)
        self.box.disableAutoRange()
        self._x_axis = _AxisItem("bottom", self.box, LINES_A_TICK_ACROSS)
        self._top_axis = _AxisItem("top", self.box, LINES_A_TICK_ACROSS)
        self._y_axis = _AxisItem("left", self.box, LINES_A_TICK_UP)
        self._items: dict[type, list[Any]] = defaultdict(list)  # reused from chart to chart
        self.centralLayout.setSpacing(0)
        self.centralLayout.addItem(self._top_axis, 0, 1)
        self.centralLayout.addItem(self._y_axis, 1, 0)
        self.centralLayout.addItem(self.box, 1, 1)
        self.centralLayout.addItem(self._x_axis, 2, 1)
        self.scene().setItemIndexMethod(self.scene().ItemIndexMethod.NoIndex)
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        self.setCacheMode(self.CacheModeFlag.CacheNone)  # the grid is in the background
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(90)

    @property
    def area(self) -> QRectF:
        """The part inside the axes, in pixels."""
        return QRectF(self.box.mapRectToScene(self.box.rect()))

    def show_chart(self, chart: Chart) -> None:
        self.chart = chart
        self._show_axes(chart.x, chart.y)
        unused = {kind: iter(list(items)) for kind, items in self._items.items()}
        for depth, series in enumerate(chart.series):
            item = next(unused.get(type(series), iter(())), None) or self._add(type(series))
            self._fill(item, series)
            item.setZValue(depth)
            item.show()
        for item in chain(*unused.values()):
            item.hide()
        self.scene().prepareForPaint()  # left until the painting, this would cause a second
        self.viewport().update()

    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:
        # A little more, or a fractional scale would leave the last pixels unpainted.
        painter.fillRect(rect.adjusted(-1, -1, 1, 1), QColor(current_theme().card))
        painter.setFont(self.font())
        paint_grid(painter, self.chart, self.area, current_theme())

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        theme = current_theme()
        painter.setRenderHints(SMOOTH)
        painter.setFont(self.font())
        paint_words(painter, self.chart, QRectF(self.rect()), self.area, theme)
        if self.chart.hint:
            wrapped = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            words = painter.boundingRect(self.area.adjusted(8, 0, -8, 0), wrapped, self.chart.hint)
            painter.fillRect(inset(words, -4), color(theme.card))
            painter.setPen(QColor(theme.muted))
            painter.drawText(inset(words, -1), wrapped, self.chart.hint)

    def _show_axes(self, x: Axis | None, y: Axis | None) -> None:
        metrics, has_axes = self.fontMetrics(), x is not None and y is not None
        lettering, emphasis = self.font(), x.emphasis if x else 1
        if emphasis != 1:
            lettering = font(emphasis * self.fontInfo().pixelSize(), bold=True)
        above, below = (x, None) if self.chart.is_table else (None, x)
        for item, axis in ((self._top_axis, above), (self._x_axis, below), (self._y_axis, y)):
            item.show_axis(axis, current_theme(), lettering)
        height = round(metrics.height() * (emphasis + bool(x.title))) + 8 if x else 0
        heights = (height, 0) if above else (0, height)
        width = metrics.horizontalAdvance(y.widest) + metrics.height() + 11 if y else 0
        before = self._top_axis.fixedHeight, self._x_axis.fixedHeight, self._y_axis.fixedWidth
        if (*heights, width) != before:
            self._top_axis.setHeight(heights[0])
            self._x_axis.setHeight(heights[1])
            self._y_axis.setWidth(width)
            self.centralLayout.setContentsMargins(0, 8 * has_axes, 16 * has_axes, 0)
            self.centralLayout.activate()
        x, y = x or Axis(span=(0, self.area.width())), y or Axis(span=(0, self.area.height()))
        self.box.invertY(self.chart.is_table or not has_axes)
        self.box.setMouseEnabled(x.zoom is not None, y.zoom is not None)
        names = "xMin", "xMax", "minXRange", "yMin", "yMax", "minYRange"
        limits = (*(x.zoom or [None] * 3), *(y.zoom or [None] * 3))
        self.box.setLimits(**dict(zip(names, limits, strict=True)))
        self.box.setRange(xRange=x.span, yRange=y.span, padding=0)

    def _add(self, kind: type) -> Any:
        item = _NEW_ITEM[kind]()
        self._items[kind].append(item)
        self.box.addItem(item, ignoreBounds=True)
        return item

    def _fill(self, item: Any, series: Series) -> None:
        match series:
            case Curve():
                stroke = series.pen
                stroke.setWidthF(stroke.widthF() * self.devicePixelRatioF())  # it counts pixels
                stroke.setCosmetic(True)
                # Separate segments are many times quicker than one smooth, wide path.
                item.setSegmentedLineMode("on" if series.style == SOLID else "off")
                item.setData(x=series.x, y=series.y, pen=stroke)
            case Area():
                item.setPen(NO_PEN)
                item.setBrush(color(series.colour, series.opacity))
                item.setPath(pg.arrayToQPath(series.x, series.y))
            case Bars():
                view, area = self.box.viewRect(), self.area
                pixel = QSizeF(
                    view.width() / max(area.width(), 1), view.height() / max(area.height(), 1)
                )
                lefts, rights, tops = series.boxes(pixel)
                feet, brush = np.full(len(tops), series.base), color(series.colour, series.opacity)
                item.setOpts(x0=lefts, x1=rights, y0=feet, y1=tops, brush=brush)
            case Dots():
                item.painted = Painted(partial(_paint_dots, series))
            case Painted():
                item.painted = series
