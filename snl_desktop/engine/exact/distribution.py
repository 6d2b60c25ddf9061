"""The exact distribution of a game's length, for any number of players, from one token's curve."""

import math

import numpy as np

from snl_desktop.engine.distribution import TIE, Distribution
from snl_desktop.engine.exact.chain import Chain, solve_chain
from snl_desktop.engine.exact.curve import Stretch, follow, interpolate
from snl_desktop.engine.graph import shortest_game
from snl_desktop.game.arrays import Array
from snl_desktop.game.automaton import automaton
from snl_desktop.game.board import Board
from snl_desktop.game.checks import finite

ALMOST_CERTAIN = 1 - 2.0**-53


def wins_by_seat(finishing: Array, before: Array, after: Array, players: int) -> list[Array]:
    """Each seat's chance of winning on a turn, given one token's of still playing around it."""
    return [finishing * after**seat * before ** (players - 1 - seat) for seat in range(players)]


class _Tail:
    """Sums and samples over the turns too many to keep one by one."""

    def __init__(self, players: int, trap_chance: float, scale: float) -> None:
        self._players, self._trap_chance, self._scale = players, trap_chance, scale
        self.turns = self.remaining = self.peaks = np.zeros(0)
        self.wins = np.zeros(players)
        self.playing = 0.0  # the sum over n of P(length > n)
        self.moment = 0.0  # the sum of n P(length > n), over scale squared

    def add(self, stretch: Stretch, weights: Array) -> None:
        finishing = stretch.finishing
        after = self._trap_chance + np.maximum(
            stretch.remaining[:, None] - finishing.cumsum(axis=1), 0
        )
        before = after + finishing
        wins = wins_by_seat(finishing, before, after, self._players)
        self.wins += [weights @ seat.sum(axis=1) for seat in wins]
        playing = before**self._players
        turns = (stretch.turns[:, None] + np.arange(finishing.shape[1])) / self._scale
        self.playing += float(weights @ playing.sum(axis=1))
        self.moment += float(weights / self._scale @ (turns * playing).sum(axis=1))
        self.turns = np.r_[self.turns[:-1], stretch.turns]
        self.remaining = np.r_[self.remaining[:-1], stretch.remaining]
        self.peaks = np.r_[self.peaks[:-1], np.sum(wins, axis=0)[:, 0]]


