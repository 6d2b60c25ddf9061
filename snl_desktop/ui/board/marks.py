"""What the window paints over the board: tints, highlights and notes."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from snl_desktop.art.geometry import CELL, Geometry
from snl_desktop.art.strokes import centred_text, fill_with, font, pen, point, polygon, stroke_with
from snl_desktop.art.theme import Theme, color
from snl_desktop.game.board import Jump
from snl_desktop.game.play import Move
from snl_desktop.ui.state.motion import squares_passed

HANDLE_RADIUS = 17.0


def paint_no_way_home(
    painter: QPainter, geometry: Geometry, squares: Iterable[int], theme: Theme
) -> None:
    crosses = []
    for square in squares:
        box = geometry.box(square)
        painter.fillRect(box, color(theme.danger, 45))
        mark = box.adjusted(0.74 * CELL, 0.1 * CELL, -0.1 * CELL, -0.74 * CELL)
        crosses += [QLineF(mark.topLeft(), mark.bottomRight())]
        crosses += [QLineF(mark.topRight(), mark.bottomLeft())]
    painter.setPen(pen(theme.danger, 4.5))
    painter.drawLines(crosses)


def paint_shortest_game(
    painter: QPainter, geometry: Geometry, moves: Sequence[Move], theme: Theme
) -> None:
    for move in moves:
        walk = [geometry.anchor(square) for square in squares_passed(move, geometry.board.squares)]
        jumps = [geometry.spine(*jump).points for jump in pairwise((move.landed or 0, *move.jumps))]
        line = polygon(np.concatenate([walk, *jumps]))
        for colour, width in ((theme.card, 15), (theme.accent, 9)):
            painter.setPen(pen(colour, width))
            painter.drawPolyline(line)
    painter.setFont(font(24, bold=True))
    for move in moves:
        if not move.again:
            at = point(geometry.anchor(move.end))
            fill_with(painter, theme.accent, pen(theme.card, 4))
            painter.drawRoundedRect(QRectF(at, at).adjusted(-22, -19, 22, 19), 5, 5)
            centred_text(painter, QRectF(at, at), str(move.turn), theme.on_accent)


def paint_glow(painter: QPainter, geometry: Geometry, jump: Jump, colour: QColor) -> None:
    stroke_with(painter, pen(colour, 54))
    painter.drawPolyline(polygon(geometry.spine(*jump).points))


def paint_outline(painter: QPainter, box: QRectF, colour: QColor | str) -> None:
    stroke_with(painter, pen(colour, 5))
    painter.drawRoundedRect(box.adjusted(3, 3, -3, -3), 10, 10)


def paint_handle(painter: QPainter, at: complex, radius: float, theme: Theme) -> None:
    fill_with(painter, color(theme.card, 120), pen(theme.accent, radius / 3))
    painter.drawEllipse(point(at), radius, radius)


def paint_plus(painter: QPainter, at: complex, radius: float, theme: Theme, *, lit: bool) -> None:
    """Where a click starts a jump. It is lit if a click would do that now."""
    paper, ink = (theme.accent, theme.on_accent) if lit else (theme.card, theme.accent)
    fill_with(painter, paper, pen(ink, radius / 8))
    painter.drawEllipse(point(at), radius, radius)
    painter.setPen(pen(ink, radius / 4))
    for arm in (radius / 2, 1j * radius / 2):
        painter.drawLine(point(at - arm), point(at + arm))


def paint_note(
    painter: QPainter,
    beside: QRectF,
    room: QRectF,
    text: str,
    *,
    paper: str,
    ink: str,
    below: bool = False,
) -> None:
    """A speech bubble above or below `beside`, or on the side that has room. In pixels."""
    flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
    words = painter.boundingRect(QRectF(0, 0, min(320, room.width() - 24), 0), flags, text)
    bubble = words.adjusted(-9, -5, 9, 5)
    bubble.moveCenter(QPointF(beside.center().x(), beside.top() - bubble.height() / 2 - 3))
    fits_below = beside.bottom() + 3 + bubble.height() <= room.bottom()
    if bubble.top() < room.top() or (below and fits_below):
        bubble.moveTop(beside.bottom() + 3)
    bubble.moveLeft(max(room.left(), min(bubble.left(), room.right() - bubble.width())))
    fill_with(painter, paper)
    painter.drawRoundedRect(bubble, 7, 7)
    painter.setPen(QColor(ink))
    painter.drawText(bubble.adjusted(8, 0, -8, 0), flags, text)
