"""One large board over several sheets, with marks for joining them."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from snl_desktop.art.printing.job import Grid, Pages, PrintJob
from snl_desktop.art.printing.panels import CUTTING_LINE, cut_here
from snl_desktop.art.printing.sheet import Sheet, best_index, sheet_in
from snl_desktop.art.strokes import fill_with, inset, pen, saved, stroke_with
from snl_desktop.art.text import paint_fitted
from snl_desktop.i18n import tr

BORDER = 150.0  # of each sheet, for the marks and the glue
# The picture runs on under the next sheet, so that a wavering cut shows no gap.
OVERLAP = QMarginsF(10, 10, 40, 40)


@dataclass(frozen=True)
class _Part:
    whole: Sheet
    grid: Grid
    row: int
    column: int

    def paint(self, painter: QPainter) -> None:
        tile = _tile(self.grid)
        with saved(painter):
            painter.setClipRect(tile + OVERLAP)
            painter.translate(tile.topLeft())
            painter.translate(-self.column * tile.width(), -self.row * tile.height())
            self.whole.paint(painter)
        # Each sheet is cut at its left and top, and lies over its neighbours' right and bottom.
        if self.column > 0:
            _paint_join(painter, QLineF(tile.topLeft(), tile.bottomLeft()), is_cut=True)
        if self.row > 0:
            _paint_join(painter, QLineF(tile.topLeft(), tile.topRight()), is_cut=True)
        if self.column < self.grid.across - 1:
            _paint_join(painter, QLineF(tile.topRight(), tile.bottomRight()), is_cut=False)
        if self.row < self.grid.down - 1:
            _paint_join(painter, QLineF(tile.bottomLeft(), tile.bottomRight()), is_cut=False)
        self._paint_key(painter, tile)

    def _paint_key(self, painter: QPainter, tile: QRectF) -> None:
        """In the margin: a plan of the poster, with this sheet filled."""
        across, down = self.grid.across, self.grid.down
        corner, side = tile.topLeft() + QPointF(50, -85), 54 / max(down, across)
        for row, column in self.grid.cells():
            is_this = (row, column) == (self.row, self.column)
            fill_with(painter, CUTTING_LINE if is_this else "white", pen(CUTTING_LINE, 1.5))
            painter.drawRect(QRectF(corner + QPointF(column, row) * side, QSizeF(side, side)))
        number = self.row * across + self.column + 1
        words = tr(
            "Sheet {number} of {sheets}. Cut along any dashed lines. Glue over the sheets before, "
            "so that the marks meet.",
            number=number,
            sheets=down * across,
        )
        box = QRectF(corner + QPointF(80, 0), QSizeF(tile.width() - 170, 54))
        paint_fitted(painter, box, words, 27, self.whole.job.theme.muted, centred=False)


def poster(job: PrintJob) -> Pages:
    wholes = [_whole(job, grid) for grid in job.grids]
    best = best_index(wholes)
    grid, whole = job.grids[best], wholes[best]
    drawings = tuple(_Part(whole, grid, row, column).paint for row, column in grid.cells())
    return Pages(grid.sheet, drawings, whole.square, grid.across)


def _tile(grid: Grid) -> QRectF:
    """What shows of a sheet, once it is joined."""
    return inset(QRectF(QPointF(), grid.sheet), BORDER)


def _whole(job: PrintJob, grid: Grid) -> Sheet:
    tile = _tile(grid)
    room = QRectF(0, 0, grid.across * tile.width(), grid.down * tile.height())
    return sheet_in(job, room, zoom=0.85 * math.sqrt(job.count))


def _paint_join(painter: QPainter, edge: QLineF, *, is_cut: bool) -> None:
    reach = 55 / edge.length()
    if is_cut:
        cut_here(painter)
        painter.drawLine(edge.pointAt(-reach), edge.pointAt(1 + reach))
    stroke_with(painter, pen("black", 1.5))
    for at in (edge.pointAt(0), edge.pointAt(0.5), edge.pointAt(1)):
        painter.drawEllipse(at, 14, 14)
        for arm in (QPointF(24, 0), QPointF(0, 24)):
            painter.drawLine(at - arm, at + arm)
