"""Exact chances of still playing after any number of turns."""

import math
from collections.abc import Sequence

import numpy as np

from snl_desktop.engine.distribution import Survival, uncertain
from snl_desktop.engine.exact.chain import Start
from snl_desktop.engine.exact.curve import Stretch, interpolate
from snl_desktop.game.frozen import Array


class ExactSurvival(Survival):
    """What is certain or impossible follows from its bounds, and never from rounding."""

    fewest: float  # turns that are possible; infinite if no game ends
    most: float  # infinite if there is no longest game

    def at_least(self, turns: int) -> float:
        if turns <= self.fewest:
            return 1.0
        return 0.0 if turns > self.most else uncertain(super().at_least(turns))


class TokenSurvival:
    """The head is known turn by turn, the tail by samples, and what follows falls geometrically."""

    def __init__(self, start: Start, most: float, stretches: Sequence[Stretch], index: int) -> None:
        """`index` is the start's among those that the stretches follow."""
        self.start = start
        self.fewest, self.most = start.shortest or math.inf, most  # possible turns
        head = [stretch for stretch in stretches if stretch.weights is None]
        tail = [stretch for stretch in stretches if stretch.weights is not None]
        self.finishing = np.concatenate([each.finishing[index, :-1].ravel() for each in head])
        # Summed from the far end, so that small chances keep their relative accuracy.
        self.remaining = np.r_[head[-1].remaining[index, -1], self.finishing[::-1]].cumsum()[::-1]
        self._tail_turns = joined([stretch.turns for stretch in tail])
        self._tail_remaining = joined([stretch.remaining[index] for stretch in tail])
        self._horizon, self._decay = stretches[-1].turns[-1], 0.0
        before, last = stretches[-1].remaining[index, -2:]
        if last > 0:
            step = self._horizon - stretches[-1].turns[-2]
            self._decay = min(0.0, math.log(last / before) / step)

    @property
    def head_playing(self) -> Array:
        """After 0, 1, 2... turns."""
        playing: Array = self.start.trap_chance + self.remaining
        return playing

    def playing(self, turns: Array) -> Array:
        turns, head = np.asarray(turns, float), len(self.finishing)
        remaining = self.remaining[np.minimum(turns, head).astype(int)]
        if len(self._tail_turns) and (late := turns > head).any():
            sampled = np.minimum(turns[late], self._horizon)
            remaining[late] = interpolate(self._tail_turns, self._tail_remaining, sampled)
        remaining *= np.exp(self._decay * np.maximum(turns - self._horizon, 0))
        playing = np.minimum(self.start.trap_chance + remaining, 1)
        return np.where(turns < self.fewest, 1.0, playing)


def joined(samples: Sequence[Array]) -> Array:
    """Those of consecutive stretches, each of which ends on the next one's first."""
    if not samples:
        return np.zeros(0)
    return np.concatenate([*(each[:-1] for each in samples), samples[-1][-1:]])
