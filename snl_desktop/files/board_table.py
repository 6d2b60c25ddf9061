"""The rows of a board's CSV table that hold its labels and special squares."""

import csv
import re
from typing import Any

from snl_desktop.files.reader.rows import LineError
from snl_desktop.game.board import Board
from snl_desktop.game.checks import short_repr
from snl_desktop.game.rules import SPECIALS

COLUMNS = ("type", "start", "end", "board size", "label")
LABEL = "label"
_HEADER = re.compile("\ufeff?" + "([,;\t])".join(f'"?{name}"?' for name in COLUMNS) + r"\s*")
# Some spreadsheets split a row at semicolons, so a formula could begin after one too.
_FORMULA = r"""(?=[\s"]*['=+\-@＝＋－＠])"""


def as_text_cell(text: str) -> str:
    """With an apostrophe wherever a spreadsheet might see a formula begin."""
    return re.sub(f"(^|;){_FORMULA}", r"\1'", text)


def _from_text_cell(cell: str) -> str:
    return re.sub(f"(^|;)'{_FORMULA}", r"\1", cell)


def square_rows(board: Board) -> list[list[Any]]:
    size = board.squares
    specials = [[kind, square, None, size, None] for square, kind in board.specials.items()]
    labels = [[LABEL, at, None, size, as_text_cell(text)] for at, text in board.labels.items()]
    return [*specials, *labels]


def take_square_rows(text: str, settings: dict[str, Any]) -> str:
    """Moves `labels` and `specials` into `settings`, and leaves a table of the jumps alone, each
    on the line where it was. Any other text is left as it is.
    """
    first, *lines = re.split(r"\r\n|\r|\n", text)
    header = _HEADER.fullmatch(first)
    if header is None:
        return text
    found: dict[str, dict[int, str]] = {"labels": {}, "specials": {}}
    rest, size = [], ""
    for number, line in enumerate(lines, 2):
        kind, start, end, row_size, label = _cells(line, header[1], number)
        if kind != LABEL and kind not in SPECIALS:
            rest.append(",".join([kind, start, end, row_size]) if line.strip() else "")
            continue
        if not re.fullmatch(r"\d{1,9}", start):
            raise LineError(
                number, "start must be a square's number, not {start}.", start=short_repr(start)
            )
        on_squares = found["labels" if kind == LABEL else "specials"]
        if int(start) in on_squares:
            raise LineError(number, "square {start} is given twice.", start=start)
        on_squares[int(start)] = _from_text_cell(label) if kind == LABEL else kind
        rest.append("")
        size = row_size
    settings.update(found)
    return "\n".join([",".join(COLUMNS[:-1]), *(rest if any(rest) else [f",,,{size}"])])


def _cells(line: str, delimiter: str, number: int) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=delimiter))
    except csv.Error as error:
        raise LineError(number, "this row cannot be read ({error}).", error=error) from None
    if any(cells[len(COLUMNS) :]):
        raise LineError(number, "this row has too many cells. Put its label in quotation marks.")
    return [*cells, *[""] * len(COLUMNS)][: len(COLUMNS)]
