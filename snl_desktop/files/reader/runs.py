"""Gathers a statement's numbers into runs."""

import re
from dataclasses import dataclass, field

from snl_desktop.files.reader.tokens import LineError, Token
from snl_desktop.files.reader.vocabulary import Phrase, phrase
from snl_desktop.game.errors import shown

ARROW = "→"
_ARROWS = re.compile(r"[-=]+>|[-=>→⇒⟶➔➜➝➞➡↦]|--")
_LONGEST_NAME = 8  # words


@dataclass
class Bracket:
    """One pair of brackets, or the statement outside any."""

    label: str | None  # snake or ladder, as last said here or further out
    name: str = ""
    outermost: bool = False
    kinds: set[str | None] = field(default_factory=set)
    numbers: int = 0


@dataclass
class Run:
    """Numbers with nothing but marks between them, and the words that lead up to them."""

    words: str
    bracket: Bracket
    label: str | None
    numbers: list[Token] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)
    after: str = ""  # the word that follows

    @property
    def said(self) -> Phrase:
        return phrase(self.words)

    @property
    def kind(self) -> str | None:
        """Where a bracket holds one jump, its label may also come after the numbers."""
        kinds = self.bracket.kinds - {None}
        return kinds.pop() if len(kinds) == 1 and self.bracket.numbers <= 3 else self.label

    @property
    def lead(self) -> str:
        """The words around it, unless they say snake or ladder."""
        words = f"{self.words} {self.after}".lower().split()
        said = [word for word in words if word not in ("from", "and")]
        return "" if phrase(" ".join(said)).kind else " ".join(said)

    @property
    def line(self) -> int:
        return self.numbers[0].line

    @property
    def text(self) -> str:
        return shown(" ".join(number.text for number in self.numbers)).strip("'")

    def is_paired(self) -> bool:
        """Whether the marks show which numbers belong together, as in "3 24, 30 58"."""
        return not {*self.gaps[1::2]} & {*self.gaps[::2], ARROW, ":"}


def runs_of(tokens: list[Token], label: str | None) -> list[Run]:
    runs: list[Run] = []
    brackets = [Bracket(label, outermost=True)]
    run: Run | None = None
    words: list[str] = []
    marks = ""
    for token in tokens:
        bracket = brackets[-1]
        if token.kind == "number":
            gap = _gap(words, marks) if run else None
            if run is not None and gap is not None:
                run.gaps.append(gap)
            else:
                bracket.label = _relabelled(words, bracket.label)
                name = " ".join(words) or ("" if bracket.numbers else bracket.name)
                run = Run(name, bracket, bracket.label)
                runs.append(run)
            run.numbers.append(token)
            bracket.numbers += 1
            words, marks = [], ""
        elif token.kind == "open":
            brackets.append(Bracket(_relabelled(words, bracket.label), " ".join(words)))
            run, words, marks = None, [], ""
        elif token.kind == "close":
            brackets.pop()
            run, words, marks = None, [], ""
        elif token.kind == "mark":
            marks = marks[-20:] + token.text
            if words and token.text in ",\n" and re.search(r"[:=].*[,\n]", marks, re.S):
                run, words, marks = None, [], ""  # an item such as "colour: red" has ended
        else:
            if run is not None and not words:
                run.after = token.text
            words = [*words[-_LONGEST_NAME:], token.text]
            bracket.kinds.add(phrase(token.text).kind)
    if run is not None and not words and _ARROWS.fullmatch(marks.strip(".,;")):
        raise LineError(run.line, f"{run.text} {marks} leads nowhere. Is a number missing?")
    return runs


def _relabelled(words: list[str], label: str | None) -> str | None:
    said = phrase(" ".join(words))
    return said.kind if said.about_jumps else label


def _gap(words: list[str], marks: str) -> str | None:
    """How two numbers are joined; None if words part them."""
    lowered, bare = [word.lower() for word in words], marks.strip("\n\t")
    if lowered in (["and"], ["then"], ["and", "then"]):
        return "and"
    if words:
        leads_to = bool({"to", "return"} & {*lowered}) and not phrase(" ".join(words)).strange
        return (
            ARROW
            if leads_to and ("return" in lowered or not re.search("[:=.)\n]", marks))
            else None
        )
    return ARROW if _ARROWS.fullmatch(bare) else bare or marks or " "
