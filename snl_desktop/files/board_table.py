"""A board as a CSV table that opens again as the same game, whatever a spreadsheet did to it."""

import csv
import io
import json
import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from snl_desktop.files.reader.rows import LineError
from snl_desktop.files.tables import Rows, csv_text
from snl_desktop.game.board import Board, jump_kind
from snl_desktop.game.checks import short_repr
from snl_desktop.game.rules import RULE_NAMES, SPECIALS
from snl_desktop.text.numbers import as_text_cell, from_text_cell

COLUMNS = ("type", "start", "end", "board size", "label")
LABEL = "label"
SETTINGS = ("columns", "seconds_per_turn")


def board_csv(board: Board) -> str:
    """Write a row for each jump, special square, label, and setting that is not as usual."""
    size, usual = board.squares, Board(squares=board.squares)
    jumps: Rows = [[jump_kind(*jump), *jump, size] for jump in board.jumps.items()]
    others: Rows = [[kind, square, None, size, None] for square, kind in board.specials.items()]
    others += [[LABEL, at, None, size, as_text_cell(text)] for at, text in board.labels.items()]
    for names, own, default in ((SETTINGS, board, usual), (RULE_NAMES, board.rules, usual.rules)):
        for name in names:
            if (value := getattr(own, name)) != getattr(default, name):
                written = value if isinstance(value, str) else json.dumps(value)
                is_plain = isinstance(value, int | tuple)
                others.append(
                    [name, None, None, size, written if is_plain else as_text_cell(written)]
                )
    if not others:
        return csv_text([list(COLUMNS[:-1]), *(jumps or [[None, None, None, size]])])
    # Without the byte-order mark, Excel garbles every letter beyond ASCII.
    return "\ufeff" + csv_text([list(COLUMNS), *([*row, None] for row in jumps), *others])


class TableParts(NamedTuple):
    jumps: str  # a table of the jumps alone, each on the line where it was
    on_squares: dict[str, dict[int, str]]  # the labels and the special squares
    settings: dict[str, str]  # and rules


def table_parts(text: str) -> TableParts | None:
    """Take such a table apart, or return None if the text is anything else."""
    lines = io.StringIO(text.lstrip("\ufeff"), newline=None).readlines()
    if (heading := _heading(lines)) is None:
        return None
    top, delimiter, names = heading
    parts = TableParts("", {"labels": {}, "specials": {}}, {})
    jumps, size = {top: ",".join(COLUMNS[:-1])}, ""
    for line, cells in _rows(lines, top, delimiter):
        if any(cells[len(names) :]):
            raise LineError(line, "this row has too many cells. Put its label in quotation marks.")
        row = dict.fromkeys(COLUMNS, "") | dict(zip(names, cells, strict=False))
        kind, start, end, row_size = (row[name].strip().lower() for name in COLUMNS[:-1])
        label, size = from_text_cell(row[LABEL]), row_size or size
        if kind in (*SETTINGS, *RULE_NAMES):
            parts.settings[kind] = label.strip()
            continue
        if kind in SPECIALS:
            _put(parts.on_squares["specials"], start, kind, line)
        elif kind != LABEL and (start or end):
            jumps[line] = ",".join([kind, start, end, row_size])
        if label.strip():
            _put(parts.on_squares["labels"], start, label, line)
    if len(jumps) == 1:
        jumps[top + 1] = f",,,{size}"
    return parts._replace(jumps="\n".join(jumps.get(n, "") for n in range(1, max(jumps) + 1)))


def _heading(lines: list[str]) -> tuple[int, str, list[str]] | None:
    """Return its line, its delimiter and its columns' names. A title may stand above it."""
    for (number, line), delimiter in product(enumerate(lines[:20], 1), ",;\t"):
        names = [name.strip(' "\n').lower() for name in line.split(delimiter)]
        if {*names} >= {*COLUMNS} - {"board size"}:
            return number, delimiter, names
    return None


def _rows(lines: list[str], top: int, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines[top:], delimiter=delimiter)
    try:
        for cells in reader:
            yield top + reader.line_num, cells
    except csv.Error as error:
        raise LineError(
            top + reader.line_num, "this row cannot be read ({error}).", error=error
        ) from None


def _put(on_squares: dict[int, str], start: str, value: str, line: int) -> None:
    if not re.fullmatch(r"\d{1,9}", start):
        raise LineError(
            line, "start must be a square's number, not {start}.", start=short_repr(start)
        )
    if on_squares.setdefault(int(start), value) != value:
        raise LineError(line, "square {start} is given twice.", start=start)