class ExactDistribution(Distribution):
    mean: float | None = None
    std: float | None = None
    shortest: int | None = None
    mode: int | None = None
    win_share: tuple[float, ...] = ()
    finish_probability: float = 0.0
    horizon: int = 1
    surely_ends = False
    turns_of_play = 0.0  # the mean until one token is home or trapped: a game's cost

    def __init__(self, board: Board) -> None:
        token = automaton(board)
        self._players = players = board.rules.players
        self.win_share = (0.0,) * players
        self._trap_chance, self._remaining, self._decay = 1.0, np.zeros(2), 0.0
        self._chances, self._tail = np.zeros(1), _Tail(players, 1.0, 1.0)
        chain, fastest = solve_chain(token), shortest_game(token, token.start)
        if chain is not None and fastest is not None:
            self.shortest = fastest.turns
            self._measure(chain)

    def longer_than(self, turns: Array) -> Array:
        all_playing: Array = self._token_playing(turns) ** self._players
        return all_playing

    def chances(self, turns: Array) -> Array:
        """P(length = n) for each n >= 1."""
        known = self._chances[np.minimum(turns, len(self._chances)) - 1]
        differences = np.maximum(self.longer_than(turns - 1) - self.longer_than(turns), 0)
        chances: Array = np.where(turns <= len(self._chances), known, differences)
        return chances

    def total_turns_percentile(self, q: float) -> int | None:
        """As `percentile`, counting every player's turns."""
        turns = self.percentile(q)
        if turns is None:
            return None
        before, after = self._token_playing(np.array([turns - 1.0, float(turns)]))
        for seat in range(1, self._players):
            if after**seat * before ** (self._players - seat) <= 1 - q / 100 + TIE:
                return self._players * (turns - 1) + seat
        return self._players * turns

    def _token_playing(self, turns: Array) -> Array:
        turns = np.asarray(turns, float)
        head, tail = len(self._remaining) - 1, self._tail
        remaining = self._remaining[np.minimum(turns, head).astype(int)]
        if len(tail.turns) and (late := turns > head).any():
            within = np.minimum(turns[late], tail.turns[-1])
            remaining[late] = interpolate(tail.turns, tail.remaining, within)
        remaining *= np.exp(self._decay * np.maximum(turns - float(self.horizon), 0))
        playing = np.minimum(self._trap_chance + remaining, 1)
        return np.where(turns < (self.shortest or 0), 1.0, playing)

    def _measure(self, chain: Chain) -> None:
        players, trap_chance = self._players, chain.trap_chance
        self._trap_chance, self.surely_ends = trap_chance, chain.surely_ends
        self.turns_of_play = finite(chain.turns_left[chain.start]) or math.inf
        scale = min(self.turns_of_play, 1e300)
        tail = self._tail = _Tail(players, trap_chance, scale)
        head, after_head = [], 0.0
        for stretch in follow(chain):
            if stretch.weights is None:
                head.append(stretch.finishing[:-1].ravel())
                after_head = stretch.remaining[-1]
            else:
                tail.add(stretch, stretch.weights)
        self.horizon = int(stretch.turns[-1])
        if stretch.remaining[-1] > 0:
            fall = stretch.remaining[-1] / stretch.remaining[-2]
            self._decay = min(0.0, math.log(fall) / (stretch.turns[-1] - stretch.turns[-2]))

        finishing = np.concatenate(head)
        self._remaining = np.r_[after_head, finishing[::-1]].cumsum()[::-1]
        playing = trap_chance + self._remaining
        wins = wins_by_seat(finishing, playing[:-1], playing[1:], players)
        late = sum(wins_by_seat(np.array(after_head), playing[-1], np.array(trap_chance), players))
        late_split = tail.wins / tail.wins.sum() if tail.wins.any() else 1 / players
        shares = np.array([seat.sum() for seat in wins]) + late * late_split
        self.finish_probability = (
            1.0 if chain.surely_ends else min(float(shares.sum()), ALMOST_CERTAIN)
        )
        if shares.any():
            self.win_share = tuple((shares / shares.sum() * self.finish_probability).tolist())
        chances = self._chances = np.sum(wins, axis=0)
        self.mode = self._mode(chances)
        if chain.surely_ends and np.isfinite(chain.turns_left).all() and scale < 1e290:
            summed = float((playing[:-1] ** players).sum()) + tail.playing
            self.mean = self.turns_of_play if players == 1 else summed
            self.std = self._spread(chances, float(playing[-1] ** players), self.mean, scale)

    def _spread(self, chances: Array, late: float, mean: float, scale: float) -> float:
        """Squares are taken over `scale` squared, since they can overflow where a mean does not."""
        apart = (np.arange(1.0, len(chances) + 1) - mean) / scale
        variance = float(chances @ apart**2 + late * apart[-1] ** 2)
        variance += 2 * self._tail.moment + (1 - 2 * mean) / scale * (self._tail.playing / scale)
        return math.sqrt(max(variance, 0)) * scale

    def _mode(self, chances: Array) -> int:
        tail, highest = self._tail, chances.max()
        if len(tail.turns) and tail.peaks.max() > highest:
            peak = int(tail.peaks.argmax())
            around = tail.turns[[max(peak - 1, 0), min(peak + 1, len(tail.turns) - 1)]]
            turns = np.linspace(around[0], around[1], 4097)
            heights = interpolate(tail.turns, tail.peaks, turns)
            if highest < heights.max() - TIE:
                return self._first_turn_reaching(heights.max() - TIE, turns[heights.argmax()])
            highest = heights.max()
        return max(int(np.argmax(chances >= highest - TIE)) + 1, self.shortest or 1)

    def _first_turn_reaching(self, chance: float, peak: float) -> int:
        tail = self._tail
        low, high = int(tail.turns[0]), int(peak)
        while high - low > 1:
            middle = (low + high) // 2
            reached = interpolate(tail.turns, tail.peaks, np.array([float(middle)]))[0] >= chance
            low, high = (low, middle) if reached else (middle, high)
        return high + 1


def mean_turns(board: Board) -> float | None:
    """Just the mean, which for one player needs no curve."""
    if board.rules.players > 1:
        return ExactDistribution(board).mean
    chain = solve_chain(automaton(board))
    return finite(chain.turns_left[chain.start]) if chain and chain.surely_ends else None
