"""One token as an automaton, which is all that the engine knows of the rules.

What a roll does depends on the rules (`RuleTables`) and on the jumps (`jump_leads`). The two are
kept apart until `build_automaton` joins them, so that a study can try many jumps under one rule.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, product
from typing import Any, NamedTuple, Protocol

import numpy as np

from snl_desktop.game.checks import Array, InputError, require_int, short_repr
from snl_desktop.game.dice import MAX_DICE, MAX_FACE, Throw
from snl_desktop.game.rules import AGAIN, MISS, Rules, Special
from snl_desktop.i18n import tr

STAYS = 0  # in place of a square landed on
ROLLS_IN_A_ROW = 3


WRONG = "x"  # after a roll, for a wrong answer
ANSWERS = True, False  # in the order of the tables' rows


@dataclass(frozen=True)
class Outcome:
    value: int  # how far it moves a token
    earns_another: bool
    throws: tuple[Throw, ...]
    right: bool  # the answer, should a question be asked
    odds: int  # of that answer


@lru_cache(maxsize=64)
def outcomes(rules: Rules) -> tuple[Outcome, ...]:
    """List the outcomes in the order of `Dice.throws`, which fixes what a seed rolls.

    Where an answer can be wrong, they all come a second time for that.
    """

    def effect(throw: Throw) -> tuple[int, bool]:
        if rules.doubles_matter:
            return sum(throw), len(set(throw)) == 1
        return sum(throw), rules.roll_again and sum(throw) == rules.odds.values[-1]

    return tuple(
        Outcome(value, earns, tuple(throws), right, odds)
        for right, odds in rules.answers.items()
        for (value, earns), throws in groupby(rules.odds.throws, effect)
    )


@lru_cache(maxsize=64)
def draws(rules: Rules) -> tuple[tuple[int, Throw], ...]:
    """List what chance can give, all equally likely: an outcome's index, and a throw for it."""
    return tuple(
        (index, throw)
        for index, outcome in enumerate(outcomes(rules))
        for throw in outcome.throws * outcome.odds
    )


def written_roll(faces: Throw, *, right: bool | None) -> str:
    return "+".join(map(str, faces)) + (WRONG if right is False else "")


def read_roll(roll: object, rules: Rules) -> tuple[int, Throw]:
    """The index of a roll's outcome, and its faces if they are given: as in 6, (3, 3) or "3+3x"."""
    right = not (isinstance(roll, str) and roll.lower().endswith(WRONG))
    if right not in rules.answers:
        raise InputError(
            "{roll} has a wrong answer, but these rules ask no questions.", roll=short_repr(roll)
        )
    given = _parsed(roll if right else str(roll)[:-1])
    possible = {index: each for index, each in enumerate(outcomes(rules)) if each.right == right}
    for index, each in possible.items():
        if isinstance(given, tuple) and given in each.throws:
            return index, given
    found = {index: each for index, each in possible.items() if each.value == given}
    if not found:
        raise InputError("These dice never show {roll}.", roll=short_repr(roll))
    if len(found) > 1:
        double, other = ("+".join(map(str, each.throws[0])) for each in found.values())
        raise InputError(
            "Doubles matter here, so write {given} as its dice: {double} or {other}.",
            given=given,
            double=double,
            other=other,
        )
    index, outcome = found.popitem()
    return index, outcome.throws[0] if rules.odds.count == 1 else ()


def _parsed(roll: object) -> int | Throw | None:
    faces: list[Any] = list(roll) if isinstance(roll, tuple | list) else [roll]
    try:
        if isinstance(roll, str):
            faces = [int(face) for face in roll.split("+")]
        throw = tuple(require_int(face, tr("A roll"), 1, MAX_DICE * MAX_FACE) for face in faces)
    except ValueError:
        return None
    return throw[0] if len(throw) == 1 else throw


