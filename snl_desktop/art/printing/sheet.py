"""A title, a board and the panels beside it, placed so that the board is as large as it can be."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Protocol

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from snl_desktop.art.animals import ANIMALS, paint_animal
from snl_desktop.art.board import paint_board
from snl_desktop.art.geometry import CELL, Geometry, spine
from snl_desktop.art.heat import HeatMap, paint_scale
from snl_desktop.art.jumps import paint_ladder, paint_snake
from snl_desktop.art.pieces import paint_badge, paint_star
from snl_desktop.art.printing.job import PrintJob
from snl_desktop.art.strokes import fill_with, inset, pen, saved, stroke_with
from snl_desktop.art.text import Text, fitted, paint_fitted, wrapped
from snl_desktop.art.theme import Theme
from snl_desktop.game.rules import AGAIN, MISS
from snl_desktop.i18n import tr
from snl_desktop.text.wording import Instruction

TEXT_SIZE = 36  # about 10 points
PADDING, BETWEEN_COUNTERS = 28.0, 24.0
TWO_COLUMNS = 1300.0  # the width that they need
LEGEND_HEIGHT, COUNTERS_HEADING = 125.0, 75.0
CUTTING_LINE = "#8a8f98"
GAP = 45.0
NARROWEST_COLUMN, WIDEST_COLUMN = 620.0, 900.0
SMALLEST_COUNTER, LARGEST_COUNTER = 110.0, 170.0
WORTH_A_CHANGE = 1.03  # a board must gain this much for a less usual arrangement to be taken
SIZE, HEIGHT = 112, 170.0
ORNAMENT_WIDTH, ORNAMENT_HEIGHT = 290.0, 150.0
ABREAST = 5  # counters, where they need two rows
WORTH_A_LOW_TITLE, LOW_TITLE_HEIGHT, LOW_TITLE_WIDTH = 1.1, 130.0, 620.0
WIDE = 4 * ORNAMENT_WIDTH


class Panel(Protocol):
    def height(self, width: float, most: float) -> float:
        """It keeps to `most` if it can."""

    def paint(self, painter: QPainter, box: QRectF, theme: Theme) -> None: ...


def cut_here(painter: QPainter) -> None:
    """Take up the pen that marks where to cut."""
    dashed = pen(CUTTING_LINE, 2.5)
    dashed.setDashPattern([5, 4])
    stroke_with(painter, dashed)


def paint_table(
    painter: QPainter,
    box: QRectF,
    rows: Sequence[Sequence[str]],
    shares: Sequence[float],
    theme: Theme,
) -> None:
    """`shares` are where the columns' edges lie across the box."""
    stroke_with(painter, pen(theme.number, 2))
    height = box.height() / len(rows)
    for index, row in enumerate(rows):
        for column, (left, right) in enumerate(pairwise(shares)):
            cell = QRectF(left * box.width(), index * height, (right - left) * box.width(), height)
            cell.translate(box.topLeft())
            painter.drawRect(cell)
            if row[column]:
                words, is_heading = cell.adjusted(8, 4, -8, -4), 0 in (index, column)
                paint_fitted(painter, words, row[column], 32, theme.number, bold=is_heading)


@dataclass(frozen=True)
class Instructions:
    lines: list[Instruction]

    def height(self, width: float, most: float) -> float:
        return _card_height(self._columns(width, most))

    def paint(self, painter: QPainter, box: QRectF, theme: Theme) -> None:
        stroke_with(painter, pen(theme.frame, 3))
        painter.drawRoundedRect(inset(box, 2), 30, 30)
        columns = self._columns(box.width(), box.height())
        pitch, lines = (box.width() - PADDING) / len(columns), iter(self.lines)
        for index, column in enumerate(columns):
            left, top = box.left() + PADDING + index * pitch, box.top() + PADDING
            for text in column:
                with saved(painter):
                    painter.translate(left + 0.75 * text.size, top + 0.83 * text.size)
                    painter.scale(text.size / 42, text.size / 42)
                    _paint_icon(painter, next(lines).about, theme)
                row = QRectF(left, top, pitch - PADDING, _row_height(text))
                words = row.adjusted(self._indent(text.size), 0, 0, 0)
                text.paint(painter, words, theme.number, centred=False)
                top = row.bottom()

    def _indent(self, size: int) -> float:
        return 2.0 * size if any(line.about for line in self.lines) else 0

    def _columns(self, width: float, most: float) -> list[list[Text]]:
        """One, or two if that is lower; in the largest type that keeps to `most`."""
        for size in range(TEXT_SIZE, 0, -1):
            choices = [[self._wrapped(size, width - PADDING)]]
            if width > TWO_COLUMNS and any(line.about for line in self.lines):
                texts = self._wrapped(size, (width - PADDING) / 2)
                choices += [[texts[:split], texts[split:]] for split in range(len(texts), 0, -1)]
            columns = min(choices, key=_card_height)
            if _card_height(columns) <= most + 0.5:
                break
        return columns

    def _wrapped(self, size: int, pitch: float) -> list[Text]:
        room = pitch - PADDING - self._indent(size)
        return [wrapped(line.text, size, room) for line in self.lines]


def _row_height(text: Text) -> float:
    return text.height + 0.45 * text.size


def _card_height(columns: list[list[Text]]) -> float:
    return max(sum(map(_row_height, column)) for column in columns) + 2 * PADDING


