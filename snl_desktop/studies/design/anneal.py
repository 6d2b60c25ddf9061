"""The compiled steps of the design search: simulated annealing on the ends of the jumps."""

import math
from typing import Any, NamedTuple

import numpy as np

from snl_desktop.engine.exact.mean_kernel import Workspace, quick_mean
from snl_desktop.engine.runtime.compiling import inlined, kernel
from snl_desktop.engine.simulation.game_kernel import branch
from snl_desktop.game.arrays import Array
from snl_desktop.game.automaton import RuleTables
from snl_desktop.studies.design.shape import shape_cost
from snl_desktop.studies.placing import below, place_jumps

FASTEST, SLOWEST = 0.0, math.inf  # as targets
PATIENCE = 2000
ENDLESS = 1e6  # the energy of a board that may never end


class Task(NamedTuple):
    rules: RuleTables
    plain: Array  # the leads of the kept jumps alone
    places: Array
    kept: int  # the first so many jumps do not move
    max_offset: int
    playable: bool
    target: float
    in_total_turns: bool


class Heat(NamedTuple):
    """The weights of a board's energy, over the temperature."""

    miss: float
    shape: float
    offset: float
    shape_limit: float  # no uglier board counts as the best


@inlined
def _miss(mean: float, target: float) -> float:
    if target == FASTEST:
        return math.log(mean)
    return -math.log(mean) if target == SLOWEST else abs(math.log(mean / target))


@kernel
def _mutate(jumps: Array, kept: int, squares: int, columns: int, key: Any) -> None:
    """One random change. Each jump stays a snake or a ladder."""
    movable = len(jumps) - kept
    jump, side, kind = kept + below(key, 1, movable), below(key, 2, 2), below(key, 3, 16)
    here, anywhere = jumps[jump, side], 1 + below(key, 4, squares)
    nudge = (1 + below(key, 5, 3)) * (2 * below(key, 6, 2) - 1)
    other = kept + below(key, 7, movable), below(key, 8, 2)
    if kind < 11:  # one end goes elsewhere, trading places with any that is there
        if kind < 5:
            there = anywhere
        else:
            there = here + (nudge if kind < 9 else below(key, 9, 4 * columns + 1) - 2 * columns)
        _trade(jumps, kept, here, there)
    elif kind < 13:  # two ends move together, which can leave the offset as it is
        _trade(jumps, kept, here, here + nudge)
        partner = jumps[other]
        _trade(jumps, kept, partner, partner + (-nudge if side == other[1] else nudge))
    elif kind < 14:  # a whole jump is drawn afresh
        _trade(jumps, kept, here, anywhere)
        _trade(jumps, kept, jumps[jump, 1 - side], 1 + below(key, 9, squares))
    else:  # a stretch of the board slides by a square, keeping walls of snakes whole
        low, high = min(here, anywhere), max(here, anywhere)
        for index in range(kept, len(jumps)):
            for end in range(2):
                if low <= jumps[index, end] <= high:
                    jumps[index, end] += 1 if nudge > 0 else -1


@inlined
def _trade(jumps: Array, kept: int, one: int, two: int) -> None:
    for index in range(kept, len(jumps)):
        for end in range(2):
            square = jumps[index, end]
            jumps[index, end] = two if square == one else one if square == two else square


@inlined
def _settle(trial: Array, current: Array, kept: int, taken: Array) -> bool:
    """Point each jump the way it pointed before. False if one left the board or shares a square."""
    for square in range(len(taken)):
        taken[square] = False
    for jump in range(len(trial)):
        for end in range(2):
            square = trial[jump, end]
            if jump >= kept and not (1 <= square < len(taken) and not taken[square]):
                return False
            taken[square] = True
        if (trial[jump, 1] > trial[jump, 0]) != (current[jump, 1] > current[jump, 0]):
            trial[jump, 0], trial[jump, 1] = trial[jump, 1], trial[jump, 0]
    return True


@inlined
def _copy(source: Array, target: Array) -> None:
    for jump in range(len(source)):
        target[jump, 0], target[jump, 1] = source[jump, 0], source[jump, 1]


@kernel
def anneal(
    task: Task,
    heat: Heat,
    work: Workspace,
    key: int,
    steps: int,
    halt: Array,
    current: Array,
    best: Array,
) -> tuple[float, float, float]:
    """Walk `current` on. Returns the miss and mean of the `best` allowed board met on the way,
    infinite if there was none, and the shape cost of `current`.
    """
    rules, places, kept = task.rules, task.places, task.kept
    squares = len(rules.landing)
    trial, leads = np.empty_like(current), np.empty(len(task.plain), np.uint16)
    taken = np.empty(squares + 1, np.bool_)
    energy, shape_now, best_miss, best_mean = math.inf, 0.0, math.inf, math.inf
    for step in range(steps + 1):
        if halt[0]:
            break
        _copy(current, trial)
        step_key = branch(key, step)
        if step > 0:
            if kept == len(trial):
                break
            _mutate(trial, kept, squares, int(places[0, 0]), step_key)
            if not _settle(trial, current, kept, taken):
                continue
        # The highest energy that would be accepted, drawn first so that most rejections are cheap.
        allowed = energy - math.log((below(step_key, 10, 2**16) + 1) / 2**16)
        offset, faults = 0, 0
        for jump in range(len(trial)):
            start, end = trial[jump, 0], trial[jump, 1]
            offset += end - start
            if task.playable and jump >= kept:
                faults += places[start, 1] == places[end, 1] or start in (squares, rules.start)
        excess = max(0, abs(offset) - task.max_offset)
        cost = heat.offset * excess + 20 * heat.shape * faults
        shape = shape_cost(trial, places) if task.playable else 0.0
        cost += heat.shape * shape
        if cost > allowed and task.target != SLOWEST:
            continue
        place_jumps(trial[kept:], task.plain, leads)
        rounds, total_turns, _ = quick_mean(rules, leads, work, PATIENCE)
        mean = total_turns if task.in_total_turns else rounds
        miss = _miss(mean, task.target) if mean < math.inf else math.inf
        if miss < best_miss and excess == faults == 0 and shape <= heat.shape_limit:
            best_miss, best_mean = miss, mean
            _copy(trial, best)
        cost += heat.miss * (miss if mean < math.inf else ENDLESS)
        if cost <= allowed:
            energy, shape_now = cost, shape
            _copy(trial, current)
    return best_miss, best_mean, shape_now
