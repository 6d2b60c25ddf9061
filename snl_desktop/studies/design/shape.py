"""How unpleasant a board is to look at and play, as a cost for the design search. Compiled."""

import math
from typing import NamedTuple

import numpy as np

from snl_desktop.engine.runtime.compiling import inlined, subroutine
from snl_desktop.game.board import Board
from snl_desktop.game.checks import Array
from snl_desktop.studies.placing import END, START

CROSSING = 0.9
GRAZING = 0.9  # one jump passing within GRAZE squares of another's end
GRAZE = 0.75
CROWDING = 0.12  # on the squared excess of ends in each ninth of the board
LOPSIDED = 0.15  # likewise, of snakes or of ladders in each third, upwards and across
SAMENESS = 0.5  # likewise, of short, middling and long jumps of each kind
LENGTH_SHARES = (0.35, 0.45, 0.2)
FLATNESS = 0.8
STUBBINESS = 0.6
UPRIGHTNESS = 0.22  # for each square that a jump climbs within one column
OVERLENGTH = 0.5  # for each square of length beyond the longest usual
USUAL_JUMPS = 19  # with more than this, jumps should be shorter


class Grid(NamedTuple):
    columns: int
    rows: int
    x: Array  # [square]: its column
    y: Array  # [square]: its row


def grid_of(board: Board) -> Grid:
    x, y = zip(*map(board.place, range(board.squares + 1)), strict=True)
    return Grid(board.columns, board.rows, np.array(x, float), np.array(y, float))


@subroutine
def shape_cost(jumps: Array, grid: Grid) -> float:
    return _tangle_cost(jumps, grid) + _spread_cost(jumps, grid)


@inlined
def _grazes(x: float, y: float, across: float, up: float) -> bool:
    """Whether (x, y) is close to the line from (0, 0) to (across, up)."""
    along = min(1.0, max(0.0, (x * across + y * up) / (across * across + up * up)))
    return (x - along * across) ** 2 + (y - along * up) ** 2 < GRAZE**2


@subroutine
def _tangle_cost(jumps: Array, grid: Grid) -> float:
    """For each pair of jumps: one from (0, 0) to (across, up), the other from a to b."""
    x, y, cost = grid.x, grid.y, 0.0
    for one in range(len(jumps)):
        origin_x, origin_y = x[jumps[one, START]], y[jumps[one, START]]
        across, up = x[jumps[one, END]] - origin_x, y[jumps[one, END]] - origin_y
        for two in range(one):
            ax, ay = x[jumps[two, START]] - origin_x, y[jumps[two, START]] - origin_y
            bx, by = x[jumps[two, END]] - origin_x, y[jumps[two, END]] - origin_y
            if min(ax, bx) > max(across, 0) or max(ax, bx) < min(across, 0):
                continue
            if min(ay, by) > max(up, 0) or max(ay, by) < min(up, 0):
                continue
            dx, dy = bx - ax, by - ay
            straddles = (across * ay - up * ax) * (across * by - up * bx) < 0
            straddled = (dy * ax - dx * ay) * (dx * (up - ay) - dy * (across - ax)) < 0
            grazes = _grazes(ax, ay, across, up) + _grazes(bx, by, across, up)
            grazes += _grazes(-ax, -ay, dx, dy) + _grazes(across - ax, up - ay, dx, dy)
            cost += CROSSING * (straddles and straddled) + GRAZING * grazes
    return cost


@inlined
def _third(place: float, of: int) -> int:
    return int(3 * (place + 0.5) / of)


@subroutine
def _spread_cost(jumps: Array, grid: Grid) -> float:
    """For each jump's own shape, and for how evenly they cover the board."""
    columns, rows, x, y = grid
    size = math.sqrt(columns * rows * min(1.0, USUAL_JUMPS / max(len(jumps), 1)))
    ends_by_ninth = np.zeros((3, 3))
    by_height, by_side, by_length = np.zeros((2, 3)), np.zeros((2, 3)), np.zeros((2, 3))
    cost = 0.0
    for jump in range(len(jumps)):
        start, end = jumps[jump, START], jumps[jump, END]
        across, up = x[end] - x[start], y[end] - y[start]
        length, is_ladder = math.sqrt(across * across + up * up), int(end > start)
        for square in (start, end):
            ends_by_ninth[_third(y[square], rows), _third(x[square], columns)] += 1
        by_height[is_ladder, _third(y[start] + up / 2, rows)] += 1
        by_side[is_ladder, _third(x[start] + across / 2, columns)] += 1
        by_length[is_ladder, (length > 0.24 * size) + (length > 0.44 * size)] += 1
        cost += UPRIGHTNESS * abs(up) * (across == 0)
        cost += OVERLENGTH * max(0.0, length - 0.7 * size)
        cost += FLATNESS * max(0.0, abs(across) - 1.3 * abs(up))
        cost += STUBBINESS * (length < 1.2)
    for part in range(3):
        for band in range(3):
            cost += CROWDING * (ends_by_ninth[band, part] - 2 * len(jumps) / 9) ** 2
        for kind in range(2):
            of_kind = by_height[kind, 0] + by_height[kind, 1] + by_height[kind, 2]
            cost += LOPSIDED * (by_height[kind, part] - of_kind / 3) ** 2
            cost += LOPSIDED * (by_side[kind, part] - of_kind / 3) ** 2
            cost += SAMENESS * (by_length[kind, part] - of_kind * LENGTH_SHARES[part]) ** 2
    return cost
