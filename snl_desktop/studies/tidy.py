"""Boards that are pleasant to look at, drawn from a seed and tuned to a length.

Unlike a design these do not run against the clock, so a seed always gives the same boards.
"""

import math
import random
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import chain

import numpy as np

from snl_desktop.engine.exact.distribution import mean_turns
from snl_desktop.engine.runtime.batches import checkpoint
from snl_desktop.game.board import Board, Jump
from snl_desktop.game.checks import Array, InputError
from snl_desktop.studies.quota import ANY_OFFSET, JumpQuota, free_squares

TRIES_A_JUMP = 60
CLEARANCE = 0.7  # of a square, between two jumps
SAMPLES, MOST_STEPS = 15, 150
GROUP_TOLERANCE = 0.05  # of the mean


def with_tidy_jumps(
    board: Board, source: random.Random, quota: JumpQuota | None = None, *, for_words: bool = False
) -> Board:
    """Give a board new jumps, which are steep and keep clear of each other where there is room.

    Among words its ladders are upright, so that they need not bend.
    """
    quota = quota or JumpQuota.usual(board.squares)
    quota.require_room(board.squares - 1 - len(board.specials))
    kinds = [True] * quota.ladders + [False] * quota.snakes
    source.shuffle(kinds)
    board = replace(board, jumps={})
    for is_ladder in kinds:
        board = _with_another(board, is_ladder, source, for_words or bool(board.labels))
    return board


def _with_another(board: Board, is_ladder: bool, source: random.Random, for_words: bool) -> Board:
    free = [square for square in free_squares(board) if square != board.squares]
    places = {
        square: complex(*board.place(square)) for square in (*free, *chain(*board.jumps.items()))
    }
    along = np.linspace(0, 1, 12)

    def points(jump: Jump) -> Array:
        line: Array = places[jump[0]] + along * (places[jump[1]] - places[jump[0]])
        return line

    drawn = np.concatenate([[-9 + 0j], *map(points, board.jumps.items())])
    tallest, ranked = max(2, min(round(0.45 * board.rows), 7)), []
    for _ in range(TRIES_A_JUMP):
        one = source.choice(free)
        up = source.randint(1, tallest) if source.random() < 0.8 else 1
        column, row = board.place(one)
        lean = min(up, 3) if not for_words else 0 if is_ladder else 1
        other = board.square_at(column + source.randint(-lean, lean), row + up)
        is_steep = other in places and other in free
        if other is None or not is_steep:
            other = source.choice([square for square in free if square != one])
        low, high = sorted((one, other))
        gap = float(abs(points((low, high))[:, None] - drawn).min())
        score = is_steep, min(gap, CLEARANCE)
        ranked.append((score, (low, high) if is_ladder else (high, low)))
        if score == (True, CLEARANCE):
            break
    for _, jump in sorted(ranked, reverse=True):
        with suppress(InputError):  # among “roll again” squares, it made a turn endless
            return board.with_jump(*jump)
    return board


def _mean(board: Board) -> float:
    return mean_turns(board) or math.inf


def tuned(
    board: Board,
    mean: float,
    tolerance: float,
    source: random.Random,
    *,
    for_words: bool = False,
) -> tuple[Board, float]:
    """Redraw one jump at a time to bring the mean, without capturing, near to the one given."""
    own = _mean(board)
    for _ in range(MOST_STEPS if board.jumps else 0):
        if abs(own - mean) <= tolerance * mean:
            break
        checkpoint()
        start, end = source.choice(list(board.jumps.items()))
        with suppress(InputError):
            trial = _with_another(board.without_jump(start), end > start, source, for_words)
            if abs((its := _mean(trial)) - mean) < abs(own - mean):
                board, own = trial, its
    return board, own


@lru_cache(maxsize=4)
def group_boards(board: Board, groups: int, seed: int) -> tuple[Board, ...]:
    """Make boards with different means, all near the board's own or as near as tidy ones come."""
    source, ladders = random.Random(seed), sum(end > start for start, end in board.jumps.items())
    quota = JumpQuota.usual(board.squares)
    if board.jumps and len(board.jumps) <= max(quota.jumps, (board.squares - 1) // 3):
        quota = JumpQuota(len(board.jumps) - ladders, ladders, ANY_OFFSET)
    usual = sorted(_mean(with_tidy_jumps(board, source, quota)) for _ in range(SAMPLES))
    target = min(max(_mean(board), usual[1]), usual[-3])
    found: dict[float, Board] = {}  # by its mean, as a key gives that

    def miss(mean: float) -> float:
        return abs(mean - target) / target

    for _ in range(3 * groups + 10):
        made, mean = tuned(with_tidy_jumps(board, source, quota), target, GROUP_TOLERANCE, source)
        if math.isfinite(mean) and round(mean, 2) in found:  # a small board has few that are near
            made = with_tidy_jumps(board, source, quota)
            mean = _mean(made)
        if math.isfinite(mean):
            found.setdefault(round(mean, 2), made)
        if sum(miss(each) <= GROUP_TOLERANCE for each in found) >= groups:
            break
    nearest = sorted((mean for mean in found if miss(mean) <= 0.25), key=miss)[:groups]
    if len(nearest) < groups:
        raise InputError(
            "Only {count} different boards of this size came out about equally hard. Choose fewer "
            "groups, or a larger board.",
            count=len(nearest),
        )
    return tuple(each for mean, each in found.items() if mean in nearest)
