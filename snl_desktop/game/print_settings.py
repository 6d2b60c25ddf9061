"""How a board looks, and what is printed around it."""

from dataclasses import dataclass
from enum import StrEnum, auto

from snl_desktop.game.checks import (
    InputError,
    require_bool,
    require_choice,
    require_int,
    require_text,
)
from snl_desktop.i18n import tr

PALETTES = ("classic", "rainbow", "garden", "seaside", "line-art")
MAX_TITLE_LENGTH = 120
MAX_INSTRUCTIONS_LENGTH, MAX_INSTRUCTION_LINES = 1500, 30
PAPERS = ("A4", "Letter", "A3")


class Layout(StrEnum):
    """What is made of a board."""

    GAME = auto()
    CLASS = auto()  # small boards, with tally tables
    POSTER = auto()
    REPORT = auto()
    PICTURE = auto()

    @property
    def is_for_playing(self) -> bool:
        return self not in (Layout.REPORT, Layout.PICTURE)


COUNTS = {Layout.CLASS: (2, 4, 6), Layout.POSTER: (2, 4, 6, 9)}  # of boards, and of sheets
DEFAULT_COUNT = 4


@dataclass(frozen=True, kw_only=True)
class PrintSettings:
    """A board's look and words. None means the board's own name or rules, and "" nothing."""

    palette: str = PALETTES[0]
    title: str | None = None
    instructions: str | None = None
    layout: str = Layout.GAME.value
    count: int = DEFAULT_COUNT
    counters: bool = False
    paper: str | None = None  # None for the usual paper of wherever it is printed

    def __post_init__(self) -> None:
        require_choice(self.palette, "palette", PALETTES)
        require_choice(self.layout, "layout", [*Layout])
        require_choice(PAPERS[0] if self.paper is None else self.paper, "paper", PAPERS)
        require_bool(self.counters, "counters")
        object.__setattr__(self, "count", require_int(self.count, "count", 2, 9))
        if self.title is not None:
            object.__setattr__(
                self, "title", require_text(self.title, tr("The title"), MAX_TITLE_LENGTH)
            )
        if self.instructions is not None:
            text = require_text(
                self.instructions, tr("The instructions"), MAX_INSTRUCTIONS_LENGTH, lines=True
            )
            if (lines := len(text.strip().splitlines())) > MAX_INSTRUCTION_LINES:
                raise InputError(
                    "The instructions can have {most} lines, and have {lines}.",
                    most=MAX_INSTRUCTION_LINES,
                    lines=lines,
                )
            object.__setattr__(self, "instructions", text)
