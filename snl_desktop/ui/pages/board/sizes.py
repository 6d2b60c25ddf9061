"""A board's size, as it is written in the Rules tab."""

import re
from dataclasses import replace

from snl_desktop.game.board import Board
from snl_desktop.game.errors import InputError, shown
from snl_desktop.game.numerals import parse_count

USUAL_SIZES = ("3 × 3", "5 × 6", "6 × 6", "8 × 8", "10 × 10", "12 × 12", "20 × 20", "32 × 32")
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
