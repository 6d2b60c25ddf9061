"""Cuts text into numbers, words, brackets and marks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from snl_desktop.game.errors import InputError, shown

MAX_DEPTH = 20

_SHEET_ERROR = r"\#(?:N/A|[A-Z/0]{3,7}[!?])"
_COMMENT = re.compile(
    rf"""(?P<kept>"[^"\n]{{0,300}}" | {_SHEET_ERROR} | \#[,;|\t] | (?i:snake|ladder)[ ]?\#\d)
    | /\*.*?(?:\*/|\Z) | (?://|(?<!\w)\#|^[ ]*(?:%|--[ ]))[^\n]*""",
    re.M | re.S | re.X,
)
_PIECE = re.compile(
    r"""(?P<size>(?<!\w)\d{1,4}[ ]?(?:[x×X]|by)[ ]?\d{1,4}(?!\w))
    |(?P<date>\d{4}[-/.]\d\d?[-/.]\d\d?(?:T[\d:.]+Z?)?|\d\d?[-/.]\d\d?[-/.]\d{4})
    |(?P<number>\d++(?:\.\d++)*+(?:[eE][-+]\d\d)?+(?:(?=to\d)|(?!\w)))
    |(?P<word>to(?=\d)|\w+(?:'[a-z]+)?)
    |(?P<open>[\[({])|(?P<close>[\])}])|(?P<mark>\S|\t)""",
    re.X,
)
_NO_VALUE = re.compile(rf"(?:^|[,;\t])\s*({_SHEET_ERROR}|(?i:nan|inf|n/a|na|\?+))\s*(?:$|[,;\t])")
_ARRAY_SHAPE = re.compile(r"(?<=\w)(\[\d{0,4}\]){1,3}(?=\s*=\s*\{)")  # int snakes[9][2] = {
_INDEXED = re.compile(r"\[(\d{1,9})\]\s*=(?=\s*\d)")  # moves[4] = 14
_BULLET = re.compile(r"\s*(?:[-*•]\s+)+")


class LineError(InputError):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"Line {line}: {cause}")


@dataclass(frozen=True)
class Token:
    kind: str  # number, size, date, word, open, close or mark
    text: str
    line: int

    @property
    def value(self) -> int:
        # 1.000 is one to some and a thousand to others.
        if re.fullmatch(r"\d{1,9}(?!\.000$)(\.\d{1,30})?([eE][-+]0\d)?", self.text):
            number = Decimal(self.text)
            if number == int(number):
                return int(number)
        raise LineError(self.line, f"{shown(self.text)} is not the number of a square.")


def without_comments(text: str) -> tuple[list[str], dict[int, str]]:
    """The lines without their comments; and, by line, the comments that hold numbers."""
    commented: dict[int, str] = {}
    line, counted_to = 1, 0

    def blank(match: re.Match[str]) -> str:
        nonlocal line, counted_to
        if match["kept"]:
            return match[0]
        line += text.count("\n", counted_to, match.start())
        counted_to = match.start()
        if re.search(r"\d", match[0]):
            commented[line] = match[0]
        return "\n" * match[0].count("\n")

    return _COMMENT.sub(blank, text).split("\n"), commented


def tokenize(line: str, number: int) -> Iterator[Token]:
    if re.search(r"\d[;\t]|[;\t]\d", line):  # where semicolons or tabs separate, 61,0 is a decimal
        line = re.sub(r"(?<=\d),(?=0{1,2}(?!\d))", ".", line)
    if (missing := _NO_VALUE.search(line)) and re.search(r"\d", _NO_VALUE.sub("", line)):
        raise LineError(number, f"{missing[1]} stands where a number should be.")
    line = _ARRAY_SHAPE.sub("", line)
    line = _INDEXED.sub(r" \1 = ", line)
    bullet = _BULLET.match(line)
    for match in _PIECE.finditer(line, bullet.end() if bullet else 0):
        before, after = (
            line[max(0, match.start() - 20) : match.start()],
            line[match.end() : match.end() + 1],
        )
        if match[0] == "-" and after.isdigit() and not re.search(r"(\d\s*|[-\w])$", before):
            raise LineError(number, f"{shown(line.strip())} holds a negative number.")
        if match[0] not in "\"'`":
            yield Token(match.lastgroup or "mark", match[0], number)


def statements(lines: list[tuple[int, str]]) -> Iterator[list[Token]]:
    """The tokens of each line, or of several while a bracket or an item of a list goes on."""
    tokens: list[Token] = []
    opened: list[Token] = []
    item_indent: int | None = None
    for number, line in lines:
        indent = len(line) - len(line.lstrip())
        if opened or (item_indent is not None and indent > item_indent):
            tokens.append(Token("mark", "\n", number))
        else:
            if tokens:
                yield tokens
            tokens, item_indent = [], indent if _BULLET.match(line) else None
        for token in tokenize(line, number):
            if token.kind == "open":
                opened.append(token)
            elif token.kind == "close" and opened:
                opened.pop()
            elif token.kind == "close":  # as in "1) 3 to 24"
                token = Token("mark", token.text, number)
            if len(opened) > MAX_DEPTH:
                raise LineError(number, "the brackets are nested too deeply for a board.")
            tokens.append(token)
    if opened:
        raise LineError(
            opened[0].line, f"the {opened[0].text} is never closed. Is the end missing?"
        )
    if tokens:
        yield tokens
