"""The rules as tables, so that analysis, replay and compiled code need know no rule.

Where a roll lands depends on the rules alone (`RuleTables.landing`), and where a landing leads on
the jumps alone (`landing_leads`). `fill_automaton` joins the two into one token's `Automaton`.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from snl_desktop.game.arrays import Array
from snl_desktop.game.board import Board
from snl_desktop.game.rules import Rules

ROLLS_IN_A_ROW = 3


class RuleTables(NamedTuple):
    """What the rules do on N squares. A named tuple, because compiled code takes it whole."""

    landing: Array  # [square, value]: the square landed on; N + 1 past the end; N + 2 + s stays
    forfeit: Array  # [square where the turn began]: where a third top roll sends it; or empty
    chances: Array  # [value]
    roll_again: bool
    start: int
    players: int
    states: int  # how many the automaton has


@dataclass(frozen=True, eq=False)
class Automaton:
    """One token, roll by roll.

    States 0..N-1 are squares and N is home. Where three top rolls in a row are punished, N more
    states follow for "one top roll into a turn begun on square s", and N for "two".
    """

    rules: RuleTables
    after: Array  # [state, value]: the next state
    again: Array  # [state]: whether a top roll here is followed by another in the same turn
    square: Array  # [state]: where the token stands

    @property
    def home(self) -> int:
        return len(self.rules.landing)

    @property
    def first_forfeiting_state(self) -> int:
        """From this state on, a top roll is the third in a row, and is not played."""
        return self.rules.states - len(self.rules.forfeit)


def rule_tables(rules: Rules, squares: int) -> RuleTables:
    here = np.arange(squares)[:, None]
    rolls = np.array(rules.odds.values)
    target, stay = here + rolls, squares + 2 + here
    rebound = 2 * squares - target
    beyond = {
        "overshoot": np.array(squares + 1),
        "exact": stay,
        "bounce": np.where(rebound >= 1, rebound, stay),
    }[rules.finish]
    landing = np.where(target > squares, beyond, target)
    if rules.enter_on:
        landing[0] = np.where(np.isin(rolls, rules.enter_on), 1, stay[0])
    forfeit = {
        "allow": np.zeros(0),
        "cancel": np.arange(squares),
        "restart": np.full(squares, rules.start),
    }[rules.three_in_a_row if rules.roll_again else "allow"]
    return RuleTables(
        landing.astype(np.uint16),
        forfeit.astype(np.uint16),
        rules.odds.chances,
        rules.roll_again,
        rules.start,
        rules.players,
        squares + 1 + (ROLLS_IN_A_ROW - 1) * len(forfeit),
    )


def landing_leads(board: Board) -> Array:
    """For each entry that a landing table can hold, the square on which the token ends up."""
    squares = board.squares
    leads: Array = np.r_[np.arange(squares + 1), squares, np.arange(squares)].astype(np.uint16)
    for start in board.jumps:
        leads[start] = board.jump_ends(start)[-1]
    return leads


def fill_automaton(
    rules: RuleTables, leads: Array, after: Array, again: Array, square: Array
) -> None:
    """Write an `Automaton`'s arrays. Plain loops, because the studies compile this function."""
    home, values = rules.landing.shape
    top = values - 1
    streaks = len(rules.forfeit) > 0
    for state in range(home + 1):
        square[state] = state
    for state in range(rules.states):
        if state == home:
            after[state] = home
            again[state] = False
            continue
        here = square[state]
        for value in range(values):
            after[state, value] = leads[rules.landing[here, value]]
        again[state] = rules.roll_again and after[state, top] != home
        if streaks:
            streak, began = (0, state) if state < home else divmod(state - 1, home)
            if streak == ROLLS_IN_A_ROW - 1:
                after[state, top] = rules.forfeit[began]
                again[state] = False
            else:
                following = 1 + (streak + 1) * home + began
                square[following] = after[state, top] if again[state] else here
                if again[state]:
                    after[state, top] = following


@lru_cache(maxsize=16)
def automaton(board: Board) -> Automaton:
    rules = rule_tables(board.rules, board.squares)
    after = np.empty((rules.states, len(rules.chances)), np.uint16)
    again, square = np.empty(rules.states, np.bool_), np.empty(rules.states, np.uint16)
    fill_automaton(rules, landing_leads(board), after, again, square)
    return Automaton(rules, after, again, square)
