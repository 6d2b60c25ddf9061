"""The compiled steps of the design search: simulated annealing on the ends of the jumps."""

import math
from typing import Any, NamedTuple

import numpy as np

from snl_desktop.engine.distribution import TIE
from snl_desktop.engine.exact.mean_kernel import quick_means
from snl_desktop.engine.runtime.compiling import I64, inlined, kernel, subroutine
from snl_desktop.engine.simulation.lanes import branch
from snl_desktop.game.board import Board
from snl_desktop.game.checks import Array
from snl_desktop.studies.design.request import ANY_MEAN, FASTEST, SLOWEST, Aim
from snl_desktop.studies.placing import END, START, BaseBoard, random_below, with_jumps

# What makes a board unpleasant to look at and play, as costs.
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
PATIENCE = 2000
ENDLESS = 1e6  # the miss of a board that may never end
LATENESS = 0.3  # the miss when twice as many games are late as may be
JUST_LATE = 0.005  # so that a board that is in time beats one that only nearly is
EARLINESS = 0.03  # with a deadline alone, a board should use the time that it is given
FAULT = 20  # in units of the shape cost
# Each choice has a number of its own from the step's stream.
JUMP, SIDE, KIND, SQUARE, NUDGE, DIRECTION, OTHER_JUMP, OTHER_SIDE, PLACE, ACCEPTANCE = range(1, 11)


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
    """Add up crossings. Of each pair, one runs from (0, 0) to (across, up), and one from a to b."""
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
    """Add up the costs for each jump's own shape, and for how evenly they cover the board."""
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


class Task(NamedTuple):
    base: BaseBoard  # with the kept jumps
    grid: Grid
    free: Array  # [square]: whether an added jump may use it
    start: int  # where tokens begin
    kept: int  # the first so many jumps do not move
    max_offset: int
    playable: bool
    aim: Aim


class Weights(NamedTuple):
    """The weights of the parts of a board's energy, each divided by the temperature."""

    miss: float
    shape: float
    offset: float
    shape_limit: float  # no uglier board counts as the best


class Walked(NamedTuple):
    best_miss: float  # infinite if no board on the way was allowed
    best_mean: float
    best_late: float
    shape: float  # the cost of the board where the walk ended


@kernel
def anneal(
    task: Task, weights: Weights, key: int, steps: int, halt: Array, current: Array, best: Array
) -> Walked:
    """Walk the jumps in `current` on, and leave the best allowed board on the way in `best`."""
    trial = np.empty_like(current)
    added, squares = trial[task.kept :], len(task.free) - 1
    energy, shape_now, best_miss = math.inf, 0.0, math.inf
    best_mean, best_late = math.inf, 1.0
    for step in range(steps + 1):  # step 0 only weighs the board as it is
        if halt[0] or (step > 0 and len(added) == 0):
            break
        _copy(current, trial)
        step_key = branch(key, step)
        if step > 0:
            mutate(added, squares, task.grid.columns, step_key)
            if not mend(added, current[task.kept :], task.free):
                continue
        # The highest energy that would be accepted, drawn first so that most rejections are cheap.
        allowed = energy - math.log((random_below(step_key, ACCEPTANCE, 2**16) + 1) / 2**16)
        excess = max(0, abs(_offset(trial)) - task.max_offset)
        faults = _count_faults(trial, task) if task.playable else 0
        shape = shape_cost(trial, task.grid) if task.playable else 0.0
        cost = weights.offset * excess + weights.shape * (shape + FAULT * faults)
        if cost > allowed and task.aim.mean != SLOWEST:
            continue
        means = quick_means(with_jumps(task.base, added), task.base.seating, I64(PATIENCE), halt)
        if halt[0]:
            break
        mean = means.total_turns if task.aim.in_total_turns else means.turns
        miss = _miss(mean, means.late, task.aim) if mean < math.inf else math.inf
        if miss < best_miss and excess == faults == 0 and shape <= weights.shape_limit:
            best_miss, best_mean, best_late = miss, mean, means.late
            _copy(trial, best)
        cost += weights.miss * min(miss, ENDLESS)
        if cost <= allowed:
            energy, shape_now = cost, shape
            _copy(trial, current)
    return Walked(best_miss, best_mean, best_late, shape_now)


