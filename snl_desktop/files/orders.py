"""Finds labels that read like orders, such as "Go back 3", and the jump or sign that each means."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, lru_cache

from snl_desktop.game.board import Board
from snl_desktop.game.checks import InputError
from snl_desktop.game.rules import AGAIN, MISS, Special
from snl_desktop.i18n import N_, in_every_language

# Phrases, with # for a number and * for a word or two. A translation lists its own language's.
_BACK = N_(
    "go back #, move back #, slide back #, step back #, back # spaces, back # squares, go # * "
    "back, move # * back"
)
_FORWARD = N_(
    "go forward #, move forward #, go ahead #, move ahead #, jump ahead #, move on #, go on #, "
    "advance #, go # * forward, move # * forward"
)
_TO = N_(
    "go to #, go to square #, go back to #, go back to square #, move to #, move to square #, "
    "advance to #, return to #"
)
_TO_START = N_("back to start, back to the start, go to start, return to start, start again")
_MISS = N_("miss a turn, miss a go, miss one turn, lose a turn, skip a turn, miss your * turn")
_AGAIN = N_("roll again, throw again, another turn, another go, extra turn")
_NUMBERS = N_("one, two, three, four, five, six, seven, eight, nine, ten")  # forms part at a /


def with_orders_obeyed(board: Board) -> tuple[Board, list[int]]:
    """Return the board with the orders that do nothing yet made real, and their squares."""
    obeyed = []
    for square, order in _orders(board.labels).items():
        if square in board.jumps or square in board.specials or square == board.squares:
            continue
        with suppress(InputError):  # it leads off the board, or the rules forbid it
            if isinstance(order, int):
                board = board.with_jump(square, order)
            else:
                board = board.with_special(square, order)
            obeyed.append(square)
    return board, obeyed


@lru_cache(maxsize=4)
def _orders(labels: Mapping[int, str]) -> dict[int, int | Special]:
    found = {
        square: _order(square, " ".join(text.casefold().split())) for square, text in labels.items()
    }
    return {square: order for square, order in found.items() if order is not None}


def _order(square: int, text: str) -> int | Special | None:
    for phrases, origin, way in ((_TO, 0, 1), (_BACK, square, -1), (_FORWARD, square, 1)):
        if found := _pattern(phrases).search(text):
            written = next(filter(None, found.groups()))
            return max(origin + way * (_numbers().get(written) or int(written)), 1)
    for phrases, order in ((_TO_START, 1), (_MISS, MISS), (_AGAIN, AGAIN)):
        if _pattern(phrases).search(text):
            return order
    return None


@cache
def _numbers() -> dict[str, int]:
    lists = (each.casefold().split(", ") for each in in_every_language(_NUMBERS))
    numbered = (pair for words in lists for pair in enumerate(words, 1))
    return {word: number for number, forms in numbered for word in forms.split("/")}


@cache
def _pattern(phrases: str) -> re.Pattern[str]:
    number = rf"(\d{{1,4}}|{'|'.join(_numbers())})"
    listed = ", ".join(in_every_language(phrases)).casefold().split(", ")
    ways = "|".join(re.escape(phrase) for phrase in listed)
    ways = ways.replace(r"\#", number).replace(r"\*\ ", r"(?:\S+ ){0,2}")
    return re.compile(rf"(?<!\w)(?:{ways})(?!\w)")
