"""A class's games and samples: how well they fit the board."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from snl_desktop.engine.distribution import Distribution, t_quantile
from snl_desktop.engine.exact.chain import markov
from snl_desktop.engine.runtime.batches import checkpoint
from snl_desktop.game.board import Board
from snl_desktop.game.checks import Array
from snl_desktop.game.setup import GameSetup

TAIL = 0.025  # a mean is surprising if fewer classes than this get one so far out, on its side
LEFT_OUT = 1e-9  # the share of games too long to matter
MOST_BINS = 2**20
LEAST_EXPECTED = 5  # games in a bin, for chi-squared to hold


@dataclass(frozen=True)
class Surprise:
    """How unusual the mean of some games is, among all classes that play as many."""

    is_high: bool
    chance: float  # of one at least as far out, on that side
    usual: tuple[float, float]  # 19 classes in 20 get one between these

    @property
    def is_surprising(self) -> bool:
        return self.chance < TAIL

    @property
    def p_value(self) -> float:
        """The same for both sides together."""
        return min(2 * self.chance, 1)


def surprise(lengths: Sequence[int], truth: Distribution) -> Surprise | None:
    """Judge the mean of some games, or return None if the board has no mean.

    Lengths are skewed and classes small, so this is no normal approximation: the distribution of
    the games' total is one game's, convolved with itself. Very long games are grouped in bins.
    """
    if truth.mean is None or truth.std is None:
        return None
    games, longest = len(lengths), truth.percentile(100 * (1 - LEFT_OUT)) or truth.horizon
    span = games * truth.mean + 12 * truth.std * math.sqrt(games) + 2 * longest
    width = float(math.ceil(span / MOST_BINS))
    one = np.r_[0, truth.between(width * np.arange(math.ceil(longest / width) + 1))]
    size = 2 ** math.ceil(math.log2(span / width + games + 1))
    totals = np.maximum(np.fft.irfft(np.fft.rfft(one, size) ** games), 0)
    # A bin stands for its longest game, so wide bins overstate the mean.
    excess = 0 if width == 1 else width * float(one @ np.arange(len(one))) - truth.mean
    seen = min(max(round((sum(lengths) + games * excess) / width), games), size - 1)
    as_low, as_high = float(totals[: seen + 1].sum()), float(totals[seen:].sum())
    low, high = np.searchsorted(totals.cumsum(), [TAIL, 1 - TAIL]) * width / games - excess
    return Surprise(as_high < as_low, min(as_low, as_high, 1), (float(low), float(high)))


class Bin(NamedTuple):
    first: int
    last: int | None  # the last bin is open
    observed: int
    expected: float


@dataclass(frozen=True)
class Fit:
    """Pearson's test of whether some games' lengths are spread as the board's are."""

    bins: tuple[Bin, ...]

    @property
    def chi_squared(self) -> float:
        return sum((each.observed - each.expected) ** 2 / each.expected for each in self.bins)

    @property
    def freedom(self) -> int:
        return len(self.bins) - 1

    @property
    def p_value(self) -> float | None:
        """None if there are too few games to tell."""
        return chi_squared_tail(self.chi_squared, self.freedom) if self.freedom > 0 else None

    @property
    def is_surprising(self) -> bool:
        return self.p_value is not None and self.p_value < 2 * TAIL


def fit(lengths: Sequence[int], truth: Distribution) -> Fit:
    """Compare games with those that end. The bins depend only on how many games there are."""
    games, ending = len(lengths), truth.finish_probability
    if not games or truth.shortest is None or not ending:
        return Fit(())
    count = max(min(games // LEAST_EXPECTED, round(2 * games**0.4)), 1)

    def expected_by(turns: int) -> float:
        return games * (1 - truth.at_least(turns + 1)) / ending

    ends, before = list[int](), 0.0
    for index in range(1, count):
        wanted = max(index * games / count, before + LEAST_EXPECTED)
        end = truth.percentile(100 * ending * min(wanted / games, 1))
        # A length is not split, so a bin can overshoot, and the last may fall a little short.
        if end is not None and games - expected_by(end) >= 0.8 * LEAST_EXPECTED:
            ends.append(end)
            before = expected_by(end)
    observed = np.bincount(np.searchsorted(ends, lengths), minlength=len(ends) + 1)
    expected = np.diff([0, *map(expected_by, ends), games])
    firsts = [min(truth.shortest, *lengths), *(end + 1 for end in ends)]
    return Fit(tuple(map(Bin, firsts, [*ends, None], observed.tolist(), expected.tolist())))


def chi_squared_tail(value: float, freedom: int) -> float:
    """P(X >= value), which for whole degrees of freedom is a finite series."""
    if (half := value / 2) <= 0:
        return 1
    powers = (freedom % 2 / 2 + step for step in range(freedom // 2))
    series = sum(math.exp(p * math.log(half) - half - math.lgamma(p + 1)) for p in powers)
    return min(series + freedom % 2 * math.erfc(math.sqrt(half)), 1)


def impossible_lengths(lengths: Sequence[int], board: Board) -> list[int]:
    """List the lengths that no game has. The graph decides, so one that is only rare is not one.

    Tokens that never meet can all play the same game, so they have just the lengths that one has.
    """
    asked, setup = sorted(set(lengths)), GameSetup.of(board)
    endings, period = _turns_that_can_end(board, max(asked, default=0))
    if setup.captures is None:
        repeats_from = len(endings) - period

        def can_end(turn: int) -> bool:
            if turn >= len(endings):
                turn = repeats_from + (turn - repeats_from) % period
            return endings[turn]

        return [length for length in asked if not can_end(length)]
    # Being captured can draw a game out to any length; going back to the start never shortens it.
    never_helps = (setup.captures.sent_to == setup.automaton.start).all()
    return [n for n in asked if n == 0 or (never_helps and not any(endings[: n + 1]))]


def _turns_that_can_end(board: Board, longest: int) -> tuple[list[bool], int]:
    """Say whether a token can get home on each turn, and how many of the last repeat for ever."""
    leads = markov(board).matrix > 0
    leads[-1] = False
    now = np.arange(len(leads)) == 0
    endings: list[bool] = []
    first_seen: dict[bytes, int] = {}
    while len(endings) <= longest and now.tobytes() not in first_seen:
        checkpoint()
        first_seen[now.tobytes()] = len(endings)
        endings.append(bool(now[-1]))
        now = leads[now].any(axis=0)
    return endings, len(endings) - first_seen.get(now.tobytes(), 0)


@dataclass(frozen=True, eq=False)
class Samples:
    size: int
    means: Array
    margins: Array  # half the width of each interval

    @classmethod
    def of(cls, turns: Array, size: int) -> "Samples":
        """Each `size` games in a row are a sample. Games left over are in none."""
        games = turns[: len(turns) // size * size].reshape(-1, size)
        errors = games.std(axis=1, ddof=1) / math.sqrt(size)
        return cls(size, games.mean(axis=1), t_quantile(size - 1) * errors)

    def __len__(self) -> int:
        return len(self.means)

    def covering(self, mean: float) -> Array:
        """Whether each interval holds it."""
        covers: Array = np.abs(self.means - mean) <= self.margins + 1e-12 * mean
        return covers
