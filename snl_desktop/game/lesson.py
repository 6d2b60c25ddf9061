"""What a lesson or a family keeps beside a board."""

import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from snl_desktop.game.checks import (
    InputError,
    call_repr,
    require_bool,
    require_int,
    require_kind,
    require_positive,
    require_text,
)
from snl_desktop.i18n import tr

if TYPE_CHECKING:
    from snl_desktop.game.board import Board

MAX_PINS = 4
USUAL_TIME_LIMIT, MAX_TIME_LIMIT = 20.0, 1e15  # minutes
MAX_GUESS = 1e15
MAX_CLASS_GAMES, MAX_PUPIL_NAME, LONGEST_GAME = 10_000, 80, 10**9
MAX_CLASS_TEXT = 50_000
MAX_SAMPLE, MAX_KEPT_GAMES = 1000, 5_000_000
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")  # which no file can hold


@dataclass(frozen=True)
class ClassGame:
    """A row of the class's table. Any part may be missing."""

    name: str = ""
    length: int | None = None
    guess: float | None = None  # of the mean

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", require_text(self.name, tr("A name"), MAX_PUPIL_NAME))
        if self.length is not None:
            length = require_int(self.length, tr("A game's length"), 0, LONGEST_GAME)
            object.__setattr__(self, "length", length)
        if self.guess is not None:
            guess = require_positive(self.guess, tr("The guess"), MAX_GUESS)
            object.__setattr__(self, "guess", guess)


class SeededGames(NamedTuple):
    """The first games of a seed."""

    seed: int
    games: int


class SavedGame(NamedTuple):
    """A game in progress, as the steps that `Game.take` plays again."""

    steps: tuple[str, ...]
    names: tuple[str, ...]  # by seat
    colours: tuple[int, ...]
    real_dice: bool = False
    board: "Board | None" = None  # the one that it began on, if that has been edited since
    computers: tuple[int, ...] = ()  # seats
    shuffle: int = 0  # the seed of the cards' order


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """What a lesson or a family adds to its board. None of it changes the board's figures."""

    pins: tuple["Board", ...] = ()
    answers_hidden: bool = False
    time_limit: float = USUAL_TIME_LIMIT
    guess: float | None = None  # of the mean
    class_games: tuple[ClassGame, ...] = ()
    class_text: str = ""  # from a version 2 file, while the table does not hold all of it
    collected: SeededGames | None = None
    sampled: SeededGames | None = None
    sample_size: int = 5
    game: SavedGame | None = None

    __repr__ = call_repr

    def __post_init__(self) -> None:
        require_few_pins(len(self.pins))
        require_few_games(len(self.class_games))
        require_bool(self.answers_hidden, "answers_hidden")
        text = require_kind(self.class_text, str, "class_text", '"31, 18"')
        if len(text) > MAX_CLASS_TEXT:
            raise InputError(
                "The class's games may take {most:,} characters, not {count:,}.",
                most=MAX_CLASS_TEXT,
                count=len(text),
            )
        limit = require_positive(self.time_limit, tr("The time limit"), MAX_TIME_LIMIT)
        guess = (
            None if self.guess is None else require_positive(self.guess, tr("The guess"), MAX_GUESS)
        )
        object.__setattr__(
            self, "sample_size", require_int(self.sample_size, "sample_size", 2, MAX_SAMPLE)
        )
        object.__setattr__(self, "pins", tuple(dict.fromkeys(self.pins)))
        object.__setattr__(self, "time_limit", limit)
        object.__setattr__(self, "guess", guess)
        object.__setattr__(self, "class_text", _HALF_A_CHARACTER.sub(" ", text))

    @property
    def has_class_work(self) -> bool:
        return self.guess is not None or bool(self.class_games or self.class_text)

    @property
    def lengths(self) -> tuple[int, ...]:
        return tuple(game.length for game in self.class_games if game.length is not None)

    def with_people_of(self, other: "Lesson") -> "Lesson":
        """Take another's class and game in progress, which hold people's names."""
        theirs = ("guess", "class_games", "class_text", "game")
        return replace(self, **{name: getattr(other, name) for name in theirs})


def require_few_pins(pins: int) -> None:
    if pins > MAX_PINS:
        raise InputError("A lesson may have {most} pins, not {pins:,}.", most=MAX_PINS, pins=pins)


def require_few_games(games: int) -> None:
    if games > MAX_CLASS_GAMES:
        raise InputError(
            "A class may have {most:,} games, and this has more.", most=MAX_CLASS_GAMES
        )
