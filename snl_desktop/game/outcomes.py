"""The outcomes of a roll: the throws of the dice, grouped by what they do."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Any

from snl_desktop.game.checks import whole
from snl_desktop.game.dice import MAX_DICE, MAX_FACE, Throw
from snl_desktop.game.errors import InputError, shown
from snl_desktop.game.numerals import parse_count
from snl_desktop.game.rules import Rules


@dataclass(frozen=True)
class Outcome:
    value: int  # how far it moves a token
    earns_another: bool
    throws: tuple[Throw, ...]


@lru_cache(maxsize=64)
def outcomes(rules: Rules) -> tuple[Outcome, ...]:
    """In the order of `Dice.throws`, which fixes what a seed rolls."""

    def effect(throw: Throw) -> tuple[int, bool]:
        if rules.doubles_matter:
            return sum(throw), len(set(throw)) == 1
        return sum(throw), rules.roll_again and sum(throw) == rules.odds.values[-1]

    groups = groupby(rules.odds.throws, effect)
    return tuple(Outcome(value, earns, tuple(throws)) for (value, earns), throws in groups)


def read_roll(roll: object, rules: Rules) -> tuple[int, Throw]:
    """The index of a roll's outcome, and its faces if they are given: as in 6, (3, 3) or "3+3"."""
    given = _parsed(roll)
    if given is not None and given in _outcomes_by_roll(rules):
        found = _outcomes_by_roll(rules)[given]
        if len(found) == 1:
            if isinstance(given, tuple):
                return found[0], given
            return found[0], (given,) if rules.odds.count == 1 else ()
        double, other = ("+".join(map(str, outcomes(rules)[index].throws[0])) for index in found)
        raise InputError(f"Doubles matter here, so write {given} as its dice: {double} or {other}.")
    raise InputError(f"These dice never show {shown(roll)}.")


def _parsed(roll: object) -> int | Throw | None:
    faces: list[Any] = list(roll) if isinstance(roll, tuple | list) else [roll]
    try:
        if isinstance(roll, str):
            faces = [parse_count(face) for face in roll.split("+")]
        throw = tuple(whole(face, "A roll", 1, MAX_DICE * MAX_FACE) for face in faces)
    except InputError:
        return None
    return throw[0] if len(throw) == 1 else throw


@lru_cache(maxsize=64)
def _outcomes_by_roll(rules: Rules) -> dict[int | Throw, list[int]]:
    found: dict[int | Throw, list[int]] = {}
    for index, outcome in enumerate(outcomes(rules)):
        rolls: set[int | Throw] = {outcome.value, *outcome.throws}
        for roll in rolls:
            found.setdefault(roll, []).append(index)
    return found
