"""The exact distribution of a game's length, from each token's own curve."""

import math
from dataclasses import replace

import numpy as np

from snl_desktop.engine.distribution import TIE, Distribution, Survival, uncertain
from snl_desktop.engine.exact.chain import Chain, Start, solve_chain
from snl_desktop.engine.exact.curve import (
    ExactSurvival,
    Stretch,
    TokenSurvival,
    follow,
    interpolate,
    joined,
)
from snl_desktop.engine.exact.total_turns import (
    TurnsUntilAllHome,
    TurnsUntilFirstHome,
    deciding,
    going_on,
    possible_winners,
)
from snl_desktop.game.board import Board
from snl_desktop.game.checks import Array, finite
from snl_desktop.game.setup import GameSetup

LONGEST_MEAN = 1e290


class ExactDistribution(ExactSurvival, Distribution):
    """The exact distribution for tokens that never meet.

    Why it is right: they are independent, so the chance that the game outlasts n rounds follows
    from each token's own chance of still playing. The mean is the sum of that over all n. The
    head of the sum is added up term by term, and `_Tail` integrates the smooth rest from samples.
    """

    exact = True
    mean: float | None = None
    std: float | None = None
    mode: int | None = None
    mean_total_turns: float | None = None

    def __init__(self, setup: GameSetup) -> None:
        assert setup.captures is None, "tokens that meet have no exact distribution"
        self._plays_on = setup.plays_on
        distinct = sorted({*setup.starts})
        chain = solve_chain(setup.automaton, distinct)
        order = [distinct.index(state) for state in setup.starts]
        starts = [chain.starts[index] for index in order]
        self._read_starts(starts)

        self._tail = _Tail(chain, order, self._plays_on, scale=min(self.turns_of_play, 1e300))
        stretches = [self._tail.absorb(stretch) for stretch in follow(chain)]
        most_turns = chain.most_turns().tolist()
        tokens = [
            TokenSurvival(start, most_turns[start.place], stretches, index)
            for index, start in enumerate(chain.starts)
        ]
        self._seats = [tokens[index] for index in order]
        ending_seat = max if self._plays_on else min
        self.fewest = ending_seat(seat.fewest for seat in self._seats)
        self.most = ending_seat(seat.most for seat in self._seats)
        self.shortest: int | None = int(self.fewest) if math.isfinite(self.fewest) else None
        self.horizon: int = int(stretches[-1].turns[-1])
        totals = TurnsUntilAllHome if self._plays_on else TurnsUntilFirstHome
        self.total_turns: Survival = totals(self._seats, self.horizon)

        self._measure_endings()
        if self.shortest is not None:
            self.mode = self._find_mode()
        countable = np.isfinite(chain.turns_left).all() and self.turns_of_play < LONGEST_MEAN
        if self.surely_ends and countable:
            self._measure_moments()

    def longer_than(self, turns: Array) -> Array:
        playing = {token: token.playing(turns) for token in {*self._seats}}
        return going_on([playing[seat] for seat in self._seats], self._plays_on)

    def chances(self, turns: Array) -> Array:
        """P(length = n) for each n >= 1."""
        known = self._chances[np.minimum(turns, len(self._chances)) - 1]
        differences = np.maximum(self.longer_than(turns - 1) - self.longer_than(turns), 0)
        chances: Array = np.where(turns <= len(self._chances), known, differences)
        return chances

    def between(self, edges: Array) -> Array:
        """Add the head's chances up, since a difference of two near 1 would be only rounding."""
        shares = super().between(edges)
        inside = edges[edges <= len(self._chances)].astype(int)
        if len(inside) > 1:
            shares[: len(inside) - 1] = np.add.reduceat(self._chances[: inside[-1]], inside[:-1])
        return shares

    def _read_starts(self, starts: list[Start]) -> None:
        turns = [start.turns_left for start in starts]
        sure = [start.turns_left for start in starts if start.surely_ends]
        self.surely_ends = len(sure) == len(starts) if self._plays_on else bool(sure)
        # About how many rounds are played until the game is over or stuck: what one costs.
        self.turns_of_play = min(sure) if sure and not self._plays_on else max(*turns, 1.0)

    def _measure_endings(self) -> None:
        """Who wins, whether the game ends, and its chance of doing so in each round of the head."""
        seats, tail = self._seats, self._tail
        finishing = [seat.finishing for seat in seats]
        playing = [seat.head_playing for seat in seats]
        wins = deciding(finishing, [each[:-1] for each in playing], [each[1:] for each in playing])
        # All that comes after the head, taken as one long round, gives the late wins' exact total.
        late = deciding(
            [seat.remaining[-1:] for seat in seats],
            [each[-1:] for each in playing],
            [np.array([seat.start.trap_chance]) for seat in seats],
        )[:, 0]
        if tail.wins.any():
            late = late.sum() * tail.wins / tail.wins.sum()
        shares = wins.sum(axis=1) + late
        self.win_share: tuple[float, ...] = self._win_shares(shares)
        self._chances, ending = wins.sum(axis=0), float(shares.sum())
        if self._plays_on:
            home = [np.r_[0, each.cumsum()] for each in finishing]
            last = deciding(finishing, [each[:-1] for each in home], [each[1:] for each in home])
            self._chances = last.sum(axis=0)
            ending = math.prod(float(seat.remaining[0]) for seat in seats)
        is_decided = self.surely_ends or self.shortest is None
        self.finish_probability: float = (
            float(self.surely_ends) if is_decided else uncertain(ending)
        )

    def _win_shares(self, shares: Array) -> tuple[float, ...]:
        """Return the shares as computed, but 0 or 1 just where the graph says so."""
        can_win = possible_winners(self._seats)
        if any(seat.start.surely_ends for seat in self._seats):
            if sum(can_win) == 1:
                return tuple(map(float, can_win))
            shares = shares / (shares.sum() or 1)
        by_seat = zip(shares.tolist(), can_win, strict=True)
        return tuple(uncertain(share) if possible else 0.0 for share, possible in by_seat)

    def _measure_moments(self) -> None:
        seats, tail = self._seats, self._tail
        going = going_on([seat.head_playing for seat in seats], self._plays_on)
        mean = self.turns_of_play if len(seats) == 1 else float(going[:-1].sum()) + tail.going
        # Squares are taken over the scale's, since they can overflow where a mean does not.
        apart = (np.arange(1.0, len(going)) - mean) / tail.scale
        variance = float(self._chances @ apart**2 + going[-1] * apart[-1] ** 2)
        variance += 2 * tail.moment + (1 - 2 * mean) / tail.scale * (tail.going / tail.scale)
        self.mean, self.std = mean, math.sqrt(max(variance, 0)) * tail.scale
        if self._plays_on:
            self.mean_total_turns = sum(seat.start.turns_left for seat in seats)
        else:
            winning_seat = sum(seat * share for seat, share in enumerate(self.win_share, 1))
            self.mean_total_turns = len(seats) * (mean - 1) + winning_seat

    def _find_mode(self) -> int:
        highest = self._chances.max()
        if self._tail.turns:
            turns, chances = joined(self._tail.turns), joined(self._tail.chances)
            if chances.max() > highest:
                peak_turn, peak = _peak(turns, chances)
                if highest < peak - TIE:
                    return _first_turn_reaching(peak - TIE, turns, chances, peak_turn)
                highest = peak
        return max(int(np.argmax(self._chances >= highest - TIE)) + 1, self.shortest or 1)


