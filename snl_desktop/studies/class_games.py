"""A class's games and samples: reading their lengths, and how unusual their means are."""

import contextlib
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from snl_desktop.engine.distribution import Distribution, t_quantile
from snl_desktop.engine.exact.chain import markov
from snl_desktop.engine.runtime.batches import checkpoint
from snl_desktop.game.board import Board
from snl_desktop.game.checks import Array, InputError
from snl_desktop.game.setup import GameSetup
from snl_desktop.i18n import tr
from snl_desktop.text.numbers import parse_count, parse_counts

LONGEST_GAME = 10**9
ROWS_OF_A_TABLE = 3  # with fewer, a column that counts up may be chance
_WORD = re.compile(r"[^\W\d_][\w'’]*")
_FIGURES = re.compile(r"(?:(?<!\S)[-−])?\d(?:[\d.,:/-]*\d)?")  # dates and times stay in one piece
_LENGTH_HEADING = re.compile(r"\b(turn|round|length|move|roll|throw|goe)s?\b", re.IGNORECASE)
TAIL = 0.025  # a mean is surprising if fewer classes than this get one so far out, on its side
LEFT_OUT = 1e-9  # the share of games too long to matter
MOST_BINS = 2**20


@dataclass(frozen=True)
class ClassGames:
    lengths: tuple[int, ...] = ()
    unread: tuple[str, ...] = ()  # figures that are no whole number of turns
    note: str = ""  # which other numbers were left out


def read_games(text: str) -> ClassGames:
    """Words, such as names and headings, are passed over."""
    lines, note = _headed_column([line for line in text.splitlines() if line.strip()])
    figures = [_FIGURES.findall(_WORD.sub(" ", line)) for line in lines]
    every = [figure for row in figures for figure in row]
    commas_part = 2 * sum("," in figure for figure in every) > len(every)
    numbers = {figure: _numbers(figure, commas_part) for figure in every}
    rows = [[number for figure in row for number in numbers[figure]] for row in figures]
    rows = [row for row in rows if row]
    if _is_numbered(rows):
        rows, note = [row[1:] for row in rows], tr("The rows' own numbers are left out.")
    return ClassGames(
        lengths=tuple(length for row in rows for length in row),
        unread=tuple(figure for figure in every if not numbers[figure]),
        note=note,
    )


def _headed_column(lines: list[str]) -> tuple[list[str], str]:
    """Keep only a table's cells under a heading such as "Turns", and return a note of that."""
    mark = next((mark for mark in "\t;," if lines and mark in lines[0]), None)
    if mark is None:
        return lines, ""
    headings, *rows = (line.split(mark) for line in lines)
    wanted = [index for index, heading in enumerate(headings) if _LENGTH_HEADING.search(heading)]
    if not wanted or not all(_WORD.match(cell.strip(' "')) for cell in headings if cell.strip()):
        return lines, ""
    cells = [row[index] for row in rows for index in wanted if index < len(row)]
    names = ", ".join(f"“{headings[index].strip()[:20]}”" for index in wanted[:3])
    return cells, tr("Only what stands under {names} is read.", names=names)


def _numbers(figure: str, commas_part: bool) -> list[int]:
    """Read a figure's numbers, if any. In a list parted otherwise, 1,500 is one number."""
    numbers: list[int] = []
    with contextlib.suppress(InputError):
        numbers = parse_counts(figure)
        if not commas_part:
            numbers = [parse_count(figure)]
    return numbers if max(numbers, default=0) <= LONGEST_GAME else []


def _is_numbered(rows: list[list[int]]) -> bool:
    """A row that has only its number is one whose game is still being played."""
    counts_up = all(row[0] == number for number, row in enumerate(rows, 1))
    return len(rows) >= ROWS_OF_A_TABLE and counts_up and any(len(row) > 1 for row in rows)


@dataclass(frozen=True)
class Surprise:
    """How unusual the mean of some games is, among all classes that play as many."""

    is_high: bool
    chance: float  # of one at least as far out, on that side
    usual: tuple[float, float]  # 19 classes in 20 get one between these

    @property
    def is_surprising(self) -> bool:
        return self.chance < TAIL


def surprise(lengths: Sequence[int], truth: Distribution) -> Surprise | None:
    """Judge the mean of some games, or return None if the board has no mean.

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
    """List the lengths that no game has. The graph decides, so one that is only rare is not one.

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
    """Say whether a token can get home on each turn, and how many of the last repeat for ever."""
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
