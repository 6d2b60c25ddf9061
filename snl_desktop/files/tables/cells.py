"""Pasted cells, CSV, TSV, Markdown, typed lines and workbooks, all as rows of cells."""

import csv
import html
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from snl_desktop.files.sources import decode, is_workbook, require_small
from snl_desktop.files.tables.workbook import require_within_limits, workbook_cells

Row = tuple[str, ...]
TAB, SEMICOLON, COMMA, BAR, DASH, EQUALS, LINES = "\t", ";", ",", "|", " - ", "=", ""
SEPARATORS = TAB, SEMICOLON, COMMA, BAR, DASH, EQUALS, LINES
_MARKDOWN_RULE = re.compile(r"[\s|:]*-[\s|:-]*")
_DECLARED = re.compile(r"#(separator|html|tags|deck|notetype|guid|columns)( column)?:(.*)|sep=(.)")
_ANSWERED = re.compile(r"[^=?_□;|]+=\s*[^=?_□;|\s][^=?_□;|]*")  # "7 + 8 = 15", but not "7 + ? = 15"
_SEPARATOR_NAMES = {"tab": TAB, "semicolon": SEMICOLON, "comma": COMMA, "pipe": BAR}


@dataclass(frozen=True, eq=False)
class Sheet:
    """Rows of one width, without the empty ones."""

    rows: tuple[Row, ...]
    lines: tuple[int, ...]  # where each row begins in its source
    name: str = ""  # in a workbook
    text: str = ""  # the source, if that is text
    separator: str = TAB
    is_flash_cards: bool = False  # its program has said so

    @classmethod
    def of(cls, numbered: Iterable[tuple[int, Sequence[str]]], **about: Any) -> "Sheet":
        kept = []
        for line, cells in numbered:
            if filled := [index for index, cell in enumerate(cells) if cell.strip()]:
                kept.append((line, [cell.strip() for cell in cells[: filled[-1] + 1]]))
        width = max((len(cells) for _, cells in kept), default=0)
        require_within_limits(len(kept), width if len(kept) > 1 else 1)
        rows = tuple((*cells, *[""] * (width - len(cells))) for _, cells in kept)
        return cls(rows, tuple(line for line, _ in kept), **about)

    @property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0

    def transposed(self, line: int) -> "Sheet":
        """Turn the columns into rows, all of which are said to be on this line."""
        columns = tuple(zip(*self.rows, strict=True))
        return replace(self, rows=columns, lines=(line,) * len(columns))

    def with_cell(self, row: int, column: int, text: str) -> "Sheet":
        cells = (*self.rows[row][:column], text.strip(), *self.rows[row][column + 1 :])
        return replace(self, rows=(*self.rows[:row], cells, *self.rows[row + 1 :]))

    def stands_apart(self) -> bool:
        """Say whether the first row, and no other, has an empty line after it."""
        gaps = [later > earlier + 1 for earlier, later in pairwise(self.lines)]
        return len(gaps) > 1 and gaps[0] and not any(gaps[1:])


def read_sheets(content: bytes) -> list[Sheet]:
    """Read a file: a workbook's sheets that are not empty, or else its text as one."""
    if not is_workbook(content):
        return [text_sheet(decode(content))]
    named = workbook_cells(content).items()
    sheets = [Sheet.of(enumerate(rows, 1), name=name) for name, rows in named]
    return [sheet for sheet in sheets if sheet.rows] or [Sheet((), ())]


