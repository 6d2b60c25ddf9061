"""Each game's own length and winner, which a run only counts."""

from typing import NamedTuple

from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.engine.runtime.interrupt import checkpoint, current_halt
from snl_desktop.engine.simulation.run import TURN_LIMIT
from snl_desktop.game.arrays import Array
from snl_desktop.game.contest import Contest


class GameResults(NamedTuple):
    games: range
    turns: Array  # 0 for a game that did not finish
    winners: Array  # a seat from 1; 0 if nobody got home


def game_results(
    contest: Contest, seed: int, games: range, max_turns: int = TURN_LIMIT
) -> Steps[GameResults]:
    """A wave at a time, since a kernel keeps the endings of only its last."""
    # The kernels are slow to import, so that waits until games are played.
    from snl_desktop.engine.simulation.counters import Games, emptied, new_counters
    from snl_desktop.engine.simulation.kernels import recording_kernel

    play, wave = recording_kernel(contest)
    counters = new_counters(max_turns, contest.players, wave)
    for index in range(0, len(games), wave):
        part = games[index : index + wave]
        play(Games(seed, part.start, len(part), max_turns, current_halt()), counters)
        checkpoint()
        emptied(counters.turns)  # they have room for only one wave's long games
        emptied(counters.total_turns)
        turns, winners = counters.endings.turns, counters.endings.winner
        yield GameResults(part, turns[: len(part)].copy(), winners[: len(part)].copy())
