"""One token's chain in whole-number arithmetic, for answers that are given as fractions."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import Any, TypeVar

from snl_desktop.engine.runtime.batches import checkpoint
from snl_desktop.game.automaton import automaton
from snl_desktop.game.board import Board

Node = TypeVar("Node", bound=Hashable)
Terms = dict[Any, Fraction]
_ONE = "one"  # the key of a constant term


def solve(start: Node, terms_of: Callable[[Node], Terms | None]) -> Terms:
    """Write `start` as a sum of constants. `terms_of` gives an unknown's equation, or else None."""
    equations: dict[Node, Terms] = {}
    waiting = [start]
    while waiting:
        if (node := waiting.pop()) not in equations and (given := terms_of(node)) is not None:
            equations[node] = dict(given)
            waiting += given
    for node in reversed(list(equations)):
        checkpoint()
        terms = equations.pop(node)
        scale = 1 / (1 - terms.pop(node, Fraction(0)))
        terms = {key: scale * weight for key, weight in terms.items()}
        for other in equations.values():
            if share := other.pop(node, 0):
                for key, weight in terms.items():
                    other[key] = other.get(key, 0) + share * weight
    return terms


class FractionChain:
    """States are the automaton's. Means and races need a board that surely ends."""

    def __init__(self, board: Board) -> None:
        self.token = automaton(board)
        total = int(self.token.weights.sum())
        self.chances = [Fraction(weight, total) for weight in self.token.weights.tolist()]
        self._rows: dict[int, dict[int, Fraction]] = {}

    def row(self, state: int) -> dict[int, Fraction]:
        """Return the chance of each state after one turn."""
        if state not in self._rows:
            ends = solve((state, False), self._roll)
            self._rows[state] = {end: chance for (end, _), chance in ends.items()}
        return self._rows[state]

    def home_within(self, turns: int) -> Fraction:
        now = {self.token.start: Fraction(1)}
        for _ in range(turns):
            before, now = now, defaultdict(Fraction)
            for state, chance in before.items():
                for end, step in self.row(state).items():
                    now[end] += chance * step
        return now.get(self.token.home, Fraction(0))

    def mean(self) -> Fraction:
        def turns_left(state: Any) -> Terms | None:
            return (
                None if state in (_ONE, self.token.home) else {**self.row(state), _ONE: Fraction(1)}
            )

        return solve(self.token.start, turns_left)[_ONE]

    def first_wins(self, one: int, other: int) -> Fraction:
        """Return the chance that the token that moves next is home first."""

        def wins(race: Any) -> Terms | None:
            if race == _ONE:
                return None
            mover, waiting = race  # the mover wins unless the other then does
            going_on = (item for item in self.row(mover).items() if item[0] != self.token.home)
            return {_ONE: Fraction(1), **{(waiting, end): -chance for end, chance in going_on}}

        return solve((one, other), wins)[_ONE]

    def _roll(self, node: tuple[int, bool]) -> Terms | None:
        state, has_ended = node
        if has_ended:
            return None
        terms: Terms = defaultdict(Fraction)
        steps = self.token.after[state].tolist(), self.token.turns[state].tolist(), self.chances
        for after, ends_turn, chance in zip(*steps, strict=True):
            terms[after, bool(ends_turn)] += chance
        return terms
