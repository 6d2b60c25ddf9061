"""The house rules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Literal, get_args

from snl_desktop.game.checks import whole
from snl_desktop.game.dice import MAX_DICE, MAX_FACE, Dice, read_dice
from snl_desktop.game.errors import InputError, shown

MAX_PLAYERS = 8

Finish = Literal["overshoot", "exact", "bounce"]
ThreeInARow = Literal["allow", "cancel", "restart"]


@dataclass(frozen=True, kw_only=True)
class Rules:
    """How a board is played. Values are checked, and stored in one spelling."""

    players: int = 1
    dice: str | Sequence[int] = "d6"
    finish: Finish = "overshoot"
    start: int = 0
    chain: bool = False
    enter_on: Sequence[int] = ()
    roll_again: bool = False
    three_in_a_row: ThreeInARow = "allow"

    def __post_init__(self) -> None:
        object.__setattr__(self, "players", whole(self.players, "players", 1, MAX_PLAYERS))
        object.__setattr__(self, "dice", self.odds.name)
        object.__setattr__(self, "start", whole(self.start, "start", 0, 1))
        object.__setattr__(self, "enter_on", self._entering_rolls())
        for name, choices in (("finish", Finish), ("three_in_a_row", ThreeInARow)):
            if getattr(self, name) not in get_args(choices):
                raise InputError(
                    f"{name} must be one of {', '.join(get_args(choices))}, "
                    f"not {shown(getattr(self, name))}."
                )
        for name in ("chain", "roll_again"):
            if not isinstance(getattr(self, name), bool):
                raise InputError(f"{name} must be true or false, not {shown(getattr(self, name))}.")
        if self.roll_again and len(self.odds.values) == 1:
            raise InputError(
                "Rolling again (roll_again) needs dice with more than one value, "
                "or a turn would never end."
            )

    @cached_property
    def odds(self) -> Dice:
        return read_dice(self.dice)

    def _entering_rolls(self) -> tuple[int, ...]:
        given: object = self.enter_on
        if isinstance(given, str | dict) or not isinstance(given, Iterable):
            raise InputError(f"enter_on must be a list of rolls such as [6], not {shown(given)}.")
        rolls = sorted({whole(roll, "enter_on", 1, MAX_DICE * MAX_FACE) for roll in given})
        if rolls and self.start != 0:
            raise InputError(
                "Waiting to enter (enter_on) needs tokens to start off the board (start 0)."
            )
        for roll in rolls:
            if roll not in self.odds.values:
                raise InputError(
                    f"Tokens wait for a {roll} to enter (enter_on), which these dice never show."
                )
        return tuple(rolls)


RULE_NAMES = tuple(field.name for field in fields(Rules))
