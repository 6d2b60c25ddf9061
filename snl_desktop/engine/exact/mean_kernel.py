"""A compiled solver for the mean alone, for work that tries thousands of boards.

Going down the board, each square's mean is written in terms of the few squares that moves lead
back to (the "cuts": mostly snakes' tails), which leaves one small system to eliminate. Nothing is
subtracted, so slow boards stay accurate, and a trap shows as an exact zero.
"""

import math
from typing import NamedTuple

import numpy as np

from snl_desktop.engine.exact.distribution import mean_turns
from snl_desktop.engine.runtime.compiling import U64, kernel
from snl_desktop.game import automaton as tables
from snl_desktop.game.arrays import Array
from snl_desktop.game.automaton import RuleTables
from snl_desktop.game.board import Board
from snl_desktop.game.checks import finite

fill_automaton = kernel(tables.fill_automaton)

# The columns of an equation: turns spent, then the chances of home, of a trap, and of each cut.
TURNS, HOME, TRAPPED, CUTS = range(4)
PRECISION = 1e-11
PATIENCE = 20_000  # turns to follow several players before asking the exact analysis instead


class Workspace(NamedTuple):
    """Arrays that one thread uses again for every board."""

    after: Array
    again: Array
    square: Array
    row_start: Array  # a turn's outcomes from square s are entries row_start[s]..row_start[s + 1]
    ends_on: Array
    chance: Array
    slot: Array  # [square]: its place in some list, or -1
    listed: Array
    equations: Array
    vectors: Array  # [3, square]


def new_workspace(rules: RuleTables) -> Workspace:
    squares, values = rules.landing.shape
    entries = squares * (squares + 1 if rules.roll_again else values)
    return Workspace(
        np.empty((rules.states, values), np.uint16),
        np.empty(rules.states, np.bool_),
        np.empty(rules.states, np.uint16),
        np.empty(squares + 1, np.uint32),
        np.empty(entries, np.uint16),
        np.empty(entries),
        np.empty(rules.states, np.int64),
        np.empty(rules.states, np.int64),
        np.empty(2 * (squares + 1) * (squares + CUTS + 4)),
        np.empty((3, rules.states)),
    )


def quick_mean_turns(board: Board) -> float | None:
    rules = tables.rule_tables(board.rules, board.squares)
    mean, _, sure = quick_mean(rules, tables.landing_leads(board), new_workspace(rules), PATIENCE)
    return finite(mean) if sure else mean_turns(board)


@kernel
def quick_mean(
    rules: RuleTables, leads: Array, work: Workspace, patience: int
) -> tuple[float, float, bool]:
    """Mean turns and mean total turns, infinite if the game may never end; and whether they are
    exact, rather than estimates made when `patience` ran out. Leaves the automaton in `work`.
    """
    fill_automaton(rules, leads, work.after, work.again, work.square)
    home = len(rules.landing)
    if rules.roll_again:
        _list_long_turns(rules.chances, home, work)
    else:
        values = len(rules.chances)
        for square in range(home + 1):
            work.row_start[square] = square * values
        for square in range(U64(home)):
            for value in range(U64(values)):
                work.ends_on[square * U64(values) + value] = work.after[square, value]
                work.chance[square * U64(values) + value] = rules.chances[value]
    mean = _solve(home, rules.start, rules.players > 1, work)
    if rules.players == 1 or mean == math.inf:
        return mean, mean, True
    return _race(home, rules.start, rules.players, patience, work)


@kernel
def _list_long_turns(chances: Array, home: int, work: Workspace) -> None:
    """The outcomes of turns that top rolls prolong, with equal ones merged."""
    after, again, step_of, path = work.after, work.again, work.slot, work.listed
    gathered, top, used = work.vectors[0], len(chances) - 1, 0
    for state in range(len(after)):
        step_of[state], gathered[state] = -1, 0
    for square in range(home):
        work.row_start[square] = used
        state, steps = square, 0
        while step_of[state] < 0:
            step_of[state], path[steps] = steps, state
            steps += 1
            if not again[state]:
                break
            state = np.int64(after[state, top])  # type: ignore[assignment]
        circle_from = step_of[state] if again[path[steps - 1]] else steps
        weight = 1.0
        for step in range(steps):
            state = path[step]
            step_of[state] = -1
            if step == circle_from:  # top rolls go round and round from here
                weight /= 1 - chances[top] ** (steps - step)
            for value in range(top + (not again[state])):
                end, chance = after[state, value], weight * chances[value]
                if gathered[end] == 0 and chance > 0:
                    work.ends_on[used] = end
                    used += 1
                gathered[end] += chance
            weight *= chances[top]
        for entry in range(work.row_start[square], used):
            work.chance[entry] = gathered[work.ends_on[entry]]
            gathered[work.ends_on[entry]] = 0
    work.row_start[home] = used


