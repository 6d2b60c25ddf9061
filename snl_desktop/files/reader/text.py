"""Reads a whole text, or a parsed document, into findings."""

import re
import unicodedata

from snl_desktop.files.reader.columns import LONGEST_LINE, Table
from snl_desktop.files.reader.groups import find_groups
from snl_desktop.files.reader.pairs import lists_as_pairs
from snl_desktop.files.reader.rows import Findings, LineError, Row
from snl_desktop.files.reader.shapes import rows_in
from snl_desktop.files.reader.sizes import account_for, sizes_apart
from snl_desktop.files.reader.tokens import text_tokens
from snl_desktop.files.reader.vocabulary import phrase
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
            found.passed_over.append((line, tr("the comment {match}", match=short_repr(match[0]))))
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
