"""A tidy board for a game of so many minutes, of whatever size suits."""

import math
import random
from bisect import bisect_left
from dataclasses import replace
from typing import NamedTuple

from snl_desktop.engine.distribution import minutes as minutes_of
from snl_desktop.engine.estimate import distribution
from snl_desktop.engine.exact.distribution import mean_turns
from snl_desktop.game.board import MAX_SQUARES, MIN_SQUARES, Board
from snl_desktop.game.checks import InputError
from snl_desktop.game.setup import GameSetup
from snl_desktop.i18n import tr
from snl_desktop.studies.quota import ANY_OFFSET, JumpQuota
from snl_desktop.studies.tidy import tuned, with_tidy_jumps
from snl_desktop.text.numbers import plain

TOLERANCE = 0.02  # of the minutes; what is aimed at
NEAR_ENOUGH = 0.06
LARGEST_CHOSEN = 144  # squares; larger ones are too small to write on
CROWDING = 0.75  # of the usual jumps, which leaves room for words
SAMPLES, SIZES_TRIED, CORRECTIONS, ESTIMATE_GAMES = 4, 2, 2, 20_000
# Columns and rows, in shapes that suit a page.
SHAPES = sorted(
    (
        (columns, rows)
        for columns in range(2, 33)
        for rows in range(columns, min(round(1.3 * columns), 32) + 1)
    ),
    key=math.prod,
)


class FittedBoard(NamedTuple):
    board: Board
    minutes: float
    remedy: str  # "" if it is near enough


def is_near(minutes: float, goal: float) -> bool:
    return abs(minutes - goal) <= NEAR_ENOUGH * goal


def fitted_board(like: Board, least_squares: int, minutes: float, seed: int) -> FittedBoard:
    """Make the smallest board that takes so long under the rules of another."""
    source, sizes = random.Random(seed), [_blank(like, *shape) for shape in _shapes(least_squares)]

    for_words = least_squares > 0

    def longest(blank: Board) -> float:
        drawn = (
            with_tidy_jumps(blank, source, _quota(blank, 1), for_words=for_words)
            for _ in range(SAMPLES)
        )
        return max(map(_minutes_apart, drawn))

    first = bisect_left(sizes, minutes, key=longest, hi=len(sizes) - 1)
    tried = []
    for blank in sizes[first : first + SIZES_TRIED]:
        tried.append(_tuned_to(blank, minutes, source, for_words))
        if abs(tried[-1][1] - minutes) <= 2 * TOLERANCE * minutes:
            break
    board, took = min(tried, key=lambda each: abs(each[1] - minutes))
    if math.isinf(took):
        raise InputError("Under these rules no board was found that is sure to end.")
    return FittedBoard(board, took, "" if is_near(took, minutes) else _remedy(board, took, minutes))


def squares_for(like: Board, goal: float, *, in_minutes: bool) -> int | None:
    """Return the size at which an empty board takes about so long, if there is one."""

    def length(squares: int) -> float:
        empty = Board(squares=squares).with_rules_of(like).without_capturing()
        return _minutes_apart(empty) if in_minutes else mean_turns(empty) or math.inf

    sizes = range(MIN_SQUARES, MAX_SQUARES + 1)
    squares = sizes[bisect_left(sizes, goal, key=length, hi=len(sizes) - 1)]
    return squares if abs(length(squares) - goal) <= 2 * NEAR_ENOUGH * goal else None


def _shapes(least: int) -> list[tuple[int, int]]:
    roomy = [shape for shape in SHAPES if math.prod(shape) >= min(max(least, 12), MAX_SQUARES)]
    return [shape for shape in roomy if math.prod(shape) <= LARGEST_CHOSEN] or roomy[:1]


def _blank(like: Board, columns: int, rows: int) -> Board:
    return Board(squares=columns * rows, columns=columns).with_rules_of(like)


def _minutes_apart(board: Board) -> float:
    return _minutes(board.without_capturing())


def _minutes(board: Board) -> float:
    turns = distribution(GameSetup.of(board), ESTIMATE_GAMES).mean_total_turns
    return minutes_of(board, turns) or math.inf


def _quota(blank: Board, ratio: float) -> JumpQuota:
    """A game that must be shorter than on the empty board, by `ratio`, has more ladders."""
    jumps = max(round(CROWDING * JumpQuota.usual(blank.squares).jumps), 2)
    snakes = max(round(jumps * min(0.55 * ratio**1.5, 0.6)), 1)
    return JumpQuota(snakes, max(jumps - snakes, 1), ANY_OFFSET)


def _tuned_to(
    blank: Board, minutes: float, source: random.Random, for_words: bool
) -> tuple[Board, float]:
    """Tune the mean without capturing, which is quick to solve, and correct that goal."""
    quota = _quota(blank, minutes / _minutes_apart(blank))
    apart = with_tidy_jumps(blank.without_capturing(), source, quota, for_words=for_words)
    board = replace(blank, jumps=apart.jumps)
    took = _minutes(board)
    for _ in range(CORRECTIONS):
        if abs(took - minutes) <= TOLERANCE * minutes:
            break
        goal = (mean_turns(apart) or blank.squares) * (minutes / took if took < math.inf else 1)
        apart, _ = tuned(apart, goal, TOLERANCE / 2, source, for_words=for_words)
        trial = replace(blank, jumps=apart.jumps)
        if abs((its := _minutes(trial)) - minutes) < abs(took - minutes):
            board, took = trial, its
    return board, took


def _remedy(board: Board, took: float, minutes: float) -> str:
    squares = squares_for(board, minutes, in_minutes=True)
    if took < minutes:
        return tr(
            "A board large enough would be too fine to read. Play it twice, add players, or ask a "
            "question for every move."
        )
    if squares is None or squares >= board.squares:
        return tr("No game for so many players is that short. Allow more minutes.")
    return tr(
        "For {minutes} minutes, use about {squares} of the items, or leave them off the squares "
        "and ask them as cards.",
        minutes=plain(minutes),
        squares=squares,
    )
