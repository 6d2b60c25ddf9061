"""A board's size, as it is written beside the rules, and what a new one would remove."""

import re
from dataclasses import replace

from snl_desktop.game.board import Board
from snl_desktop.game.errors import InputError, shown
from snl_desktop.game.formatting import counted, shortened
from snl_desktop.game.numerals import parse_count
from snl_desktop.game.specials import SPECIALS
from snl_desktop.game.wording import jump_name

USUAL_SIZES = ("3 × 3", "5 × 6", "6 × 6", "8 × 8", "10 × 10", "12 × 12", "20 × 20", "32 × 32")
MOST_NAMED, LONGEST_QUOTED = 40, 24
_NUMBER = r"\d(?:[\d,._' ]{0,12}\d)?"
_GRID = re.compile(rf"(?P<columns>{_NUMBER})\s*(?:[x×*]|by)\s*(?P<rows>{_NUMBER})")
_SQUARES = re.compile(
    rf"(?P<squares>{_NUMBER})(?:\s*squares)?(?:\s+in\s+(?P<columns>{_NUMBER})(?:\s*columns)?)?"
)


def size_text(board: Board) -> str:
    if board.squares % board.columns:
        return f"{board.squares} in {board.columns} columns"
    return f"{board.columns} × {board.rows}"


def read_size(text: str) -> Board:
    """An empty board of a size such as "5 × 6", "37" or "37 in 8 columns"."""
    written = text.strip().lower()
    if size := _GRID.fullmatch(written):
        columns = parse_count(size["columns"])
        return Board(squares=columns * parse_count(size["rows"]), columns=columns)
    if size := _SQUARES.fullmatch(written):
        board = Board(squares=parse_count(size["squares"]))
        return replace(board, columns=parse_count(size["columns"])) if size["columns"] else board
    raise InputError(f"Give a size like 5 × 6, or a number of squares, not {shown(text)}.")


def resized(board: Board, size: Board) -> Board:
    """Without whatever no longer fits. The last square cannot be special."""
    last = size.squares
    return replace(
        board,
        squares=last,
        columns=size.columns,
        jumps={start: end for start, end in board.jumps.items() if max(start, end) <= last},
        specials={square: kind for square, kind in board.specials.items() if square < last},
        labels={square: text for square, text in board.labels.items() if square <= last},
    )


def losses(before: Board, after: Board) -> str:
    """A paragraph for each kind of thing that is gone; "" if nothing is."""
    lost = {
        "jump": [jump_name(*jump) for jump in before.jumps.items() if jump[0] not in after.jumps],
        "special square": [
            f"“{SPECIALS[kind].label}” on {square}"
            for square, kind in before.specials.items()
            if square not in after.specials
        ],
        "label": [
            f"“{shortened(text, LONGEST_QUOTED)}” on {square}"
            for square, text in before.labels.items()
            if square not in after.labels
        ],
    }
    return "\n\n".join(_listed(noun, names) for noun, names in lost.items() if names)


def _listed(noun: str, names: list[str]) -> str:
    more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
    return f"{counted(len(names), noun)}: {', '.join(names[:MOST_NAMED])}{more}"