class _Tail:
    """Sums and samples over the rounds too many to keep one by one."""

    def __init__(self, chain: Chain, order: list[int], plays_on: bool, scale: float) -> None:
        self._trap_chances = np.array([start.trap_chance for start in chain.starts])
        self._order, self._plays_on = order, plays_on
        self.scale = scale
        self.turns: list[Array] = []
        self.chances: list[Array] = []  # of ending in the round after each of those
        self.wins = np.zeros(len(order))
        self.going = 0.0  # the sum over n of P(length > n)
        self.moment = 0.0  # the sum of n P(length > n), over scale squared

    def absorb(self, stretch: Stretch) -> Stretch:
        """Returns the stretch, without its bulk if it is one of the tail."""
        weights, finishing = stretch.weights, stretch.finishing
        if weights is None:
            return stretch
        remaining = np.maximum(stretch.remaining[..., None] - finishing.cumsum(axis=2), 0)
        playing = self._trap_chances[:, None, None] + remaining
        own, after = list(finishing[self._order]), list(playing[self._order])
        before = list((playing + finishing)[self._order])
        endings = deciding(own, before, after)
        self.wins += endings.sum(axis=2) @ weights
        if self._plays_on:
            endings = deciding(own, [1 - each for each in before], [1 - each for each in after])
        going = going_on(before, self._plays_on)
        rounds = (stretch.turns[:, None] + np.arange(going.shape[1])) / self.scale
        self.going += float(weights @ going.sum(axis=1))
        self.moment += float(weights / self.scale @ (rounds * going).sum(axis=1))
        self.turns.append(stretch.turns)
        self.chances.append(endings[..., 0].sum(axis=0))
        return replace(stretch, finishing=np.zeros(0))


def _peak(turns: Array, chances: Array) -> tuple[float, float]:
    """Where a sampled curve is highest, and how high."""
    best = int(chances.argmax())
    near = np.linspace(turns[max(best - 1, 0)], turns[min(best + 1, len(turns) - 1)], 4097)
    heights = interpolate(turns, chances, near)
    return float(near[heights.argmax()]), float(heights.max())


def _first_turn_reaching(chance: float, turns: Array, chances: Array, peak_turn: float) -> int:
    low, high = int(turns[0]), int(peak_turn)
    while high - low > 1:
        middle = (low + high) // 2
        reached = interpolate(turns, chances, np.array([float(middle)]))[0] >= chance
        low, high = (low, middle) if reached else (middle, high)
    return high + 1


def without_capturing(board: Board) -> ExactDistribution:
    """The board's distribution from the start, as if its tokens never met."""
    return ExactDistribution(GameSetup.of(board.without_capturing()))


def mean_turns(board: Board) -> float | None:
    """Just the mean, leaving capturing out. For one player that needs no curve."""
    if board.rules.players > 1:
        return without_capturing(board).mean
    setup = GameSetup.of(board)
    (start,) = solve_chain(setup.automaton, setup.starts).starts
    return finite(start.turns_left) if start.surely_ends else None
