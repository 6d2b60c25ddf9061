"""Cuts text into numbers, words, brackets and marks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from snl_desktop.game.values import InputError, shown

MAX_DEPTH = 20

# A comment starts a line or follows a space or mark, but "#" that heads a column is not one.
_COMMENT = re.compile(
    r"""(?P<string>"[^"\n]{0,300}")|/\*.*?(?:\*/|\Z)|(?://|(?<!\w)\#(?![,;|\t]))[^\n]*""", re.S
)
_PIECE = re.compile(
    r"""(?P<size>(?<!\w)\d{1,4}[ ]?[x×X][ ]?\d{1,4}(?!\w))
    |(?P<date>\d{4}[-/.]\d\d?[-/.]\d\d?(?:T[\d:.]+Z?)?|\d\d?[-/.]\d\d?[-/.]\d{4})
    |(?P<number>\d++(?:\.\d++)*+(?:(?=to\d)|(?!\w)))
    |(?P<word>to(?=\d)|\w+(?:'[a-z]+)?)
    |(?P<open>[\[({])|(?P<close>[\])}])|(?P<mark>\S|\t)""",
    re.X,
)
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
        if not re.fullmatch(r"\d{1,9}(\.0{1,2}|\.0{4,})?", self.text):
            raise LineError(self.line, f"{shown(self.text)} is not the number of a square.")
        return int(self.text.partition(".")[0])


def without_comments(text: str) -> tuple[list[str], dict[int, str]]:
    """The lines without their comments; and, by line, the comments that hold numbers."""
    commented: dict[int, str] = {}
    line, counted_to = 1, 0

    def blank(match: re.Match[str]) -> str:
        nonlocal line, counted_to
        if match["string"]:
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
    bullet = _BULLET.match(line)
    for match in _PIECE.finditer(line, bullet.end() if bullet else 0):
        before, after = (
            line[max(0, match.start() - 20) : match.start()],
            line[match.end() : match.end() + 1],
        )
        if match[0] == "-" and after.isdigit() and not re.search(r"(\d\s*|-)$", before):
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
