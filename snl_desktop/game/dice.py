"""Dice, reduced to their odds, so that dice with the same odds are the same dice."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from snl_desktop.game.checks import InputError, items_of, require_int, short_repr
from snl_desktop.i18n import tr, trn

MAX_DICE = 4
MAX_FACE = 100
MAX_OUTCOMES = 10_000

_COUNTS = ("one", "two", "three", "four")
_PLAIN = re.compile(
    rf"(?:(?P<count>an?|{'|'.join(_COUNTS)}|\d{{1,9}})\s+)?"
    r"(?:(?P<coin>coins?)|(?:(?P<sides>\d{1,9})[-\s]sided\s+)?dic?e)"
)

DiceName = str | tuple[int, ...]
Throw = tuple[int, ...]  # the face that each die shows
Roll = int | str | Sequence[int]  # as in 6, "3+3" or (3, 3)


@dataclass(frozen=True)
class Dice:
    """The values of a roll, ascending, and their odds in lowest terms."""

    values: tuple[int, ...]
    weights: tuple[int, ...]

    @property
    def mean(self) -> float:
        return float(np.average(self.values, weights=self.weights))

    @property
    def count(self) -> int:
        """How many like dice have these odds; 1 for a die with faces of its own."""
        return 1 if isinstance(self.name, tuple) else self.values[0]

    @cached_property
    def faces(self) -> tuple[int, ...]:
        """What one of the dice can show, ascending."""
        return tuple(sorted({face for throw in self.throws for face in throw}))

    @cached_property
    def throws(self) -> tuple[Throw, ...]:
        """Every way for the dice to fall, all equally likely, lowest total first."""
        if isinstance(self.name, tuple):
            return tuple((face,) for face in self.name)
        sides = self.values[-1] // self.count
        throws = itertools.product(range(1, sides + 1), repeat=self.count)
        return tuple(sorted(throws, key=lambda faces: (sum(faces), len(set(faces)))))

    @cached_property
    def name(self) -> DiceName:
        """The one spelling of these odds: "d6" or "2d6" if it can be, else a list of faces."""
        count, highest = self.values[0], self.values[-1]
        sides = highest // count
        if _allowed(count, sides) and self == _summed(count, sides):
            return f"d{sides}" if count == 1 else f"{count}d{sides}"
        return tuple(np.repeat(self.values, self.weights).tolist())


def plain_name(name: str) -> str:
    """Write "2d6" as "two dice"."""
    written_count, sides = name.split("d")
    count = int(written_count or 1)
    spelt = (tr("one"), tr("two"), tr("three"), tr("four"))[count - 1]
    if sides == "2":
        return trn("a coin", "{count} coins", count, count=spelt)
    if sides == "6":
        return trn("one die", "{count} dice", count, count=spelt)
    return trn(
        "one {sides}-sided die", "{count} {sides}-sided dice", count, count=spelt, sides=sides
    )


def _short_name(text: str) -> str:
    """Read "two dice", as files and flags may have it, as "2d6". Other text is left as it is."""
    if not (plain := _PLAIN.fullmatch(text)):
        return text
    count = plain["count"] or ""
    if not count.isdigit():
        count = str(_COUNTS.index(count) + 1) if count in _COUNTS else ""
    return f"{count}d{2 if plain['coin'] else plain['sides'] or 6}"


def read_dice(written: object) -> Dice:
    """Dice from "d6", "2d6", "two dice", "1,1,2,3" or a list of faces."""
    if isinstance(written, str):
        text = _short_name(written.strip().lower())
        if match := re.fullmatch(r"(\d{0,9})\s*d(\d{1,9})", text):
            count, sides = int(match[1] or 1), int(match[2])
            if not _allowed(count, sides):
                raise InputError(
                    "dice {text} are not allowed: use up to {max_dice} dice of 1 to {max_face} "
                    "sides, with at most {most:,} outcomes.",
                    text=text,
                    max_dice=MAX_DICE,
                    max_face=MAX_FACE,
                    most=MAX_OUTCOMES,
                )
            return _summed(count, sides)
        if re.fullmatch(r"\d{1,9}([,\s]+\d{1,9})*", text):
            return _listed([int(face) for face in re.findall(r"\d+", text)])
    elif (faces := items_of(written)) is not None and not isinstance(written, Mapping):
        return _listed(list(itertools.islice(faces, MAX_OUTCOMES + 1)))
    raise InputError(
        "dice must be like d6, 2d6 or a list of faces, not {written}.", written=short_repr(written)
    )


def _allowed(count: int, sides: int) -> bool:
    return 1 <= count <= MAX_DICE and 1 <= sides <= MAX_FACE and sides**count <= MAX_OUTCOMES


@lru_cache(maxsize=64)
def _summed(count: int, sides: int) -> Dice:
    weights = np.ones(1, dtype=int)
    for _ in range(count):
        weights = np.convolve(weights, np.ones(sides, dtype=int))
    return Dice(tuple(range(count, count * sides + 1)), tuple(weights.tolist()))


def _listed(faces: list[object]) -> Dice:
    if not 1 <= len(faces) <= MAX_OUTCOMES:
        raise InputError("dice need 1 to {most:,} faces.", most=MAX_OUTCOMES)
    counts = Counter(require_int(face, tr("A face of the dice"), 1, MAX_FACE) for face in faces)
    values = tuple(sorted(counts))
    common = math.gcd(*counts.values())
    return Dice(values, tuple(counts[value] // common for value in values))