def pasted_text(sheets: Sequence[Sheet]) -> str:
    """Write sheets as a spreadsheet copies them. If there are several, each is under its name."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=TAB, lineterminator="\n")
    for sheet in sheets:
        if len(sheets) > 1:
            writer.writerow([re.sub(r"\d", "", sheet.name)])
        for row, (above, line) in zip(sheet.rows, pairwise((0, *sheet.lines)), strict=True):
            text.write("\n" * (line - above - 1))
            writer.writerow(row)
    return text.getvalue()


def text_sheet(text: str, separator: str | None = None) -> Sheet:
    """Split text at a separator, which is found if it is not given."""
    require_small(text)
    lines = io.StringIO(text.lstrip("\ufeff").replace("\x1a", ""), newline=None).readlines()
    lines = ["\n" if line.startswith("```") else line for line in lines]  # Markdown's fences
    declared = _take_declarations(lines)
    if separator is None:
        separator = _declared_separator(declared) or _find_separator(lines)
    rows = list(split_rows(lines, separator))
    if declared.get("html") == "true":
        rows = [(line, [*map(_without_markup, cells)]) for line, cells in rows]
    spare = {value for name, value in declared.items() if name.endswith(" column")}
    rows = [
        (line, [c for n, c in enumerate(cells, 1) if str(n) not in spare]) for line, cells in rows
    ]
    is_flash_cards = bool(declared.keys() - {"sep"})
    return Sheet.of(rows, text=text, separator=separator, is_flash_cards=is_flash_cards)


def split_rows(lines: Sequence[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each row's first line, and its cells."""
    if separator in (BAR, DASH, EQUALS):
        for number, line in enumerate(lines, 1):
            if not _MARKDOWN_RULE.fullmatch(line):
                yield number, _split_plainly(line.strip(), separator)
        return
    delimiter, at = separator or TAB, 0
    while at < len(lines):
        rest = (lines[index] for index in range(at, min(at + 50, len(lines))))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells, taken = next(reader), reader.line_num
        except csv.Error:  # its quotation marks are the writer's own
            cells, taken = lines[at].split(delimiter), 1
        yield at + 1, cells if separator else [" ".join(cells)]
        at += taken


def _split_plainly(line: str, separator: str) -> list[str]:
    if separator == EQUALS:
        return line.rsplit(EQUALS, 1)
    if separator == DASH:
        return re.split(r"\s[-–—]\s", line, maxsplit=1)
    cells = re.split(r"(?<!\\)\|", line.removeprefix(BAR).removesuffix(BAR))
    return [re.sub(r"^\s*\*\*(.*)\*\*\s*$", r"\1", cell).replace(r"\|", BAR) for cell in cells]


def _take_declarations(lines: list[str]) -> dict[str, str]:
    """Blank the lines with which Anki and Excel describe a file, and return what they say."""
    declared = {}
    for index, line in enumerate(lines):
        if not (match := _DECLARED.fullmatch(line.rstrip("\n"))):
            break
        name = "sep" if match[4] else match[1] + (match[2] or "")
        declared[name], lines[index] = match[4] or match[3].strip(" \t;,").lower(), "\n"
    return declared


def _declared_separator(declared: dict[str, str]) -> str | None:
    return declared.get("sep") or _SEPARATOR_NAMES.get(declared.get("separator", ""))


def _find_separator(lines: Sequence[str]) -> str:
    """Tabs part cells, unless there is only a stray one. Another mark must part most lines."""
    sample = [line for line in lines if line.strip()][:200]
    if any(BAR in line and _MARKDOWN_RULE.fullmatch(line) for line in sample):
        return BAR
    tabbed = sum(TAB in line.strip(" ") for line in sample)
    if tabbed > 1 or 2 * tabbed >= len(sample):
        return TAB
    if 2 * sum(bool(_ANSWERED.fullmatch(line.strip())) for line in sample) > len(sample):
        return EQUALS
    for separator in (SEMICOLON, BAR, DASH, COMMA):
        rows = [cells for _, cells in split_rows(sample, separator)]
        parted = [cells for cells in rows if len(cells) > 1]
        if separator == DASH and not all(re.search(r"[^\W\d]{2}", cells[0]) for cells in parted):
            continue  # they are sums
        if 2 * len(parted) > len(rows) or (len(parted) > 1 and rows[-len(parted) :] == parted):
            return separator
    return TAB if tabbed else LINES


def _without_markup(cell: str) -> str:
    return html.unescape(re.sub(r"<[^<>]*>|\[sound:[^\]]*\]", "", re.sub("<br ?/?>", " ", cell)))
