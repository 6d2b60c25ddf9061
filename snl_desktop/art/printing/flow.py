"""Lets blocks run down upright sheets, and on to further ones."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from snl_desktop.art.pictures import Drawing
from snl_desktop.art.printing.job import MARGIN, PrintJob
from snl_desktop.art.strokes import inset, saved
from snl_desktop.art.text import wrapped


class Block(NamedTuple):
    height: float
    paint: Callable[[QPainter, QRectF], None]
    begins_a_sheet: bool = False
    stretch: float = 0  # how much more height it could use
    running_head: "Block | None" = None  # for the sheets that it and the blocks after it run on to


def text_room(job: PrintJob) -> QRectF:
    return inset(QRectF(QPointF(), job.sheet_sizes[0]), MARGIN + 3)


def paragraph(
    text: str, size: int, width: float, colour: str, *, indent: float = 0, bold: bool = False
) -> Block:
    lines = wrapped(text, size, width - indent, bold=bold)

    def paint(painter: QPainter, box: QRectF) -> None:
        lines.paint(
            painter,
            QRectF(box.left() + indent, box.top(), width - indent, lines.height),
            colour,
            centred=False,
        )

    return Block(lines.height + 0.3 * size, paint)


def stacked(blocks: Sequence[Block], gap: float = 0) -> Block:
    """Join blocks that must stay on one sheet."""

    def paint(painter: QPainter, box: QRectF) -> None:
        top = box.top()
        for block in blocks:
            block.paint(painter, QRectF(box.left(), top, box.width(), block.height))
            top += block.height

    return Block(sum(block.height for block in blocks) + gap, paint)


def flowed(job: PrintJob, blocks: Iterable[Block]) -> tuple[Drawing, ...]:
    room, sheets = text_room(job), list[list[Block]]()
    head = None
    for block in blocks:
        head = block.running_head or head
        used = sum(each.height for each in sheets[-1]) if sheets else math.inf
        if block.begins_a_sheet or used + block.height > room.height():
            sheets.append([head] if head and not block.running_head else [])
        sheets[-1].append(block)
    return tuple(partial(_paint_sheet, sheet, room) for sheet in sheets)


def _paint_sheet(blocks: Sequence[Block], room: QRectF, painter: QPainter) -> None:
    spare = room.height() - sum(block.height for block in blocks)
    share, top = min(spare / (sum(block.stretch for block in blocks) or 1), 1), room.top()
    for block in blocks:
        height = block.height + share * block.stretch
        with saved(painter):
            block.paint(painter, QRectF(room.left(), top, room.width(), height))
        top += height
