"""What a rule's declaration holds. Files, flags, controls and wording all follow from these."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import Any, NamedTuple

from snl_desktop.game.checks import (
    InputError,
    require_bool,
    require_choice,
    require_int,
    require_list,
)
from snl_desktop.game.dice import MAX_DICE, MAX_FACE, plain_name, read_dice
from snl_desktop.i18n import one_of, tr, trn


class Words(NamedTuple):
    """How one value of a rule is put. `wording.fill` fills in the {fields}."""

    label: str = ""  # in a control
    summary: str = ""  # among the other rules, in one line
    instruction: str = ""  # on a printed board
    change: str = ""  # as advice, to someone who plays otherwise

    def translated(self, **fields: object) -> "Words":
        return Words(*(tr(text, **fields) for text in self))


class Values(ABC):
    """The values that a rule can take."""

    metavar = "N"  # what stands for one in a flag's help

    @property
    @abstractmethod
    def offered(self) -> tuple[Any, ...]:
        """Return the values that a control lists: all of them, or else the usual ones."""

    @abstractmethod
    def checked(self, name: str, value: object) -> Any:
        """The value in its one spelling, or an error that names the rule."""

    @abstractmethod
    def words(self, value: Any) -> Words: ...


@dataclass(frozen=True)
class Choice(Values):
    options: Mapping[Any, Words]

    @property
    def offered(self) -> tuple[Any, ...]:
        return tuple(self.options)

    @property
    def is_numeric(self) -> bool:
        return isinstance(self.offered[0], int)

    def checked(self, name: str, value: object) -> Any:
        if self.is_numeric:
            return require_int(value, name, min(self.options), max(self.options))
        require_choice(value, name, self.options)
        return value

    def words(self, value: Any) -> Words:
        return self.options[value].translated()


@dataclass(frozen=True)
class Switch(Values):
    on: Words
    off: Words

    @property
    def offered(self) -> tuple[bool, ...]:
        return False, True

    def checked(self, name: str, value: object) -> bool:
        return require_bool(value, name)

    def words(self, value: bool) -> Words:
        return (self.on if value else self.off).translated()


@dataclass(frozen=True)
class Count(Values):
    least: int
    most: int
    summary: Callable[[int], str]

    @property
    def offered(self) -> tuple[int, ...]:
        return tuple(range(self.least, self.most + 1))

    def checked(self, name: str, value: object) -> int:
        return require_int(value, name, self.least, self.most)

    def words(self, value: int) -> Words:
        return Words(str(value), self.summary(value))


@dataclass(frozen=True)
class Percentage(Values):
    """From 10 to 100, in tens."""

    summary: str

    @property
    def offered(self) -> tuple[int, ...]:
        return tuple(range(10, 101, 10))

    def checked(self, name: str, value: object) -> int:
        percentage = require_int(value, name, 10, 100)
        if percentage % 10:
            raise InputError(
                "{name} goes in tens, such as 70, and cannot be {value}.", name=name, value=value
            )
        return percentage

    def words(self, value: int) -> Words:
        return Words(f"{value}%", tr(self.summary, share=f"{value}%"))


@dataclass(frozen=True)
class AnyDice(Values):
    usual: tuple[str, ...]
    metavar = "DICE"

    @property
    def offered(self) -> tuple[str, ...]:
        return self.usual

    def checked(self, name: str, value: object) -> str | tuple[int, ...]:
        return read_dice(value).name

    def words(self, value: str | tuple[int, ...]) -> Words:
        if isinstance(value, str):
            return Words(plain_name(value), plain_name(value))
        faces = ",".join(map(str, value))
        if len(faces) > 30:
            return Words(faces, trn("a die with {n} face", "a die with {n} faces", len(value)))
        return Words(faces, tr("a die with the faces {faces}", faces=faces))


@dataclass(frozen=True)
class Rolls(Values):
    """A set of rolls, which the wording calls {rolls}. The empty set means any roll."""

    usual: tuple[tuple[int, ...], ...]
    some: Words
    none: Words
    metavar = "ROLLS"

    @property
    def offered(self) -> tuple[tuple[int, ...], ...]:
        return self.usual

    def checked(self, name: str, value: object) -> tuple[int, ...]:
        rolls = require_list(value, name, "[6]")
        return tuple(sorted({require_int(roll, name, 1, MAX_DICE * MAX_FACE) for roll in rolls}))

    def words(self, value: tuple[int, ...]) -> Words:
        if not value:
            return self.none.translated()
        return self.some.translated(rolls=one_of(value))._replace(label=", ".join(map(str, value)))


class Stage(IntEnum):
    """The part of a game that a rule is about, which orders controls and instructions."""

    TABLE = auto()
    START = auto()
    MOVE = auto()
    END = auto()


@dataclass(frozen=True)
class Rule:
    name: str
    default: Any
    values: Values
    stage: Stage
    label: str  # beside its control, or on it for a switch; may hold {placeholders}
    help: str  # for its flag and its tooltip
    applies: Callable[[Any], bool] = lambda rules: True  # whether it matters under these rules
    applies_when: str = ""  # the same in words

    @property
    def flag(self) -> str:
        return self.name.replace("_", "-")
