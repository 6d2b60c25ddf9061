"""How a board looks, and what is printed around it."""

from dataclasses import dataclass
from enum import StrEnum, auto

from snl_desktop.game.checks import (
    MAX_SEED,
    InputError,
    require_bool,
    require_choice,
    require_int,
    require_list,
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
    WORKSHEET = auto()
    KEY = auto()  # a worksheet's answers
    CARDS = auto()

    @property
    def is_for_playing(self) -> bool:
        return self in (Layout.GAME, Layout.CLASS, Layout.POSTER)

    @property
    def has_exercises(self) -> bool:
        return self in (Layout.WORKSHEET, Layout.KEY)

    @property
    def has_answers(self) -> bool:
        return self in (Layout.REPORT, Layout.KEY)


class Exercise(StrEnum):
    """The questions that a worksheet can ask, from the easiest."""

    PLAY = auto()
    LADDER = auto()
    SHORTEST = auto()
    ROW = auto()
    HOME = auto()
    MATRIX = auto()
    MEAN = auto()
    SNAKE = auto()
    AHEAD = auto()


COUNTS = {Layout.CLASS: (2, 4, 6), Layout.POSTER: (2, 4, 6, 9)}  # of boards, and of sheets
DEFAULT_COUNT = 4
MAX_GROUPS = 40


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
    language: str | None = None  # None for the window's
    exercises: tuple[str, ...] = ("play", "ladder", "shortest", "mean")
    own_exercises: str = ""  # one a line
    groups: int = 1  # with more, each has a board of its own, drawn from the seed
    seed: int = 1

    def __post_init__(self) -> None:
        require_choice(self.palette, "palette", PALETTES)
        require_choice(self.layout, "layout", [*Layout])
        require_choice(PAPERS[0] if self.paper is None else self.paper, "paper", PAPERS)
        if self.language is not None:
            require_text(self.language, "language", 20)
        require_bool(self.counters, "counters")
        object.__setattr__(self, "count", require_int(self.count, "count", 2, 9))
        object.__setattr__(self, "groups", require_int(self.groups, "groups", 1, MAX_GROUPS))
        object.__setattr__(self, "seed", require_int(self.seed, "seed", 0, MAX_SEED))
        exercises = tuple(require_list(self.exercises, "exercises", '["mean"]'))
        for exercise in exercises:
            require_choice(exercise, "exercises", [*Exercise])
        object.__setattr__(self, "exercises", exercises)
        own = require_text(
            self.own_exercises, tr("Your own questions"), MAX_INSTRUCTIONS_LENGTH, lines=True
        )
        object.__setattr__(self, "own_exercises", own)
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
