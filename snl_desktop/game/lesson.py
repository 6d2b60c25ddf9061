"""What a lesson adds to its board. None of it changes a game."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from snl_desktop.game.checks import positive
from snl_desktop.game.errors import InputError, shown

if TYPE_CHECKING:  # a board holds its lesson
    from snl_desktop.game.board import Board

MAX_PINS = 4
USUAL_TIME_LIMIT, MAX_TIME_LIMIT = 20.0, 1e15  # minutes
MAX_GUESS = 1e15
MAX_CLASS_TEXT = 50_000
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")  # which no file can hold


@dataclass(frozen=True, kw_only=True)
class Lesson:
    pins: tuple["Board", ...] = ()
    answers_hidden: bool = False
    time_limit: float = USUAL_TIME_LIMIT
    guess: float | None = None  # of the mean
    class_games: str = ""  # their lengths, as they were typed or pasted

    def __post_init__(self) -> None:
        require_few_pins(len(self.pins))
        if not isinstance(self.answers_hidden, bool):
            raise InputError(
                f"answers_hidden must be true or false, not {shown(self.answers_hidden)}."
            )
        text = self.class_games
        if not isinstance(text, str):
            raise InputError(f'class_games must be text such as "31, 18", not {shown(text)}.')
        if len(text) > MAX_CLASS_TEXT:
            raise InputError(
                f"The class's games may take {MAX_CLASS_TEXT:,} characters, not {len(text):,}."
            )
        limit = positive(self.time_limit, "The time limit", MAX_TIME_LIMIT)
        guess = None if self.guess is None else positive(self.guess, "The guess", MAX_GUESS)
        object.__setattr__(self, "pins", tuple(dict.fromkeys(self.pins)))
        object.__setattr__(self, "time_limit", limit)
        object.__setattr__(self, "guess", guess)
        object.__setattr__(self, "class_games", _HALF_A_CHARACTER.sub(" ", text))

    @property
    def has_class_work(self) -> bool:
        return self.guess is not None or bool(self.class_games.strip())


def require_few_pins(pins: int) -> None:
    if pins > MAX_PINS:
        raise InputError(f"A lesson may have {MAX_PINS} pins, not {pins:,}.")
