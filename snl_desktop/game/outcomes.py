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


@lru_cache(maxsize=64)
def outcome_by_throw(rules: Rules) -> dict[Throw, int]:
    """The index of each throw's outcome."""
    numbered = enumerate(outcomes(rules))
    return {throw: index for index, outcome in numbered for throw in outcome.throws}


def read_roll(roll: object, rules: Rules) -> tuple[int, Throw]:
    """The index of a roll's outcome, and its faces if they are given: as in 6, (3, 3) or "3+3"."""
    given = _parsed(roll)
    if isinstance(given, tuple) and given in outcome_by_throw(rules):
        return outcome_by_throw(rules)[given], given
    found = {index: each for index, each in enumerate(outcomes(rules)) if each.value == given}
    if not found:
        raise InputError(f"These dice never show {shown(roll)}.")
    if len(found) > 1:
        double, other = ("+".join(map(str, each.throws[0])) for each in found.values())
        raise InputError(f"Doubles matter here, so write {given} as its dice: {double} or {other}.")
    index, outcome = found.popitem()
    return index, outcome.throws[0] if rules.odds.count == 1 else ()


def _parsed(roll: object) -> int | Throw | None:
    faces: list[Any] = list(roll) if isinstance(roll, tuple | list) else [roll]
    try:
        if isinstance(roll, str):
            faces = [parse_count(face) for face in roll.split("+")]
        throw = tuple(whole(face, "A roll", 1, MAX_DICE * MAX_FACE) for face in faces)
    except InputError:
        return None
    return throw[0] if len(throw) == 1 else throw
