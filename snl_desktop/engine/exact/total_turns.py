"""Several tokens that never meet: who wins, and all their turns added up. Lists are by seat."""

import math
from collections.abc import Sequence
from functools import reduce

import numpy as np

from snl_desktop.engine.exact.curve import ExactSurvival, TokenSurvival
from snl_desktop.engine.runtime.batches import checkpoint
from snl_desktop.game.checks import Array

LEAST_REACH, EXACT_REACH = 2**10, 2**20
COARSE_BINS = 2**14  # beyond EXACT_REACH, which leaves about three figures right


def _totals(own_turns: Sequence[float]) -> list[float]:
    """Return, by seat, all players' turns by the time that it has had so many of its own."""
    return [len(own_turns) * (turns - 1) + seat for seat, turns in enumerate(own_turns, 1)]


def possible_winners(seats: Sequence[TokenSurvival]) -> list[bool]:
    """Say, by seat, whether it can get home before any other must."""
    latest = min(_totals([seat.most for seat in seats]))
    soonest = _totals([seat.fewest for seat in seats])
    return [math.isfinite(total) and total <= latest for total in soonest]


class TurnsUntilFirstHome(ExactSurvival):
    def __init__(self, seats: Sequence[TokenSurvival], rounds: int) -> None:
        self._seats = seats
        self.fewest = min(_totals([seat.fewest for seat in seats]))
        self.most = min(_totals([seat.most for seat in seats]))
        self.horizon: int = rounds * len(seats)

    def longer_than(self, turns: Array) -> Array:
        rounds, into_next = np.divmod(np.asarray(turns, float), len(self._seats))
        own = [seat.playing(rounds + (index < into_next)) for index, seat in enumerate(self._seats)]
        all_playing: Array = np.prod(own, axis=0)
        return all_playing


class TurnsUntilAllHome(ExactSurvival):
    """A sum of independent lengths, and so a convolution, taken as far as it is asked for."""

    def __init__(self, seats: Sequence[TokenSurvival], rounds: int) -> None:
        self._seats = seats
        self.fewest = sum(seat.fewest for seat in seats)
        self.most = sum(seat.most for seat in seats)
        self._curves: dict[float, tuple[Array, Array]] = {}
        self.horizon: int = rounds * len(seats)

    def longer_than(self, turns: Array) -> Array:
        turns = np.minimum(np.asarray(turns, float), float(self.horizon))
        reaches = 2 ** np.ceil(np.log2(np.maximum(turns, LEAST_REACH)))
        longer = np.empty(len(turns))
        for reach in np.unique(reaches).tolist():
            if reach not in self._curves:
                self._curves[reach] = self._curve(reach)
            longer[reaches == reach] = np.interp(turns[reaches == reach], *self._curves[reach])
        return np.where(turns < self.fewest, 1.0, longer)

    def prepare(self) -> None:
        self.longer_than(2.0 ** np.arange(self.horizon.bit_length() + 1))
        super().prepare()

    def _curve(self, reach: float) -> tuple[Array, Array]:
        """Totals up to `reach`, and the chance of exceeding each."""
        bins = int(reach) if reach <= EXACT_REACH else COARSE_BINS
        width = reach / bins
        edges = width * np.arange(bins + 1)
        spectra = {
            seat: np.fft.rfft(-np.diff(seat.playing(edges)), 2 * bins) for seat in {*self._seats}
        }
        chances = np.eye(1, bins)[0]
        for seat in self._seats:
            checkpoint()
            chances = np.fft.irfft(np.fft.rfft(chances, 2 * bins) * spectra[seat])[:bins]
        # Each seat's bin is taken at its middle, and the sum is spread over one bin about that.
        totals = edges[:-1] + len(self._seats) * (width + 1) / 2 + (width - 1) / 2
        return totals, np.clip(1 - np.maximum(chances, 0).cumsum(), 0, 1)


def going_on(playing: Sequence[Array], plays_on: bool) -> Array:
    """The chance that the game goes on: all tokens are still playing, or with `plays_on`, any."""
    if plays_on:
        return reduce(lambda some, one: some + (1 - some) * one, playing)
    return reduce(np.multiply, playing)


def deciding(finishing: Sequence[Array], before: Sequence[Array], after: Sequence[Array]) -> Array:
    """[seat, ...]: the chance that the seat gets home in a round, while each other is in some case.

    `before` and `after` are each seat's chance of that case, around its own turn in the round.
    With the chances of still playing, this is the seat's win; with those of being home, it is the
    seat's getting home last.
    """
    chances = np.array(finishing)
    earlier = later = np.ones_like(finishing[0])
    for seat in range(1, len(chances)):
        earlier, later = earlier * after[seat - 1], later * before[-seat]
        chances[seat] *= earlier
        chances[-seat - 1] *= later
    return chances