class Playable(Hashable, Protocol):
    """What an automaton is built from. A `Board` is one, and checks itself with its automaton."""

    @property
    def squares(self) -> int: ...
    @property
    def rules(self) -> Rules: ...
    @property
    def jumps(self) -> Mapping[int, int]: ...
    @property
    def specials(self) -> Mapping[int, Special]: ...
    def jump_ends(self, landed: int, *, right: bool) -> tuple[int, ...]: ...


class Automaton(NamedTuple):
    """States 0..N-1 are the squares, and N is home, which every outcome leaves as it is.

    A turn ends only in one of the first `resting` states; the others occur in the middle of one.
    A resting state after home is a turn to be missed: every outcome leads to its square.
    This is a named tuple because compiled code takes it whole.
    """

    after: Array  # [state, outcome]: the next state
    turns: Array  # [state, outcome]: how many turns that ended, 0 or 1
    landed: Array  # [state, outcome]: the square landed on before any jump; STAYS; or N + 1
    square: Array  # [state]: where the token stands
    weights: Array  # [outcome]: how many of the equally likely draws give it
    start: int
    home: int
    resting: int

    @property
    def chances(self) -> Array:
        """[outcome]"""
        chances: Array = self.weights / self.weights.sum()
        return chances


class RuleTables(NamedTuple):
    """What the rules do on a board of some size. Only this layer looks inside."""

    landing: Array  # [square, outcome], as `Automaton.landed`
    ends_turn: Array  # [outcome]: whether it earns no other roll
    weights: Array  # [outcome]
    answer: Array  # [outcome]: its place among ANSWERS
    takes: Array  # [answer, 1 for a ladder]: whether such a jump is taken
    arrival: Array  # [square]: the state of a token that has landed and stands there
    rolls_on: Array  # [square]: whether such a token rolls again
    resting: int
    start: int
    counts_rows: bool  # whether the third roll in a row to earn another is punished
    cancels: bool  # whether by going back to where the turn began, rather than to the start


def rule_tables(board: Playable) -> RuleTables:
    rules, squares = board.rules, board.squares
    rolls = np.array([outcome.value for outcome in outcomes(rules)])
    target = np.arange(squares)[:, None] + rolls
    past_the_end = {
        "overshoot": np.array(squares + 1),
        "exact": np.array(STAYS),
        "bounce": np.where(2 * squares - target >= 1, 2 * squares - target, STAYS),
    }
    landing = np.where(target > squares, past_the_end[rules.finish], target)
    if rules.enter_on:
        landing[0] = np.where(np.isin(rolls, rules.enter_on), 1, STAYS)
    wrong = np.array([not outcome.right for outcome in outcomes(rules)])
    if rules.questions == "moves":
        landing[:, wrong] = STAYS
    takes = [[rules.takes_jump(is_ladder=up, right=r) for up in (False, True)] for r in ANSWERS]
    missing = [square for square, special in board.specials.items() if special == MISS]
    arrival = np.arange(squares + 1, dtype=np.uint16)
    arrival[missing] = squares + 1 + np.arange(len(missing))
    return RuleTables(
        landing=landing.astype(np.uint16),
        ends_turn=np.array([not outcome.earns_another for outcome in outcomes(rules)]),
        weights=np.array([len(each.throws) * each.odds for each in outcomes(rules)], np.int64),
        answer=wrong.astype(np.uint8),
        takes=np.array(takes),
        arrival=arrival,
        rolls_on=np.array([board.specials.get(square) == AGAIN for square in range(squares + 1)]),
        resting=squares + 1 + len(missing),
        start=rules.start,
        counts_rows=rules.roll_again and rules.three_in_a_row != "allow",
        cancels=rules.three_in_a_row == "cancel",
    )


def jump_leads(board: Playable) -> Array:
    """[answer, square landed on, up to N + 1]: where the token stands after any jumps."""
    squares = np.minimum(np.arange(board.squares + 2), board.squares).astype(np.uint16)
    leads: Array = np.tile(squares, (len(ANSWERS), 1))
    for (answer, right), start in product(enumerate(ANSWERS), board.jumps):
        leads[answer, start] = (start, *board.jump_ends(start, right=right))[-1]
    return leads


