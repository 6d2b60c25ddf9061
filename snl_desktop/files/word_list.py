"""Puts a list of words or sums on a board's squares."""

import random
from collections.abc import Sequence
from itertools import chain, cycle

from snl_desktop.game.board import (
    MAX_LABEL_LENGTH,
    Board,
    Card,
)
from snl_desktop.i18n import some_of, trn
from snl_desktop.text.numbers import shortened


def as_labels(cards: Sequence[Card]) -> list[str]:
    return [shortened(card.question, MAX_LABEL_LENGTH) for card in cards]


def cut_short_note(cards: Sequence[Card]) -> str:
    long = [str(n) for n, card in enumerate(cards, 1) if len(card.question) > MAX_LABEL_LENGTH]
    if not long:
        return ""
    return trn(
        "Item {items} is cut short, since a square holds {most} characters.",
        "Items {items} are cut short, since a square holds {most} characters.",
        len(long),
        items=some_of(long, 8),
        most=MAX_LABEL_LENGTH,
    )


def spread_words(
    words: Sequence[str], squares: Sequence[int], source: random.Random | None, *, repeat: bool
) -> dict[int, str]:
    """Place words in order, or at random by a `source`. Those without a square are left out."""
    if source is not None:
        words, squares = source.sample(words, len(words)), source.sample(squares, len(squares))
    return dict(zip(squares, cycle(words) if repeat else words, strict=False))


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
