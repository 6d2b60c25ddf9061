"""What a survey keeps of its boards: their simulated games, and the line of mean against offset."""

from dataclasses import dataclass, field

import numpy as np

from snl_desktop.game.checks import Array, finite

SIMULATED_COLUMNS = ("min", "max", "simulated_mean", "unfinished")
SIMULATED = np.dtype([(column, float) for column in SIMULATED_COLUMNS])


@dataclass(frozen=True)
class Line:
    slope: float
    intercept: float
    r_squared: float | None

    def at(self, offset: float) -> float:
        return self.intercept + self.slope * offset


def _nothing() -> Array:
    return np.zeros(0)


@dataclass(frozen=True, eq=False)
class ByOffset:
    """Sums over the boards at each offset. Boards without a finite mean are left out."""

    offsets: Array = field(default_factory=_nothing)
    boards: Array = field(default_factory=_nothing)
    sums: Array = field(default_factory=_nothing)  # of the means
    square_sums: Array = field(default_factory=_nothing)

    def adding(self, offsets: Array, means: Array) -> "ByOffset":
        usable = np.isfinite(means)
        known, where = np.unique(np.r_[self.offsets, offsets[usable]], return_inverse=True)

        def summed(before: Array, power: int) -> Array:
            with np.errstate(over="ignore"):
                return np.bincount(where, np.r_[before, means[usable] ** power], len(known))

        return ByOffset(
            known, summed(self.boards, 0), summed(self.sums, 1), summed(self.square_sums, 2)
        )

    @property
    def averages(self) -> Array:
        averages: Array = self.sums / self.boards
        return averages

    def line(self) -> Line | None:
        """Least squares through the averages, unweighted, as in the study."""
        if len(self.offsets) < 2:
            return None
        with np.errstate(all="ignore"):
            across, up = self.offsets - self.offsets.mean(), self.averages - self.averages.mean()
            slope = finite(across @ up / (across @ across))
            r_squared = finite((across @ up) ** 2 / (across @ across) / (up @ up))
        if slope is None:
            return None
        return Line(slope, float(self.averages.mean() - slope * self.offsets.mean()), r_squared)

    def r_squared(self) -> float | None:
        """The squared correlation of mean with offset, board by board."""
        if len(self.offsets) < 2:
            return None
        boards, means, squares = self.boards, self.sums, self.square_sums
        with np.errstate(all="ignore"):
            across = self.offsets - boards @ self.offsets / boards.sum()
            spread = squares.sum() - means.sum() ** 2 / boards.sum()
            return finite((across @ means) ** 2 / (boards @ across**2) / spread)
