"""Exact figures for each square and each jump. NaN marks what is infinite or undefined."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import product

import numpy as np

from snl_desktop.engine.exact.chain import over_a_turn, transition_matrix, turns_begun
from snl_desktop.engine.exact.distribution import ExactDistribution, mean_turns
from snl_desktop.engine.graph import (
    leading_to,
    reachable_from,
    recurrent_states,
    shortest_game,
    trapped_states,
)
from snl_desktop.engine.runtime.batches import checkpoint
from snl_desktop.engine.runtime.compiled_code import CompiledCode
from snl_desktop.game.automaton import Automaton, arrivals, automaton, outcomes
from snl_desktop.game.board import Board
from snl_desktop.game.checks import Array, finite
from snl_desktop.game.play import rolls_giving
from snl_desktop.game.setup import GameSetup

MAX_SPREAD_TURNS = 500
# Above this many jumps times squares, loading the compiled solver pays for itself.
COMPILE_ABOVE = 12_000
MEAN_CODE = CompiledCode("snl_desktop.engine.exact.mean_kernel")


def passing_turns(token: Automaton, matrix: Array) -> Array:
    """The mean turns begun in each resting state, leaving out those that recur for ever."""
    inside = (reachable_from(token, token.start) & ~recurrent_states(token))[: token.resting]
    inside[token.home] = False
    begun = np.zeros(token.resting)
    if inside[token.start]:
        begun[inside] = turns_begun(matrix, inside)[inside[: token.start].sum()]
    return begun


def visits(board: Board) -> Array:
    """The mean number of turns that end on each square."""
    token = automaton(board)
    matrix = transition_matrix(token)
    with np.errstate(all="ignore"):
        ended = passing_turns(token, matrix) @ matrix
    ended[matrix[recurrent_states(token)[: token.resting]].any(axis=0)] = np.nan
    return _by_square(token, ended)


def turns_left(board: Board) -> Array:
    """The mean turns still to play after landing on each square, and so after its jump."""
    token = automaton(board)
    sure = ~leading_to(token, trapped_states(token))[: token.resting]
    sure[token.home] = False
    left = np.full(token.resting, np.nan)
    left[token.home] = 0
    with np.errstate(all="ignore"):
        left[sure] = turns_begun(transition_matrix(token), sure).sum(axis=1)
    arriving = arrivals(board)
    by_answer = left[arriving.state] - arriving.in_same_turn
    after_landing: Array = np.average(by_answer, axis=0, weights=arriving.odds)
    return after_landing


def no_way_home(board: Board) -> tuple[int, ...]:
    """The squares that a token, once it has landed there, can never finish from."""
    stuck = trapped_states(automaton(board))[arrivals(board).state].all(axis=0)
    return tuple(square for square in np.flatnonzero(stuck).tolist() if square > 0)


def spread(board: Board) -> Array:
    """[n, square]: where a token is after n turns, until it has all but surely finished."""
    token = automaton(board)
    matrix = transition_matrix(token)
    rows = [np.eye(1, token.resting, token.start)[0]]
    while len(rows) <= MAX_SPREAD_TURNS and rows[-1][token.home] < 0.99:
        checkpoint()
        rows.append(rows[-1] @ matrix)
    return np.array([_by_square(token, row) for row in rows])


def shortest_rolls(board: Board) -> tuple[str, ...]:
    """The rolls of one token's shortest game; none if no game ends."""
    token = automaton(board)
    fastest = shortest_game(token, token.start)
    return rolls_giving(board, fastest.outcomes) if fastest else ()


def _by_square(token: Automaton, by_resting_state: Array) -> Array:
    return np.bincount(token.square[: token.resting], by_resting_state)


@dataclass(frozen=True)
class JumpEffect:
    start: int
    end: int
    uses: float | None
    effect: float | None
    margin: float | None = field(default=None, repr=False)  # of an estimated effect


def mean_solver(setup: GameSetup) -> Callable[[Board], float | None]:
    if setup != GameSetup.of(setup.board):
        return lambda board: ExactDistribution(GameSetup(board, setup.starts)).mean
    if len(setup.board.jumps) * setup.board.squares <= COMPILE_ABOVE:
        return mean_turns
    return _mean_of_a_large_board


def _mean_of_a_large_board(board: Board) -> float | None:
    if not MEAN_CODE.is_ready():
        return mean_turns(board)
    from snl_desktop.engine.exact.mean_kernel import quick_mean_turns

    return quick_mean_turns(board)


def jump_uses(setup: GameSetup) -> list[float | None]:
    """Return how often each jump is taken by the token that moves first."""
    board, token = setup.board, setup.automaton._replace(start=setup.starts[0])
    column = {start: index for index, start in enumerate(board.jumps)}
    # By the answer, and then [square landed on, jump].
    takes = {right: np.zeros((board.squares + 2, len(column))) for right in board.rules.answers}
    for right, landed in product(takes, board.jumps):
        for start in (landed, *board.jump_ends(landed, right=right))[:-1]:
            takes[right][landed, column[start]] = 1
    per_roll = np.zeros((len(token.after), len(column)))
    for index, outcome in enumerate(outcomes(board.rules)):
        per_roll += token.chances[index] * takes[outcome.right][token.landed[:, index]]
    per_turn = over_a_turn(token, per_roll)[: token.resting]
    with np.errstate(all="ignore"):
        uses = passing_turns(token, transition_matrix(token)) @ per_turn
    uses[per_roll[recurrent_states(token)].any(axis=0)] = np.inf
    return [finite(value) for value in uses]
