"""A compiled solver for chains that mostly move forward, as a token does.

Why it is right: the figures of a state are one step, plus the figures of where it leads, weighted
by their chances. Taken from the last state down, those are all known already, except where a link
leads back. The few states that links lead back to (the cuts: mostly snakes' tails) are therefore
carried as unknowns, a column each. That leaves one small system, the cuts in terms of each other.
The chance of staying put is never subtracted from 1; a row is divided by the sum of its ways out
instead. So slow boards stay accurate, and a trap shows as an exact zero.
"""

from typing import NamedTuple

import numpy as np

from snl_desktop.engine.runtime.compiling import U64, kernel, subroutine
from snl_desktop.game.checks import Array

# The columns of a solution: the mean steps taken, the chance of a trap, and that of each exit.
STEPS, TRAPPED, FIRST_EXIT = range(3)
NOT_A_CUT = 0


class Links(NamedTuple):
    """A sparse chain. The links from state s are those from first[s] up to first[s + 1]."""

    first: Array
    target: Array  # a state; or, negated, the column of an exit
    chance: Array


@kernel
def solve(links: Links, exits: int, first_wanted: int, last_wanted: int, halt: Array) -> Array:
    """[state, column], of which only the rows from `first_wanted` to `last_wanted` are solved.

    Once `halt` is set it soon returns, with rows that mean nothing.
    """
    states, first_cut = len(links.first) - 1, FIRST_EXIT + exits
    cuts, column_of, columns_used = _find_cuts(links, first_cut)
    width = (first_cut + len(cuts) + 3) // 4 * 4
    rows = np.zeros((states + len(cuts), width))
    _substitute_downwards(links, column_of, columns_used, rows, halt)
    solved = rows[states:]
    for cut in range(len(cuts)):
        for column in range(width):
            solved[cut, column] = rows[cuts[cut], column]
    _eliminate(solved, first_cut, halt)
    for state in range(first_wanted, last_wanted + 1):
        if halt[0]:
            break
        for cut in range(len(cuts)):
            weight = rows[state, first_cut + cut]
            if weight > 0:
                for column in range(U64(first_cut)):
                    rows[U64(state), column] += weight * solved[U64(cut), column]
    return rows


@subroutine
def _find_cuts(links: Links, first_cut: int) -> tuple[Array, Array, Array]:
    """The cuts; each state's column, if it is one; and the columns that the rows above it use."""
    first, target, states = links.first, links.target, len(links.first) - 1
    cuts, column_of = np.empty(states, np.int64), np.zeros(states, np.int64)
    columns_used, count = np.empty(states, np.int64), 0
    for state in range(states - 1, -1, -1):
        columns_used[state] = first_cut + count
        for link in range(U64(first[state]), U64(first[state + 1])):
            end = target[link]
            if 0 <= end < state and column_of[end] == NOT_A_CUT:
                column_of[end], cuts[count] = first_cut + count, end
                count += 1
    return cuts[:count], column_of, columns_used


@subroutine
def _substitute_downwards(
    links: Links, column_of: Array, columns_used: Array, rows: Array, halt: Array
) -> None:
    """Write each state's row in terms of the exits and the cuts."""
    first, target, chance = links
    ends, weights = np.empty(len(target), np.uint32), np.empty(len(target))
    for state in range(len(first) - 2, -1, -1):
        if halt[0]:
            return
        row, begin, stop = U64(state), U64(first[state]), U64(first[state + 1])
        rows[row, STEPS] = 1
        forward, stays = U64(0), False
        for link in range(begin, stop):
            end = target[link]
            if end > state:
                ends[forward], weights[forward] = end, chance[link]
                forward += U64(1)
            elif end == state:
                stays = True
            else:
                rows[row, U64(-end if end < 0 else column_of[U64(end)])] += chance[link]
        quartets = (columns_used[state] + 3) // 4 if forward else 0
        for quartet in range(U64(quartets)):  # four sums at a time stay in registers
            at = quartet * U64(4)
            a, b = rows[row, at], rows[row, at + U64(1)]
            c, d = rows[row, at + U64(2)], rows[row, at + U64(3)]
            for link in range(forward):
                following, weight = ends[link], weights[link]
                a += weight * rows[following, at]
                b += weight * rows[following, at + U64(1)]
                c += weight * rows[following, at + U64(2)]
                d += weight * rows[following, at + U64(3)]
            rows[row, at], rows[row, at + U64(1)] = a, b
            rows[row, at + U64(2)], rows[row, at + U64(3)] = c, d
        if stays:
            _divide_by_ways_out(rows, state)


@subroutine
def _eliminate(system: Array, first_cut: int, halt: Array) -> None:
    """Gauss-Jordan on the cuts' own rows, which leaves them in terms of the exits alone."""
    for cut in range(len(system) - 1, -1, -1):
        if halt[0]:
            return
        system[cut, first_cut + cut] = 0
        _divide_by_ways_out(system, cut)
        for other in range(len(system)):
            weight = system[other, first_cut + cut]
            if weight > 0:
                system[other, first_cut + cut] = 0
                for column in range(U64(first_cut + cut)):  # the later cuts are gone
                    system[U64(other), column] += weight * system[U64(cut), column]


@subroutine
def _divide_by_ways_out(rows: Array, row: int) -> None:
    """Rescale a row from which the chance of coming back to its own state has been left out."""
    leaving = 0.0
    for column in range(TRAPPED, rows.shape[1]):
        leaving += rows[row, column]
    if leaving == 0:
        rows[row, STEPS], rows[row, TRAPPED] = 0, 1
    else:
        scale = 1 / leaving
        for column in range(rows.shape[1]):
            rows[row, column] *= scale
