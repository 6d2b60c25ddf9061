"""A list of words or sums, as typed or as copied from a spreadsheet, and the squares it fills."""

import csv
import io
import math
import random
from collections.abc import Sequence
from itertools import chain, cycle

from snl_desktop.game.board import MAX_COLUMNS, MAX_SQUARES, MIN_SQUARES, Board, checked_label
from snl_desktop.game.checks import InputError, short_repr
from snl_desktop.i18n import tr

MAX_CHARACTERS = 120_000


def read_words(text: str) -> list[str]:
    """One a line or a cell, row by row. Empty ones are left out."""
    if len(text) > MAX_CHARACTERS:
        raise InputError("There is far more in this text than any board holds.")
    cells = (" ".join(cell.split()) for cell in _cells(text))
    words = []
    for number, word in enumerate(filter(None, cells), 1):
        name = tr("Item {number}, {text},", number=number, text=short_repr(word[:24] + "…"))
        words.append(checked_label(word, name))
    return words


def _cells(text: str) -> list[str]:
    """A spreadsheet quotes a cell that holds a line break. Other quotation marks are the user's."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter="\t", strict=True))
    except csv.Error:
        rows = []
    if not any("\n" in cell for row in rows for cell in row):
        rows = [line.split("\t") for line in text.split("\n")]
    return [cell for row in rows for cell in row]


def spread_words(
    words: Sequence[str], squares: Sequence[int], source: random.Random | None, *, repeat: bool
) -> dict[int, str]:
    """Place words in order, or at random by a `source`. Those without a square are left out."""
    if source is not None:
        words, squares = source.sample(words, len(words)), source.sample(squares, len(squares))
    return dict(zip(squares, cycle(words) if repeat else words, strict=False))


def board_to_fit(count: int) -> Board:
    """The smallest empty board of full rows, square or a little wide, with `count` squares."""
    count = min(max(count, MIN_SQUARES), MAX_SQUARES)
    least = math.isqrt(count - 1) + 1
    widths = range(least, min(max(least, int(1.3 * math.sqrt(count))), MAX_COLUMNS) + 1)
    squares, columns = min((-(-count // columns) * columns, columns) for columns in widths)
    return Board(squares=squares, columns=columns)


def placed_as_before(words: Sequence[str], board: Board) -> dict[int, str] | None:
    """Place an edited list of a board's own labels, each word where it was. New words take the
    squares of those that have gone, and then the next free ones.

    Return None if it is another list altogether, or the labels were simply in order.
    """
    vacant = {square: text.casefold() for square, text in board.labels.items()}
    placed: dict[int, str] = {}
    new: list[tuple[int, str]] = []  # each with the square that it follows in the list
    last = 0
    for word in words:
        if own := next((square for square in vacant if vacant[square] == word.casefold()), 0):
            placed[own], last = word, own
            del vacant[own]
        else:
            new.append((last, word))
    in_order = list(board.labels) == list(range(1, len(board.labels) + 1))
    if in_order or (not placed and len(words) != len(board.labels)):
        return None
    for after, word in new:
        choices = chain(vacant, range(after + 1, board.squares + 1), range(after, 0, -1))
        if free := next((square for square in choices if square not in placed), 0):
            placed[free] = word
    return placed
