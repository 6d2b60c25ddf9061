"""The board: its ground, then its jumps, then its numbers and words on top."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from snl_desktop.art.geometry import CELL, PAD_EDGE, Geometry
from snl_desktop.art.heat import HeatMap, paint_heat
from snl_desktop.art.jumps import jump_steps, paint_part, paint_remembered
from snl_desktop.art.labels import word_steps
from snl_desktop.art.pieces import paint_star, special_colour
from snl_desktop.art.scenery import border_steps, scenery_steps
from snl_desktop.art.strokes import (
    SMOOTH,
    fill_with,
    font,
    inset,
    pen,
    polygon,
    saved,
    stroke_with,
)
from snl_desktop.art.text import fitted, paint_fitted
from snl_desktop.art.theme import Theme, color, ink_colour, square_colour
from snl_desktop.engine.runtime.batches import checkpoint
from snl_desktop.game.board import Board
from snl_desktop.i18n import tr

MOST_REMEMBERED = 60  # jumps; the pictures of more would not all fit in Qt's cache
NUMBER_SIZE, NUMBER_SIZE_AMONG_LABELS = 22, 16
# Within the last square, from its top left corner.
FINISH_BOX = QRectF(8, 72, 84, 25)
FINISH_BOX_OVER_LABEL = QRectF(39, 4, 58, 19)


def paint_board(
    painter: QPainter, board: Board, room: QRectF, theme: Theme, heat_map: HeatMap | None = None
) -> None:
    """The whole board, as large as fits in `room`."""
    geometry = Geometry(board, tight=True)
    with saved(painter):
        painter.setRenderHints(SMOOTH)
        painter.setTransform(geometry.fitted(room), combine=True)
        for _ in board_steps(painter, geometry, theme, heat_map):
            checkpoint()


def board_steps(
    painter: QPainter, geometry: Geometry, theme: Theme, heat_map: HeatMap | None = None
) -> Iterator[None]:
    """Paints in board units, pausing often enough for a window to stay alive."""
    tinted, values = heat_map is not None, heat_map.square_texts if heat_map else None
    yield from ground_steps(painter, geometry, theme)
    if heat_map is not None:
        paint_heat(painter, geometry.board, heat_map.shades(), theme)
    yield from jump_steps(painter, geometry, theme)
    yield from number_steps(painter, geometry, theme, outline_all=tinted)
    yield from word_steps(painter, geometry, theme, values, over_colour=tinted)


def jump_layer_steps(
    painter: QPainter, geometry: Geometry, theme: Theme, lifted: int | None, faded: bool
) -> Iterator[None]:
    """Paint the jumps on a layer of their own, but for the one that starts on `lifted`."""
    paint = paint_remembered if len(geometry.board.jumps) <= MOST_REMEMBERED else paint_part
    yield from jump_steps(painter, geometry, theme, lifted, paint)
    if faded:
        with saved(painter):
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
            painter.fillRect(geometry.bounds, color("black", 205))


def number_steps(
    painter: QPainter, geometry: Geometry, theme: Theme, outline_all: bool
) -> Iterator[None]:
    """Paint the numbers, outlined in their square's colour at least where a jump passes."""
    board = geometry.board
    # On large boards the numbers take more of their square, to stay legible.
    growth = min(1.45, max(1, max(board.rows, board.columns) / 16))
    size = growth * (NUMBER_SIZE_AMONG_LABELS if board.labels else NUMBER_SIZE)
    lettering = font(size, bold=True)
    painter.setFont(lettering)
    for square in range(1, board.squares + 1):
        origin = geometry.box(square).topLeft() + QPointF(7, 5 + size)
        outline = QPainterPath()
        outline.addText(origin, lettering, str(square))
        if outline_all or geometry.is_crossed(outline.boundingRect()):
            painter.strokePath(outline, pen(square_colour(board, square, theme), 0.3 * size))
        painter.setPen(color(ink_colour(board, square, theme)))
        painter.drawText(origin, str(square))
        if square % 4 == 0:
            yield
    paint_finish(painter, geometry, theme)


def paint_finish(painter: QPainter, geometry: Geometry, theme: Theme) -> None:
    """Paint the word on the last square. It goes over the jumps, since one often ends there."""
    last = geometry.board.squares
    within = FINISH_BOX_OVER_LABEL if last in geometry.board.labels else FINISH_BOX
    box = within.translated(geometry.box(last).topLeft())
    fill_with(painter, theme.star, pen(theme.on_goal, 1.5))
    painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
    word = fitted(
        tr("Finish"), box.width() - 8, box.height() + 4, round(0.8 * box.height()), bold=True
    )
    word.paint(painter, box, theme.on_goal)


