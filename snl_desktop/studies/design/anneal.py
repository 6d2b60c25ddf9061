"""The compiled steps of the design search: simulated annealing on the ends of the jumps."""

import math
from typing import NamedTuple

import numpy as np

from snl_desktop.engine.exact.mean_kernel import quick_means
from snl_desktop.engine.runtime.compiling import inlined, kernel, subroutine
from snl_desktop.engine.simulation.dealing import branch
from snl_desktop.game.arrays import Array
from snl_desktop.studies.design.mutation import ACCEPTANCE, mend, mutate
from snl_desktop.studies.design.shape import Grid, shape_cost
from snl_desktop.studies.placing import END, START, BaseBoard, random_below, with_jumps

FASTEST, SLOWEST = 0.0, math.inf  # as targets
PATIENCE = 2000
ENDLESS = 1e6  # the miss of a board that may never end
FAULT = 20  # in units of the shape cost


class Task(NamedTuple):
    base: BaseBoard  # with the kept jumps
    grid: Grid
    free: Array  # [square]: whether an added jump may use it
    start: int  # where tokens begin
    kept: int  # the first so many jumps do not move
    max_offset: int
    playable: bool
    target: float
    in_total_turns: bool


class Weights(NamedTuple):
    """Of the parts of a board's energy, each divided by the temperature."""

    miss: float
    shape: float
    offset: float
    shape_limit: float  # no uglier board counts as the best


class Walked(NamedTuple):
    best_miss: float  # infinite if no board on the way was allowed
    best_mean: float
    shape: float  # the cost of the board where the walk ended


@kernel
def anneal(
    task: Task, weights: Weights, key: int, steps: int, halt: Array, current: Array, best: Array
) -> Walked:
    """Walk the jumps in `current` on, and leave the best allowed board on the way in `best`."""
    trial = np.empty_like(current)
    added, squares = trial[task.kept :], len(task.free) - 1
    energy, shape_now, best_miss, best_mean = math.inf, 0.0, math.inf, math.inf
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
        faults = _count_faults(added, task) if task.playable else 0
        shape = shape_cost(trial, task.grid) if task.playable else 0.0
        cost = weights.offset * excess + weights.shape * (shape + FAULT * faults)
        if cost > allowed and task.target != SLOWEST:
            continue
        means = quick_means(with_jumps(task.base, added), task.base.seating, PATIENCE, halt)
        if halt[0]:
            break
        mean = means.total_turns if task.in_total_turns else means.turns
        miss = _miss(mean, task.target) if mean < math.inf else math.inf
        if miss < best_miss and excess == faults == 0 and shape <= weights.shape_limit:
            best_miss, best_mean = miss, mean
            _copy(trial, best)
        cost += weights.miss * min(miss, ENDLESS)
        if cost <= allowed:
            energy, shape_now = cost, shape
            _copy(trial, current)
    return Walked(best_miss, best_mean, shape_now)


@inlined
def _miss(mean: float, target: float) -> float:
    if target == FASTEST:
        return math.log(mean)
    return -math.log(mean) if target == SLOWEST else abs(math.log(mean / target))


@inlined
def _offset(jumps: Array) -> int:
    offset = 0
    for jump in range(len(jumps)):
        offset += jumps[jump, END] - jumps[jump, START]
    return offset


@subroutine
def _count_faults(jumps: Array, task: Task) -> int:
    """Jumps that lie within a row, or start where tokens begin or end."""
    faults, last = 0, len(task.free) - 1
    for jump in range(len(jumps)):
        start, end = jumps[jump, START], jumps[jump, END]
        faults += task.grid.y[start] == task.grid.y[end] or start in (last, task.start)
    return faults


@inlined
def _copy(source: Array, target: Array) -> None:
    for jump in range(len(source)):
        target[jump, START], target[jump, END] = source[jump, START], source[jump, END]
