"""One random board to play on."""

import random
from dataclasses import replace

from snl_desktop.game.board import Board, Jump
from snl_desktop.game.checks import InputError
from snl_desktop.studies.quota import JumpQuota

TRIES, TIDY_TRIES = 30, 200


def with_random_jumps(board: Board, source: random.Random, *, tidy: bool = False) -> Board:
    """About as crowded as the classic board; of a few draws, the one with the least offset.

    If it is to be `tidy`, jumps that climb and fall steeply count for more than the offset.
    """
    quota = JumpQuota.usual(board.squares)
    free = [square for square in range(1, board.squares) if square not in board.specials]
    quota.require_room(len(free))

    def faults(jumps: list[Jump]) -> tuple[int, int]:
        flat = sum(_is_flat(board, jump) for jump in jumps) if tidy else 0
        return flat, abs(sum(end - start for start, end in jumps))

    draws = [quota.random_jumps(free, source) for _ in range(TIDY_TRIES if tidy else TRIES)]
    *better, worst = sorted(draws, key=faults)
    for jumps in better:
        try:
            return replace(board, jumps=dict(jumps))
        except InputError:  # among “roll again” squares, these made a turn endless
            continue
    return replace(board, jumps=dict(worst))


def _is_flat(board: Board, jump: Jump) -> bool:
    (column, row), (to_column, to_row) = map(board.place, jump)
    return abs(to_column - column) > abs(to_row - row)
