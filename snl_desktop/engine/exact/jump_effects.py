"""How often each snake and ladder is taken, and what it does to the mean."""

from dataclasses import dataclass

import numpy as np

from snl_desktop.engine.exact.chain import over_a_turn, transition_matrix
from snl_desktop.engine.exact.distribution import mean_turns
from snl_desktop.engine.exact.squares import passing_turns
from snl_desktop.engine.graph import recurrent_states
from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.game.automaton import automaton
from snl_desktop.game.board import Board
from snl_desktop.game.checks import finite

# Above this many jumps times squares, compiling the mean-only solver pays for itself.
COMPILE_ABOVE = 12_000


@dataclass(frozen=True)
class JumpEffect:
    start: int
    end: int
    uses: float | None
    effect: float | None

    @property
    def surprise(self) -> str:
        """Words for a jump that does the opposite of what it seems to."""
        if self.effect is None or abs(self.effect) < 1e-9:
            return ""
        if self.end > self.start:
            return "a ladder that slows the game" if self.effect > 0 else ""
        return "a snake that speeds the game" if self.effect < 0 else ""


def jump_effect_steps(board: Board) -> Steps[tuple[JumpEffect, ...]]:
    """The table of jumps, a row longer at each step."""
    solve = mean_turns
    if len(board.jumps) * board.squares > COMPILE_ABOVE:
        from snl_desktop.engine.exact.mean_kernel import quick_mean_turns as solve
    mean = solve(board)
    rows: tuple[JumpEffect, ...] = ()
    yield rows
    for (start, end), uses in zip(board.jumps.items(), _uses(board), strict=True):
        without = None if mean is None else solve(board.without_jump(start))
        effect = None if mean is None or without is None else mean - without
        rows += (JumpEffect(start, end, uses, effect),)
        yield rows


def _uses(board: Board) -> list[float | None]:
    token = automaton(board)
    column = {start: index for index, start in enumerate(board.jumps)}
    takes = np.zeros((board.squares + 2, len(column)))  # [square landed on, jump]
    for landed in board.jumps:
        for start in (landed, *board.jump_ends(landed)[:-1]):
            takes[landed, column[start]] = 1
    per_roll = np.zeros((len(token.after), len(column)))
    for outcome, chance in enumerate(token.chances):
        per_roll += chance * takes[token.landed[:, outcome]]
    per_turn = over_a_turn(token, per_roll)[: token.resting]
    with np.errstate(all="ignore"):
        uses = passing_turns(token, transition_matrix(token)) @ per_turn
    uses[per_roll[recurrent_states(token)].any(axis=0)] = np.inf
    return [finite(value) for value in uses]
