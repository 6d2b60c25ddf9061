"""The board: its ground, then its jumps, then its numbers and words on top."""

from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from snl_desktop.art.geometry import Geometry
from snl_desktop.art.ground import ground_steps, ink_colour, paint_finish, square_colour
from snl_desktop.art.heat import HeatMap, paint_heat
from snl_desktop.art.jumps import jump_steps
from snl_desktop.art.strokes import SMOOTH, font, pen, saved
from snl_desktop.art.theme import Theme, color
from snl_desktop.art.words import word_steps
from snl_desktop.engine.runtime.interrupt import checkpoint
from snl_desktop.game.board import Board

NUMBER_SIZE, NUMBER_SIZE_AMONG_LABELS = 22, 16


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
    yield from _number_steps(painter, geometry, theme, over_colour=tinted)
    yield from word_steps(painter, geometry, theme, values, over_colour=tinted)


def figure_steps(
    painter: QPainter,
    geometry: Geometry,
    theme: Theme,
    hidden: int | None = None,
    over_colour: bool = False,
) -> Iterator[None]:
    """For a layer of their own: the jumps, but for the one that starts on `hidden`; then numbers.

    `over_colour` is for a board whose squares are tinted: jumps fade, and every number is outlined.
    """
    yield from jump_steps(painter, geometry, theme, hidden)
    if over_colour:
        with saved(painter):
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
            painter.fillRect(geometry.bounds, color("black", 205))
    yield from _number_steps(painter, geometry, theme, over_colour)


def _number_steps(
    painter: QPainter, geometry: Geometry, theme: Theme, over_colour: bool
) -> Iterator[None]:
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
        if over_colour or geometry.is_crossed(outline.boundingRect()):
            painter.strokePath(outline, pen(square_colour(board, square, theme), 0.3 * size))
        painter.setPen(color(ink_colour(board, square, theme)))
        painter.drawText(origin, str(square))
        if square % 4 == 0:
            yield
    paint_finish(painter, geometry, theme)
