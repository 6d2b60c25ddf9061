"""A board over several sheets, which join between its squares."""

import functools
import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from snl_desktop.art.geometry import Geometry
from snl_desktop.art.printing.job import MARGIN, Grid, Pages, PrintJob
from snl_desktop.art.printing.sheet import CUTTING_LINE, Sheet, best_index, cut_here, sheet_in
from snl_desktop.art.strokes import fill_with, inset, pen, saved, stroke_with
from snl_desktop.art.text import paint_fitted
from snl_desktop.game.checks import Array
from snl_desktop.i18n import tr

BORDER = MARGIN + 90  # of each sheet, for the marks and the glue
# The picture runs on under the next sheet, so that a wavering cut shows no gap.
OVERLAP = QMarginsF(10, 10, 40, 40)


class _Whole(NamedTuple):
    sheet: Sheet
    across: Array  # where it is cut, with its two edges
    down: Array


@dataclass(frozen=True)
class _Part:
    whole: _Whole
    grid: Grid
    row: int
    column: int

    def paint(self, painter: QPainter) -> None:
        left, right = self.whole.across[self.column : self.column + 2]
        top, bottom = self.whole.down[self.row : self.row + 2]
        tile = QRectF(_tile(self.grid).topLeft(), QSizeF(right - left, bottom - top))
        with saved(painter):
            painter.setClipRect(tile + OVERLAP)
            painter.translate(tile.topLeft())
            painter.translate(-left, -top)
            self.whole.sheet.paint(painter)
        # Each sheet is cut at its left and top, and lies over its neighbours' right and bottom.
        if self.column > 0:
            _paint_join(painter, QLineF(tile.topLeft(), tile.bottomLeft()), is_cut=True)
        if self.row > 0:
            _paint_join(painter, QLineF(tile.topLeft(), tile.topRight()), is_cut=True)
        if self.column < self.grid.across - 1:
            _paint_join(painter, QLineF(tile.topRight(), tile.bottomRight()), is_cut=False)
        if self.row < self.grid.down - 1:
            _paint_join(painter, QLineF(tile.bottomLeft(), tile.bottomRight()), is_cut=False)
        self._paint_key(painter, _tile(self.grid))

    def _paint_key(self, painter: QPainter, tile: QRectF) -> None:
        """Paint a plan of the poster in the margin, with this sheet filled."""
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
        paint_fitted(painter, box, words, 27, self.whole.sheet.job.theme.muted, centred=False)


def poster(job: PrintJob) -> Pages:
    wholes = [_whole(job, grid) for grid in job.grids]
    best = best_index(whole.sheet for whole in wholes)
    grid, whole = job.grids[best], wholes[best]
    drawings = tuple(_Part(whole, grid, row, column).paint for row, column in grid.cells())
    return Pages(grid.sheet, drawings, whole.sheet.square, grid.across)


def _tile(grid: Grid) -> QRectF:
    """What shows of a sheet, once it is joined."""
    return inset(QRectF(QPointF(), grid.sheet), BORDER)


def _whole(job: PrintJob, grid: Grid) -> _Whole:
    """Shrink the poster until its parts fit their sheets, though they are cut only at squares."""
    tile, geometry = _tile(grid), Geometry(job.board, tight=True)
    room = QRectF(0, 0, grid.across * tile.width(), grid.down * tile.height())
    sheet = sheet_in(job, room, zoom=0.85 * math.sqrt(job.count))
    squares = geometry.fitted(sheet.board).mapRect(geometry.grid)
    lines_across = sheet.zoom * np.linspace(squares.left(), squares.right(), job.board.columns + 1)
    lines_down = sheet.zoom * np.linspace(squares.top(), squares.bottom(), job.board.rows + 1)
    inked = functools.reduce(QRectF.united, (box for _, box in sheet.panels), sheet.board)
    inked = inset(inked.united(sheet.title) if job.title else inked, -4)
    across = _cuts(sheet.zoom * inked.left(), sheet.zoom * inked.right(), grid.across, lines_across)
    down = _cuts(sheet.zoom * inked.top(), sheet.zoom * inked.bottom(), grid.down, lines_down)
    scale = float(min(tile.width() / np.diff(across).max(), tile.height() / np.diff(down).max()))
    return _Whole(replace(sheet, zoom=scale * sheet.zoom), scale * across, scale * down)


def _cuts(start: float, end: float, parts: int, lines: Array) -> Array:
    """Cut evenly, but move a cut that is within the squares to the nearest line between them."""
    cuts: Array = np.linspace(start, end, parts + 1)
    for index in range(1, parts):
        nearest = lines[np.argmin(abs(lines - cuts[index]))]
        if lines[0] < cuts[index] < lines[-1] and nearest > cuts[index - 1]:
            cuts[index] = nearest
    return cuts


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
