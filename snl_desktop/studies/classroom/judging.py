"""What a board says of a class's games: which it cannot give, and how unusual their mean is."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from snl_desktop.engine.distribution import Distribution
from snl_desktop.engine.exact.markov import markov
from snl_desktop.engine.runtime.interrupt import checkpoint
from snl_desktop.game.board import Board
from snl_desktop.game.setup import GameSetup

TAIL = 0.025  # a mean is surprising if fewer classes than this get one so far out, on its side
LEFT_OUT = 1e-9  # the share of games too long to matter
MOST_BINS = 2**20


@dataclass(frozen=True)
class Surprise:
    """Of the mean of some games, among the means of all classes that play as many."""

    is_high: bool
    chance: float  # of one at least as far out, on that side
    usual: tuple[float, float]  # 19 classes in 20 get one between these

    @property
    def is_surprising(self) -> bool:
        return self.chance < TAIL


def surprise(lengths: Sequence[int], truth: Distribution) -> Surprise | None:
    """None if the board has no mean.

    Lengths are skewed and classes small, so this is no normal approximation: the distribution of
    the games' total is one game's, convolved with itself. Very long games are grouped in bins.
    """
    if truth.mean is None or truth.std is None:
        return None
    games, longest = len(lengths), truth.percentile(100 * (1 - LEFT_OUT)) or truth.horizon
    span = games * truth.mean + 12 * truth.std * math.sqrt(games) + 2 * longest
    width = float(math.ceil(span / MOST_BINS))
    one = np.r_[0, truth.between(width * np.arange(math.ceil(longest / width) + 1))]
    size = 2 ** math.ceil(math.log2(span / width + games + 1))
    totals = np.maximum(np.fft.irfft(np.fft.rfft(one, size) ** games), 0)
    # A bin stands for its longest game, so wide bins overstate the mean.
    excess = 0 if width == 1 else width * float(one @ np.arange(len(one))) - truth.mean
    seen = min(max(round((sum(lengths) + games * excess) / width), games), size - 1)
    as_low, as_high = float(totals[: seen + 1].sum()), float(totals[seen:].sum())
    low, high = np.searchsorted(totals.cumsum(), [TAIL, 1 - TAIL]) * width / games - excess
    return Surprise(as_high < as_low, min(as_low, as_high, 1), (float(low), float(high)))


def impossible_lengths(lengths: Sequence[int], board: Board) -> list[int]:
    """In order. It is decided on the graph, so a length that is merely very rare is not one.

    Tokens that never meet can all play the same game, so they have just the lengths that one has.
    """
    asked, setup = sorted(set(lengths)), GameSetup.of(board)
    endings, period = _turns_that_can_end(board, max(asked, default=0))
    if setup.captures is None:
        repeats_from = len(endings) - period

        def can_end(turn: int) -> bool:
            if turn >= len(endings):
                turn = repeats_from + (turn - repeats_from) % period
            return endings[turn]

        return [length for length in asked if not can_end(length)]
    # Being captured can draw a game out to any length; going back to the start never shortens it.
    never_helps = (setup.captures.sent_to == setup.automaton.start).all()
    return [n for n in asked if n == 0 or (never_helps and not any(endings[: n + 1]))]


def _turns_that_can_end(board: Board, longest: int) -> tuple[list[bool], int]:
    """By turn, whether a token can get home on it; and how many of the last repeat for ever."""
    leads = markov(board).matrix > 0
    leads[-1] = False
    now = np.arange(len(leads)) == 0
    endings: list[bool] = []
    first_seen: dict[bytes, int] = {}
    while len(endings) <= longest and now.tobytes() not in first_seen:
        checkpoint()
        first_seen[now.tobytes()] = len(endings)
        endings.append(bool(now[-1]))
        now = leads[now].any(axis=0)
    return endings, len(endings) - first_seen.get(now.tobytes(), 0)
