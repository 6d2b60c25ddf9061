"""Numbers that stand together, and what the words around them say. An unknown word means doubt."""

import re
import unicodedata
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache

from snl_desktop.game.checks import InputError, short_repr
from snl_desktop.i18n import N_, tr
from snl_desktop.text.wording import sentence_case

_MEANINGS = {
    "ladder": "ladder up climb stair leiter leitern escalera echelle escada scala tangga drabina"
    " drabiny stige stege stegar merdiven лестница лестницы 梯子 🪜",
    "snake": "snake chute slide down serpent schlange schlangen serpiente serpente serpenti cobra"
    " ular slang slange slangen orm ormar weze змея змеи 蛇 🐍",
    "jump": "jump move portal link transition shortcut pair teleport warp another",
    "start": "from start starting source src origin begin mouth foot feet base entry von van desde"
    " de inicio origen origem debut depart da dari fra от",
    "end": "to end ending dest dst destination target finish exit nach bis ende naar hasta fin"
    " fim destino arrivee vers ke til до",
    "head": "head kopf cabeza tete",
    "tail": "tail schwanz cola queue",
    "top": "top upper high oben haut",
    "bottom": "bottom lower low unten bas",
    "squares": "size dimension squares cells tiles spaces fields felder casillas cases grosse"
    " taille tamano",
    "columns": "columns cols ncol width breadth spalten columnas colonnes",
    "rows": "rows nrow height zeilen filas lignes",
    "last": "last final goal win winning home",
    "most": "max maximum total count",
    "forward": "forward forwards ahead advance",
    "back": "back backwards",
    "display": "window screen canvas image font icon pixel px",
    "length": "length len side offset step delta distance diff change gain rise shift",
    "index": "no nr num number id index idx row item unnamed",
    "place": "at on cell field pos position space square sq tile location case",
    "board": "board grid track game",
    "filler": "add an and append are array by const data default define dict elif else export go"
    " goes has if in insert int integer into is it kind lead let line list map my new of or private"
    " public push put return self set static take the then there this tuple type val value var"
    " when with you",
}
_MEANING_OF = {word: meaning for meaning, words in _MEANINGS.items() for word in words.split()}
_ALONE = {"s": "snake", "l": "ladder", "n": "squares"}
_ENDS = ("start", "end", "head", "tail", "top", "bottom")
ARROW = "→"  # stands for every way of saying "leads to"
ADVICE = N_("Write each jump as its start and end, like 3-24, and put # before a note.")
_WHOLE = re.compile(r"[-+]?\d{1,9}(?!\.000$)(\.\d{1,30})?([eE][-+]0\d)?")


@dataclass(frozen=True)
class Phrase:
    meanings: frozenset[str]
    kind: str | None  # snake or ladder, if it names just one
    ends: tuple[str, ...]  # the ends of a jump that it names, in order
    about_jumps: bool
    strange: bool  # whether any word is unknown


@lru_cache(maxsize=4096)
def phrase(text: str) -> Phrase:
    """Reads snake_case, camelCase and ordinary words alike, with or without accents."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", text).casefold()
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", spaced))
    words = re.findall(r"[^\W\d_]+|[🐍🪜]", plain)
    said = [meaning for word in words for meaning in _meanings(word)]
    if {*said} == {"filler"} and (len(words) == 1 or text.endswith(" N")):
        said = [_ALONE.get(words[-1], "filler")]
    kinds = {*said} & {"snake", "ladder"}
    return Phrase(
        meanings=frozenset(said),
        kind=min(kinds) if len(kinds) == 1 else None,
        ends=tuple(meaning for meaning in said if meaning in _ENDS),
        about_jumps=bool(kinds) or "jump" in said,
        strange="unknown" in said,
    )


def _meanings(word: str) -> list[str]:
    """Look up one word, or two run together, as in "boardsize". A "setup" is no ladder."""
    for cut in range(min(len(word), 12)):
        parts = [part for part in (word[:cut], word[cut:]) if part]
        known = [_MEANING_OF.get(p) or _MEANING_OF.get(p.removesuffix("s"), "") for p in parts]
        if all(known) and not (cut and {"up", "down"} & {*parts}):
            return known
    return ["filler" if len(word) == 1 and word.isascii() else "unknown"]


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
        """Return it only if it is plainly whole: 1.000 is one to some and a thousand to others."""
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
    is_spare: bool = False  # the reader passed it over, whatever has been chosen since


@dataclass
class Findings:
    groups: list[Group] = field(default_factory=list)
    sizes: dict[str, int] = field(default_factory=dict)  # squares, columns, rows
    remarks: list[str] = field(default_factory=list)
    passed_over: list[tuple[int, str]] = field(default_factory=list)  # each with its line
    spare: list[tuple[int, int]] = field(default_factory=list)  # unexplained numbers, with lines
    open_lines: dict[int, str] = field(default_factory=dict)  # each may hold part of a jump

    def pass_over(self, line: int, text: str) -> None:
        self.passed_over.append((line, text))
        if not phrase(text).meanings & {"display"}:
            whole = re.findall(r"(?<![\d.:/-])\d{1,4}(?![.:/-]?\d|st|nd|rd|th)", text)
            self.spare += [(line, int(number)) for number in whole]

    def remark(self, line: int, message: str, /, **fields: object) -> None:
        self.remarks.append(at_line(line, message, **fields))
