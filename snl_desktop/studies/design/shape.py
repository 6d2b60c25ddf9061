"""How unpleasant a board is to look at and play, as a cost for the design search. Compiled."""

import math

import numpy as np

from snl_desktop.engine.runtime.compiling import inlined, kernel
from snl_desktop.game.arrays import Array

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


@inlined
def _grazes(x: float, y: float, across: float, up: float) -> bool:
    """Whether (x, y) is close to the line from (0, 0) to (across, up)."""
    along = min(1.0, max(0.0, (x * across + y * up) / (across * across + up * up)))
    return (x - along * across) ** 2 + (y - along * up) ** 2 < GRAZE**2


@kernel
def shape_cost(jumps: Array, places: Array) -> float:
    """`places[square]` is its column and row; `places[0]` the board's columns and rows."""
    columns, rows = places[0, 0], places[0, 1]
    size = math.sqrt(columns * rows * min(1.0, USUAL_JUMPS / max(len(jumps), 1)))
    counts = np.zeros((9, 3))  # ends by ninth; then for each kind: height, length, side
    cost = 0.0
    for one in range(len(jumps)):
        start, end = jumps[one, 0], jumps[one, 1]
        x, y = places[start, 0], places[start, 1]
        across, up = places[end, 0] - x, places[end, 1] - y
        length, kind = math.sqrt(across * across + up * up), int(end > start)
        for square in (start, end):
            band = int(3 * (places[square, 1] + 0.5) / rows)
            counts[band, int(3 * (places[square, 0] + 0.5) / columns)] += 1
        counts[3 + kind, int(3 * (y + up / 2 + 0.5) / rows)] += 1
        counts[5 + kind, (length > 0.24 * size) + (length > 0.44 * size)] += 1
        counts[7 + kind, int(3 * (x + across / 2 + 0.5) / columns)] += 1
        cost += UPRIGHTNESS * abs(up) * (across == 0) + OVERLENGTH * max(0.0, length - 0.7 * size)
        cost += FLATNESS * max(0.0, abs(across) - 1.3 * abs(up)) + STUBBINESS * (length < 1.2)
        for two in range(one):
            ax, ay = places[jumps[two, 0], 0] - x, places[jumps[two, 0], 1] - y
            bx, by = places[jumps[two, 1], 0] - x, places[jumps[two, 1], 1] - y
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
    for part in range(3):
        for band in range(3):
            cost += CROWDING * (counts[band, part] - 2 * len(jumps) / 9) ** 2
        for kind in range(2):
            of_kind = counts[3 + kind, 0] + counts[3 + kind, 1] + counts[3 + kind, 2]
            cost += LOPSIDED * (counts[3 + kind, part] - of_kind / 3) ** 2
            cost += LOPSIDED * (counts[7 + kind, part] - of_kind / 3) ** 2
            cost += SAMENESS * (counts[5 + kind, part] - of_kind * LENGTH_SHARES[part]) ** 2
    return cost
