"""Boards kept for comparison with the one being edited."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from snl_desktop.engine.distribution import Distribution
from snl_desktop.game.board import Board
from snl_desktop.game.wording import rules_summary

MAX_PINS = 4
LONGEST_TITLE = 24


@dataclass(frozen=True)
class Pin:
    name: str
    board: Board
    lengths: Distribution | None  # None while answers are hidden
    colour: int  # its place among the theme's pin colours


def new_pin(board: Board, lengths: Distribution, others: Sequence[Pin]) -> Pin:
    """With a name and a colour that none of the others has."""
    colours = {pin.colour for pin in others}
    colour = next(colour for colour in count() if colour not in colours)
    return Pin(_unused_name(board, {pin.name for pin in others}), board, lengths, colour)


def _unused_name(board: Board, taken: set[str]) -> str:
    title = board.name or "Board"
    if len(title) > LONGEST_TITLE:
        title = title[: LONGEST_TITLE - 1] + "…"
    name = f"{title}, {rules_summary(board.rules).replace(', one die', '')}"
    if name not in taken:
        return name
    return next(numbered for n in count(2) if (numbered := f"{name} ({n})") not in taken)
