"""What the reader has made of a text so far."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from snl_desktop.files.reader.tokens import LineError
from snl_desktop.game.board import MAX_COLUMNS, MAX_SQUARES, MIN_COLUMNS, jump_kind

ADVICE = "Write each jump as its start and end, like 3-24, and put # before a note."
LARGEST = {"squares": MAX_SQUARES, "columns": MAX_COLUMNS, "rows": MAX_SQUARES // MIN_COLUMNS}


@dataclass(frozen=True)
class Pair:
    start: int
    end: int
    line: int
    label: str | None = None  # snake or ladder, if the text says
    lead: str = ""  # the words that introduce it, if it stands alone and they name no kind

    @property
    def mislabelled(self) -> bool:
        return self.label not in (None, jump_kind(self.start, self.end))


def named_pair(ends: dict[str, int], line: int, kind: str | None) -> Pair:
    """A jump from two named squares. Which is the start can depend on its kind."""
    starts = ["start", *(("bottom", "tail") if kind == "ladder" else ("head",))]
    starts += ["top"] if kind == "snake" else []
    first, second = ends
    if "end" in ends and "start" not in ends:
        starts = [role for role in ends if role != "end"]
    start = next((role for role in starts if role in ends), None)
    if start is None:
        raise LineError(line, f"with {first} and {second}, say whether it is a snake or a ladder.")
    return Pair(ends[start], ends[second if start == first else first], line, kind)


@dataclass
class Findings:
    pairs: list[Pair] = field(default_factory=list)
    sizes: dict[str, int] = field(default_factory=dict)  # squares, columns, rows
    settings: dict[str, Any] = field(default_factory=dict)
    rules: dict[str, Any] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    passed_over: dict[int, str] = field(default_factory=dict)  # by line: what was not used

    def set_size(self, role: str, value: int, line: int) -> None:
        if value > LARGEST[role] and role != "squares":  # a window's, in pixels
            self.pass_over(line, f"{value}, which is too many {role}")
        elif self.sizes.setdefault(role, value) != value:
            raise LineError(line, f"{role} is given as both {self.sizes[role]} and {value}.")

    def drop_odd_one_out(self) -> None:
        """A lone pair written unlike all the others is the board's extent, or else is refused."""
        leads = Counter(pair.lead for pair in self.pairs)
        highest = max((max(pair.start, pair.end) for pair in self.pairs), default=0)
        for pair in [p for p in self.pairs if p.lead and leads[p.lead] == 1 < len(self.pairs)]:
            if pair.start <= 1 and pair.end == highest:
                self.pairs.remove(pair)
                self.set_size("squares", pair.end, pair.line)
                self.remark(pair.line, f"{pair.start} to {pair.end} was read as the whole board.")
            elif pair.label is None:
                cause = f"cannot tell whether {pair.start} {pair.end} is a jump. {ADVICE}"
                raise LineError(pair.line, cause)

    def remark(self, line: int, what: str) -> None:
        self.remarks.append(f"Line {line}: {what}")

    def pass_over(self, line: int, what: str) -> None:
        if what not in (earlier := self.passed_over.get(line, "")) and len(earlier) < 200:
            self.passed_over[line] = f"{earlier}, {what}" if earlier else what
