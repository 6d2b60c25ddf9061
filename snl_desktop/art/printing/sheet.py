"""A title, a board and some panels, placed so that the board is as large as it can be."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from snl_desktop.art.board import paint_board
from snl_desktop.art.geometry import CELL, Geometry, spine
from snl_desktop.art.jumps import paint_ladder, paint_snake
from snl_desktop.art.printing.job import PrintJob
from snl_desktop.art.printing.panels import Counters, HeatLegend, Instructions, Panel
from snl_desktop.art.strokes import saved
from snl_desktop.art.text import Text, fitted
from snl_desktop.art.theme import Theme

GAP = 45.0
NARROWEST_COLUMN, WIDEST_COLUMN = 620.0, 900.0
SMALLEST_COUNTER, LARGEST_COUNTER = 110.0, 170.0
WORTH_A_CHANGE = 1.03  # a board must gain this much for a less usual arrangement to be taken
SIZE, HEIGHT = 112, 170.0
ORNAMENT_WIDTH, ORNAMENT_HEIGHT = 290.0, 150.0
WIDE = 4 * ORNAMENT_WIDTH


@dataclass(frozen=True)
class Sheet:
    """Its boxes are at their natural size, which `zoom` enlarges or reduces."""

    job: PrintJob
    title: QRectF
    board: QRectF
    panels: Sequence[tuple[Panel, QRectF]]
    zoom: float

    @property
    def square(self) -> float:
        bounds = Geometry(self.job.board, tight=True).bounds
        return self.zoom * CELL * self.board.width() / bounds.width()

    def paint(self, painter: QPainter) -> None:
        job = self.job
        with saved(painter):
            painter.scale(self.zoom, self.zoom)
            if job.title:
                paint_title(painter, self.title, job.title, job.theme)
            paint_board(painter, job.board, self.board, job.theme, job.heat_map)
            for panel, box in self.panels:
                panel.paint(painter, box, job.theme)


def sheet_in(job: PrintJob, room: QRectF, zoom: float = 1, more: Sequence[Panel] = ()) -> Sheet:
    room = QRectF(room.topLeft() / zoom, room.size() / zoom)
    panels: list[Panel] = [HeatLegend(job.heat_map)] if job.heat_map else []
    if job.instructions:
        panels.append(Instructions(job.instructions))
    panels += more
    sheet = _arranged(job, room, panels, zoom)
    if not job.counters:
        return sheet
    diameter = min(max(0.8 * sheet.square / zoom, SMALLEST_COUNTER), LARGEST_COUNTER)
    return _arranged(job, room, [*panels, Counters(diameter)], zoom)


def best_index(sheets: Iterable[Sheet]) -> int:
    """Of the first whose board is about as large as any."""
    squares = [sheet.square for sheet in sheets]
    return next(i for i, square in enumerate(squares) if square * WORTH_A_CHANGE >= max(squares))


def _arranged(job: PrintJob, room: QRectF, panels: list[Panel], zoom: float) -> Sheet:
    sheets = [_stacked(job, room, panels, zoom), *_side_by_side(job, room, panels, zoom)]
    return sheets[best_index(sheets)]


def _board_within(job: PrintJob, width: float, height: float) -> QSizeF:
    shape = Geometry(job.board, tight=True).bounds.size()
    return shape * max(min(width / shape.width(), height / shape.height()), 1e-6)


def _column(left: float, top: float, width: float, heights: Sequence[float]) -> list[QRectF]:
    boxes = []
    for height in heights:
        boxes.append(QRectF(left, top, width, height))
        top += height + GAP if height else 0
    return boxes


def _total(heights: Sequence[float]) -> float:
    return sum(height + GAP for height in heights if height) - GAP


def _stacked(job: PrintJob, room: QRectF, panels: list[Panel], zoom: float) -> Sheet:
    width, heading = room.width(), title_height(job.title, room.width())
    heights = [panel.height(width, 0.25 * room.height()) for panel in panels]
    board = _board_within(job, width, room.height() - _total([heading, *heights]) - GAP)
    heights = [heading, board.height(), *heights]
    top = room.center().y() - _total(heights) / 2
    title, middle, *boxes = _column(room.left(), top, width, heights)
    spare = (width - board.width()) / 2
    placed = list(zip(panels, boxes, strict=True))
    return Sheet(job, title, middle.adjusted(spare, 0, -spare, 0), placed, zoom)


def _side_by_side(job: PrintJob, room: QRectF, panels: list[Panel], zoom: float) -> list[Sheet]:
    """No sheet, if the column would be empty or overflow."""
    board = _board_within(job, room.width() - NARROWEST_COLUMN - GAP, room.height())
    width = min(room.width() - board.width() - GAP, WIDEST_COLUMN)
    heights = [title_height(job.title, width)]
    heights += [panel.height(width, 0.6 * room.height()) for panel in panels]
    if not 0 < _total(heights) <= room.height():
        return []
    left, middle = room.center().x() - (board.width() + GAP + width) / 2, room.center().y()
    box = QRectF(left, middle - board.height() / 2, board.width(), board.height())
    top = min(box.top(), middle - _total(heights) / 2)
    title, *boxes = _column(box.right() + GAP, top, width, heights)
    return [Sheet(job, title, box, list(zip(panels, boxes, strict=True)), zoom)]


def title_height(title: str, width: float) -> float:
    """In a narrow column the title wraps, and the ornaments go under it."""
    if not title:
        return 0
    return HEIGHT if width > WIDE else _in_a_column(title, width).height + ORNAMENT_HEIGHT


def paint_title(painter: QPainter, box: QRectF, title: str, theme: Theme) -> None:
    if box.width() > WIDE:
        words, middle = box, box.center()
        text = fitted(title, box.width() - 2 * ORNAMENT_WIDTH, box.height(), SIZE, bold=True)
        reach = (text.width + ORNAMENT_WIDTH) / 2
    else:
        words = box.adjusted(0, 0, 0, -ORNAMENT_HEIGHT)
        middle = QPointF(box.center().x(), box.bottom() - 0.45 * ORNAMENT_HEIGHT)
        text, reach = _in_a_column(title, box.width()), ORNAMENT_WIDTH / 2
    text.paint(painter, words, theme.frame)
    with saved(painter):
        painter.translate(middle - QPointF(reach, 0))
        painter.scale(1.25, 1.25)
        paint_ladder(painter, -70 + 25j, 70 - 25j, theme, girth=1)
    with saved(painter):
        painter.translate(middle + QPointF(reach - 120, 0))
        paint_snake(painter, spine(205 - 14j, 16 + 22j, 1, width=300), theme, girth=1.2)


def _in_a_column(title: str, width: float) -> Text:
    return fitted(title, width, 2 * HEIGHT, round(0.85 * SIZE), bold=True)
