"""One vocabulary for the distribution of a game's length, exact or simulated."""

import math
from abc import ABC, abstractmethod
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

import numpy as np

from snl_desktop.game.board import Board
from snl_desktop.game.checks import Array

ALMOST_CERTAIN = 1 - 2.0**-53  # the last float below 1
ALMOST_NEVER = 1e-300  # stands for any chance that is too small to work out
ROUNDING = 1e-13  # a smaller difference between two chances may be only that
TIE = 1e-12  # probabilities closer than this count as equal
LONGEST_LISTED = 1_000_000  # turns, in a distribution given as an array
SEARCH_WIDTH = 64  # turns tried at once in looking for a percentile
CONFIDENCE = 0.95
Z_95 = 1.959963984540054
FEW_UNFINISHED = 0.001  # a share of unfinished games that the margin of error covers


def uncertain(chance: float) -> float:
    """Keep a chance that is known to be neither 0 nor 1 from rounding to either."""
    return min(max(chance, ALMOST_NEVER), ALMOST_CERTAIN)


def complement(chance: float) -> float:
    """1 - chance, which is 0 or 1 only if `chance` is."""
    if chance in (0, 1):
        return 1 - chance
    return uncertain(1 - chance) if 1 - chance > ROUNDING else ALMOST_NEVER


class Survival(ABC):
    """A length in turns, given by the chance of exceeding each.

    Shares are out of all games, those that never end included.
    """

    if TYPE_CHECKING:  # read-only here, so that either an attribute or a property can supply it

        @property
        def horizon(self) -> int:
            """No game worth counting ends after this."""

    @abstractmethod
    def longer_than(self, turns: Array) -> Array:
        """P(length > n) for each whole n >= 0."""

    def prepare(self) -> None:
        """Do now whatever slow work a later question might need."""
        self.percentile(90)

    def knows(self, turns: int) -> bool:
        """Whether `at_least(turns)` is known."""
        return True

    def at_least(self, turns: int) -> float:
        return float(self.longer_than(np.array([float(max(turns - 1, 0))]))[0])

    def between(self, edges: Array) -> Array:
        """P(edges[i] < length <= edges[i + 1])."""
        return np.maximum(-np.diff(self.longer_than(edges)), 0)

    def percentile(self, q: float) -> int | None:
        """The least n with P(length <= n) >= q percent, or None if there is none."""
        if q not in self._percentiles:
            self._percentiles[q] = self._first_turn_leaving(1 - q / 100 + TIE)
        return self._percentiles[q]

    @property
    def median(self) -> int | None:
        return self.percentile(50)

    @cached_property
    def _percentiles(self) -> dict[float, int | None]:
        return {}

    def _first_turn_leaving(self, share: float) -> int | None:
        low, high = 0, self.horizon
        if self.at_least(high + 1) > share:
            return None
        while high - low > 1:
            step = -(-(high - low) // SEARCH_WIDTH)
            probes = [*range(low, high, step), high]
            going = self.longer_than(np.array(probes[1:-1], float)) > share
            passed = int(going.sum())
            low, high = probes[passed], probes[passed + 1]
        return high


class Distribution(Survival):
    """The distribution of a game's length in rounds, with all else that is known of how it ends."""

    exact: bool  # False if it was counted from simulated games
    cut_off = False  # if so, it is not known whether its unfinished games end, or who wins them

    if TYPE_CHECKING:

        @property
        def mean(self) -> float | None: ...
        @property
        def std(self) -> float | None: ...
        @property
        def shortest(self) -> int | None: ...
        @property
        def mode(self) -> int | None: ...
        @property
        def win_share(self) -> tuple[float, ...]: ...
        @property
        def finish_probability(self) -> float: ...
        @property
        def mean_total_turns(self) -> float | None: ...
        @property
        def total_turns(self) -> Survival:
            """All players' turns added up, which is what takes time at the table."""

    @property
    def margin(self) -> float | None:
        """Half the width of the mean's 95% interval, if it has one."""
        return None

    @property
    def known_win_shares(self) -> tuple[float | None, ...]:
        """Return each seat's chance, or None for each if too many games had no winner yet."""
        is_open = self.cut_off and sum(self.win_share) < 1 - FEW_UNFINISHED
        return tuple(None if is_open else share for share in self.win_share)

    def share_margin(self, share: float) -> float | None:
        """The same for a share of the games."""
        return None

    def within(self, minutes: float, seconds_per_turn: float) -> float | None:
        """The chance of being over in time; None if that is not known."""
        turns = turns_in(minutes, seconds_per_turn)
        if not self.total_turns.knows(turns + 1):
            return None
        return complement(self.total_turns.at_least(turns + 1))


def turns_in(minutes: float, seconds_per_turn: float) -> int:
    """Whole turns. The allowance keeps 0.7 minutes of 6 seconds from rounding down to six."""
    return math.floor(min(60 * minutes / seconds_per_turn, 1e300) * (1 + 1e-14))


def minutes(board: Board, total_turns: float | None) -> float | None:
    return None if total_turns is None else total_turns / 60 * board.seconds_per_turn


@lru_cache(maxsize=1024)
def t_quantile(freedom: int) -> float:
    """How many standard errors a 95% interval reaches to each side, found by bisection."""
    if freedom > 1000:  # Fisher's series, whose next term is then under 3e-9
        z = Z_95
        return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    low, high = 0.0, math.pi / 2
    for _ in range(55):
        angle = (low + high) / 2
        low, high = (angle, high) if _t_within(angle, freedom) < CONFIDENCE else (low, angle)
    return math.sqrt(freedom) * math.tan(low)


def _t_within(angle: float, freedom: int) -> float:
    """P(|T| <= sqrt(freedom) tan(angle)), which for whole degrees of freedom is a finite series."""
    sine, cosine = math.sin(angle), math.cos(angle)
    if freedom == 1:
        return 2 * angle / math.pi
    powers = np.arange(2 + freedom % 2, freedom - 1, 2)
    series = 1 + float(np.cumprod((powers - 1) / powers * cosine**2).sum())
    return 2 / math.pi * (angle + sine * cosine * series) if freedom % 2 else sine * series
