"""Where everything on a board lies. A square is 100 units wide; points are complex, y downwards."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, count

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath, QTransform

from snl_desktop.art.strokes import inset
from snl_desktop.game.board import Board, Jump
from snl_desktop.game.checks import Array

CELL = 100.0
FRAME = 11.0
ANCHOR = 9 + 9j  # jumps meet a square a little off its centre, clear of its number
ANCHOR_OVER_LABEL = 20 - 27j
SLIM = 0.68  # of their usual width, for jumps among labels
SNAKE_WIDTH, LADDER_WIDTH = 23.0, 34.0
GRIP = 19.0  # how near to a jump's middle line counts as on it
TOUCHING = 30.0  # middle lines this near to each other count as crossing


@dataclass(frozen=True, eq=False)
class Spine:
    """A jump's middle line, from start to end, in evenly spaced points."""

    points: Array
    length: float

    def at(self, done: float) -> complex:
        return complex(np.interp(done, np.linspace(0, 1, len(self.points)), self.points))


@lru_cache(maxsize=2048)
def spine(start: complex, end: complex, winding: int, width: float) -> Spine:
    """Straight if `winding` is 0; else a snake's, which bends that way first and keeps within
    a board `width` wide.
    """
    span = max(abs(end - start), 1.0)
    along = np.linspace(0, 1, 400)
    curve = start + (end - start) * along
    if winding:
        half_waves = max(2, round(span / 115))
        swing = min(29.0, 0.13 * span) * np.sin(math.pi * half_waves * along) * winding
        swing *= np.minimum(1, 0.45 + 1.6 * along * span / 200)  # a straighter neck
        curve = curve + 1j * (end - start) / span * swing
        curve.real = np.clip(curve.real, 16, width - 16)
    travelled = np.r_[0, np.abs(np.diff(curve)).cumsum()]
    stops = np.linspace(0, travelled[-1], int(np.clip(travelled[-1] / 6, 24, 220)))
    return Spine(np.interp(stops, travelled, curve), float(travelled[-1]))


def _tiles_near(points: Array) -> list[complex]:
    """Return tiles of the plane, such that two lines that touch have one in common."""
    corners = points[:, None] / TOUCHING + np.array([0, 1, 1j, 1 + 1j])
    tiles: list[complex] = np.unique(np.round(corners)).tolist()
    return tiles


class Geometry:
    def __init__(self, board: Board, *, tight: bool = False) -> None:
        """Unless `tight`, the bounds keep the start pad's strip even if no pad is drawn."""
        self.board = board
        self.has_pad = board.rules.start == 0
        self.girth = SLIM if board.labels else 1.0
        self.grid = QRectF(0, 0, board.columns * CELL, board.rows * CELL)
        # The start pad keeps a usable size beside the largest boards.
        side = max(board.rows, board.columns)
        tall = CELL * max(0.33, min(0.06 * side, 0.6), side / 24)
        wide = min(4.3 * tall, self.grid.width())
        self.pad = QRectF(0, self.grid.bottom() + 2 * FRAME, wide, tall)
        self.pad_tokens = self.pad.adjusted(0.42 * wide, 0, -0.04 * wide, 0)  # beside "Start"
        self.bounds = self.grid.united(self.pad).adjusted(-FRAME, -FRAME, FRAME, FRAME / 2)
        if tight and not self.has_pad:
            self.bounds.setBottom(self.grid.bottom() + FRAME)

    def box(self, square: int) -> QRectF:
        if square == 0:
            return self.pad
        column, row = self.board.place(square)
        return QRectF(column * CELL, self.grid.bottom() - (row + 1) * CELL, CELL, CELL)

    def centre(self, square: int) -> complex:
        middle = self.box(square).center()
        return complex(middle.x(), middle.y())

    def anchor(self, square: int) -> complex:
        if square == 0:
            return complex(*self.pad_tokens.center().toTuple())
        return self.centre(square) + (ANCHOR_OVER_LABEL if square in self.board.labels else ANCHOR)

    def square_at(self, at: complex) -> int | None:
        row = math.floor((self.grid.bottom() - at.imag) / CELL)
        return self.board.square_at(math.floor(at.real / CELL), row)

    def spine(self, start: int, end: int) -> Spine:
        winding = 0 if end > start else 1 - 2 * ((start + end // 2) % 2)
        return spine(self.anchor(start), self.anchor(end), winding, self.grid.width())

    def jump_at(self, at: complex, reach: float = GRIP) -> Jump | None:
        """The jump whose body is nearest, within `reach`."""
        nearest = None
        for jump in self.board.jumps.items():
            distance = float(np.abs(self.spine(*jump).points - at).min())
            if distance < reach:
                nearest, reach = jump, distance
        return nearest

    def is_crossed(self, box: QRectF) -> bool:
        """Whether a snake or ladder may pass over it."""
        reach, points = inset(box, -24), self._points_on_jumps
        near = points[(points.imag > reach.top()) & (points.imag < reach.bottom())].real
        return bool(((near > reach.left()) & (near < reach.right())).any())

    def snake_shades(self, usual: int) -> Iterator[tuple[int, int]]:
        """Yield each snake's start and a number, which no snake that crosses it has.

        A snake prefers the one of the `usual` numbers that its square gives it, so that an edit
        elsewhere seldom changes its colour.
        """
        shades_in: dict[complex, set[int]] = defaultdict(set)
        for start, end in self.board.jumps.items():
            if end < start:
                tiles = _tiles_near(self.spine(start, end).points)
                taken = set[int]().union(*(shades_in[tile] for tile in tiles))
                choices = chain(((start + step) % usual for step in range(usual)), count(usual))
                shade = next(shade for shade in choices if shade not in taken)
                for tile in tiles:
                    shades_in[tile].add(shade)
                yield start, shade

    def is_under_a_snake(self, square: int) -> bool:
        distances = np.abs(self._points_on_snakes - self.anchor(square))
        return bool((distances < TOUCHING + LADDER_WIDTH / 2).any())

    @cached_property
    def _points_on_snakes(self) -> Array:
        snakes = (jump for jump in self.board.jumps.items() if jump[1] < jump[0])
        return np.concatenate([np.zeros(0, complex), *(self.spine(*s).points for s in snakes)])

    @cached_property
    def _points_on_jumps(self) -> Array:
        spines = (self.spine(*jump).points for jump in self.board.jumps.items())
        return np.concatenate([np.zeros(0, complex), *spines])

    def fitted(self, room: QRectF) -> QTransform:
        """Return the transform from board units to the middle of `room`, as large as fits."""
        scale = max(
            min(room.width() / self.bounds.width(), room.height() / self.bounds.height()), 1e-6
        )
        shift = room.center() - self.bounds.center() * scale
        return QTransform(scale, 0, 0, scale, shift.x(), shift.y())


def grid_lines(geometry: Geometry) -> QPainterPath:
    path = QPainterPath()
    for square in range(1, geometry.board.squares + 1):
        path.addRect(geometry.box(square))
    return path
