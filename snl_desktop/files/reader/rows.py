"""Numbers that stand together, with the words around them, and what is made of them."""

import re
from dataclasses import dataclass, field
from decimal import Decimal

from snl_desktop.files.reader.vocabulary import Phrase, phrase
from snl_desktop.game.checks import InputError, short_repr
from snl_desktop.i18n import N_, tr
from snl_desktop.text.wording import sentence_case

ARROW = "→"  # stands for every way of saying "leads to"
ADVICE = N_("Write each jump as its start and end, like 3-24, and put # before a note.")
_WHOLE = re.compile(r"[-+]?\d{1,9}(?!\.000$)(\.\d{1,30})?([eE][-+]0\d)?")


def at_line(line: int, message: str, /, **fields: object) -> str:
    """Translate a message about a line. JSON and XML are parsed whole, so theirs is line 0."""
    text = tr(message, **fields)
    return tr("Line {line}: {text}", line=line, text=text) if line else sentence_case(text)


class LineError(InputError):
    def __init__(self, line: int, message: str, /, **fields: object) -> None:
        super().__init__(at_line(line, message, **fields))


@dataclass
class Number:
    text: str
    line: int
    label: str = ""  # the words that lead up to it
    link: str = ","  # the shape of what stands between it and the number before
    after: str = ""  # the words that trail it

    @property
    def value(self) -> int | None:
        """None unless it is plainly whole: 1.000 is one to some and a thousand to others."""
        is_whole = _WHOLE.fullmatch(self.text) and Decimal(self.text) % 1 == 0
        return int(Decimal(self.text)) if is_whole else None

    @property
    def said(self) -> Phrase:
        return phrase(self.label)

    @property
    def role(self) -> str | None:
        """Which end of a jump its label names, such as start or tail."""
        return self.said.ends[-1] if self.said.ends else None

    def __str__(self) -> str:
        return short_repr(f"{self.label} {self.text} {self.after}".strip()).strip("'")


def has_named_ends(numbers: list[Number]) -> bool:
    return len({number.role for number in numbers} - {None}) > 1


@dataclass
class Row:
    numbers: list[Number]
    names: tuple[str, ...]  # of the lists that it lies in, from the outside in, and then its own
    heading: str = ""

    def __post_init__(self) -> None:
        self.line = self.numbers[0].line
        self.shape = tuple(number.link for number in self.numbers[1:])
        self.is_list = bool(self.shape) and not "".join(self.shape).strip(" \t\n,;|")
        # Its name is the innermost that says anything, and its kind the nearest that speaks of one.
        names = [name for name in self.names if name]
        given = [self.heading, *names] if self.heading else names
        telling = [name for name in given if phrase(name).meanings - {"filler"}]
        self.name = (telling or given or [""])[-1]
        nearest = map(phrase, (self.name, *reversed(names[-2:])))
        self.kind = next((said.kind for said in nearest if said.about_jumps), None)

    def half_a_jump(self) -> LineError:
        return LineError(self.line, "{row} holds half a jump: one number has no partner.", row=self)

    def __str__(self) -> str:
        return short_repr(" ".join(number.text for number in self.numbers[:40])).strip("'")


@dataclass(frozen=True)
class Pair:
    start: int
    end: int
    line: int
    label: str | None = None  # snake or ladder, if the text says


@dataclass
class Group:
    """Pairs of one shape under one name. Those that are not `taken` were passed over."""

    name: str
    pairs: list[Pair]
    taken: bool = False
    remarks: list[str] = field(default_factory=list)  # what taking it assumes


@dataclass
class Findings:
    groups: list[Group] = field(default_factory=list)
    sizes: dict[str, int] = field(default_factory=dict)  # squares, columns, rows
    remarks: list[str] = field(default_factory=list)
    passed_over: list[tuple[int, str]] = field(default_factory=list)  # each with its line

    def remark(self, line: int, message: str, /, **fields: object) -> None:
        self.remarks.append(at_line(line, message, **fields))
