"""A live chart, with its read-out, zooming and clicks, by mouse or by keys."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Generic, TypeVar

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication, QFrame

from snl_desktop.art.chart import Chart, Frame, Measured, Readout, Span
from snl_desktop.art.strokes import centred_text, fill_with, inset, pen, point, stroke_with
from snl_desktop.art.theme import color
from snl_desktop.i18n import tr
from snl_desktop.ui.plots.chart_view import ChartView
from snl_desktop.ui.widgets.accessibility import announce, named, sentences
from snl_desktop.ui.widgets.events import ENTER_KEYS, follow_font
from snl_desktop.ui.widgets.labels import ElidedLabel
from snl_desktop.ui.widgets.layouts import Stretched, card, vbox
from snl_desktop.ui.widgets.theme import current_theme, theme_manager

Data = TypeVar("Data")
Key = Qt.Key
EVEN_STOPS = 40
ZOOM_KEYS: dict[int, float] = {Key.Key_Plus: 0.8, Key.Key_Equal: 0.8, Key.Key_Minus: 1.25}
_STRIDES: dict[int, int] = {
    Key.Key_Left: -1,
    Key.Key_Right: 1,
    Key.Key_PageUp: -10,
    Key.Key_PageDown: 10,
}
_ENDS: dict[int, int] = {Key.Key_Home: 0, Key.Key_End: -1}
_CELL_STEPS: dict[int, complex] = {
    Key.Key_Left: -1,
    Key.Key_Right: 1,
    Key.Key_Up: -1j,
    Key.Key_Down: 1j,
}


class Plot(ChartView, Generic[Data]):
    """Shows the chart that `make` makes of its data, but only while it is in sight."""

    menu_wanted = Signal(object, object)  # the plot, and where
    drawn = Signal()
    pointed = Signal(object)  # a read-out's target, or None
    chosen = Signal(object)  # a read-out's target
    zoomed_by_hand = Signal(object)  # the spans

    def __init__(
        self,
        object_name: str,
        make: Callable[[Data | None, Frame], Chart],
        *,
        clickable: bool = False,
    ) -> None:
        super().__init__()
        self.data: Data | None = None
        self.zoomed: tuple[Span, Span] | None = None
        self.alone = False
        self.chosen_span: Span | None = None  # from where the choosing began, to where it is
        self._is_choosing = False
        self.readout = ""  # beside the pointer
        self._make = make
        self._clickable = clickable
        self._pointer: QPointF | None = None
        self._stop: QPointF | None = None  # where the keys have got to, in the chart's units
        self._target: object = None  # what is pointed at
        self._pressed_at = QPointF()
        self.chart = self.chart_for(self._frame())
        named(self, object_name, self.chart.title)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.box.sigRangeChangedManually.connect(self._follow_zoom)
        follow_font(self, self.redraw)
        theme_manager().changed.connect(self.redraw)

    def chart_for(self, frame: Frame) -> Chart:
        """Return the chart of what is on show, zoomed as it is, for this or another frame."""
        chart = self._make(self.data, frame._replace(zoomed=self.zoomed))
        if self.zoomed is None or chart.x is None or chart.y is None:
            return chart
        x, y = (
            replace(axis, span=span) if axis.zoom else axis
            for axis, span in zip((chart.x, chart.y), self.zoomed, strict=True)
        )
        return replace(chart, x=x, y=y)

    @property
    def measured(self) -> Measured | None:
        if self.chosen_span is None or self.chart.measure is None:
            return None
        return self.chart.measure(*sorted(self.chosen_span))

    def show_data(self, data: Data | None) -> None:
        self.data = data
        self.redraw()

    def redraw(self) -> None:
        if not self.isVisible():
            return
        area = self.area
        self.show_chart(chart := self.chart_for(self._frame()))
        if self.area != area:  # its axes have taken more or less room
            self.show_chart(chart := self.chart_for(self._frame()))
        legend = tr("Legend: {keys}", keys="; ".join(key.text for key in chart.keys))
        self.setAccessibleName(chart.title)
        self.setAccessibleDescription(
            sentences(chart.hint or chart.summary, legend if chart.keys else "")
        )
        self._point_at(self._pointer, self._stop)
        self.drawn.emit()

    def zoom_to(self, spans: tuple[Span, Span] | None = None) -> None:
        """Zoom in or, with no spans, show everything again."""
        self.zoomed = spans
        self.redraw()

    def stops(self) -> Sequence[QPointF]:
        if self.chart.stops is not None:
            return self.chart.stops()
        view = self.box.viewRect()
        shares = (np.arange(EVEN_STOPS) + 0.5) / EVEN_STOPS
        return [QPointF(x, view.center().y()) for x in view.left() + shares * view.width()]

    def showEvent(self, event: Any) -> None:
        super().showEvent(event)
        self.redraw()

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        if self.isVisible():
            self.centralLayout.activate()
            self.redraw()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, stop = event.key(), self._stop
        if key in ENTER_KEYS and stop is not None:
            self._choose(stop)
        elif key in ZOOM_KEYS and self.box.mouseEnabled()[0]:
            factors = [ZOOM_KEYS[key] if free else 1 for free in self.box.mouseEnabled()]
            self.box.scaleBy(factors, center=stop)
            self._follow_zoom()
        elif key == Key.Key_Escape and (stop is not None or self.chosen_span):
            self.chosen_span = None
            self._point_at(None)
        elif (going_to := self._next_stop(key)) is not None:
            anchor = self.chosen_span[0] if self.chosen_span else (stop or going_to).x()
            extends = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self.chosen_span = (anchor, going_to.x()) if extends else None
            self._point_at(None, going_to)
            said = self.measured.text if self.measured else self.readout
            announce(self, sentences(said), interrupting=True)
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
        is_plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        self._is_choosing = is_plain and self.chart.measure is not None
        if self._is_choosing:
            self.chosen_span = None
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._is_choosing:
            super().mouseMoveEvent(event)
        elif self.chosen_span or self._has_moved(event):
            ends = (self.box.mapSceneToView(at).x() for at in (self._pressed_at, event.position()))
            self.chosen_span = next(ends), next(ends)
        self._point_at(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._is_choosing:
            super().mouseReleaseEvent(event)
        self._is_choosing, at = False, event.position()
        self.viewport().update()
        still = not (self._has_moved(event) or self.chosen_span)
        if still and event.button() == Qt.MouseButton.LeftButton and self.area.contains(at):
            self._choose(self.box.mapSceneToView(at))

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._point_at(None, self._stop)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._point_at(None)
        self.menu_wanted.emit(self, event.globalPos())

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        super().drawForeground(painter, rect)
        theme, pointer = current_theme(), self._pointer
        if self.hasFocus():
            stroke_with(painter, pen(theme.accent, 1))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 2.5, -0.5, -0.5), 5, 5)
        if (measured := self.measured) is not None:
            left, right = (self.box.mapViewToScene(QPointF(x, 0)).x() for x in measured.span)
            shade = QRectF(left, self.area.top(), right - left, self.area.height()) & self.area
            painter.fillRect(shade, color(theme.pins[3], 60))
            self._paint_bubble(painter, QPointF(shade.right(), shade.center().y()), measured.text)
        if pointer is None or not self.readout or measured:
            return
        if self._stop is not None and self.chart.x is not None and not self.chart.is_table:
            painter.setPen(pen(theme.text, 1))
            painter.drawLine(QLineF(pointer.x(), self.area.top(), pointer.x(), self.area.bottom()))
        self._paint_bubble(painter, pointer, self.readout)

    def _has_moved(self, event: QMouseEvent) -> bool:
        return (
            event.position() - self._pressed_at
        ).manhattanLength() >= QApplication.startDragDistance()

    def _paint_bubble(self, painter: QPainter, beside: QPointF, text: str) -> None:
        theme = current_theme()
        bubble = painter.boundingRect(QRectF(), 0, text).adjusted(-7, -3, 7, 3)
        bubble.moveBottomLeft(beside + QPointF(10, -8))
        bubble.moveTo(max(0, min(bubble.x(), self.width() - bubble.width())), max(0, bubble.y()))
        fill_with(painter, theme.text)
        painter.drawRoundedRect(bubble, 6, 6)
        centred_text(painter, bubble, text, theme.card)

    def _frame(self) -> Frame:
        size = self.area.size().expandedTo(QSizeF(1, 1))
        return Frame(current_theme(), size, self.fontMetrics().height(), alone=self.alone)

    def _follow_zoom(self) -> None:
        across, up = map(tuple, self.box.viewRange())
        self.zoom_to((across, up))
        self.zoomed_by_hand.emit(self.zoomed)

    def _next_stop(self, key: int) -> QPointF | None:
        now = self._stop
        if self.chart.is_table and key in _CELL_STEPS:
            return self._next_cell(key)
        stops = [stop for stop in self.stops() if self.box.viewRect().contains(stop)]
        if self.data is None or not stops or key not in _STRIDES | _ENDS:
            return None
        if key in _ENDS or now is None:
            return stops[_ENDS.get(key, 0)]
        apart = [(abs(stop.x() - now.x()), abs(stop.y() - now.y())) for stop in stops]
        return stops[max(0, min(apart.index(min(apart)) + _STRIDES[key], len(stops) - 1))]

    def _next_cell(self, key: int) -> QPointF | None:
        cell = QPointF(0.5, 0.5) if self._stop is None else self._stop + point(_CELL_STEPS[key])
        if not self.chart.read(cell).text:
            return self._stop
        if not inset(seen := self.box.viewRect(), 0.4).contains(cell):
            self.box.translateBy(cell - seen.center())
            self._follow_zoom()
        return cell

    def _point_at(self, pixel: QPointF | None, stop: QPointF | None = None) -> None:
        """Point with the mouse at a pixel, or with the keys at a stop."""
        if stop is not None:
            view = self.box.viewRect()
            if not view.top() <= stop.y() <= view.bottom():  # the scale has changed since
                stop = QPointF(stop.x(), view.center().y())
            pixel = self.box.mapViewToScene(stop)
        self._pointer, self._stop = pixel, stop
        found = Readout()
        if pixel is not None and self.area.contains(pixel):
            found = self.chart.read(self.box.mapSceneToView(pixel))
        self.readout = found.text
        self.viewport().update()
        if found.target != self._target:
            self._target = found.target
            shapes, clickable = Qt.CursorShape, self._clickable and found.target is not None
            self.viewport().setCursor(
                shapes.PointingHandCursor if clickable else shapes.ArrowCursor
            )
            self.pointed.emit(found.target)

    def _choose(self, at: QPointF) -> None:
        if (target := self.chart.read(at).target) is not None:
            self.chosen.emit(target)


def plot_card(plot: Plot[Any], title: str = "") -> QFrame:
    heading = ElidedLabel(scale=1.02)
    heading.setText(title or plot.chart.title)
    return card(vbox(heading, Stretched(plot), gap=2), up=6)
