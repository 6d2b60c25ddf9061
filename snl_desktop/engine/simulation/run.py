"""Playing many games."""

import threading
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from snl_desktop.engine.distribution import LONGEST_LISTED
from snl_desktop.engine.runtime.batches import Steps, Work, in_batches, last, thread_count
from snl_desktop.engine.runtime.interrupt import Stop
from snl_desktop.engine.simulation.stream import MAX_GAMES, chosen_seed
from snl_desktop.engine.simulation.tally import LengthCounts, Tally
from snl_desktop.game.arrays import Array, read_only
from snl_desktop.game.board import Board, require_board
from snl_desktop.game.checks import whole
from snl_desktop.game.contest import Contest
from snl_desktop.game.formatting import counted
from snl_desktop.game.frozen import FrozenMap

DEFAULT_GAMES = 1_000_000
TURN_LIMIT = 100_000
MAX_TURN_LIMIT = 10**15
LARGEST_BATCH = 2**22


@dataclass(frozen=True)
class Simulation:
    games: int
    seed: int
    finished: int
    unfinished: int
    mean: float | None
    std: float | None
    min: int | None
    max: int | None
    counts: Mapping[int, int]
    wins: tuple[int, ...]
    shortest_game: int | None
    longest_game: int | None
    seconds: float

    @cached_property
    def distribution(self) -> Array:
        """[n]: the share of the games that took n turns, up to a million."""
        listed = [turns for turns in self.counts if turns <= LONGEST_LISTED]
        shares = np.zeros(max(listed, default=0) + 1)
        shares[listed] = [self.counts[turns] / self.games for turns in listed]
        return read_only(shares)

    @classmethod
    def of(cls, tally: Tally) -> "Simulation":
        turns, counts = tally.counted.turns.tolist(), tally.counted.counts.tolist()
        return cls(
            games=tally.games,
            seed=tally.seed,
            finished=tally.finished,
            unfinished=tally.unfinished,
            mean=tally.mean,
            std=tally.std,
            min=tally.shortest,
            max=tally.longest,
            counts=FrozenMap(zip(turns, counts, strict=True)),
            wins=tally.wins,
            shortest_game=tally.shortest_game,
            longest_game=tally.longest_game,
            seconds=tally.seconds,
        )


def simulate(
    board: Board,
    *,
    games: int = DEFAULT_GAMES,
    seed: int | None = None,
    threads: int | None = None,
    max_turns: int = TURN_LIMIT,
    positions: Iterable[int] | None = None,
) -> Simulation:
    """Play games 1..`games` of a seed, on all cores unless `threads` says otherwise."""
    require_board(board)
    run = new_run(Contest.of(board, positions), games, seed, max_turns)
    return Simulation.of(last(simulation_steps(run, threads)))


def new_run(contest: Contest, games: int, seed: int | None, max_turns: int = TURN_LIMIT) -> Tally:
    """A run with no game played yet."""
    return Tally(
        contest=contest,
        seed=chosen_seed(seed),
        wanted=whole(games, "games", 1, MAX_GAMES),
        max_turns=whole(max_turns, "max_turns", 1, MAX_TURN_LIMIT),
        wins=(0,) * contest.players,
    )


def simulation_steps(
    tally: Tally,
    threads: int | None = None,
    allowed: Callable[[], int] | None = None,
    finely: bool = False,
) -> Steps[Tally]:
    threads = thread_count(threads)
    yield tally
    batches = in_batches(
        _player(tally),
        tally.wanted,
        threads,
        first_size=256,
        largest=LARGEST_BATCH,
        allowed=allowed,
        finely=finely,
    )
    with closing(batches):
        for batch in batches:
            if batch is not None:
                played = batch.result
                tally = replace(
                    tally,
                    games=tally.games + batch.count,
                    seconds=batch.seconds,
                    wins=tuple((played.wins + tally.wins).tolist()),
                    counted=tally.counted.followed_by(played.turns),
                    counted_totals=tally.counted_totals.followed_by(played.total_turns),
                )
            yield tally


class _Played(NamedTuple):
    turns: LengthCounts
    total_turns: LengthCounts
    wins: Array


def _player(run: Tally) -> Work[_Played]:
    from snl_desktop.engine.simulation.counters import Games, emptied, new_counters
    from snl_desktop.engine.simulation.kernels import kernel_for

    kernel, players = kernel_for(run.contest, run.max_turns), run.contest.players
    own = threading.local()  # each thread counts apart, in arrays too large to make for each batch

    def play(first: int, count: int, halt: Array) -> _Played:
        if not hasattr(own, "counters"):
            own.counters = new_counters(run.max_turns, players, LARGEST_BATCH)
        own.counters.wins[:] = 0
        kernel(Games(run.seed, first, count, run.max_turns, halt), own.counters)
        turns = emptied(own.counters.turns)
        total_turns = turns if players == 1 else emptied(own.counters.total_turns)
        return _Played(turns, total_turns, own.counters.wins.copy())

    play(first=1, count=0, halt=Stop().halt)  # compile before the clock starts
    return play


def unfinished_note(tally: Tally) -> str:
    if not tally.unfinished:
        return ""
    return (
        f"{tally.unfinished:,} of {counted(tally.games, 'game')} did not finish (trapped, or over "
        f"{counted(tally.max_turns, 'turn')}), so there is no mean, and nothing is known "
        "past that limit."
    )
