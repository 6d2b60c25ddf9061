"""What the window paints over the board: highlights, notes, tokens and dice."""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from snl_desktop.art.animals import paint_animal
from snl_desktop.art.geometry import CELL, Geometry
from snl_desktop.art.pieces import (
    MOST_PIPS,
    TOKEN_RADIUS,
    paint_die,
    paint_pause_badge,
    paint_token,
)
from snl_desktop.art.strokes import (
    SMOOTH,
    centred_text,
    fill_with,
    font,
    pen,
    point,
    polygon,
    saved,
    stroke_with,
)
from snl_desktop.art.theme import LIGHT, Theme, color
from snl_desktop.game.board import Board, Jump
from snl_desktop.game.play import Move
from snl_desktop.i18n import tr
from snl_desktop.ui.state.animation import ROLL_SECONDS, AnimatedGame, squares_passed
from snl_desktop.ui.widgets.accessibility import named
from snl_desktop.ui.widgets.theme import current_theme

HANDLE_RADIUS = 17.0
# Within a first square that says "Start", from its top left corner.
OVER_START, UNDER_START = QRectF(4, 26, 92, 46), QRectF(4, 40, 92, 56)
TUMBLES_A_SECOND = 16
SCRAMBLE = 7919  # a prime, so that tumbling dice show all their faces, in no plain order
SIDE = 0.78  # of a die's room; the rest is for its corners as it spins
DIE_ROOM = 76  # pixels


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


@dataclass(frozen=True)
class Place:
    centre: complex
    radius: float


def paint_tokens(
    painter: QPainter, places: dict[int, Place], game: AnimatedGame, theme: Theme
) -> None:
    motion, owing = game.motion, game.owing
    if motion is not None and motion.stopped:
        owing = motion.move.owing + motion.missing
    for seat, place in places.items():
        centre = place.centre + (motion.shudder if motion and seat in motion.missing else 0)
        colour = game.players[seat - 1].colour
        if game.has_animals:
            paint_animal(painter, centre, 1.1 * place.radius, colour, LIGHT)
        else:
            paint_token(painter, centre, place.radius, seat, theme.tokens[colour])
        if seat in owing:
            paint_pause_badge(painter, centre, place.radius)


def token_places(geometry: Geometry, game: AnimatedGame) -> dict[int, Place]:
    """Place the tokens, by seat. Those on the move come last, to be painted over the others."""
    motion = game.motion
    squares = motion.move.squares if motion and motion.stopped else game.squares
    between_squares = motion.places if motion else {}
    travelling = {seat: Place(at, TOKEN_RADIUS * 1.1) for seat, at in between_squares.items()}
    seats_on: dict[int, list[int]] = defaultdict(list)
    for seat, square in enumerate(squares, 1):
        if seat not in (*travelling, *game.gone):
            seats_on[square].append(seat)
    places: dict[int, Place] = {}
    for square, seats in seats_on.items():
        places.update(zip(seats, _places_on(geometry, square, len(seats)), strict=True))
    return places | travelling


def _places_on(geometry: Geometry, square: int, count: int) -> list[Place]:
    if square == 0:
        return _in_rows(geometry.pad_tokens, count)
    if square == geometry.board.rules.start:
        within = UNDER_START if square in geometry.board.labels else OVER_START
        return _in_rows(within.translated(geometry.box(square).topLeft()), count)
    if count == 1:
        return [Place(geometry.anchor(square), TOKEN_RADIUS)]
    if count == 2:
        return _in_a_ring(geometry.centre(square), count, ring=22, radius=22)
    if count <= 4:
        return _in_a_ring(geometry.centre(square), count, ring=27, radius=19)
    return _in_a_ring(geometry.centre(square), count, ring=34, radius=13)


def _in_a_ring(centre: complex, count: int, ring: float, radius: float) -> list[Place]:
    angles = (math.pi * (0.75 + 2 * index / count) for index in range(count))
    return [Place(centre + cmath.rect(ring, angle), radius) for angle in angles]


def _in_rows(room: QRectF, count: int) -> list[Place]:
    """Place them in one row or two, whichever lets them be larger."""
    radius, rows = max(
        (min(0.45 * room.height() / rows, room.width() / math.ceil(count / rows) / 2), rows)
        for rows in (1, 2)
    )
    abreast = math.ceil(count / rows)
    places = []
    for index in range(count):
        row, along = divmod(index, abreast)
        x = room.left() + room.width() * (along + 0.5) / abreast
        y = room.center().y() + (2 * row + 1 - rows) * radius
        places.append(Place(complex(x, y), radius))
    return places


def faces_on_show(game: AnimatedGame) -> Sequence[int]:
    dice, motion, move = game.board.rules.odds, game.motion, game.move_on_show
    if motion is not None and motion.rolling:
        tumbles = int(motion.elapsed * TUMBLES_A_SECOND) + motion.move.start + motion.move.turn
        return dice.throws[tumbles * SCRAMBLE % len(dice.throws)]
    if move is None:  # as they came out of the box
        return [dice.faces[-1 - index % len(dice.faces)] for index in range(dice.count)]
    return move.faces or (move.roll,)


def paint_dice(
    painter: QPainter, room: QRectF, game: AnimatedGame, faces: Sequence[int | None], colour: str
) -> None:
    """Paint dice in a row. They spin and bounce as they roll, and doubles that matter are lit."""
    rules, motion = game.board.rules, game.motion
    to_go = 1 - motion.elapsed / ROLL_SECONDS if motion and motion.rolling else 0
    whole_throw = len(faces) == rules.odds.count
    pips = whole_throw and rules.odds.faces[-1] <= MOST_PIPS
    alike = whole_throw and None not in faces and len(set(faces)) == 1
    lit = rules.doubles_matter and alike and not to_go
    each = min(room.width() / len(faces), room.height())
    side = each * SIDE * (1 - 0.25 * abs(math.sin(2 * math.pi * to_go)) * to_go)
    for index, face in enumerate(faces):
        with saved(painter):
            painter.translate(room.center())
            painter.translate((index - (len(faces) - 1) / 2) * each, 0)
            painter.rotate((-1) ** index * -450 * to_go**2)
            box = QRectF(-side / 2, -side / 2, side, side)
            paint_die(painter, box, face, colour, pips=pips, lit=lit)


def dice_size(board: Board) -> QSize:
    """Return the room for the dice of a watched game. More than two are made smaller."""
    return QSize(min(board.rules.odds.count, 2) * DIE_ROOM, DIE_ROOM)


class DiceView(QWidget):
    """Shows the dice in the colour of whoever rolled them."""

    def __init__(self, game: AnimatedGame) -> None:
        super().__init__()
        named(self, "die", tr("Dice"))
        self._table = game
        game.changed.connect(self._fit)
        game.moved.connect(self.update)
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        game, move = self._table, self._table.move_on_show
        colour = current_theme().tokens[game.players[move.player - 1 if move else 0].colour]
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            paint_dice(painter, QRectF(self.rect()), game, faces_on_show(game), colour)

    def _fit(self) -> None:
        self.setFixedSize(dice_size(self._table.board))
        self.update()
