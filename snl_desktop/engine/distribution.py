"""One vocabulary for the distribution of a game's length, exact or simulated."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from snl_desktop.game.arrays import Array

TIE = 1e-12  # probabilities closer than this count as equal
SEARCH_WIDTH = 64  # turns tried at once in looking for a percentile


class Distribution(ABC):
    """Shares are out of all games, those that never end included."""

    if TYPE_CHECKING:  # read-only here, so that either attributes or properties can supply them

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
        def horizon(self) -> int:
            """No game worth counting ends after this."""

    @abstractmethod
    def longer_than(self, turns: Array) -> Array:
        """P(length > n) for each whole n >= 0."""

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

    @property
    def median(self) -> int | None:
        return self.percentile(50)

    @property
    def mean_total_turns(self) -> float | None:
        if self.mean is None:
            return None
        winning_seat = sum(seat * share for seat, share in enumerate(self.win_share, 1))
        return len(self.win_share) * (self.mean - 1) + winning_seat
