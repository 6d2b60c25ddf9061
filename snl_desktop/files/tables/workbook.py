"""A workbook's sheets, through calamine."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import chain

import python_calamine as calamine

from snl_desktop.files.sources import MAX_WORKBOOK_BYTES
from snl_desktop.game.checks import InputError

MAX_UNPACKED_BYTES = 50 * 2**20
MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 20_000, 200, 500_000
_XLSX_CELL = re.compile(rb'<(?:\w+:)?c (?:[^<>]*? )?r="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>(?!</)')
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^<>]*)>")
_ODS_REPEATS = re.compile(rb'-repeated="(\d{1,9})"')


def require_within_limits(rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise InputError(
            "A table may have {rows:,} rows, {columns} columns and {cells:,} cells, and this is "
            "larger. Copy just the part that you need.",
            rows=MAX_ROWS,
            columns=MAX_COLUMNS,
            cells=MAX_CELLS,
        )


def workbook_cells(content: bytes) -> dict[str, list[list[str]]]:
    """Return the rows of each visible sheet, by its name."""
    if len(content) > MAX_WORKBOOK_BYTES:
        raise InputError("This workbook is over 20 MB. Copy just the part that you need.")
    try:
        if content.startswith(b"PK"):
            _measure(zipfile.ZipFile(io.BytesIO(content)))
        book, sheets = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content)), {}
        for about in book.sheets_metadata:
            is_visible = about.visible == calamine.SheetVisibleEnum.Visible
            if is_visible and about.typ == calamine.SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name)
                require_within_limits(sheet.total_height + 1, sheet.total_width + 1)
                rows = sheet.to_python(skip_empty_area=False)
                sheets[about.name] = [[*map(_cell_text, row)] for row in rows]
    except calamine.PasswordError:
        raise InputError("This workbook has a password. Save a copy without one.") from None
    except (calamine.CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        raise InputError(
            "This is a damaged workbook, or a file of another kind. Workbooks can be .xlsx, .xls "
            "or .ods."
        ) from None
    return sheets


def _measure(archive: zipfile.ZipFile) -> None:
    """Refuse a vast sheet now. Calamine makes room for every cell, up to the furthest one."""
    parts = [part for part in archive.infolist() if part.filename.endswith((".xml", ".bin"))]
    if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
        raise InputError("This workbook unpacks to over 50 MB. Copy just the part that you need.")
    for part in parts:
        xml, most_rows, most_columns = archive.read(part), 0, 0
        for row, column in chain(_xlsx_places(xml), _ods_places(xml)):
            most_rows, most_columns = max(row, most_rows), max(column, most_columns)
            require_within_limits(most_rows, most_columns)


def _xlsx_places(xml: bytes) -> Iterator[tuple[int, int]]:
    for cell in _XLSX_CELL.finditer(xml):
        letters = enumerate(reversed(cell[1]))
        yield int(cell[2]), sum((letter - ord("A") + 1) * 26**place for place, letter in letters)


def _ods_places(xml: bytes) -> Iterator[tuple[int, int]]:
    row = column = 0
    for tag in _ODS_TAG.finditer(xml):
        repeats = int(found[1]) if (found := _ODS_REPEATS.search(tag[2])) else 1
        if tag[1] == b"table":
            row = 0
        elif tag[1] == b"table-row":
            row, column = row + repeats, 0
        else:
            column += repeats
            if b"value" in tag[2]:
                yield row, column


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    return str(value).upper() if isinstance(value, bool) else str(value)
