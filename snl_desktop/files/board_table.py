"""A board as a CSV table that opens again as the same game, whatever a spreadsheet did to it."""

import json
import re
from typing import NamedTuple

from snl_desktop.files.exports import Rows, csv_text
from snl_desktop.files.reader.rows import LineError
from snl_desktop.files.tables.cells import text_sheet
from snl_desktop.game.board import Board, jump_kind
from snl_desktop.game.checks import short_repr
from snl_desktop.game.rules import RULE_NAMES, SPECIALS
from snl_desktop.text.numbers import as_text_cell, from_text_cell

SIZE, LABEL = "board size", "label"
COLUMNS = ("type", "start", "end", SIZE, LABEL)
_HEADING = re.compile(r"(?im)^(?=.*\btype\b).*\blabel\b")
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
    if not _HEADING.search(text[:5000]):
        return None
    sheet = text_sheet(text)
    headings = ([cell.lower() for cell in row] for row in sheet.rows[:20])
    found = ((at, names) for at, names in enumerate(headings) if {*names} >= {*COLUMNS} - {SIZE})
    heading, names = next(found, (0, []))
    if not names:
        return None
    top = sheet.lines[heading]
    parts = TableParts("", {"labels": {}, "specials": {}}, {})
    jumps, size = {top: "\t".join(COLUMNS[:-1])}, ""
    for line, cells in zip(sheet.lines[heading + 1 :], sheet.rows[heading + 1 :], strict=True):
        if any(cell and not name for name, cell in zip(names[1:], cells[1:], strict=True)):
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
            jumps[line] = "\t".join([kind, start, end, row_size])
        if label.strip():
            _put(parts.on_squares["labels"], start, label, line)
    if len(jumps) == 1:
        jumps[top + 1] = f"\t\t\t{size}"
    return parts._replace(jumps="\n".join(jumps.get(n, "") for n in range(1, max(jumps) + 1)))


def _put(on_squares: dict[int, str], start: str, value: str, line: int) -> None:
    if not re.fullmatch(r"\d{1,9}", start := re.sub(r"[.,]0+$", "", start)):
        raise LineError(
            line, "start must be a square's number, not {start}.", start=short_repr(start)
        )
    if on_squares.setdefault(int(start), value) != value:
        raise LineError(line, "square {start} is given twice.", start=start)