@subroutine
def _miss(mean: float, late: float, aim: Aim) -> float:
    if aim.mean == FASTEST:
        return math.log(mean)
    if aim.mean == SLOWEST:
        return -math.log(mean)
    excess = (late - aim.late) / max(aim.late, 0.01)
    lateness = JUST_LATE + LATENESS * math.log1p(excess) if late > aim.late + TIE else 0.0
    if aim.mean != ANY_MEAN:
        return lateness + abs(math.log(mean / aim.mean))
    if lateness == 0:
        return EARLINESS * abs(excess)
    # Where nearly every game is late, only the mean shows the way.
    return EARLINESS + lateness + max(0.0, math.log(mean / max(aim.deadline, 1.0)))


@inlined
def _offset(jumps: Array) -> int:
    offset = 0
    for jump in range(len(jumps)):
        offset += jumps[jump, END] - jumps[jump, START]
    return offset


@subroutine
def _count_faults(jumps: Array, task: Task) -> int:
    """Added jumps that lie within a row, start where tokens begin or end, or make a wall: three
    snakes' heads side by side.
    """
    faults, last = 0, len(task.free) - 1
    is_head = np.zeros(last + 5, np.bool_)  # with room to look two squares past either end
    for jump in range(len(jumps)):
        is_head[jumps[jump, START]] = jumps[jump, END] < jumps[jump, START]
    for jump in range(task.kept, len(jumps)):
        start, end = jumps[jump, START], jumps[jump, END]
        faults += task.grid.y[start] == task.grid.y[end] or start in (last, task.start)
        if is_head[start]:
            below = is_head[start - 1] * (1 + is_head[start - 2])
            above = is_head[start + 1] * (1 + is_head[start + 2])
            faults += below + above >= 2
    return faults


@inlined
def _copy(source: Array, target: Array) -> None:
    for jump in range(len(source)):
        target[jump, START], target[jump, END] = source[jump, START], source[jump, END]


@subroutine
def mutate(jumps: Array, squares: int, columns: int, key: Any) -> None:
    jump, side = random_below(key, JUMP, len(jumps)), random_below(key, SIDE, 2)
    here, anywhere = jumps[jump, side], 1 + random_below(key, SQUARE, squares)
    direction = 2 * random_below(key, DIRECTION, 2) - 1
    nudge = direction * (1 + random_below(key, NUDGE, 3))
    sixteenth = random_below(key, KIND, 16)
    if sixteenth < 5:  # one end goes anywhere
        _trade(jumps, here, anywhere)
    elif sixteenth < 9:  # or a few squares along
        _trade(jumps, here, here + nudge)
    elif sixteenth < 11:  # or up to two rows away
        _trade(jumps, here, here + random_below(key, PLACE, 4 * columns + 1) - 2 * columns)
    elif sixteenth < 13:  # two ends move together, which can leave the offset as it is
        _trade(jumps, here, here + nudge)
        other_side = random_below(key, OTHER_SIDE, 2)
        partner = jumps[random_below(key, OTHER_JUMP, len(jumps)), other_side]
        _trade(jumps, partner, partner + (-nudge if side == other_side else nudge))
    elif sixteenth < 14:  # a whole jump is drawn afresh
        _trade(jumps, here, anywhere)
        _trade(jumps, jumps[jump, 1 - side], 1 + random_below(key, PLACE, squares))
    else:  # a stretch of the board slides by a square, keeping walls of snakes whole
        low, high = min(here, anywhere), max(here, anywhere)
        for index in range(len(jumps)):
            for end in (START, END):
                if low <= jumps[index, end] <= high:
                    jumps[index, end] += direction


@inlined
def _trade(jumps: Array, one: int, two: int) -> None:
    """Any end on either square goes to the other."""
    for index in range(len(jumps)):
        for end in range(2):
            if jumps[index, end] == one:
                jumps[index, end] = two
            elif jumps[index, end] == two:
                jumps[index, end] = one


@subroutine
def mend(mutated: Array, before: Array, free: Array) -> bool:
    """Keep each jump a snake or a ladder. False if one is not on `free` squares of its own."""
    free = free.copy()
    for jump in range(len(mutated)):
        start, end = mutated[jump, START], mutated[jump, END]
        for square in (start, end):
            if not (1 <= square < len(free) and free[square]):
                return False
            free[square] = False
        if (end > start) != (before[jump, END] > before[jump, START]):
            mutated[jump, START], mutated[jump, END] = end, start
    return True