@kernel
def _solve(home: int, start: int, every_square: bool, work: Workspace) -> float:
    """One token's mean; with `every_square`, also each square's, in `work.vectors[0]`."""
    row_start, ends_on, chance, slot = work.row_start, work.ends_on, work.chance, work.slot
    cuts = 0
    for square in range(home):
        slot[square] = -1
        for entry in range(row_start[square], row_start[square + 1]):
            end = ends_on[entry]
            if end < square and slot[end] < 0:
                slot[end], work.listed[cuts] = cuts, end
                cuts += 1
    width = (CUTS + cuts + 3) // 4 * 4
    rows = work.equations[: (home + 1 + cuts) * width].reshape(home + 1 + cuts, width)
    for column in range(width):
        rows[home, column] = column == HOME

    for square in range(home - 1, -1, -1):
        here, first, last = U64(square), U64(row_start[square]), U64(row_start[square + 1])
        for quartet in range(U64(width // 4)):
            at = quartet * U64(4)
            a = b = c = d = 0.0
            for entry in range(first, last):
                end, weight = U64(ends_on[entry]), chance[entry]
                if end > here:
                    a += weight * rows[end, at]
                    b += weight * rows[end, at + U64(1)]
                    c += weight * rows[end, at + U64(2)]
                    d += weight * rows[end, at + U64(3)]
            rows[here, at], rows[here, at + U64(1)] = a, b
            rows[here, at + U64(2)], rows[here, at + U64(3)] = c, d
        rows[here, TURNS] += 1
        stays = False
        for entry in range(first, last):
            end = U64(ends_on[entry])
            if end < here:
                rows[here, CUTS + slot[end]] += chance[entry]
            stays |= end == here
        if stays:
            _leave(rows, square)

    system = home + 1
    for cut in range(cuts):
        for column in range(width):
            rows[system + cut, column] = rows[work.listed[cut], column]
    for cut in range(cuts):
        rows[system + cut, CUTS + cut] = 0
        _leave(rows, system + cut)
        for other in range(system, system + cuts):
            weight = rows[other, CUTS + cut]
            if weight > 0:
                rows[other, CUTS + cut] = 0
                for column in range(U64(width)):
                    rows[U64(other), column] += weight * rows[U64(system + cut), column]

    left = work.vectors[0]
    for square in range(start, home if every_square else start + 1):
        left[square], trapped = rows[square, TURNS], rows[square, TRAPPED]
        for cut in range(cuts):
            if rows[square, CUTS + cut] > 0:
                left[square] += rows[square, CUTS + cut] * rows[system + cut, TURNS]
                trapped += rows[square, CUTS + cut] * rows[system + cut, TRAPPED]
        if trapped > 0 or math.isnan(left[square]):
            left[square] = math.inf
    return left[start]  # type: ignore[no-any-return]


@kernel
def _leave(rows: Array, row: int) -> None:
    """Rescale an equation whose chance of coming back to its own square has been left out."""
    leaving = 0.0
    for column in range(HOME, rows.shape[1]):
        leaving += rows[row, column]
    if leaving == 0:
        rows[row, TURNS], rows[row, TRAPPED] = 0, 1
    else:
        scale = 1 / leaving
        for column in range(rows.shape[1]):
            rows[row, column] *= scale


@kernel
def _race(
    home: int, start: int, players: int, patience: int, work: Workspace
) -> tuple[float, float, bool]:
    """Follow one token turn by turn, until the rest is negligible or has become geometric."""
    row_start, ends_on, chance = work.row_start, work.ends_on, work.chance
    left, where, following = work.vectors[0], work.vectors[1], work.vectors[2]
    for square in range(home + 1):
        where[square], following[square] = square == start, 0
    playing, rounds, total, steady = 1.0, 0.0, 0.0, 0
    for turn in range(patience + 1):
        still, ahead = 0.0, 0.0
        for square in range(U64(home)):
            mass, where[square] = where[square], 0
            if mass > 0:
                ahead += mass * left[square]
                for entry in range(U64(row_start[square]), U64(row_start[square + U64(1)])):
                    following[ends_on[entry]] += mass * chance[entry]
        for square in range(home):
            still += following[square]
        if playing == 0:
            return rounds, total, True
        hazard, all_playing = min(1.0, playing / ahead), playing**players
        steady = steady + 1 if abs(following[home] / playing - hazard) < PRECISION * hazard else 0
        sure = steady > 8 or all_playing / hazard < PRECISION * rounds
        if sure or turn == patience:
            someone_finishes = -math.expm1(players * math.log1p(-hazard))
            return rounds + all_playing / someone_finishes, total + all_playing / hazard, sure
        rounds += all_playing
        for _ in range(players):
            total += all_playing
            all_playing *= still / playing
        following[home] = 0
        playing, where, following = still, following, where
    return rounds, total, False
