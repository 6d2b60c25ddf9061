"""What the compiled survey and search share in putting jumps on a board."""

from typing import Any, NamedTuple

import numpy as np

from snl_desktop.engine.exact.mean_kernel import NO_DEADLINE, Seating, build_automaton
from snl_desktop.engine.runtime.compiling import U64, inlined, subroutine
from snl_desktop.engine.simulation.lanes import branch
from snl_desktop.game.automaton import Automaton, RuleTables, jump_leads, rule_tables
from snl_desktop.game.board import Board
from snl_desktop.game.checks import Array

START, END = 0, 1  # the columns of an array of jumps


class BaseBoard(NamedTuple):
    """A board that jumps are added to. Its tokens never meet."""

    rules: RuleTables
    leads: Array
    seating: Seating


def base_board(board: Board, deadline: float = NO_DEADLINE) -> BaseBoard:
    seating = Seating(board.rules.players, board.rules.plays_on, deadline)
    return BaseBoard(rule_tables(board), jump_leads(board), seating)


@subroutine
def with_jumps(base: BaseBoard, jumps: Array) -> Automaton:
    """The jumps share no square with any other, so none can chain."""
    leads = base.leads.copy()
    for jump in range(len(jumps)):
        start, end = jumps[jump, START], jumps[jump, END]
        for answer in range(len(leads)):
            if base.rules.takes[answer, int(end > start)]:
                leads[answer, start] = end
    return build_automaton(base.rules, leads)


@inlined
def random_below(key: Any, index: Any, limit: Any) -> Any:
    """Number `index` of a stream, as a whole number from 0 to `limit` - 1."""
    return np.int64((branch(key, index) >> U64(16)) * U64(limit) >> U64(48))
