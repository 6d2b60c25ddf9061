"""A token's chance of finishing on each turn, from each start, until too little is left to matter.

The first 2^20 turns are computed one by one, many to a matrix product. Beyond them the curve is
smooth, so each doubling of the turns is sampled at 65 points, reached by repeated squaring.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from snl_desktop.engine.distribution import Survival, uncertain
from snl_desktop.engine.exact.chain import Chain, Start
from snl_desktop.engine.runtime.batches import checkpoint
from snl_desktop.game.checks import Array

HEAD_TURNS = 2**20
LAST_TURN = 2**1000  # floats overflow soon after
WINDOW = 1024  # turns computed at each sample, which evens out a curve that oscillates
INTERVALS = 64
NEGLIGIBLE = 1e-18


@dataclass(frozen=True, eq=False)
class Stretch:
    """Windows of turns; window i holds the turns just after `turns[i]`."""

    turns: Array  # [window]
    finishing: Array  # [start, window, turn]: the chance of finishing on that turn
    remaining: Array  # [start, window]: the chance of finishing after `turns[i]`
    weights: Array | None  # for samples, how many windows each stands for; None: none skipped


def follow(chain: Chain) -> Iterator[Stretch]:
    """Consecutive stretches. Each one's last window is the next one's first."""
    size = len(chain.moves)
    power = np.zeros((size + 1, size + 1))  # the last state is "home or trapped"
    power[:size, :size] = chain.moves
    power[:, size] = np.append(chain.to_home + chain.to_trap, 1)
    finishing_on = chain.to_home[:, None]
    places = [start.place for start in chain.starts]
    where = np.eye(size + 1)[places]
    slowest = float(np.nan_to_num(chain.turns_left, nan=np.inf, posinf=np.inf).max(initial=0))
    # What is dropped adds less than NEGLIGIBLE even to the mean of the squared length.
    settled = NEGLIGIBLE * (where[:, :size] @ chain.finish_chance) / (1 + slowest) / (1 + slowest)
    turn, stride = 0, 1
    while turn < LAST_TURN:
        widest = WINDOW if turn < HEAD_TURNS else turn
        while stride < min(widest, turn // INTERVALS):
            checkpoint()
            if stride < WINDOW:
                finishing_on = np.hstack([finishing_on, power[:size, :size] @ finishing_on])
            power = power @ power
            power /= power.sum(axis=1, keepdims=True)  # or rounding would compound
            stride *= 2
        checkpoint()
        samples = np.empty((INTERVALS + 1, len(places), size + 1))
        samples[0] = where
        for index in range(INTERVALS):
            np.dot(samples[index], power, out=samples[index + 1])
        by_start = np.ascontiguousarray(samples[:, :, :size].swapaxes(0, 1))
        yield Stretch(
            float(turn) + float(stride) * np.arange(INTERVALS + 1),
            by_start @ finishing_on,
            by_start @ chain.finish_chance,
            None if turn < HEAD_TURNS else _sum_weights(float(stride // WINDOW)),
        )
        where, turn = samples[-1], turn + stride * INTERVALS
        if slowest == np.inf and turn >= HEAD_TURNS:
            return
        if not (where[:, :size] @ chain.finish_chance > settled).any():
            return


def _sum_weights(spacing: float) -> Array:
    """Weights that turn samples `spacing` apart into the sum over every point but the last.

    A trapezoid sum is a series in its step squared, so sums at five steps extrapolate to step 1.
    """
    steps = 2 ** np.arange(5)
    weights = np.zeros(INTERVALS + 1)
    for step in steps:
        others = steps[steps != step] ** 2.0
        trapezoid = np.zeros(INTERVALS + 1)
        trapezoid[::step] = step * spacing
        trapezoid[[0, -1]] /= 2
        weights += trapezoid * np.prod((spacing**-2 - others) / (step**2 - others))
    weights[0] += 0.5
    weights[-1] -= 0.5
    return weights


def interpolate(turns: Array, values: Array, at: Array) -> Array:
    """A sampled, positive curve at any turn within the samples, from its eight nearest."""
    logs = np.log(np.maximum(values, 1e-320))
    first = np.clip(np.searchsorted(turns, at) - 4, 0, len(turns) - 8)
    near = first[:, None] + np.arange(8)
    nodes = turns[near]
    apart = nodes[:, :, None] - nodes[:, None, :]
    itself = np.eye(8, dtype=bool)
    factors = (at[:, None] - nodes)[:, None, :] / np.where(itself, 1, apart)
    basis = np.where(itself, 1, factors).prod(axis=2)
    result: Array = np.exp(np.minimum((basis * logs[near]).sum(axis=1), 0))
    return result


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
        """Return the chances of still playing after 0, 1, 2... turns."""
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
    """Join the samples of consecutive stretches, each of which ends on the next one's first."""
    if not samples:
        return np.zeros(0)
    return np.concatenate([*(each[:-1] for each in samples), samples[-1][-1:]])
