"""Tables under a heading that names their columns."""

import csv
import re
from dataclasses import dataclass

from snl_desktop.files.reader.rows import LineError, Number, Row
from snl_desktop.files.reader.vocabulary import phrase
from snl_desktop.game.errors import shown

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


@dataclass
class Table:
    separator: str
    labels: list[str]
    title: str
    is_numbered: bool = False  # a printed data frame numbers its rows under no heading

    @classmethod
    def headed_by(cls, line: str, above: str) -> "Table | None":
        """The line `above` may be its title, or say which columns are ladders and which snakes."""
        for separator in () if _NO_HEADING.search(line) else _SEPARATORS:
            labels = _cells(line, separator)
            ends, named = sum(bool(phrase(label).ends) for label in labels), sum(map(bool, labels))
            if ends and named > 1 and (separator != " " or ends >= max(2, named / 2)):
                kinds = [phrase(cell).kind or "" for cell in _cells(above, separator)]
                if separator != " " and len({*kinds} - {""}) == 2:
                    spans = (next(filter(None, kinds[at::-1]), "") for at in range(len(labels)))
                    labels = [f"{kind} {label}" for kind, label in zip(spans, labels, strict=True)]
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
                    raise LineError(line, f"{shown(cell)} stands in a column with no heading.")
                digits = _THOUSAND.sub("1", cell).replace(",", ".")
                numbers.append(Number(digits, line, label or "row", link=label))
            elif not phrase(cell).strange:
                kind = phrase(cell).kind or kind
        row = Row(numbers, (kind or "jumps",))
        ends = sum(bool(phrase(label).ends) for label in self.labels)
        if ends > 1 and sum(bool(number.role) for number in numbers) % 2:
            raise LineError(line, f"{row} holds half a jump: one number has no partner.")
        return row