def build_automaton(rules: RuleTables, leads: Array) -> Automaton:
    """Join rules and jumps, in plain loops with no helpers, since the studies compile this.

    Where rows of rolls are counted, N states follow the resting ones for "one roll into a row",
    and N for "two". Each stands for the square that the token is on. Under `cancels` it stands
    for the square where the turn began instead: only one outcome goes on then, so the other
    square follows from that one.
    """
    landing, ends_turn, resting = rules.landing, rules.ends_turn, rules.resting
    arrival, rolls_on = rules.arrival, rules.rolls_on
    home, outcomes = landing.shape
    states = resting + (ROLLS_IN_A_ROW - 1) * home * rules.counts_rows
    after = np.empty((states, outcomes), np.uint16)
    turns = np.empty((states, outcomes), np.uint8)
    landed = np.empty((states, outcomes), np.uint16)
    square = np.empty(states, np.uint16)
    for state in range(resting, states):
        square[state] = (state - resting) % home
    for state in range(home + 1):
        square[state] = square[arrival[state]] = state

    for state in range(states):
        here = square[state]
        if home <= state < resting:
            for outcome in range(outcomes):
                after[state, outcome] = here
                turns[state, outcome] = 1
                landed[state, outcome] = STAYS
            continue
        for outcome in range(outcomes):
            target = landed[state, outcome] = landing[here, outcome]
            if target == STAYS:
                after[state, outcome], turns[state, outcome] = here, ends_turn[outcome]
            else:
                end = leads[rules.answer[outcome], target]
                following = after[state, outcome] = arrival[end]
                turns[state, outcome] = following >= home or (
                    ends_turn[outcome] and not rolls_on[end]
                )
        if not rules.counts_rows:
            continue
        in_a_row = 0 if state < resting else 1 + (state - resting) // home
        began = state if state < resting else (state - resting) % home
        for outcome in range(outcomes):
            if not ends_turn[outcome] and in_a_row == ROLLS_IN_A_ROW - 1:
                after[state, outcome] = began if rules.cancels else rules.start
                turns[state, outcome] = 1
                landed[state, outcome] = STAYS
            elif not ends_turn[outcome] and turns[state, outcome] == 0:
                end = after[state, outcome]
                following = resting + in_a_row * home + (began if rules.cancels else int(end))
                after[state, outcome], square[following] = following, end
    return Automaton(after, turns, landed, square, rules.weights, rules.start, home, resting)


@lru_cache(maxsize=16)
def automaton(board: Playable) -> Automaton:
    return build_automaton(rule_tables(board), jump_leads(board))


def square_of_an_endless_turn(board: Playable) -> int | None:
    token = automaton(board)
    can_end = token.turns.max(axis=1) > 0
    while (more := can_end[token.after].any(axis=1) & ~can_end).any():
        can_end |= more
    return None if can_end.all() else int(token.square[np.argmin(can_end)])


def owes_a_turn(token: Automaton, state: int) -> bool:
    return token.home < state < token.resting


class Arrivals(NamedTuple):
    """What becomes of a token that lands on each square and takes any jumps."""

    state: Array  # [answer, square], for the answers that can be given
    in_same_turn: Array  # likewise: whether it goes on in the turn that is already counted
    odds: list[int]  # [answer]


def arrivals(board: Playable) -> Arrivals:
    rules, odds = rule_tables(board), list(board.rules.answers.values())
    ends = jump_leads(board)[: len(odds), : board.squares + 1]
    state, in_same_turn = rules.arrival[ends], rules.rolls_on[ends]
    state[:, rules.start], in_same_turn[:, rules.start] = (
        rules.start,
        False,
    )  # it did not land there
    return Arrivals(state, in_same_turn, odds)


def is_last_in_a_row(token: Automaton, state: int) -> bool:
    """Whether a roll here that would earn another is punished instead."""
    return state >= token.resting + (ROLLS_IN_A_ROW - 2) * token.home
