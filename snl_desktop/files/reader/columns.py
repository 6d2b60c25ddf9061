"""Tables under a heading that names their columns."""

import csv
import re
from dataclasses import dataclass

from snl_desktop.files.reader.rows import LineError, Number, Row
from snl_desktop.files.reader.vocabulary import phrase
from snl_desktop.game.checks import short_repr

_SEPARATORS = ("\t", ";", "|", ",", "  ", " ")
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?([eE][-+]\d\d)?|1[ ']0\d\d")
_THOUSAND = re.compile(r"^1[, '](?=0\d\d$)|^1\.(?=0(0[1-9]|[12]\d)$)")
_NO_HEADING = re.compile(r"[\[{=]|\w\(.*,|(?<![\w:])(?<!: )\d+(?!\w)|:\s*$")
LONGEST_LINE = 2000


def _cells(line: str, separator: str) -> list[str]:
    if separator.strip(" ") == "":
        line, separator = re.sub(f"{separator}+", "\t", line.strip()), "\t"
    cells = next(csv.reader([line[:LONGEST_LINE]], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip(" \t'\"") for cell in cells]


def _count_ends(labels: list[str]) -> int:
    return sum(bool(phrase(label).ends) for label in labels)


def _is_heading(labels: list[str], separator: str) -> bool:
    """Any sentence is parted by spaces, so there most of the words must name an end."""
    named = sum(map(bool, labels))
    least_ends = max(2, named / 2) if separator == " " else 1
    return named > 1 and _count_ends(labels) >= least_ends


def _with_kinds(labels: list[str], above: list[str]) -> list[str]:
    """Under "Ladders" and "Snakes", each of which spans the columns up to the other."""
    kinds = dict(enumerate(phrase(cell).kind for cell in above))
    if not {"ladder", "snake"} <= set(kinds.values()):
        return labels
    kind, spanned = "", []
    for index, label in enumerate(labels):
        kind = kinds.get(index) or kind
        spanned.append(f"{kind} {label}")
    return spanned


@dataclass
class Table:
    separator: str
    labels: list[str]
    title: str
    is_numbered: bool = False  # a printed data frame numbers its rows under no heading

    @classmethod
    def headed_by(cls, line: str, above: str) -> "Table | None":
        """The line `above` may be its title, or say which columns are ladders and which snakes."""
        if _NO_HEADING.search(line):
            return None
        for separator in _SEPARATORS:
            labels = _cells(line, separator)
            if _is_heading(labels, separator):
                if separator != " ":
                    labels = _with_kinds(labels, _cells(above, separator))
                return cls(separator, labels, "" if phrase(above).strange else above)
        return None

    def row(self, text: str, line: int) -> Row | None:
        """None if the line is no row of this table, but a title, a total or a typed jump."""
        cells = _cells(text, self.separator)
        if self.separator.strip(" ") == "":  # no cell can be seen to be empty
            cells = cells if len(cells) == len(self.labels) else text.split()
            self.is_numbered |= len(cells) == len(self.labels) + 1 and cells[0] in ("0", "1")
            cells = cells[1:] if self.is_numbered else cells
            if len(cells) != len(self.labels) and not all(map(_NUMBER.fullmatch, cells)):
                return None
        if not any(map(_NUMBER.fullmatch, cells)) or re.match(r"(?i)\W*(total|sum|count)", text):
            return None
        numbers, kind = [], phrase(self.title).kind
        for index, cell in enumerate(cells):
            label = self.labels[index].strip("#") if index < len(self.labels) else ""
            if _NUMBER.fullmatch(cell) or (cell and phrase(label).ends):
                if index and not label:
                    raise LineError(
                        line, "{cell} stands in a column with no heading.", cell=short_repr(cell)
                    )
                digits = _THOUSAND.sub("1", cell).replace(",", ".")
                numbers.append(Number(digits, line, label or "row", link=label))
            elif not phrase(cell).strange:
                kind = phrase(cell).kind or kind
        row = Row(numbers, (kind or "jumps",))
        if _count_ends(self.labels) > 1 and sum(bool(number.role) for number in numbers) % 2:
            raise row.half_a_jump()
        return row
