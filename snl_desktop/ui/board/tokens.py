"""Where the tokens stand. Those that share a square shrink, and stand apart."""

import cmath
import math
from collections import defaultdict
from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from snl_desktop.art.geometry import Geometry
from snl_desktop.art.pieces import TOKEN_RADIUS, paint_pause_badge, paint_token
from snl_desktop.art.theme import Theme
from snl_desktop.ui.state.players import token_mark
from snl_desktop.ui.state.tabletop import AnimatedGame

# Within a first square that says "Start", from its top left corner.
OVER_START, UNDER_START = QRectF(4, 26, 92, 46), QRectF(4, 40, 92, 56)


@dataclass(frozen=True)
class Place:
    centre: complex
    radius: float


def paint_tokens(
    painter: QPainter, places: dict[int, Place], table: AnimatedGame, theme: Theme
) -> None:
    motion, owing = table.motion, table.owing
    if motion is not None and motion.stopped:
        owing = motion.move.owing + motion.missing
    players = table.players[: len(table.squares)]
    for seat, place in places.items():
        centre = place.centre + (motion.shudder if motion and seat in motion.missing else 0)
        colour = theme.tokens[players[seat - 1].colour]
        paint_token(painter, centre, place.radius, token_mark(players, seat), colour)
        if seat in owing:
            paint_pause_badge(painter, centre, place.radius)


def token_places(geometry: Geometry, table: AnimatedGame) -> dict[int, Place]:
    """By seat. Tokens on the move come last, so that they are painted over the others."""
    motion = table.motion
    squares = motion.move.squares if motion and motion.stopped else table.squares
    between_squares = motion.places if motion else {}
    travelling = {seat: Place(at, TOKEN_RADIUS * 1.1) for seat, at in between_squares.items()}
    seats_on: dict[int, list[int]] = defaultdict(list)
    for seat, square in enumerate(squares, 1):
        if seat not in travelling:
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