def _paint_icon(painter: QPainter, about: str, theme: Theme) -> None:
    """Paint an instruction's picture within 30 of the origin."""
    if about == "ladder":
        paint_ladder(painter, -15 + 17j, 15 - 17j, theme, girth=0.72)
    elif about == "snake":
        painter.scale(0.42, 0.42)
        painter.translate(-90, 0)
        paint_snake(painter, spine(130 - 22j, 30 + 45j, 1, width=200), theme, girth=1.25)
    elif about in (MISS, AGAIN):
        paint_badge(painter, MISS if about == MISS else AGAIN, 0j, 28, theme)
    elif about == "goal":
        paint_star(painter, 2j, 28, theme.goal, theme.frame)
    elif about == "dice":
        fill_with(painter, "white", pen(theme.frame, 4))
        painter.drawRoundedRect(QRectF(-22, -22, 44, 44), 9, 9)
        fill_with(painter, theme.frame)
        for x, y in ((-11, -11), (11, -11), (0, 0), (-11, 11), (11, 11)):
            painter.drawEllipse(QPointF(x, y), 4.2, 4.2)
    elif about:
        fill_with(painter, theme.frame)
        painter.drawEllipse(QPointF(), 7, 7)


@dataclass(frozen=True)
class Counters:
    """One of each animal, under a line that cuts them off the board."""

    diameter: float

    def height(self, width: float, most: float) -> float:
        return COUNTERS_HEADING + self._pitch(width) * self._rows(width)

    def paint(self, painter: QPainter, box: QRectF, theme: Theme) -> None:
        cut_here(painter)
        painter.drawLine(box.topLeft(), box.topRight())
        heading = QRectF(box.left(), box.top() + 12, box.width(), 50)
        paint_fitted(painter, heading, tr("Counters to cut out"), 30, theme.muted)
        abreast, pitch = math.ceil(len(ANIMALS) / self._rows(box.width())), self._pitch(box.width())
        radius = (pitch - BETWEEN_COUNTERS) / 2
        for index in range(len(ANIMALS)):
            row, column = divmod(index, abreast)
            x = box.center().x() + (column - (abreast - 1) / 2) * pitch
            at = QPointF(x, box.top() + COUNTERS_HEADING + (row + 0.5) * pitch)
            cut_here(painter)
            painter.drawEllipse(at, radius, radius)
            paint_animal(painter, complex(at.x(), at.y()), 0.68 * radius, index, theme)

    def _pitch(self, width: float) -> float:
        return min(self.diameter + BETWEEN_COUNTERS, width / (ABREAST))

    def _rows(self, width: float) -> int:
        return 1 if len(ANIMALS) * self._pitch(width) <= width else 2


@dataclass(frozen=True)
class HeatLegend:
    heat_map: HeatMap

    def height(self, width: float, most: float) -> float:
        return LEGEND_HEIGHT

    def paint(self, painter: QPainter, box: QRectF, theme: Theme) -> None:
        heat_map, width = self.heat_map, min(box.width(), 1100)
        top = QRectF(box.center().x() - width / 2, box.top(), width, 60)
        paint_fitted(painter, top, heat_map.title, TEXT_SIZE, theme.number, bold=True)
        scale = QRectF(top.left() + 0.15 * width, top.bottom() + 12, 0.7 * width, 40)
        paint_scale(painter, scale, theme)
        for left, value in ((top.left(), 0), (scale.right() + 8, heat_map.high)):
            end = QRectF(left, scale.top() - 5, 0.15 * width - 8, 50)
            paint_fitted(painter, end, heat_map.text(value), 34, theme.number)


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
    """Return the index of the first whose board is about as large as any."""
    squares = [sheet.square for sheet in sheets]
    return next(i for i, square in enumerate(squares) if square * WORTH_A_CHANGE >= max(squares))


def _arranged(job: PrintJob, room: QRectF, panels: list[Panel], zoom: float) -> Sheet:
    sheets = [_stacked(job, room, panels, zoom), *_side_by_side(job, room, panels, zoom)]
    best, footed = sheets[best_index(sheets)], _with_footer(job, room, panels, zoom)
    is_wide = footed.board.width() > 0.85 * room.width() > max(WIDE, room.height())
    return footed if is_wide and footed.square > WORTH_A_LOW_TITLE * best.square else best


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


def _with_footer(job: PrintJob, room: QRectF, panels: list[Panel], zoom: float) -> Sheet:
    """Put the panels beside the start pad and the title under it, for a wide board."""
    geometry = Geometry(job.board, tight=True)
    pad_share = (geometry.bounds.bottom() - geometry.pad.top()) / geometry.bounds.height()
    pad_width = (geometry.pad.width() + 2 * geometry.frame) / geometry.bounds.width()
    left = max(LOW_TITLE_WIDTH, (0.07 + pad_width) * room.width()) + GAP
    width, heading = max(room.width() - left, GAP * 4), LOW_TITLE_HEIGHT if job.title else 0
    heights = [panel.height(width, 0.15 * room.height()) for panel in panels]
    footer = _total(heights) + GAP * 1.5
    tallest = min((room.height() - footer) / (1 - pad_share), room.height() - heading)
    size = _board_within(job, room.width(), tallest)
    whole = max(size.height() + heading, (1 - pad_share) * size.height() + footer)
    board = QRectF(room.center() - QPointF(size.width(), whole) / 2, size)
    title = QRectF(room.left(), board.bottom(), left - GAP, heading)
    top = board.bottom() - pad_share * size.height() + GAP / 2
    boxes = _column(room.left() + left, top, width, heights)
    return Sheet(job, title, board, list(zip(panels, boxes, strict=True)), zoom)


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
    """Measure a title. In a narrow column it wraps, and the ornaments go under it."""
    if not title:
        return 0
    return HEIGHT if width > WIDE else _in_a_column(title, width).height + ORNAMENT_HEIGHT


def paint_title(painter: QPainter, box: QRectF, title: str, theme: Theme) -> None:
    if box.height() <= LOW_TITLE_HEIGHT:
        paint_fitted(painter, box, title, 90, theme.frame, bold=True, centred=False)
        return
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
