"""Several small boards to a page, each with a table in which to tally its games."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from snl_desktop.art.chart import round_step
from snl_desktop.art.printing.job import MARGIN, Grid, Pages, PrintJob
from snl_desktop.art.printing.panels import cut_here
from snl_desktop.art.printing.sheet import Sheet, best_index, sheet_in
from snl_desktop.art.strokes import inset, pen, saved, stroke_with
from snl_desktop.art.text import paint_fitted
from snl_desktop.art.theme import Theme
from snl_desktop.engine.exact.distribution import without_capturing
from snl_desktop.game.board import Board
from snl_desktop.i18n import tr
from snl_desktop.text.numbers import short
from snl_desktop.text.wording import Unit

RANGES = 7
NATURAL_CARD = 1500 * 2150  # the area at which a card's words are at their usual size
CARD_MARGIN = 35.0
EDGE = MARGIN - CARD_MARGIN
NAME_LINE, WIDE = 80.0, 1000.0


@dataclass(frozen=True)
class TallyTable:
    """Its ranges run across where there is room, and down in a narrow column."""

    unit: Unit
    ranges: list[str]

    def height(self, width: float, most: float) -> float:
        return NAME_LINE + (260 if width > WIDE else 72 * (len(self.ranges) + 1))

    def paint(self, painter: QPainter, box: QRectF, theme: Theme) -> None:
        name = QRectF(box.left(), box.top(), 130, 55)
        paint_fitted(painter, name, tr("Name"), 36, theme.number, centred=False)
        stroke_with(painter, pen(theme.number, 2))
        painter.drawLine(QLineF(name.right(), name.bottom() - 8, box.right(), name.bottom() - 8))
        headings = [self.unit.title, tr("Tally"), tr("Games")]
        rows = [headings, *([text, "", ""] for text in self.ranges)]
        across, down = np.array([0, 0.3, 0.74, 1]), np.linspace(0, 1, len(rows) + 1)
        if box.width() > WIDE:
            rows = [list(column) for column in zip(*rows, strict=True)]
            across, down = down, np.array([0, 0.22, 0.76, 1])
        xs = box.left() + across * box.width()
        ys = box.top() + NAME_LINE + down * (box.height() - NAME_LINE)
        for row, (top, bottom) in zip(rows, pairwise(ys), strict=True):
            for text, (left, right) in zip(row, pairwise(xs), strict=True):
                cell = QRectF(left, top, right - left, bottom - top)
                painter.drawRect(cell)
                if text:
                    words = cell.adjusted(8, 4, -8, -4)
                    paint_fitted(painter, words, text, 32, theme.number, bold=text in headings)


def tally_ranges(board: Board) -> list[str]:
    """Round ones, that nine games in ten or more fall within; then one for the rest."""
    usual = without_capturing(board).percentile(90) or board.squares
    step = math.ceil(round_step(usual / RANGES))
    ends = [step * index for index in range(1, max(3, math.ceil(usual / step)) + 1)]
    ranges = [f"{short(end - step + 1)}–{short(end)}" if step > 1 else str(end) for end in ends]
    return [*ranges, tr("over {length}", length=short(ends[-1]))]


def class_set(job: PrintJob) -> Pages:
    table = TallyTable(Unit.of(job.board.rules), tally_ranges(job.board))
    cards = [_card(job, grid, table) for grid in job.grids]
    best = best_index(cards)
    grid, card = job.grids[best], cards[best]
    size, pitch = grid.sheet, _pitch(grid)

    def draw(painter: QPainter) -> None:
        for row, column in grid.cells():
            with saved(painter):
                painter.translate(EDGE + column * pitch.width(), EDGE + row * pitch.height())
                card.paint(painter)
        cut_here(painter)
        for x in (EDGE + column * pitch.width() for column in range(1, grid.across)):
            painter.drawLine(QLineF(x, EDGE, x, size.height() - EDGE))
        for y in (EDGE + row * pitch.height() for row in range(1, grid.down)):
            painter.drawLine(QLineF(EDGE, y, size.width() - EDGE, y))

    return Pages(size, (draw,), card.square)


def _pitch(grid: Grid) -> QSizeF:
    room = grid.sheet - QSizeF(2 * EDGE, 2 * EDGE)
    return QSizeF(room.width() / grid.across, room.height() / grid.down)


def _card(job: PrintJob, grid: Grid, table: TallyTable) -> Sheet:
    room = inset(QRectF(QPointF(), _pitch(grid)), CARD_MARGIN)
    zoom = min(math.sqrt(room.width() * room.height() / NATURAL_CARD), 0.85)
    return sheet_in(job, room, zoom, more=[table])
