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
FRAME, WIDE_FRAME = 11.0, 24.0  # the second has a look's border on it
ANCHOR = 9 + 9j  # jumps meet a square a little off its centre, clear of its number
ANCHOR_OVER_LABEL = 27 - 27j
BAND_TOP, BAND_BOTTOM = 46.0, 96.0  # of the part of a square that its words have
VERGE = 24.0  # a jump may pass through a square with words only this near its side
BEND = 17  # points, 3 units apart, over which a corner is rounded
SLIM = 0.62  # of their usual width, for jumps among labels
PAD_EDGE = 6.0
BORDERED = ("rainbow", "garden", "seaside")
SNAKE_WIDTH, LADDER_WIDTH = 23.0, 34.0
GRIP = 19.0  # how near to a jump's middle line counts as on it
TOUCHING = 30.0  # middle lines this near to each other count as crossing


@dataclass(frozen=True, eq=False)
class Spine:
    """A jump's middle line, from start to end, in evenly spaced points."""

    points: Array
    length: float

    @property
    def is_straight(self) -> bool:
        return bool(self.length - abs(self.points[-1] - self.points[0]) < 0.01)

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
    return _evenly(curve, 6)


def _evenly(curve: Array, step: float) -> Spine:
    travelled = np.r_[0, np.abs(np.diff(curve)).cumsum()]
    stops = np.linspace(0, travelled[-1], int(np.clip(travelled[-1] / step, 24, 1320 / step)))
    return Spine(np.interp(stops, travelled, curve), float(travelled[-1]))


@lru_cache(maxsize=2048)
def _bent_spine(corners: tuple[complex, ...], winding: int) -> Spine:
    line = _evenly(np.array(corners), 3)
    padded = np.pad(line.points, BEND, mode="reflect", reflect_type="odd")
    weights = np.hanning(2 * BEND + 1)
    curve = np.convolve(padded, weights / weights.sum(), mode="valid")
    waves = np.sin(np.linspace(0, math.pi * round(line.length / 55), len(curve)))
    return _evenly(curve + 5j * winding * waves * np.exp(1j * np.angle(np.gradient(curve))), 6)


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
        self.frame = WIDE_FRAME if board.print_settings.palette in BORDERED else FRAME
        self.grid = QRectF(0, 0, board.columns * CELL, board.rows * CELL)
        # The start pad keeps a usable size beside the largest boards.
        side = max(board.rows, board.columns)
        tall = CELL * max(0.33, min(0.06 * side, 0.6), side / 24)
        wide = min(4.3 * tall, self.grid.width())
        self.pad = QRectF(0, self.grid.bottom() + self.frame, wide, tall)
        self.pad_tokens = self.pad.adjusted(0.42 * wide, 0, -0.04 * wide, 0)  # beside "Start"
        self.bounds = inset(self.grid, -self.frame)
        if self.has_pad or not tight:
            self.bounds.setBottom(self.pad.bottom() + PAD_EDGE)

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
        if self.board.labels and (corners := self._corners(start, end)):
            return _bent_spine(corners if end > start else corners[::-1], winding)
        return spine(self.anchor(start), self.anchor(end), winding, self.grid.width())

    def _corners(self, start: int, end: int) -> tuple[complex, ...]:
        if self.board.jumps.get(start) == end:
            return _ways_round_words(self.board)[start]
        return self.way_round_words((start, end), set())

    def way_round_words(self, jump: Jump, taken: set[tuple[int, float]]) -> tuple[complex, ...]:
        """Return corners that pass each row's words at a square's side; none if none are met.

        `taken` has the rows and sides that other jumps pass at, and gains this one's.
        """
        low, high = sorted(jump)
        foot, top = self.anchor(low), self.anchor(high)
        corners, meets_words = [foot], False
        if low not in self.board.labels:
            corners.append(complex(foot.real, self.box(low).top() + BAND_TOP / 2))
        rows = range(self.board.place(low)[1] + 1, self.board.place(high)[1] + 1)
        for row in rows:
            y = self.grid.bottom() - (row + 1) * CELL + np.array([BAND_BOTTOM + 8, BAND_TOP - 12])
            straight = np.interp(y, [top.imag, foot.imag], [top.real, foot.real])
            first, last = np.sort(straight) + np.array([-1, 1]) * LADDER_WIDTH / 2
            passed = range(int(first // CELL), int(last // CELL) + 1)
            x = float(straight.mean())
            if any(self.board.square_at(column, row) in self.board.labels for column in passed):
                sides = CELL * (x // CELL), CELL * (x // CELL + 1)
                _, _, side = min(((row, each) in taken, abs(each - x), each) for each in sides)
                meets_words = True
                taken.add((row, side))
                if abs(x - side) > VERGE or np.ptp(straight) > VERGE:
                    x = float(np.clip(side, VERGE / 2, self.grid.width() - VERGE / 2))
            corners += [complex(x, level) for level in y]
        if high not in self.board.labels and rows:
            corners[-2:] = [complex(top.real, corners[-2].imag)]
        return (*corners, top) if meets_words else ()

    def clear_part(self, box: QRectF) -> QRectF:
        """Return the widest part of a box, of its full height, that no jump passes over."""
        reach, points = self.girth * LADDER_WIDTH / 2 + 2, self._points_on_jumps
        around = inset(box, -reach)
        near = points[(points.imag > around.top()) & (points.imag < around.bottom())].real
        near = np.sort(near[(near > around.left()) & (near < around.right())])
        lefts, rights = np.r_[box.left(), near + reach], np.r_[near - reach, box.right()]
        widest = int(np.argmax(rights - lefts))
        return QRectF(lefts[widest], box.top(), rights[widest] - lefts[widest], box.height())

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


@lru_cache(maxsize=8)
def _ways_round_words(board: Board) -> dict[int, tuple[complex, ...]]:
    """Short jumps choose first, since a detour shows most on them."""
    geometry, taken = Geometry(board), set[tuple[int, float]]()
    in_order = sorted(board.jumps.items(), key=lambda jump: abs(jump[1] - jump[0]))
    return {jump[0]: geometry.way_round_words(jump, taken) for jump in in_order}


def grid_lines(geometry: Geometry) -> QPainterPath:
    path = QPainterPath()
    for square in range(1, geometry.board.squares + 1):
        path.addRect(geometry.box(square))
    return path
