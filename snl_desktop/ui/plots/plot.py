"""What every plot shares: theme, axes, legend, hint, read-out by mouse or keys, and export."""

from collections.abc import Sequence
from typing import Any, Generic, Self, TypeVar

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPen,
)
from PySide6.QtWidgets import QApplication, QSizePolicy

from snl_desktop.art.strokes import saved, stroke_with
from snl_desktop.art.theme import LIGHT, Theme, color
from snl_desktop.ui.plots.axis import Axis
from snl_desktop.ui.plots.items import Curve, PixelItem, line_pen
from snl_desktop.ui.plots.keys import ZOOM_KEYS, next_stop
from snl_desktop.ui.plots.lettering import (
    Key,
    paint_hint,
    paint_legend,
    paint_readout,
    paint_titles,
)
from snl_desktop.ui.plots.repainting import update_in_turn
from snl_desktop.ui.widgets.fields import ENTER_KEYS
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.speech import announce, sentences
from snl_desktop.ui.widgets.text_size import follow_font
from snl_desktop.ui.widgets.theme import current_theme, theme_manager

Data = TypeVar("Data")
Item = TypeVar("Item", bound=PixelItem)
EVEN_STOPS = 40


class Plot(pg.GraphicsView, Generic[Data]):
    """A subclass draws `data` in `redraw`, with items that it makes once.

    It is no `PlotWidget`, each of which builds a hundred controls for a menu that is never shown.
    """

    menu_wanted = Signal(object, object)  # the plot, and where
    drawn = Signal()
    legend_corner = Qt.Corner.TopRightCorner
    widest_tick = "0.0001%"
    rules_off_stops = True  # with an upright line, where the keys have got to

    def __init__(self, object_name: str, title: str) -> None:
        super().__init__()
        named(self, object_name, title)
        self.title = title
        self.caption = ""  # under an exported picture
        self.hint = ""  # in the middle, while there is nothing to draw
        self.readout = ""  # beside the pointer
        self.keys: list[Key] = []
        self.data: Data | None = None
        self.zoomed = False
        self.for_export = False
        self._stale = False  # its data came while it was hidden
        self.alone = False  # no neighbour shares its axis title or legend
        self._pointer: QPointF | None = None
        self._stop: QPointF | None = None  # where the keys have got to, in the data's units
        self._pressed_at = QPointF()
        self.box = pg.ViewBox(enableMenu=False)
        self.x_axis, self.y_axis = Axis("bottom", self.box), Axis("left", self.box)
        self._lay_out()
        self.box.disableAutoRange()
        self.box.sigRangeChangedManually.connect(self._zoomed_by_hand)
        self.scene().setItemIndexMethod(self.scene().ItemIndexMethod.NoIndex)
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)
        self.scene().changed.connect(self._paint_again)
        self.setAntialiasing(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setCacheMode(self.CacheModeFlag.CacheNone)  # the grid is in the background
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMinimumHeight(90)
        self._titles = "", ""
        self._apply_theme()
        follow_font(self, self._fit_axes)
        theme_manager().changed.connect(self._follow_theme)

    @property
    def theme(self) -> Theme:
        return LIGHT if self.for_export else current_theme()

    @property
    def x_range(self) -> tuple[float, float]:
        (low, high), _ = self.box.viewRange()
        return low, high

    @property
    def y_range(self) -> tuple[float, float]:
        _, (low, high) = self.box.viewRange()
        return low, high

    def redraw(self, data: Data | None) -> None:
        raise NotImplementedError

    def summary(self, data: Data) -> str:
        """What it shows, for someone who cannot see it. Asked only of data that are drawn."""
        raise NotImplementedError

    def describe(self, x: float, y: float) -> str:
        """The read-out for the pointer at this place."""
        return ""

    def click(self, x: float, y: float) -> None:
        pass

    def stops(self) -> Sequence[QPointF]:
        """The places that the arrow keys visit, from left to right."""
        (low, high), middle = self.x_range, sum(self.y_range) / 2
        step = (high - low) / EVEN_STOPS
        return [QPointF(low + (index + 0.5) * step, middle) for index in range(EVEN_STOPS)]

    def show_data(self, data: Data | None) -> None:
        self.data = data
        self._stale = not (self.isVisible() or self.for_export)
        if not self._stale:
            self.redraw(data)
            self._put_into_words()
            self._point_at(self._pointer, self._stop)
            self.drawn.emit()

    def go_to(self, stop: QPointF) -> None:
        """By the keys."""
        self._point_at(None, stop)
        announce(self, sentences(self.readout), interrupting=True)

    def reset_zoom(self) -> None:
        self.zoomed = False
        self.show_data(self.data)

    def set_titles(self, across: str, up: str) -> None:
        self._titles = across, up
        height = self.fontMetrics().height() * (2 if across else 1) + 8
        if height != self.x_axis.fixedHeight:
            self.x_axis.setHeight(height)

    def make_room_for(self, widest_tick: str) -> None:
        if widest_tick != self.widest_tick:
            self.widest_tick = widest_tick
            self._fit_axes()

    def frame(self, across: tuple[float, float], up: tuple[float, float]) -> None:
        if not self.zoomed:
            self.box.setRange(xRange=across, yRange=up, padding=0)

    def add(self, item: Item, depth: int = 0) -> Item:
        item.setZValue(depth)
        self.box.addItem(item, ignoreBounds=True)
        return item

    def add_curve(self, depth: int = 0) -> Curve:
        return self.add(Curve(), depth)

    def paint_export(self, painter: QPainter, corner: QPointF) -> None:
        with saved(painter):
            painter.translate(corner)
            self.export_transform = painter.transform()
            self.render(painter, QRectF(self.viewport().rect()), self.viewport().rect())
        with saved(painter):  # apart, since in SVG the scene's clipping would linger
            painter.translate(corner)
            self._paint_words(painter)

    def export_copy(self, size: QSize) -> Self:
        """The same view, light and at a size of its own. The caller deletes it."""
        copy = type(self)()  # type: ignore[call-arg]
        copy.for_export = copy.alone = True
        copy.zoomed, copy.caption = self.zoomed, self.caption
        copy.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        copy._apply_theme()
        copy.resize(size)
        copy.show()
        copy.box.setRange(self.box.viewRect(), padding=0)
        copy.show_data(self.data)
        copy.centralLayout.activate()
        return copy

    def showEvent(self, event: Any) -> None:
        super().showEvent(event)
        if self._stale:
            self.show_data(self.data)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, stop = event.key(), self._stop
        if key in ENTER_KEYS and stop is not None:
            self.click(stop.x(), stop.y())
        elif key in ZOOM_KEYS and self.box.mouseEnabled()[0]:
            factors = [ZOOM_KEYS[key] if free else 1 for free in self.box.mouseEnabled()]
            self.box.scaleBy(factors, center=stop)
            self._zoomed_by_hand()
        elif key == Qt.Key.Key_Escape and stop is not None:
            self._point_at(None)
        elif (going_to := next_stop(self._stops_in_view(), stop, key)) is not None:
            self.go_to(going_to)
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.ActiveWindowFocusReason:
            self._point_at(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position()
        self.setFocus()
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._point_at(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        moved = (event.position() - self._pressed_at).manhattanLength()
        still = moved < QApplication.startDragDistance()
        if still and event.button() == Qt.MouseButton.LeftButton:
            place = self._place_of(event.position())
            if place is not None:
                self.click(place.x(), place.y())

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._point_at(None, self._stop)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._point_at(None)
        self.menu_wanted.emit(self, event.globalPos())

    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:
        # A little more, or a fractional scale would leave the last pixels unpainted.
        painter.fillRect(rect.adjusted(-1, -1, 1, 1), QColor(self.theme.card))
        area = self.box.sceneBoundingRect()
        low, high = self.y_range
        painter.setPen(QPen(color(self.theme.line, 130), 1))
        for _, ticks in self.y_axis.tickValues(low, high, area.height()):
            for tick in ticks:
                y = round(area.bottom() - (tick - low) / (high - low) * area.height()) + 0.5
                painter.drawLine(QLineF(area.left(), y, area.right(), y))

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        if not self.for_export:
            self._paint_words(painter)

    def _lay_out(self) -> None:
        grid = self.centralLayout
        grid.setContentsMargins(0, 8, 16, 0)
        grid.setSpacing(0)
        grid.addItem(self.y_axis, 0, 0)
        grid.addItem(self.box, 0, 1)
        grid.addItem(self.x_axis, 1, 1)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def _paint_words(self, painter: QPainter) -> None:
        area, theme = self.box.sceneBoundingRect(), self.theme
        with saved(painter):
            painter.setFont(self.font())
            paint_titles(painter, self._titles, area, self.height(), theme)
            paint_legend(painter, self.keys, area.adjusted(8, 0, 0, -6), self.legend_corner, theme)
            if self.hasFocus():
                self._paint_focus(painter, area)
            if self.hint and not self.for_export:
                paint_hint(painter, self.hint, area, theme)
            if self.readout and self._pointer is not None:
                paint_readout(painter, self.readout, self._pointer, self.width(), theme)

    def _put_into_words(self) -> None:
        shown = self.hint or ("" if self.data is None else self.summary(self.data))
        legend = f"Legend: {'; '.join(key.text for key in self.keys)}" if self.keys else ""
        self.setAccessibleName(self.title)
        self.setAccessibleDescription(sentences(shown, legend))

    def _paint_focus(self, painter: QPainter, area: QRectF) -> None:
        stroke_with(painter, line_pen(self.theme.accent, 1))
        painter.drawRoundedRect(QRectF(self.viewport().rect()).adjusted(0.5, 2.5, -0.5, -0.5), 5, 5)
        if self.rules_off_stops and self._stop is not None and self._pointer is not None:
            painter.setPen(line_pen(self.theme.text, 1))
            x = self._pointer.x()
            painter.drawLine(QLineF(x, area.top(), x, area.bottom()))

    def _stops_in_view(self) -> list[QPointF]:
        view = self.box.viewRect()
        return [] if self.data is None else list(filter(view.contains, self.stops()))

    def _place_of(self, pixel: QPointF | None) -> QPointF | None:
        if pixel is None or self.data is None or not self.box.sceneBoundingRect().contains(pixel):
            return None
        place: QPointF = self.box.mapSceneToView(pixel)
        return place

    def _point_at(self, pixel: QPointF | None, stop: QPointF | None = None) -> None:
        """With the mouse, at a pixel; or with the keys, at a stop."""
        if stop is not None:
            if not self.y_range[0] <= stop.y() <= self.y_range[1]:  # the scale has changed since
                stop = QPointF(stop.x(), sum(self.y_range) / 2)
            pixel = self.box.mapViewToScene(stop)
        self._pointer, self._stop = pixel, stop
        place = self._place_of(pixel)
        self.readout = "" if place is None else self.describe(place.x(), place.y())
        self.pointed(bool(self.readout))
        self._paint_again()

    def pointed(self, at_something: bool) -> None:
        """For whatever else follows the pointer."""

    def offer_click(self, clickable: bool) -> None:
        shapes = Qt.CursorShape
        self.viewport().setCursor(shapes.PointingHandCursor if clickable else shapes.ArrowCursor)

    def _paint_again(self) -> None:
        update_in_turn(self.viewport())

    def _zoomed_by_hand(self) -> None:
        self.zoomed = True
        self.show_data(self.data)

    def _fit_axes(self) -> None:
        metrics = self.fontMetrics()
        self.y_axis.setWidth(metrics.horizontalAdvance(self.widest_tick) + metrics.height() + 11)
        for axis in (self.x_axis, self.y_axis):
            axis.line_height = metrics.height()
            axis.setTickFont(self.font())
        if any(self._titles):
            self.set_titles(*self._titles)

    def _apply_theme(self) -> None:
        for axis in (self.x_axis, self.y_axis):
            axis.setPen(self.theme.line)
            axis.setTextPen(self.theme.muted)

    def _follow_theme(self) -> None:
        self._apply_theme()
        self.show_data(self.data)
