"""One token as a Markov chain, from turn's end to turn's end.

Nothing here subtracts, so results keep their relative accuracy on boards of 1e8 turns and more.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from snl_desktop.engine.graph import (
    leading_to,
    reachable_from,
    recurrent_states,
    shortest_game,
    trapped_states,
)
from snl_desktop.engine.runtime.batches import checkpoint
from snl_desktop.game.automaton import Automaton, automaton, owes_a_turn
from snl_desktop.game.board import Board, require_board
from snl_desktop.game.checks import Array, finite, read_only, result_repr


@dataclass(frozen=True)
class Start:
    """What lies ahead of a token in some state."""

    place: int  # among the chain's states; one past the last if it is trapped already
    shortest: int | None
    turns_left: float  # the mean turns until it is home or trapped
    trap_chance: float  # of never finishing
    surely_ends: bool


@dataclass(frozen=True, eq=False)
class Chain:
    """The chain over the transient states: those that a token can reach, and still finish from."""

    starts: tuple[Start, ...]
    moves: Array  # [from, to]
    to_home: Array  # the chance of finishing in the next turn
    to_trap: Array  # the chance of entering, in the next turn, a state with no way home
    finish_chance: Array  # the chance of ever finishing
    turns_left: Array

    def most_turns(self) -> Array:
        """Return the most turns left from each state, and last from a trap. They may be infinite.

        States are settled from home backwards, each once all that it leads to are.
        """
        leads = self.moves > 0
        unsettled_ways = leads.sum(axis=1) + (self.to_trap > 0)
        most, turns = np.full(len(leads), np.inf), 0
        while (settled := (unsettled_ways == 0) & np.isinf(most)).any():
            turns += 1
            most[settled] = turns
            unsettled_ways -= leads[:, settled].sum(axis=1)
        return np.append(most, np.inf)


def fundamental(moves: Array, leaves: Array) -> Array:
    """(I - moves)^-1, given each row's chance of leaving: the mean visits to each state.

    This is Grassmann, Taksar and Heyman's elimination by halves: a pivot is the sum of the ways
    out of a state, never one minus the chance of staying.
    """
    size = len(leaves)
    if size <= 1:
        return 1 / leaves.reshape(size, size)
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
    for state, outcome in reversed(np.argwhere(forward).tolist()):
        rows[state] += chances[outcome] * rows[token.after[state, outcome]]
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


def solve_chain(token: Automaton, starts: Sequence[int]) -> Chain:
    """A start may lie in the middle of a turn, which then counts as the first."""
    trapped, reached = trapped_states(token), reachable_from(token, list(starts))
    mid_turn = sorted({state for state in starts if state >= token.resting})
    states = np.r_[: token.resting, mid_turn].astype(int)
    matrix = np.pad(turn_endings(token)[states], ((0, 0), (0, len(mid_turn))))
    transient = (reached & ~trapped)[states] & (states != token.home)
    rows, begun = matrix[transient], turns_begun(matrix, transient)
    to_home, to_trap = rows[:, token.home], rows[:, trapped[states]].sum(axis=1)
    may_be_trapped = leading_to(token, trapped & reached)
    finish_chance, trap_chance = np.ones(len(rows)), np.zeros(len(rows))
    with np.errstate(all="ignore"):
        turns_left = begun.sum(axis=1)
        if (risky := may_be_trapped[states][transient]).any():
            finish_chance[risky] = np.nan_to_num(begun[risky] @ to_home, posinf=1)
            trap_chance[risky] = np.nan_to_num(begun[risky] @ to_trap, posinf=1)

    def start_in(state: int) -> Start:
        fastest = shortest_game(token, state)
        if fastest is None:
            return Start(len(rows), None, turns_left=0.0, trap_chance=1.0, surely_ends=False)
        place = int(np.searchsorted(states[transient], state))
        return Start(
            place,
            fastest.turns,
            turns_left=finite(turns_left[place]) or math.inf,
            trap_chance=float(trap_chance[place]),
            surely_ends=not may_be_trapped[state],
        )

    return Chain(
        starts=tuple(map(start_in, starts)),
        moves=rows[:, transient],
        to_home=to_home,
        to_trap=to_trap,
        finish_chance=finish_chance,
        turns_left=turns_left,
    )


@dataclass(frozen=True, eq=False)
class MarkovChain:
    """One token's chain, from turn's end to turn's end. Everything is in the order of `states`."""

    states: tuple[int, ...]  # squares; one where a turn is missed is there twice
    owes_turn: tuple[bool, ...]  # whether the token's next turn passes without a roll
    matrix: Array = field(repr=False)  # [from, to]
    visits: Array = field(repr=False)  # the mean turns that end there; infinite in a trap
    turns_left: Array = field(repr=False)  # infinite where the game may never end
    transient: Array = field(repr=False)  # whether a token sooner or later leaves it for good
    fundamental: Array = field(repr=False)  # the inverse of I - Q, over the transient states

    __repr__ = result_repr


def markov(board: Board) -> MarkovChain:
    """Set out one token's Markov chain, over the states that its turns can end in.

    Args:
        board: The board, with its rules.

    Returns:
        The chain. The start is first, and home last, even where it cannot be reached.

    Raises:
        InputError: `board` is not a Board.
    """
    require_board(board)
    token = automaton(board)
    states = _ordered_states(token)
    matrix = transition_matrix(token)[np.ix_(states, states)]
    recurrent = recurrent_states(token)[states]
    transient = ~recurrent & (states != token.home)
    begun = turns_begun(matrix, transient)

    visits, turns_left = np.zeros(len(states)), np.zeros(len(states))
    with np.errstate(all="ignore"):
        if transient[0]:
            visits = begun[0] @ matrix[transient]
        turns_left[transient] = begun.sum(axis=1)
    visits[recurrent | np.isnan(visits)] = np.inf
    turns_left[leading_to(token, trapped_states(token))[states] | np.isnan(turns_left)] = np.inf
    return MarkovChain(
        states=tuple(token.square[states].tolist()),
        owes_turn=tuple(owes_a_turn(token, state) for state in states.tolist()),
        matrix=read_only(matrix),
        visits=read_only(visits),
        turns_left=read_only(turns_left),
        transient=read_only(transient),
        fundamental=read_only(begun),
    )


def _ordered_states(token: Automaton) -> Array:
    """Between start and home they go by square, a turn to be missed just before its square."""
    reached = reachable_from(token, token.start)
    ended_in = set(token.after[reached][token.turns[reached] > 0].tolist())
    between = sorted(
        ended_in - {token.start, token.home},
        key=lambda state: (token.square[state], not owes_a_turn(token, state)),
    )
    return np.array([token.start, *between, token.home])
