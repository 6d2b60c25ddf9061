"""Reads a whole text, with any tables in it, or a parsed document, into findings."""

import csv
import re
import unicodedata
from dataclasses import dataclass

from snl_desktop.files.reader.groups import account_for, find_groups, sizes_apart
from snl_desktop.files.reader.pairs import lists_as_pairs
from snl_desktop.files.reader.rows import Findings, LineError, Number, Row, phrase
from snl_desktop.files.reader.shapes import rows_in
from snl_desktop.files.reader.tokens import text_tokens
from snl_desktop.game.checks import short_repr
from snl_desktop.i18n import tr

_SHEET_ERROR = r"\#(?:N/A|[A-Z/0]{3,7}[!?])"
_COMMENT = re.compile(
    rf"""(?P<kept>"[^"\n]{{0,300}}" | (?<!\w)'[^'\n]{{0,300}}'
        | {_SHEET_ERROR} | \#[,;|\t] | \#define | \#\w{{3,6}}; | (?i:snake|ladder)[ ]?\#\d)
    | /\*.*?(?:\*/|\Z) | (?:(?<!:)//|(?<!\w)\#|^[ ]*+(?:%|--[ ]))[^\n]*""",
    re.M | re.S | re.X,
)
_NO_VALUE = re.compile(rf"(?:^|[,;\t]) *+({_SHEET_ERROR}|(?i:nan|inf|n/a|na|\?+)) *+(?:$|[,;\t])")
_SEPARATORS = ("\t", ";", "|", ",", "  ", " ")
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?([eE][-+]\d\d)?|1[ ']0\d\d")
_THOUSAND = re.compile(r"^1[, '](?=0\d\d$)|^1\.(?=0(0[1-9]|[12]\d)$)")
_NO_HEADING = re.compile(r"[\[{=]|\w\(.*,|(?<![\w:])(?<!: )\d+(?!\w)|:\s*$")
LONGEST_LINE = 2000


def read_rows(rows: list[Row], found: Findings) -> None:
    rows = list(sizes_apart(list(lists_as_pairs(rows, found))))
    find_groups([row for row in rows if row.shape], found)
    account_for([row for row in rows if not row.shape], found)


def open_brackets(text: str) -> int:
    """How many more it opens than it closes."""
    return sum(map(text.count, "[({")) - sum(map(text.count, "])}"))


def without_comments(text: str, found: Findings) -> dict[int, str]:
    """The lines that say something, by number."""
    line, counted_to = 1, 0

    def blank(match: re.Match[str]) -> str:
        nonlocal line, counted_to
        line, counted_to = line + text.count("\n", counted_to, match.start()), match.start()
        if match["kept"]:
            return re.sub(r"[:;]-?[()](?!\d)", "", match[0])  # a smiley is no bracket
        if re.search(r"\d", match[0]):
            found.pass_over(line, tr("the comment “{text}”", text=match[0][:200]))
        return "\n" * match[0].count("\n")

    lines = enumerate(_COMMENT.sub(blank, text).split("\n"), 1)
    return {number: line for number, line in lines if re.search(r"[^\s,;|\"'=_+:-]", line)}


def text_rows(lines: dict[int, str], found: Findings) -> list[Row]:
    rows: list[Row] = []
    others: dict[int, str] = {}
    table: Table | None = None
    above, depth = "", 0
    for number, line in lines.items():
        if (missing := _NO_VALUE.search(line)) and re.search(r"\d", _NO_VALUE.sub("", line)):
            raise LineError(
                number, "{missing} stands where a number should be.", missing=missing[1]
            )
        stands_free = depth == 0 and len(line) < LONGEST_LINE
        if stands_free and (headed := Table.headed_by(line, above)):
            table = headed
        elif table and re.match(r"(?i)\W*(total|sum|count)", line):
            found.passed_over.append((number, line.strip(' \t,;"')))
        elif stands_free and table and (row := table.row(line, number)):
            rows.append(row)
        else:
            others[number] = line
            depth = max(0, depth + open_brackets(line))
            if stands_free and not re.search(r"[\d=(){}\[\]]", line) and phrase(line).strange:
                found.passed_over.append((number, line.strip(' \t,;"')))
        above = line[:LONGEST_LINE]
    return sorted(rows + rows_in(text_tokens(others)), key=lambda row: row.line)


def tidy(text: str) -> str:
    """One kind of line end, dash, quote, space and digit."""
    text = re.sub(r"\r+\n|[\r\x0b\x0c\x85\u2028\u2029]", "\n", text)
    text = re.sub(r"[\ufeff\u200b-\u200f\ufe0f\x1a]", "", text)
    text = re.sub(r"[\u2010-\u2015\u2212]", "-", text)
    text = re.sub(r"[‘’]", "'", text)
    text = re.sub(r"[“”„«»]", '"', text)
    # Only wide forms and spaces: in general, normalising would turn 3² into 32.
    return re.sub(
        r"[\uff01-\uff5e\u00a0\u2000-\u200a\u202f\u3000]",
        lambda match: unicodedata.normalize("NFKC", match[0]),
        text,
    )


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
    """Name the columns under "Ladders" and "Snakes", each of which spans up to the other."""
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
        """Read a line, or return None if it is a title or a typed jump."""
        cells = _cells(text, self.separator)
        if self.separator.strip(" ") == "":  # no cell can be seen to be empty
            cells = cells if len(cells) == len(self.labels) else text.split()
            self.is_numbered |= len(cells) == len(self.labels) + 1 and cells[0] in ("0", "1")
            cells = cells[1:] if self.is_numbered else cells
            if len(cells) != len(self.labels) and not all(map(_NUMBER.fullmatch, cells)):
                return None
        if not any(map(_NUMBER.fullmatch, cells)):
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
