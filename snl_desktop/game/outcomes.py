"""The outcomes of a roll: the throws of the dice, grouped by what they do."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from snl_desktop.game.dice import Throw
from snl_desktop.game.errors import InputError, shown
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
        return sum(throw), rules.roll_again and sum(throw) == rules.odds.values[-1]

    groups = groupby(rules.odds.throws, effect)
    return tuple(Outcome(value, earns, tuple(throws)) for (value, earns), throws in groups)


def outcome_of(roll: object, rules: Rules) -> int:
    """The index of the outcome of a roll, which is a total or a throw."""
    try:
        if not isinstance(roll, bool):
            return _outcomes_by_roll(rules)[roll]
    except (KeyError, TypeError):
        pass
    raise InputError(f"These dice never show {shown(roll)}.")


@lru_cache(maxsize=64)
def _outcomes_by_roll(rules: Rules) -> dict[object, int]:
    return {
        roll: index
        for index, outcome in enumerate(outcomes(rules))
        for roll in (outcome.value, *outcome.throws)
    }
