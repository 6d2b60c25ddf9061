"""What a kernel is asked to play, and the games of a run so far, counted by length."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from snl_desktop.engine.distribution import Z_95, Distribution, Survival, t_quantile
from snl_desktop.game.board import Board
from snl_desktop.game.checks import Array
from snl_desktop.game.setup import GameSetup

UNFINISHED = NOBODY = 0
LARGEST_BATCH = 2**22


def _nothing() -> Array:
    return np.zeros(0, np.int64)


@dataclass(frozen=True, eq=False)
class LengthCounts:
    """Some games by length: each length that occurred, how often, and in which game first."""

    turns: Array = field(default_factory=_nothing)
    counts: Array = field(default_factory=_nothing)
    first: Array = field(default_factory=_nothing)

    @classmethod
    def of(cls, lengths: Array, games: Array) -> "LengthCounts":
        """Count the `lengths` of these `games`, which are in rising order."""
        # A stable sort of narrow numbers is a radix sort, and far quicker.
        narrow = lengths.astype(np.min_scalar_type(lengths.max(initial=0)))
        turns, index, counts = np.unique(narrow, return_index=True, return_counts=True)
        return cls(turns.astype(np.int64), counts, games[index])

    def followed_by(self, later: "LengthCounts") -> "LengthCounts":
        at = np.searchsorted(self.turns, later.turns)
        known = np.r_[self.turns, -1][at] == later.turns
        counts = self.counts.copy()
        counts[at[known]] += later.counts[known]
        if known.all():
            return replace(self, counts=counts)
        at, new = at[~known], ~known
        return LengthCounts(
            np.insert(self.turns, at, later.turns[new]),
            np.insert(counts, at, later.counts[new]),
            np.insert(self.first, at, later.first[new]),
        )


class CountedSurvival(Survival):
    """The lengths of `games` games, some of which were given up after `max_turns`."""

    counted: LengthCounts
    games: int
    max_turns: int

    @cached_property
    def finished(self) -> int:
        return int(self.counted.counts.sum())

    @property
    def unfinished(self) -> int:
        return self.games - self.finished

    @property
    def longest(self) -> int | None:
        return int(self.counted.turns[-1]) if self.finished else None

    @property
    def horizon(self) -> int:
        return self.longest or 1

    @cached_property
    def mean(self) -> float | None:
        if self.unfinished or not self.games:
            return None
        return float((self.counted.turns * self.counted.counts.astype(float)).sum() / self.games)

    @property
    def shortest(self) -> int | None:
        return int(self.counted.turns[0]) if self.finished else None

    @property
    def shortest_game(self) -> int | None:
        return int(self.counted.first[0]) if self.finished else None

    @property
    def longest_game(self) -> int | None:
        return int(self.counted.first[-1]) if self.finished else None

    def knows(self, turns: int) -> bool:
        return not self.unfinished or turns <= self.max_turns + 1

    def longer_than(self, turns: Array) -> Array:
        shares: Array = self._beyond[np.searchsorted(self.counted.turns, turns, side="right")]
        return shares

    def count_between(self, fewest: float, most: float) -> int:
        """The games whose length is within the two, inclusive."""
        turns = self.counted.turns
        return int(self.counted.counts[(turns >= fewest) & (turns <= most)].sum())

    def first_game(self, fewest: float, most: float) -> int | None:
        """The lowest game whose length is within the two, inclusive."""
        games = self.counted.first[(self.counted.turns >= fewest) & (self.counted.turns <= most)]
        return int(games.min()) if len(games) else None

    @cached_property
    def _beyond(self) -> Array:
        games = max(self.games, 1)
        shares: Array = (games - np.r_[0, self.counted.counts.cumsum()]) / games
        return shares


@dataclass(frozen=True, eq=False)
class TotalTurns(CountedSurvival):
    counted: LengthCounts
    games: int
    max_turns: int


@dataclass(frozen=True, eq=False)
class Tally(CountedSurvival, Distribution):
    """Games 1..`games` of a seed."""

    exact = False
    setup: GameSetup
    seed: int
    wanted: int
    max_turns: int
    wins: tuple[int, ...]
    games: int = 0
    seconds: float = 0.0
    cut_off: bool = False
    counted: LengthCounts = field(default_factory=LengthCounts)
    counted_totals: LengthCounts = field(default_factory=LengthCounts)

    @property
    def board(self) -> Board:
        return self.setup.board

    @property
    def finish_probability(self) -> float:
        return self.finished / max(self.games, 1)

    @property
    def win_share(self) -> tuple[float, ...]:
        return tuple(wins / max(self.games, 1) for wins in self.wins)

    @property
    def mode(self) -> int | None:
        """Return the commonest length, or None if the unfinished games could outnumber it."""
        if self.unfinished >= self.counted.counts.max(initial=0):
            return None
        return int(self.counted.turns[self.counted.counts.argmax()])

    @cached_property
    def std(self) -> float | None:
        """Return the standard deviation of the games played, with their number as the divisor."""
        if self.mean is None:
            return None
        squares = (self.counted.turns - self.mean) ** 2 * self.counted.counts
        return math.sqrt(squares.sum() / self.games)

    @property
    def margin(self) -> float | None:
        if self.std is None or self.games < 2:
            return None
        return t_quantile(self.games - 1) * self.std / math.sqrt(self.games - 1)

    def share_margin(self, share: float) -> float | None:
        """Agresti and Coull's, which does not shrink to nothing for a share of none or all."""
        games = self.games + Z_95**2
        middle = (share * self.games + Z_95**2 / 2) / games
        return Z_95 * math.sqrt(middle * (1 - middle) / games)

    @cached_property
    def total_turns(self) -> TotalTurns:
        # Playing on, a game can be given up with only one token still taking turns.
        seats_to_the_end = 1 if self.setup.plays_on else self.setup.players
        return TotalTurns(self.counted_totals, self.games, self.max_turns * seats_to_the_end)

    @property
    def mean_total_turns(self) -> float | None:
        return self.total_turns.mean


class Games(NamedTuple):
    """`count` games of a seed, from game `first` on."""

    seed: int
    first: int
    count: int  # type: ignore[assignment]  # hides tuple.count
    max_turns: int
    halt: Array  # once its one item is set, give up


class Endings(NamedTuple):
    """How each game ended."""

    turns: Array  # or UNFINISHED
    total_turns: Array  # of a finished game
    winner: Array  # a seat from 1, or NOBODY


class Counts(NamedTuple):
    turns: LengthCounts
    total_turns: LengthCounts
    wins: Array  # [seat]

    @classmethod
    def of(cls, endings: Endings, first_game: int, players: int) -> "Counts":
        finished = np.flatnonzero(endings.turns != UNFINISHED)
        games = first_game + finished
        turns = LengthCounts.of(endings.turns[finished], games)
        totals = turns if players == 1 else LengthCounts.of(endings.total_turns[finished], games)
        return cls(turns, totals, np.bincount(endings.winner, minlength=players + 1)[1:])
