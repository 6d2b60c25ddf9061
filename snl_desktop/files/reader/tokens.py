"""Turns text, JSON and XML alike into numbers, words and marks, nested as they are written."""

import re
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from snl_desktop.files.reader.rows import LineError, phrase
from snl_desktop.i18n import N_

MAX_DEPTH = 20
_TOO_DEEP = N_("the brackets are nested too deeply for a board.")
_TOKEN = re.compile(
    r"""(?P<grid>(?<!\w)[1-9]\d{0,3}[ ]?(?:[x×X]|by)[ ]?\d{1,4}(?!\w))
    |(?P<number>\d{4}[-/.]\d\d?[-/.]\d\d?(?:T[\d:.]+Z?)? | \d\d?[-/.]\d\d?[-/.]\d{4}  # dates
        |(?:(?<![\w)\]-])(?<!\d[ ])-|(?<!\w)\+)?  # a sign, unless it is a dash between two
        \d++(?!st\b|nd\b|rd\b|th\b)(?:\.\d++)*+(?:[eE][-+]\d\d)?+(?:(?!to\d)[a-zA-Z²³]\w*)?)
    |(?P<word>to(?=\d) | \#[0-9a-fA-F]{3,8}\b | [🐍🪜] | [\u3040-\u9fff]+ | \w++(?:'[a-z]+\b)?)
    |(?P<stop>[.!?](?=[ ]+[A-Z])) | (?P<open>[\[({]) | (?P<close>[\])}])
    |(?P<mark>[^\s"'`]|\t+)""",
    re.X,
)
_BULLET = re.compile(r"^\s*+(?:(?:[-*•]\s+)+|\d++[.)]\s(?=\D*+\d++\s*+[^\s;]|\s*+(?:to|[-→])\W))")
# The numbers in "int jumps[9][2] = {" and "snake.1.head" belong to the name.
_IN_A_NAME = re.compile(r"(?<=\w)((\[\d{0,4}\]){1,3}(?=\s*=\s*\{)|(\[\d+\]){2};|\.\d+(?=\.[a-z]))")
_TYPED = re.compile(r"(?<=\d)_?(?:[ui](?:8|16|32|64|size)|[uU]?L|U)\b")  # 24u8 or 24L
_ADDED = re.compile(r"(?:([-+])=|=\s*+[^\W\d]\w*+\s*+([-+]))\s*+(?=\d)")  # a += 7 or a = a + 7
_TWO_AT_ONCE = re.compile(r"^(\s*+\w++), *(\w++) *= *(\d++), *(\d++)")  # rows, columns = 8, 9
_OPENS_A_BLOCK = re.compile(r"\s*+([-*•]\s|[^\W\d]).*[^,]|.*:")


@dataclass
class Token:
    kind: str  # number, grid, word, stop, mark, newline, or with children: open, block
    text: str
    line: int = 0
    children: list["Token"] = field(default_factory=list)
    last_line: str = ""  # the last line that began among its children

    @property
    def has_number(self) -> bool:
        return self.kind in ("number", "grid") or any(child.has_number for child in self.children)


def text_tokens(lines: dict[int, str]) -> list[Token]:
    """Brackets nest, and so do lines that are indented under a line of words."""
    stack = [Token("block", "")]
    # In "77 -65" the dash is a sign only if other lines do without one.
    is_signed = any(re.search(r"^\s*+\d++\s++\d++\s*+$|\d \+\d", line) for line in lines.values())
    for number, written in lines.items():
        line = re.sub(r"(?<=\d) (?=-\d)", "  ", written) if is_signed else written
        while len(stack) > 1 and _ends_block(line, stack[-1]):
            stack.pop()
        above = stack[-1].last_line
        if _indent(line) > _indent(above) and _OPENS_A_BLOCK.fullmatch(above):
            _open(Token("block", above, number), stack)
        elif line.strip() != "{" or above[-1:] in ",;{}":  # a lone brace belongs to the line above
            stack[-1].children.append(Token("newline", "\n", number))
        stack[-1].last_line = line.rstrip()
        for token in _line_tokens(line, number):
            if token.kind == "open":
                _open(token, stack)
            elif token.kind == "close" and (brackets := _open_brackets(stack)):
                del stack[brackets[-1] :]
            else:
                stack[-1].children.append(token)
    if brackets := _open_brackets(stack):
        first = stack[brackets[0]]
        raise LineError(
            first.line, "the {text} is never closed. Is the end missing?", text=first.text
        )
    return stack[0].children


def _ends_block(line: str, outer: Token) -> bool:
    return outer.kind == "block" and _indent(line) <= _indent(outer.text)


def _open_brackets(stack: list[Token]) -> list[int]:
    return [depth for depth, outer in enumerate(stack) if outer.kind == "open"]


def _open(token: Token, stack: list[Token]) -> None:
    if sum(outer.kind == token.kind for outer in stack) > MAX_DEPTH:
        raise LineError(token.line, _TOO_DEEP)
    stack[-1].children.append(token)
    stack.append(token)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _line_tokens(line: str, number: int = 0) -> list[Token]:
    line = _TYPED.sub("", line)
    if re.search(r"\d[;\t]\d", line):  # where semicolons or tabs separate, 61,0 is a decimal
        line = re.sub(r"(?<=\d),(?=0{1,2}(?!\d))", ".", line)
    line = _TWO_AT_ONCE.sub(r"\1=\3; \2=\4", line)
    line = _IN_A_NAME.sub("", _BULLET.sub("", line))
    line = _ADDED.sub(r"= \1\2", line)
    return [Token(match.lastgroup or "", match[0], number) for match in _TOKEN.finditer(line)]


def document_tokens(value: object, heading: list[str], depth: int = 0) -> list[Token]:
    """Walks parsed JSON or XML. A row of names, once met, is kept in `heading` for later rows."""
    if depth > MAX_DEPTH:
        raise LineError(0, _TOO_DEEP)
    items: list[tuple[str, object]]
    cells = _cells(value)
    if len({phrase(cell).ends for cell in cells if not re.search(r"\d", cell)} - {()}) > 1:
        heading[:] = cells
        return []
    if heading and len(cells) == len(heading):
        items = list(zip(heading, cells, strict=True))
    elif isinstance(value, Element):
        items = [*value.attrib.items(), ("", value.text or "")]
        for child in value:
            items += [(child.tag.rpartition("}")[2], child), ("", child.tail or "")]
    elif isinstance(value, dict):
        items = [(key, item) for key, item in value.items() if item is not None]
    elif isinstance(value, list):
        items = [("", 0 if item is None else item) for item in value]
    else:
        tokens = _line_tokens(str(value))
        return [Token("open", "(", children=tokens)] if len(tokens) > 1 else tokens
    children: list[Token] = []
    for key, item in items:
        if inner := document_tokens(item, heading, depth + 1):
            children += [*_line_tokens(f"{key}: " if key else ""), *inner, Token("mark", ",")]
    return [Token("open", "{", children=children)] if children else []


def _cells(value: object) -> list[str]:
    """Return the cells of what could be a row of a table, or else none."""
    if isinstance(value, Element) and value.tag == "tr":
        return ["".join(cell.itertext()).strip() for cell in value]
    if isinstance(value, list) and not any(isinstance(item, list | dict) for item in value):
        return [str(item) for item in value]
    return []
