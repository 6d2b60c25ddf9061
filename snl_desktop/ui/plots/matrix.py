"""A matrix as a picture, with its entries written in wherever there is room for them."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QPainter

from snl_desktop.art.strokes import centred_text, font, pen, stroke_with
from snl_desktop.art.theme import Theme
from snl_desktop.game.frozen import Array
from snl_desktop.studies.classroom.matrices import Matrix, Step
from snl_desktop.ui.plots.axis import Axis
from snl_desktop.ui.plots.items import PixelItem
from snl_desktop.ui.plots.plot import Plot

Entry = tuple[int, int]  # row, column
LEAST_LETTERING, MOST_LETTERING = 9, 24  # pixels
UNDER_ENTRIES = 0.6  # the picture's opacity, so that they can be read on it
FAINTEST = 0.15  # so that no entry above zero is lost
_ACROSS = {Step.TURNS_LEFT: "", Step.FUNDAMENTAL: "On square"}
_ARROWS = {
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
}


def strengths(values: Array) -> Array:
    """From 0 to 1, by the square root, which keeps small entries apart."""
    highest = values[np.isfinite(values)].max(initial=0) or 1
    shares = np.sqrt(np.minimum(np.nan_to_num(values, nan=highest, posinf=highest) / highest, 1))
    return np.where(values == 0, 0, FAINTEST + (1 - FAINTEST) * shares)


class _Cells(PixelItem):
    """Entry (row, column) is the unit square from that corner."""

    def __init__(self) -> None:
        super().__init__()
        self.lit: tuple[int | None, int | None] = None, None

    def show_matrix(self, matrix: Matrix, theme: Theme) -> None:
        self._matrix, self._theme, self._strengths = matrix, theme, strengths(matrix.values)
        rows, columns = matrix.values.shape
        alphas = np.ascontiguousarray(255 * self._strengths, np.uint32)
        pixels = alphas << 24 | QColor(theme.accent).rgb() & 0xFFFFFF
        self._image = QImage(pixels.data, columns, rows, QImage.Format.Format_ARGB32).copy()
        self.place(np.array([0.0, 1.0]), np.array([0.0, 1.0]))

    def draw(self, painter: QPainter, x: Array, y: Array, on_screen: bool) -> None:
        if not len(x):
            return
        # Not from x and y, which are cut short far outside the plot.
        to_pixels, (rows, columns) = self.sceneTransform(), self._matrix.values.shape
        seen = self.viewRect().toAlignedRect() & self._image.rect()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self._is_crowded())
        lettering = min(to_pixels.m11() / 3.4, to_pixels.m22() * 0.62, MOST_LETTERING)
        painter.setOpacity(UNDER_ENTRIES if lettering >= LEAST_LETTERING else 1)
        painter.drawImage(to_pixels.mapRect(QRectF(seen)), self._image, QRectF(seen))
        painter.setOpacity(1)
        if lettering >= LEAST_LETTERING:
            self._write_entries(painter, seen, lettering)
        row, column = self.lit
        bands = [] if row is None else [QRectF(0, row, columns, 1)]
        bands += [] if column is None else [QRectF(column, 0, 1, rows)]
        stroke_with(painter, pen(self._theme.pins[0], 2))
        for band in bands:
            painter.drawRect(to_pixels.mapRect(band & QRectF(seen).adjusted(-1, -1, 1, 1)))

    def _is_crowded(self) -> bool:
        """With several cells to a pixel, picking one of them would lose the rest."""
        return bool(self.sceneTransform().m22() < 1)

    def _write_entries(self, painter: QPainter, seen: QRect, lettering: float) -> None:
        to_pixels = self.sceneTransform()
        painter.setFont(font(lettering))
        theme = self._theme
        for row in range(seen.top(), seen.bottom() + 1):
            for column in range(seen.left(), seen.right() + 1):
                box = to_pixels.mapRect(QRectF(column, row, 1, 1))
                stroke_with(painter, pen(theme.line, 1))
                painter.drawRect(box)
                ink = theme.text if self._strengths[row, column] else theme.muted
                centred_text(painter, box, self._matrix.text(row, column), ink)


class MatrixPlot(Plot[Matrix]):
    cell_pointed = Signal(object)  # a `Entry`, or None

    widest_tick = "1000*"
    rules_off_stops = False

    def __init__(self) -> None:
        super().__init__("matrix", "The transition matrix")
        self.box.invertY()
        self.cells = self.add(_Cells())
        self._drawn: object = None
        self._cell: Entry | None = None
        self.box.sigResized.connect(self._name_the_states)

    def light(self, row: int | None, column: int | None = None) -> None:
        self.cells.lit = row, column
        self.viewport().update()

    def redraw(self, data: Matrix | None) -> None:
        if data is None or not data.rows:
            self.cells.hide()
            self.set_titles("", "")
            self._drawn = None
        else:
            rows, columns = data.values.shape
            self.title = data.title
            self.set_titles(_ACROSS.get(data.step, "To square"), "From square")
            if (data, self.theme) != self._drawn:
                self._drawn = data, self.theme
                self.cells.show_matrix(data, self.theme)
            left, right = (0, columns) if data.columns else (-1.5, 2.5)
            self.box.setLimits(xMin=left, xMax=right, yMin=0, yMax=rows)
            self.box.setLimits(minXRange=min(4, right - left), minYRange=min(4, rows))
            self.frame((left, right), (0, rows))
        self._name_the_states()

    def summary(self, data: Matrix) -> str:
        rows, columns = data.values.shape
        return f"A matrix of {rows} by {columns}. The arrow keys read each entry"

    def describe(self, x: float, y: float) -> str:
        self._cell = None
        if self.data is None:
            return ""
        (rows, columns), cell = self.data.values.shape, (math.floor(y), math.floor(x))
        if not (0 <= cell[0] < rows and 0 <= cell[1] < columns):
            return ""
        self._cell = cell
        return self.data.meaning(*cell)

    def pointed(self, at_something: bool) -> None:
        self._cell = self._cell if at_something else None
        self.cell_pointed.emit(self._cell)

    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:
        painter.fillRect(rect, QColor(self.theme.card))

    def stops(self) -> list[QPointF]:
        return []  # the arrows move both ways instead

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key not in _ARROWS or self.data is None or not self.data.rows:
            super().keyPressEvent(event)
            return
        last = np.array(self.data.values.shape) - 1
        wanted = np.add(self._cell, _ARROWS[key]) if self._cell else (0, 0)
        row, column = np.clip(wanted, 0, last).tolist()
        middle, seen = QPointF(column + 0.5, row + 0.5), self.box.viewRect()
        if not seen.adjusted(0.4, 0.4, -0.4, -0.4).contains(middle):
            self.box.translateBy(middle - seen.center())
            self._name_the_states()
        self.go_to(middle)

    def _name_the_states(self) -> None:
        data, metrics = self.data, self.fontMetrics()
        columns, rows = (data.column_names, data.row_names) if data else ([], [])
        across = self.box.width() / metrics.horizontalAdvance("0000*")
        _set_names(self.x_axis, columns, self.x_range, across)
        _set_names(self.y_axis, rows, self.y_range, self.box.height() / (1.1 * metrics.height()))


def _set_names(axis: Axis, names: list[str], seen: tuple[float, float], room: float) -> None:
    low, high = seen
    every = max(1, math.ceil((high - low) / max(room, 1)))
    ticks = [(place + 0.5, name) for place, name in enumerate(names)][::every]
    axis.setTicks([[(at, name) for at, name in ticks if low <= at <= high]])
