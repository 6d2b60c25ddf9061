"""Each game's own length and winner, which a run only counts."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.engine.runtime.interrupt import checkpoint, current_halt
from snl_desktop.engine.simulation.run import TURN_LIMIT
from snl_desktop.engine.simulation.stream import rolls_per_stride
from snl_desktop.game.arrays import Array
from snl_desktop.game.contest import Contest

if TYPE_CHECKING:  # the kernels are slow to import, so that waits until games are played
    from snl_desktop.engine.simulation.counters import Counters, Games


class GameResults(NamedTuple):
    games: range
    turns: Array  # 0 for a game that did not finish
    winners: Array  # a seat from 1; 0 if nobody got home


def game_results(
    contest: Contest, seed: int, games: range, max_turns: int = TURN_LIMIT
) -> Steps[GameResults]:
    """A wave at a time, since a kernel keeps the endings of only its last."""
    from snl_desktop.engine.simulation.counters import Games, emptied, new_counters

    play, wave = _kernel(contest)
    counters = new_counters(max_turns, contest.players, wave)
    for index in range(0, len(games), wave):
        part = games[index : index + wave]
        play(Games(seed, part.start, len(part), max_turns, current_halt()), counters)
        checkpoint()
        emptied(counters.turns)  # they have room for only one wave's long games
        emptied(counters.total_turns)
        turns, winners = counters.endings.turns, counters.endings.winner
        yield GameResults(part, turns[: len(part)].copy(), winners[: len(part)].copy())


def _kernel(contest: Contest) -> tuple[Callable[["Games", "Counters"], None], int]:
    """One that records endings, and the games in its wave."""
    from snl_desktop.engine.simulation import capturing, seat_by_seat
    from snl_desktop.engine.simulation.tables import roll_table

    stride = rolls_per_stride(contest.board.rules.odds)
    if contest.captures is not None:
        table = capturing.capture_table(contest, contest.captures, stride)
        return partial(capturing.play, table), capturing.WAVE
    rolls = roll_table(contest.token, np.array(contest.starts), contest.plays_on)
    return partial(seat_by_seat.play, seat_by_seat.timed_table(rolls, stride)), seat_by_seat.WAVE
