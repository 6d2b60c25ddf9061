"""One token's Markov chain, as a textbook sets it out."""

from dataclasses import dataclass, field

import numpy as np

from snl_desktop.engine.exact.chain import transition_matrix, turns_begun
from snl_desktop.engine.graph import leading_to, reachable_from, recurrent_states, trapped_states
from snl_desktop.game.automaton import Automaton, automaton, owes_a_turn
from snl_desktop.game.board import Board, require_board
from snl_desktop.game.frozen import Array, read_only


@dataclass(frozen=True, eq=False)
class MarkovChain:
    """From turn's end to turn's end. Everything is in the order of `states`."""

    states: tuple[int, ...]  # squares; one where a turn is missed is there twice
    owes_turn: tuple[bool, ...]  # whether the token's next turn passes without a roll
    matrix: Array = field(repr=False)  # [from, to]
    visits: Array = field(repr=False)  # the mean turns that end there; infinite in a trap
    turns_left: Array = field(repr=False)  # infinite where the game may never end
    transient: Array = field(repr=False)  # whether a token sooner or later leaves it for good
    fundamental: Array = field(repr=False)  # the inverse of I - Q, over the transient states


def markov(board: Board) -> MarkovChain:
    """The chain of one token alone, over the states that its turns can end in.

    The start is first. Home is last, even on a board where it cannot be reached.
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
