"""Samples of games: their means, and Student's 95% interval for each."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from snl_desktop.game.frozen import Array

CONFIDENCE = 0.95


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


@cache
def t_quantile(freedom: int) -> float:
    """How many standard errors a 95% interval reaches to each side, found by bisection."""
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
