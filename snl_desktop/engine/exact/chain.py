"""One token as a Markov chain, from turn's end to turn's end.

Nothing here subtracts, so results keep their relative accuracy on boards of 1e8 turns and more.
"""

from dataclasses import dataclass

import numpy as np

from snl_desktop.engine.graph import reachable_from, trapped_states
from snl_desktop.engine.runtime.interrupt import checkpoint
from snl_desktop.game.arrays import Array
from snl_desktop.game.automaton import Automaton


@dataclass(frozen=True, eq=False)
class Chain:
    """The chain over the transient states: those that a token can reach, and still finish from."""

    start: int  # the start's place among them
    moves: Array  # [from, to]
    to_home: Array  # the chance of finishing in the next turn
    to_trap: Array  # the chance of entering, in the next turn, a state with no way home
    finish_chance: Array  # the chance of ever finishing
    turns_left: Array  # the mean turns until it is home or trapped
    trap_chance: float  # the chance of never finishing, from the start
    surely_ends: bool


def fundamental(moves: Array, leaves: Array) -> Array:
    """(I - moves)^-1, given each row's chance of leaving: the mean visits to each state.

    This is Grassmann, Taksar and Heyman's elimination by halves: a pivot is the sum of the ways
    out of a state, never one minus the chance of staying.
    """
    size = len(leaves)
    if size <= 1:
        return np.diag(1 / leaves)
    if size > 128:
        checkpoint()
    half = size // 2
    up, down = moves[:half, half:], moves[half:, :half]
    low = fundamental(moves[:half, :half], leaves[:half] + up.sum(axis=1))
    low_then_up, down_then_low = low @ up, down @ low
    high = fundamental(
        moves[half:, half:] + down @ low_then_up, leaves[half:] + down_then_low @ leaves[:half]
    )
    whole = np.empty((size, size))
    whole[half:, half:] = high
    whole[:half, half:] = low_then_up @ high
    whole[half:, :half] = high @ down_then_low
    whole[:half, :half] = low + low_then_up @ whole[half:, :half]
    return whole


def over_a_turn(token: Automaton, per_roll: Array) -> Array:
    """[state]: the mean sum of `per_roll[state]` over the rolls from there to the turn's end.

    Taken from the last state down, each sum is made of sums already known, except where a roll
    goes on in an earlier state. Those few states (the cuts) stay unknowns, solved together last.
    """
    chances, width = token.chances, per_roll.shape[1]
    goes_on = token.turns == 0
    if not goes_on.any():
        return per_roll
    backward = goes_on & (token.after <= np.arange(len(token.after))[:, None])
    forward = goes_on & ~backward
    states, outcomes = np.nonzero(backward)
    cuts, columns = np.unique(token.after[backward], return_inverse=True)
    to_cuts = np.zeros((len(per_roll), len(cuts)))
    np.add.at(to_cuts, (states, columns), chances[outcomes])
    ending = token.turns @ chances
    rows = np.hstack([per_roll, to_cuts, ending[:, None]])
    for state in np.flatnonzero(forward.any(axis=1))[::-1]:
        rows[state] += chances[forward[state]] @ rows[token.after[state, forward[state]]]
    checkpoint()
    known, to_cuts, ending = rows[:, :width], rows[:, width:-1], rows[:, -1]
    from_cuts = fundamental(to_cuts[cuts], ending[cuts]) @ known[cuts]
    total: Array = known + to_cuts @ from_cuts
    return total


def turn_endings(token: Automaton) -> Array:
    """[state, resting state]: the chance that a turn going on in the one ends in the other."""
    states, outcomes = np.nonzero(token.turns)
    ends_in = np.zeros((len(token.after), token.resting))
    np.add.at(ends_in, (states, token.after[states, outcomes]), token.chances[outcomes])
    ends_in[token.home, token.home] = 1  # exactly, however the chances round
    return over_a_turn(token, ends_in)


def transition_matrix(token: Automaton) -> Array:
    """[from, to] over the resting states."""
    return turn_endings(token)[: token.resting]


def turns_begun(matrix: Array, inside: Array) -> Array:
    """`fundamental` for the states in the mask `inside`; not finite where floats overflow."""
    rows = matrix[inside]
    with np.errstate(all="ignore"):
        return fundamental(rows[:, inside], rows[:, ~inside].sum(axis=1))


def solve_chain(token: Automaton) -> Chain | None:
    """None if no game can end."""
    trapped, reached = trapped_states(token), reachable_from(token, token.start)
    if trapped[token.start]:
        return None
    transient = (reached & ~trapped)[: token.resting]
    transient[token.home] = False
    matrix = transition_matrix(token)
    rows, begun = matrix[transient], turns_begun(matrix, transient)
    start = int(transient[: token.start].sum())
    to_home = rows[:, token.home]
    to_trap = rows[:, trapped[: token.resting]].sum(axis=1)
    surely_ends = not (reached & trapped).any()
    finish_chance, trap_chance = np.ones(len(rows)), 0.0
    with np.errstate(all="ignore"):
        turns_left = begun.sum(axis=1)
        if not surely_ends:
            finish_chance = np.nan_to_num(begun @ to_home, posinf=1)
            trap_chance = float(np.nan_to_num(begun[start] @ to_trap, posinf=1))
    return Chain(
        start=start,
        moves=rows[:, transient],
        to_home=to_home,
        to_trap=to_trap,
        finish_chance=finish_chance,
        turns_left=turns_left,
        trap_chance=trap_chance,
        surely_ends=surely_ends,
    )
