"""Playing many games."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from snl_desktop.engine.distribution import LONGEST_LISTED
from snl_desktop.engine.runtime.batches import (
    Batch,
    Steps,
    Stop,
    checkpoint,
    current_halt,
    in_batches,
    run_to_end,
    thread_count,
)
from snl_desktop.engine.runtime.compiled_code import CompiledCode
from snl_desktop.engine.simulation import uncompiled
from snl_desktop.engine.simulation.stream import MAX_GAMES, chosen_seed
from snl_desktop.engine.simulation.tally import LARGEST_BATCH, Counts, Games, Tally
from snl_desktop.game.board import Board, require_board
from snl_desktop.game.checks import Array, FrozenMap, read_only, require_int, result_repr
from snl_desktop.game.setup import GameSetup

if TYPE_CHECKING:
    from snl_desktop.engine.simulation import kernels

DEFAULT_GAMES = 1_000_000
TURN_LIMIT = 100_000
MAX_TURN_LIMIT = 10**15
FIRST_BATCH = 256
GAME_CODE = CompiledCode("snl_desktop.engine.simulation.kernels")
GAMES_A_STEP = 4096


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

    __repr__ = result_repr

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
    """Play many games.

    Args:
        board: The board, with its rules.
        games: How many, up to 1e12.
        seed: The same seed gives the same games. One is picked if none is given.
        threads: How many to use; one for each core if not given.
        max_turns: A game that goes on for longer is counted as unfinished.
        positions: A square for each player, the next to move first, to begin in mid-game.

    Returns:
        The games' figures, with the count of each length.

    Raises:
        InputError: An argument is out of range, or of the wrong kind.
    """
    require_board(board)
    run = new_run(GameSetup.of(board, positions), games, seed, max_turns)
    return Simulation.of(run_to_end(simulation_steps(run, threads)))


def new_run(setup: GameSetup, games: int, seed: int | None, max_turns: int = TURN_LIMIT) -> Tally:
    """A run with no game played yet."""
    return Tally(
        setup=setup,
        seed=chosen_seed(seed),
        wanted=require_int(games, "games", 1, MAX_GAMES),
        max_turns=require_int(max_turns, "max_turns", 1, MAX_TURN_LIMIT),
        wins=(0,) * setup.players,
    )


def simulation_steps(
    tally: Tally,
    threads: int | None = None,
    allowed: Callable[[], int] | None = None,
    finely: bool = False,
    smallest: int = 1,
) -> Steps[Tally]:
    """Play the rest of a run: in numpy at first, if the kernels have yet to be compiled.

    Batches of at least `smallest` games keep the kernels' lanes full, however long the games.
    """
    threads = thread_count(threads)
    yield tally

    def played(before: Tally, counts: Callable[[Games], Counts], smallest: int) -> Steps[Tally]:
        def play(first: int, count: int, halt: Array) -> Counts:
            return counts(Games(before.seed, first, count, before.max_turns, halt))

        batches = in_batches(
            play,
            before.wanted,
            threads,
            done=before.games,
            first_size=max(smallest, FIRST_BATCH),
            smallest=smallest,
            largest=LARGEST_BATCH,
            allowed=allowed,
            finely=finely,
        )
        return _tallied(before, batches)

    if not GAME_CODE.is_ready():
        slowly = played(tally, uncompiled.Player(tally.setup).counts, uncompiled.WAVE)
        with closing(slowly):
            for tally in slowly:
                yield tally
                if GAME_CODE.is_ready():
                    break
    if tally.games < tally.wanted:
        player = compiled_player(tally.setup, tally.max_turns)
        player.counts(Games(tally.seed, 1, 0, 1, Stop().halt))  # load it before the clock starts
        yield from played(tally, player.counts, smallest)


def compiled_player(setup: GameSetup, max_turns: int) -> "kernels.Player":
    from snl_desktop.engine.simulation import kernels  # slow to import

    return kernels.Player(setup, max_turns)


def _tallied(tally: Tally, batches: Steps[Batch[Counts] | None]) -> Steps[Tally]:
    earlier_seconds = tally.seconds
    with closing(batches):
        for batch in batches:
            if batch is not None:
                played = batch.result
                tally = replace(
                    tally,
                    games=tally.games + batch.count,
                    seconds=earlier_seconds + batch.seconds,
                    wins=tuple((played.wins + tally.wins).tolist()),
                    counted=tally.counted.followed_by(played.turns),
                    counted_totals=tally.counted_totals.followed_by(played.total_turns),
                )
            yield tally


class GameResults(NamedTuple):
    games: range
    turns: Array  # 0 for a game that did not finish
    winners: Array  # a seat from 1; 0 if nobody got home


def game_results(
    setup: GameSetup, seed: int, games: range, max_turns: int = TURN_LIMIT
) -> Steps[GameResults]:
    is_compiled = GAME_CODE.is_ready()
    player = compiled_player(setup, max_turns) if is_compiled else uncompiled.Player(setup)
    for index in range(0, len(games), GAMES_A_STEP):
        part = games[index : index + GAMES_A_STEP]
        endings = player.endings(Games(seed, part.start, len(part), max_turns, current_halt()))
        checkpoint()
        yield GameResults(part, endings.turns, endings.winner)
