"""The board: its ground, then its jumps, then its numbers on top."""

import math
from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from snl_desktop.art.geometry import CELL, FRAME, Geometry
from snl_desktop.art.jumps import paint_body, paint_head
from snl_desktop.art.strokes import centred_text, fill_with, font, pen, polygon, saved
from snl_desktop.art.theme import Theme, color
from snl_desktop.engine.runtime.interrupt import checkpoint
from snl_desktop.game.board import Board

SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing
NUMBER_SIZE = 22


def paint_board(painter: QPainter, board: Board, room: QRectF, theme: Theme) -> None:
    """The whole board, as large as fits in `room`."""
    geometry = Geometry(board)
    with saved(painter):
        painter.setRenderHints(SMOOTH)
        painter.setTransform(geometry.fitted(room), combine=True)
        for _ in board_steps(painter, geometry, theme):
            checkpoint()


def board_steps(painter: QPainter, geometry: Geometry, theme: Theme) -> Iterator[None]:
    """Paints in board units, pausing often enough for a window to stay alive."""
    yield from ground_steps(painter, geometry, theme)
    yield from figure_steps(painter, geometry, theme)


def square_colour(board: Board, square: int, theme: Theme) -> str:
    return theme.goal if square == board.squares else theme.squares[square % 2]


def ground_steps(painter: QPainter, geometry: Geometry, theme: Theme) -> Iterator[None]:
    board, pad = geometry.board, geometry.pad
    fill_with(painter, theme.frame)
    painter.drawRoundedRect(geometry.grid.adjusted(-FRAME, -FRAME, FRAME, FRAME), 20, 20)
    # One colour under all, so that no seam shows between squares.
    in_full_rows = board.squares - board.squares % board.columns
    top_row = geometry.box(board.squares).united(geometry.box(min(in_full_rows + 1, board.squares)))
    fill_with(painter, theme.squares[0])
    painter.drawRect(geometry.grid.adjusted(0, CELL * (in_full_rows < board.squares), 0, 0))
    painter.drawRect(top_row.adjusted(0, 0, 0, min(board.rows - 1, 1)))
    for square in range(1, board.squares + 1):
        if (colour := square_colour(board, square, theme)) != theme.squares[0]:
            painter.fillRect(geometry.box(square), color(colour))
        if square % 128 == 0:
            yield
    _paint_walls(painter, geometry, theme)
    corners = np.exp(1j * math.pi * (np.arange(10) / 5 - 0.5)) * np.tile([29, 14], 5)
    fill_with(painter, theme.star, pen(theme.star, 5))
    painter.drawPolygon(polygon(geometry.anchor(board.squares) + 3j + corners))
    fill_with(painter, theme.pad, pen(theme.frame, 4))
    painter.drawRoundedRect(pad, pad.height() / 2, pad.height() / 2)
    painter.setFont(font(0.09 * pad.width(), bold=True))
    centred_text(
        painter, pad.adjusted(0.04 * pad.width(), 0, -0.6 * pad.width(), 0), "Start", theme.text
    )


def _paint_walls(painter: QPainter, geometry: Geometry, theme: Theme) -> None:
    """A line between rows, open where the path turns."""
    board, width = geometry.board, geometry.grid.width()
    for row in range(1, board.rows):
        y, turns_right = geometry.grid.bottom() - row * CELL, row % 2 == 1
        left, right = (2, width - CELL) if turns_right else (CELL, width - 2)
        painter.setPen(pen(theme.wall, 3.5))
        painter.drawLine(QLineF(left, y, right, y))
        x = width - 0.2 * CELL if turns_right else 0.8 * CELL
        painter.drawPolyline(polygon(x + 1j * y + np.array([-8 + 4j, -5j, 8 + 4j])))


def figure_steps(
    painter: QPainter,
    geometry: Geometry,
    theme: Theme,
    hidden: int | None = None,
    over_colour: bool = False,
) -> Iterator[None]:
    """The jumps, but for the one that starts on `hidden`; then the numbers.

    `over_colour` is for a board whose squares are tinted: jumps fade, and every number is outlined.
    """
    board, bodies = geometry.board, [np.zeros(0, complex)]
    jumps = [(start, end) for start, end in board.jumps.items() if start != hidden]
    snakes = [(start, end) for start, end in reversed(jumps) if end < start]
    ladders = [(start, end) for start, end in reversed(jumps) if end > start]
    for start, end in ladders + snakes:
        paint_body(painter, geometry, start, end, theme)
        bodies.append(geometry.spine(start, end).points)
        yield
    for start, end in snakes:  # last, so that no body covers one
        paint_head(painter, geometry, start, end, theme)
        yield
    if over_colour:
        with saved(painter):
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
            painter.fillRect(geometry.bounds, color("black", 205))
    covered = np.concatenate(bodies)
    # On large boards the numbers take more of their square, to stay legible.
    size = NUMBER_SIZE * min(1.45, max(1, max(board.rows, board.columns) / 16))
    lettering = font(size, bold=True)
    painter.setFont(lettering)
    for square in range(1, board.squares + 1):
        origin = geometry.box(square).topLeft() + QPointF(7, 5 + size)
        outline = QPainterPath()
        outline.addText(origin, lettering, str(square))
        reach = outline.boundingRect().adjusted(-24, -24, 24, 24)
        near = covered[(covered.imag > reach.top()) & (covered.imag < reach.bottom())].real
        if over_colour or ((near > reach.left()) & (near < reach.right())).any():
            painter.strokePath(outline, pen(square_colour(board, square, theme), 0.3 * size))
        painter.setPen(color(theme.number))
        painter.drawText(origin, str(square))
        if square % 4 == 0:
            yield
