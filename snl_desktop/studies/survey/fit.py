"""What a survey keeps of its boards: their simulated games, and the lines through their means."""

from dataclasses import dataclass, field
from enum import Enum, auto

import numpy as np

from snl_desktop.game.checks import Array, finite

SIMULATED_COLUMNS = ("min", "max", "simulated_mean", "unfinished")
SIMULATED = np.dtype([(column, float) for column in SIMULATED_COLUMNS])


@dataclass(frozen=True)
class Line:
    slope: float
    intercept: float
    r_squared: float | None

    def at(self, place: float) -> float:
        return self.intercept + self.slope * place


class Predictor(Enum):
    """What a board's mean is set against."""

    OFFSET = auto()
    HIGH_SNAKES = auto()


def high_snakes(jumps: Array) -> Array:
    """Count, for each board's [jump, start or end], the heads above its highest ladder's top."""
    starts, ends = jumps[..., 0], jumps[..., 1]
    top = np.where(ends > starts, ends, 0).max(axis=-1, initial=0, keepdims=True)
    counts: Array = ((ends < starts) & (starts > top)).sum(axis=-1)
    return counts


def _nothing() -> Array:
    return np.zeros(0)


@dataclass(frozen=True, eq=False)
class Sums:
    """Sums over the boards at each value of a predictor. Those with no finite mean are left out."""

    places: Array = field(default_factory=_nothing)
    boards: Array = field(default_factory=_nothing)
    sums: Array = field(default_factory=_nothing)  # of the means
    square_sums: Array = field(default_factory=_nothing)

    def adding(self, places: Array, means: Array) -> "Sums":
        usable = np.isfinite(means)
        known, where = np.unique(np.r_[self.places, places[usable]], return_inverse=True)

        def summed(before: Array, power: int) -> Array:
            with np.errstate(over="ignore"):
                return np.bincount(where, np.r_[before, means[usable] ** power], len(known))

        return Sums(
            known, summed(self.boards, 0), summed(self.sums, 1), summed(self.square_sums, 2)
        )

    @property
    def averages(self) -> Array:
        averages: Array = self.sums / self.boards
        return averages

    def line(self) -> Line | None:
        """Least squares through the averages, unweighted, as in the study."""
        if len(self.places) < 2:
            return None
        with np.errstate(all="ignore"):
            across, up = self.places - self.places.mean(), self.averages - self.averages.mean()
            slope = finite(across @ up / (across @ across))
            r_squared = finite((across @ up) ** 2 / (across @ across) / (up @ up))
        if slope is None:
            return None
        return Line(slope, float(self.averages.mean() - slope * self.places.mean()), r_squared)

    def line_by_board(self) -> Line | None:
        """Least squares through every board, for where some averages are of very few."""
        if len(self.places) < 2:
            return None
        with np.errstate(all="ignore"):
            middle = self.boards @ self.places / self.boards.sum()
            across = self.places - middle
            slope = finite(across @ self.sums / (self.boards @ across**2))
        if slope is None:
            return None
        return Line(
            slope, float(self.sums.sum() / self.boards.sum() - slope * middle), self.r_squared()
        )

    def r_squared(self) -> float | None:
        """The squared correlation of mean with the predictor, board by board."""
        if len(self.places) < 2:
            return None
        boards, means, squares = self.boards, self.sums, self.square_sums
        with np.errstate(all="ignore"):
            across = self.places - boards @ self.places / boards.sum()
            spread = squares.sum() - means.sum() ** 2 / boards.sum()
            return finite((across @ means) ** 2 / (boards @ across**2) / spread)
