"""A contest's distribution: exact where its tokens never meet, and otherwise estimated."""

from contextlib import closing

from snl_desktop.engine.distribution import Distribution
from snl_desktop.engine.exact.distribution import ExactDistribution
from snl_desktop.engine.runtime.batches import Steps, last
from snl_desktop.engine.runtime.interrupt import checkpoint
from snl_desktop.engine.simulation.run import TURN_LIMIT, new_run, simulation_steps
from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.game.contest import Contest

SEED, GAMES = 2016, 1_000_000
LEAST_GAMES = 20_000  # for a snapshot that is worth showing
PILOT_GAMES, PILOT_TURN_LIMIT = 100, 20_000
TURNS_A_GAME = 2000  # all players' together: the most that an estimate will pay on average


def distribution(contest: Contest) -> Distribution:
    return last(distribution_steps(contest))


def distribution_steps(contest: Contest, games: int = GAMES) -> Steps[Distribution]:
    if contest.captures is None:
        yield ExactDistribution(contest)
    else:
        yield from estimate_steps(contest, games)


def estimate_steps(contest: Contest, games: int = GAMES) -> Steps[Tally]:
    """Of more games at each step, and by the last the same every time."""
    shown = 0
    with closing(simulation_steps(new_run(contest, games, SEED, _turn_limit(contest)))) as steps:
        for tally in steps:
            checkpoint()
            if tally.games == games or tally.games >= max(LEAST_GAMES, 4 * shown):
                shown = tally.games
                yield tally
            if shown == games:
                return


def _turn_limit(contest: Contest) -> int:
    """The usual one, unless a few games show that a million would take minutes."""
    pilot = last(simulation_steps(new_run(contest, PILOT_GAMES, SEED, PILOT_TURN_LIMIT)))
    played = pilot.counted.turns @ pilot.counted.counts + pilot.unfinished * PILOT_TURN_LIMIT
    affordable = TURNS_A_GAME // contest.players
    return TURN_LIMIT if played / PILOT_GAMES <= affordable else affordable
