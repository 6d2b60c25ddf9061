"""Exact figures for each square, all for one token. NaN marks what is infinite or undefined."""

import numpy as np

from snl_desktop.engine.exact.chain import transition_matrix, turns_begun
from snl_desktop.engine.graph import (
    circled_states,
    hopeless_states,
    leading_to,
    reachable_from,
    shortest_game,
)
from snl_desktop.engine.runtime.interrupt import checkpoint
from snl_desktop.game.arrays import Array
from snl_desktop.game.automaton import Automaton, automaton, landing_leads
from snl_desktop.game.board import Board

MAX_SPREAD_TURNS = 500


def passing_turns(token: Automaton, matrix: Array) -> Array:
    """The mean turns begun on each square, leaving out squares that are circled for ever."""
    start, home = token.rules.start, token.home
    inside = (reachable_from(token, start) & ~circled_states(token))[: home + 1]
    inside[home] = False
    begun = np.zeros(home + 1)
    if inside[start]:
        begun[inside] = turns_begun(matrix, inside)[inside[:start].sum()]
    return begun


def visits(board: Board) -> Array:
    """The mean number of turns that end on each square."""
    token = automaton(board)
    matrix = transition_matrix(token)
    with np.errstate(all="ignore"):
        ended: Array = passing_turns(token, matrix) @ matrix
    ended[matrix[circled_states(token)[: token.home + 1]].any(axis=0)] = np.nan
    return ended


def turns_left(board: Board) -> Array:
    """The mean turns still to play after landing on each square, and so after its jump."""
    token = automaton(board)
    sure = ~leading_to(token, hopeless_states(token))[: token.home + 1]
    sure[token.home] = False
    left = np.full(token.home + 1, np.nan)
    left[token.home] = 0
    with np.errstate(all="ignore"):
        left[sure] = turns_begun(transition_matrix(token), sure).sum(axis=1)
    return _after_landing(board, left)


def no_way_home(board: Board) -> tuple[int, ...]:
    """The squares that a token, once it has landed there, can never finish from."""
    stuck = _after_landing(board, hopeless_states(automaton(board)))
    return tuple(square for square in np.flatnonzero(stuck).tolist() if square > 0)


def spread(board: Board) -> Array:
    """[n, square]: where a token is after n turns, until it has all but surely finished."""
    token = automaton(board)
    matrix = transition_matrix(token)
    rows = [np.eye(1, token.home + 1, token.rules.start)[0]]
    while len(rows) <= MAX_SPREAD_TURNS and rows[-1][token.home] < 0.99:
        checkpoint()
        rows.append(rows[-1] @ matrix)
    return np.array(rows)


def shortest_rolls(board: Board) -> tuple[int, ...]:
    """The rolls of a shortest game; none if no game ends."""
    fastest = shortest_game(automaton(board))
    return tuple(board.rules.odds.values[value] for value in fastest[1]) if fastest else ()


def _after_landing(board: Board, standing: Array) -> Array:
    landed: Array = standing[landing_leads(board)[: board.squares + 1]]
    landed[board.rules.start] = standing[board.rules.start]  # beginning there is not landing
    return landed
