"""One token as a Markov chain, from turn's end to turn's end.

Nothing here subtracts, so results keep their relative accuracy on boards of 1e8 turns and more.
"""

from dataclasses import dataclass

import numpy as np

from snl_desktop.engine.graph import hopeless_states, reachable_from
from snl_desktop.engine.runtime.interrupt import checkpoint
from snl_desktop.game.arrays import Array
from snl_desktop.game.automaton import Automaton


@dataclass(frozen=True, eq=False)
class Chain:
    """The chain over the squares that a token can reach and can still finish from."""

    start: int  # the start square's place among them
    moves: Array  # [from, to]
    finishes: Array  # the chance of finishing in the next turn
    strays: Array  # the chance of entering, in the next turn, a square with no way home
    hope: Array  # the chance of ever finishing
    turns_left: Array  # the mean turns until it finishes or strays
    doom: float  # the chance of never finishing, from the start
    surely_ends: bool


def over_a_turn(token: Automaton, per_roll: Array) -> Array:
    """Sum `per_roll[state]` over a turn's rolls, for a turn begun on each square."""
    total, following = per_roll, token.after[:, -1]
    chance = np.where(token.again, token.rules.chances[-1], 0.0)
    while chance.any():  # each pass doubles the run of top rolls covered
        checkpoint()
        total = total + chance[:, None] * total[following]
        chance, following = chance * chance[following], following[following]
    return total[: token.home + 1]


def transition_matrix(token: Automaton) -> Array:
    """[from, to] over squares 0..N."""
    chances = np.tile(token.rules.chances, (len(token.after), 1))
    chances[token.again, -1] = 0
    ends_on = np.zeros((len(token.after), token.home + 1))
    np.add.at(ends_on, (np.arange(len(ends_on))[:, None], token.square[token.after]), chances)
    ends_on[token.home, token.home] = 1
    return over_a_turn(token, ends_on)


def fundamental(moves: Array, leaves: Array) -> Array:
    """(I - moves)^-1, given each row's chance of leaving: the mean turns begun on each square.

    This is Grassmann, Taksar and Heyman's elimination by halves: a pivot is the sum of the ways
    out of a square, never one minus the chance of staying.
    """
    size = len(leaves)
    if size <= 1:
        return np.diag(1 / leaves)
    if size > 128:
        checkpoint()
    half = size // 2
    up, down = moves[:half, half:], moves[half:, :half]
    low = fundamental(moves[:half, :half], leaves[:half] + up.sum(axis=1))
    low_then_up, down_then_low = low @ up, down @ low
    high = fundamental(
        moves[half:, half:] + down @ low_then_up, leaves[half:] + down_then_low @ leaves[:half]
    )
    whole = np.empty((size, size))
    whole[half:, half:] = high
    whole[:half, half:] = low_then_up @ high
    whole[half:, :half] = high @ down_then_low
    whole[:half, :half] = low + low_then_up @ whole[half:, :half]
    return whole


def turns_begun(matrix: Array, inside: Array) -> Array:
    """`fundamental` for the squares in the mask `inside`; not finite where floats overflow."""
    rows = matrix[inside]
    with np.errstate(all="ignore"):
        return fundamental(rows[:, inside], rows[:, ~inside].sum(axis=1))


def solve_chain(token: Automaton) -> Chain | None:
    """None if no game can end."""
    start, home = token.rules.start, token.home
    hopeless, reached = hopeless_states(token), reachable_from(token, start)
    if hopeless[start]:
        return None
    inside = (reached & ~hopeless)[: home + 1]
    inside[home] = False
    matrix = transition_matrix(token)
    rows, begun = matrix[inside], turns_begun(matrix, inside)
    place = int(inside[:start].sum())
    finishes, strays = rows[:, home], rows[:, hopeless[: home + 1]].sum(axis=1)
    surely_ends = not (reached & hopeless).any()
    with np.errstate(all="ignore"):
        hope = np.ones(len(rows)) if surely_ends else np.nan_to_num(begun @ finishes, posinf=1)
        doom = 0.0 if surely_ends else float(np.nan_to_num(begun[place] @ strays, posinf=1))
        turns_left = begun.sum(axis=1)
    return Chain(place, rows[:, inside], finishes, strays, hope, turns_left, doom, surely_ends)
