"""The compiled steps of the design search: simulated annealing on the ends of the jumps."""

import math
from typing import NamedTuple

import numpy as np

from snl_desktop.engine.distribution import TIE
from snl_desktop.engine.exact.mean_kernel import quick_means
from snl_desktop.engine.runtime.compiling import I64, inlined, kernel, subroutine
from snl_desktop.engine.simulation.dealing import branch
from snl_desktop.game.frozen import Array
from snl_desktop.studies.design.aim import ANY_MEAN, FASTEST, SLOWEST, Aim
from snl_desktop.studies.design.mutation import ACCEPTANCE, mend, mutate
from snl_desktop.studies.design.shape import Grid, shape_cost
from snl_desktop.studies.placing import END, START, BaseBoard, random_below, with_jumps

PATIENCE = 2000
ENDLESS = 1e6  # the miss of a board that may never end
LATENESS = 0.3  # the miss when twice as many games are late as may be
JUST_LATE = 0.005  # so that a board that is in time beats one that only nearly is
EARLINESS = 0.03  # with a deadline alone, a board should use the time that it is given
FAULT = 20  # in units of the shape cost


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
    """Of the parts of a board's energy, each divided by the temperature."""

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
