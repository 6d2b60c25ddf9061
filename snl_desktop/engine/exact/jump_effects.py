"""How often each snake and ladder is taken, and what it does to the mean."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from snl_desktop.engine.exact.chain import over_a_turn, transition_matrix
from snl_desktop.engine.exact.distribution import ExactDistribution, mean_turns
from snl_desktop.engine.exact.squares import passing_turns
from snl_desktop.engine.graph import recurrent_states
from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.engine.runtime.compiled_code import CompiledCode
from snl_desktop.game.board import Board
from snl_desktop.game.checks import InputError, finite
from snl_desktop.game.setup import GameSetup

# Above this many jumps times squares, loading the compiled solver pays for itself.
COMPILE_ABOVE = 12_000
MEAN_CODE = CompiledCode("snl_desktop.engine.exact.mean_kernel")


@dataclass(frozen=True)
class JumpEffect:
    start: int
    end: int
    uses: float | None
    effect: float | None


def jump_effect_steps(setup: GameSetup) -> Steps[tuple[JumpEffect, ...]]:
    """The table of jumps, a row longer at each step. It leaves capturing out."""
    board = setup.board.without_capturing()
    rows: tuple[JumpEffect, ...] = ()
    yield rows
    solve = _solver(setup)
    mean = solve(board)
    for (start, end), uses in zip(board.jumps.items(), _uses(setup), strict=True):
        effect = None
        with contextlib.suppress(InputError):  # without the jump, a turn might never end
            if mean is not None and (without := solve(board.without_jump(start))) is not None:
                effect = mean - without
        rows += (JumpEffect(start, end, uses, effect),)
        yield rows


def _solver(setup: GameSetup) -> Callable[[Board], float | None]:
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


def _uses(setup: GameSetup) -> list[float | None]:
    """By the token that moves first."""
    board, token = setup.board, setup.automaton._replace(start=setup.starts[0])
    column = {start: index for index, start in enumerate(board.jumps)}
    takes = np.zeros((board.squares + 2, len(column)))  # [square landed on, jump]
    for landed in board.jumps:
        for start in (landed, *board.jump_ends(landed)[:-1]):
            takes[landed, column[start]] = 1
    per_roll = np.zeros((len(token.after), len(column)))
    for outcome, chance in enumerate(token.chances):
        per_roll += chance * takes[token.landed[:, outcome]]
    per_turn = over_a_turn(token, per_roll)[: token.resting]
    with np.errstate(all="ignore"):
        uses = passing_turns(token, transition_matrix(token)) @ per_turn
    uses[per_roll[recurrent_states(token)].any(axis=0)] = np.inf
    return [finite(value) for value in uses]
