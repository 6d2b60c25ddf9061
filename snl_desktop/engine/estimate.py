"""A setup's figures: exact where its tokens never meet, and otherwise estimated."""

import math
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace

import numpy as np

from snl_desktop.engine.distribution import FEW_UNFINISHED, Distribution, t_quantile
from snl_desktop.engine.exact.distribution import ExactDistribution
from snl_desktop.engine.exact.squares import JumpEffect, jump_uses, mean_solver
from snl_desktop.engine.runtime.batches import (
    Steps,
    checkpoint,
    in_batches,
    run_to_end,
    thread_count,
)
from snl_desktop.engine.simulation.run import TURN_LIMIT, game_results, new_run, simulation_steps
from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.game.board import Board
from snl_desktop.game.checks import Array, InputError
from snl_desktop.game.setup import GameSetup

SEED, GAMES = 2016, 1_000_000
LEAST_GAMES = 20_000  # for a snapshot that is worth showing
PILOT_GAMES, PILOT_TURN_LIMIT = 100, 20_000
TURNS_A_GAME = 2000  # all players' together; where games are longer, fewer are played
FEWEST_GAMES = 256
TURNS_FOR_EFFECTS = 1.5e9  # for all of a board's jumps together: a few seconds
_Effect = tuple[float | None, float | None]  # on the mean, and its margin if it is an estimate
_UNKNOWN: _Effect = None, None


def distribution(setup: GameSetup, games: int = GAMES) -> Distribution:
    return run_to_end(distribution_steps(setup, games))


def distribution_steps(setup: GameSetup, games: int = GAMES) -> Steps[Distribution]:
    if setup.captures is None:
        yield ExactDistribution(setup)
    else:
        yield from estimate_steps(setup, games)


def estimate_steps(setup: GameSetup, games: int = GAMES) -> Steps[Tally]:
    """Yield estimates from more games at each step, and by the last the same every time."""
    affordable = round(games * TURNS_A_GAME / _turns_a_game(setup))
    games, shown = min(games, max(affordable, FEWEST_GAMES)), 0
    with closing(simulation_steps(new_run(setup, games, SEED), smallest=FEWEST_GAMES)) as steps:
        for tally in steps:
            checkpoint()
            if tally.games == games or tally.games >= max(LEAST_GAMES, 4 * shown):
                shown = tally.games
                yield replace(tally, cut_off=_is_cut_off(tally))
            if shown == games:
                return


def _turns_a_game(setup: GameSetup) -> float:
    """Guess, from a few games, how many turns of all players' one takes to play or give up."""
    run = new_run(setup, PILOT_GAMES, SEED, PILOT_TURN_LIMIT)
    pilot = run_to_end(simulation_steps(run))
    rounds = pilot.counted.turns @ pilot.counted.counts
    rounds += pilot.unfinished * (TURN_LIMIT if _is_cut_off(pilot) else 1)
    return float(setup.players * rounds / PILOT_GAMES)


def _is_cut_off(tally: Tally) -> bool:
    """Say whether its unfinished games might have ended after the limit, and were not stuck."""
    if tally.unfinished <= FEW_UNFINISHED * tally.games:
        return False
    apart = ExactDistribution(GameSetup(tally.board.without_capturing(), tally.setup.starts))
    if apart.surely_ends or (tally.longest or 0) > tally.max_turns / 2:
        return True
    return apart.at_least(tally.max_turns + 1) - (1 - apart.finish_probability) > FEW_UNFINISHED


def jump_effect_steps(setup: GameSetup) -> Steps[tuple[JumpEffect, ...]]:
    """Yield the table of jumps as it grows. Each row takes a solution of its own, on any core."""
    rows: tuple[JumpEffect, ...] = ()
    yield rows
    board, uses = setup.board, jump_uses(setup)
    jumps = list(board.jumps.items())
    effect_of = _exact_effects(setup) if setup.captures is None else _estimated_effects(setup)

    def row(index: int) -> JumpEffect:
        (start, end), effect = jumps[index], _UNKNOWN
        with suppress(InputError):  # without the jump, a turn might never end
            effect = effect_of(board.without_jump(start))
        return JumpEffect(start, end, uses[index], *effect)

    def work(first: int, count: int, halt: Array) -> tuple[JumpEffect, ...]:
        return tuple(map(row, range(first - 1, first - 1 + count)))

    with closing(
        in_batches(work, len(jumps), thread_count(None), first_size=1, largest=32)
    ) as batches:
        for batch in batches:
            checkpoint()
            if batch is not None:
                rows += batch.result
                yield rows


def _exact_effects(setup: GameSetup) -> Callable[[Board], _Effect]:
    solve = mean_solver(setup)
    mean = solve(setup.board)

    def effect_of(without: Board) -> _Effect:
        other = None if mean is None else solve(without)
        return _UNKNOWN if mean is None or other is None else (mean - other, None)

    return effect_of


def _estimated_effects(setup: GameSetup) -> Callable[[Board], _Effect]:
    """Play the same dice with and without a jump, so that most of the chance cancels."""
    affordable = TURNS_FOR_EFFECTS / (len(setup.board.jumps) + 1) / _turns_a_game(setup)
    games = range(1, int(np.clip(affordable, FEWEST_GAMES, GAMES // 4)) + 1)

    def lengths(board: Board) -> Array | None:
        waves = game_results(GameSetup(board, setup.starts), SEED, games)
        turns = np.concatenate([wave.turns for wave in waves])
        return turns if turns.all() else None

    with_all = lengths(setup.board)

    def effect_of(without: Board) -> _Effect:
        if with_all is None or (others := lengths(without)) is None:
            return _UNKNOWN
        changes = with_all - others
        error = float(changes.std(ddof=1)) / math.sqrt(len(games))
        return float(changes.mean()), t_quantile(len(games) - 1) * error

    return effect_of
