"""What the reader has made of a text so far."""

from dataclasses import dataclass, field
from typing import Any

from snl_desktop.files.reader.tokens import LineError
from snl_desktop.game.board import jump_kind


@dataclass(frozen=True)
class Pair:
    start: int
    end: int
    line: int
    label: str | None = None  # snake or ladder, if the text says

    @property
    def mislabelled(self) -> bool:
        return self.label not in (None, jump_kind(self.start, self.end))


def named_pair(ends: dict[str, int], line: int, kind: str | None) -> Pair:
    """A jump from two named squares. Which of top and bottom is the start depends on its kind."""
    if kind is None and not ends.keys() & {"start", "end"}:
        raise LineError(line, "with top and bottom, say whether it is a snake or a ladder.")
    upper, lower = ("start", "end") if kind == "snake" else ("end", "start")
    if "start" in ends or "end" in ends:
        upper = lower = "end" if "start" in ends else "start"
    named = {{"top": upper, "bottom": lower}.get(role, role): n for role, n in ends.items()}
    return Pair(named["start"], named["end"], line, kind)


@dataclass
class Findings:
    pairs: list[Pair] = field(default_factory=list)
    sizes: dict[str, int] = field(default_factory=dict)  # squares, columns, rows
    settings: dict[str, Any] = field(default_factory=dict)
    rules: dict[str, Any] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    passed_over: dict[int, str] = field(default_factory=dict)  # by line: what was not used

    def set_size(self, role: str, value: int, line: int) -> None:
        if self.sizes.setdefault(role, value) != value:
            raise LineError(line, f"{role} is given as both {self.sizes[role]} and {value}.")

    def pass_over(self, line: int, what: str) -> None:
        if what not in (earlier := self.passed_over.get(line, "")) and len(earlier) < 200:
            self.passed_over[line] = f"{earlier}, {what}" if earlier else what
