"""A setup's distribution: exact where its tokens never meet, and otherwise estimated."""

from contextlib import closing

from snl_desktop.engine.distribution import Distribution
from snl_desktop.engine.exact.distribution import ExactDistribution
from snl_desktop.engine.runtime.batches import Steps, checkpoint, run_to_end
from snl_desktop.engine.simulation.run import TURN_LIMIT, new_run, simulation_steps
from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.game.setup import GameSetup

SEED, GAMES = 2016, 1_000_000
LEAST_GAMES = 20_000  # for a snapshot that is worth showing
PILOT_GAMES, PILOT_TURN_LIMIT = 100, 20_000
TURNS_A_GAME = 2000  # all players' together: the most that an estimate will pay on average


def distribution(setup: GameSetup) -> Distribution:
    return run_to_end(distribution_steps(setup))


def distribution_steps(setup: GameSetup, games: int = GAMES) -> Steps[Distribution]:
    if setup.captures is None:
        yield ExactDistribution(setup)
    else:
        yield from estimate_steps(setup, games)


def estimate_steps(setup: GameSetup, games: int = GAMES) -> Steps[Tally]:
    """Yield estimates of more games at each step, and by the last the same every time."""
    shown = 0
    with closing(simulation_steps(new_run(setup, games, SEED, _turn_limit(setup)))) as steps:
        for tally in steps:
            checkpoint()
            if tally.games == games or tally.games >= max(LEAST_GAMES, 4 * shown):
                shown = tally.games
                yield tally
            if shown == games:
                return


def _turn_limit(setup: GameSetup) -> int:
    """The usual one, unless a few games show that a million would take minutes."""
    pilot = run_to_end(simulation_steps(new_run(setup, PILOT_GAMES, SEED, PILOT_TURN_LIMIT)))
    played = pilot.counted.turns @ pilot.counted.counts + pilot.unfinished * PILOT_TURN_LIMIT
    affordable = TURNS_A_GAME // setup.players
    return TURN_LIMIT if played / PILOT_GAMES <= affordable else affordable