def ground_steps(painter: QPainter, geometry: Geometry, theme: Theme) -> Iterator[None]:
    board = geometry.board
    frame = inset(geometry.grid, -geometry.frame)
    if theme.line_art:
        fill_with(painter, "white", pen(theme.frame, 3))
        painter.drawRoundedRect(inset(frame, 1.5), 18, 18)
    else:
        fill_with(painter, theme.frame)
        painter.drawRoundedRect(frame, 20, 20)
    yield from border_steps(painter, geometry)
    yield from _square_steps(painter, geometry, theme)
    yield from scenery_steps(painter, geometry)
    _paint_walls(painter, geometry, theme)
    for square, special in board.specials.items():
        stroke_with(painter, pen(special_colour(special, theme), 1.5 if theme.line_art else 3))
        painter.drawRoundedRect(inset(geometry.box(square), 3.5), 8, 8)
        yield
    if board.squares not in board.labels:
        at, edge = geometry.anchor(board.squares), theme.frame if theme.line_art else theme.star
        paint_star(painter, at - 12j, 25, theme.star, edge)
    if geometry.has_pad:
        _paint_pad(painter, geometry, theme)


def _square_steps(painter: QPainter, geometry: Geometry, theme: Theme) -> Iterator[None]:
    board = geometry.board
    # One colour under all, so that no seam shows between squares.
    in_full_rows = board.squares - board.squares % board.columns
    top_row = geometry.box(board.squares).united(geometry.box(min(in_full_rows + 1, board.squares)))
    fill_with(painter, theme.squares[0])
    painter.drawRect(geometry.grid.adjusted(0, CELL * (in_full_rows < board.squares), 0, 0))
    painter.drawRect(top_row.adjusted(0, 0, 0, min(board.rows - 1, 1)))
    for square in range(1, board.squares + 1):
        if theme.line_art:
            stroke_with(painter, pen(theme.wall, 0.8))
            painter.drawRect(geometry.box(square))
        elif (colour := square_colour(board, square, theme)) != theme.squares[0]:
            painter.fillRect(geometry.box(square), color(colour))
        if square % 128 == 0:
            yield


def _paint_walls(painter: QPainter, geometry: Geometry, theme: Theme) -> None:
    """A line between rows, open where the path turns."""
    board, width = geometry.board, geometry.grid.width()
    for row in range(1, board.rows):
        y, turns_right = geometry.grid.bottom() - row * CELL, row % 2 == 1
        left, right = (2, width - CELL) if turns_right else (CELL, width - 2)
        painter.setPen(pen(theme.wall, 2.6 if theme.line_art else 3.5))
        painter.drawLine(QLineF(left, y, right, y))
        x = width - 0.2 * CELL if turns_right else 0.8 * CELL
        painter.drawPolyline(polygon(x + 1j * y + np.array([-8 + 4j, -5j, 8 + 4j])))


def _paint_pad(painter: QPainter, geometry: Geometry, theme: Theme) -> None:
    """Paint the pad, with a gate through the frame to square 1."""
    pad, bottom, shape = geometry.pad, geometry.grid.bottom(), QPainterPath()
    shape.addRoundedRect(pad, pad.height() / 3, pad.height() / 3)
    gate = QPainterPath()
    gate.addRect(QRectF(22, bottom, 56, geometry.frame + pad.height() / 2))
    shape = shape.united(gate)
    with saved(painter):
        below = geometry.bounds.adjusted(0, bottom + geometry.frame, 0, 0)
        painter.setClipRect(below, Qt.ClipOperation.IntersectClip)
        painter.strokePath(shape, pen(theme.frame, PAD_EDGE if theme.line_art else 2 * PAD_EDGE))
    painter.fillPath(shape, color(theme.pad))
    painter.setPen(pen(theme.frame if theme.line_art else theme.number, 4))
    painter.drawPolyline(polygon(CELL / 2 + 1j * (bottom + 6) + np.array([-9 + 4j, -5j, 9 + 4j])))
    words = pad.adjusted(0.04 * pad.width(), 0, -0.6 * pad.width(), 0)
    paint_fitted(painter, words, tr("Start"), round(0.1 * pad.width()), theme.number, bold=True)
