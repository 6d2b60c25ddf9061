"""A board's size, as it is written beside the rules, and what a new one would remove."""

import re
from dataclasses import replace

from snl_desktop.game.board import Board
from snl_desktop.game.checks import InputError, short_repr
from snl_desktop.i18n import some_of, tr
from snl_desktop.text.numbers import parse_count, shortened
from snl_desktop.text.wording import jump_name, special_name

USUAL_SIZES = ("3 × 3", "5 × 6", "6 × 6", "8 × 8", "10 × 10", "12 × 12", "20 × 20", "32 × 32")
MOST_NAMED, LONGEST_QUOTED = 40, 24
_NUMBER = r"\d(?:[\d,._' ]{0,12}\d)?"
_GRID = re.compile(rf"(?P<columns>{_NUMBER})\s*(?:[x×*]|by)\s*(?P<rows>{_NUMBER})")
_SQUARES = re.compile(
    rf"(?P<squares>{_NUMBER})(?:\s*squares)?(?:\s+in\s+(?P<columns>{_NUMBER})(?:\s*columns)?)?"
)


def size_text(board: Board) -> str:
    if board.squares % board.columns:
        return tr("{squares} in {columns} columns", squares=board.squares, columns=board.columns)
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
    raise InputError(
        "Give a size like 5 × 6, or a number of squares, not {text}.", text=short_repr(text)
    )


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
        tr("Snakes and ladders"): [
            jump_name(*jump) for jump in before.jumps.items() if jump[0] not in after.jumps
        ],
        tr("Special squares"): [
            tr("“{special}” on {square}", special=special_name(kind), square=square)
            for square, kind in before.specials.items()
            if square not in after.specials
        ],
        tr("Words"): [
            tr("“{text}” on {square}", text=shortened(text, LONGEST_QUOTED), square=square)
            for square, text in before.labels.items()
            if square not in after.labels
        ],
    }
    return "\n\n".join(
        f"{kind}: {some_of(names, MOST_NAMED)}" for kind, names in lost.items() if names
    )
