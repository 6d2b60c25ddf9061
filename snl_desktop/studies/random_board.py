"""One random board to play on."""

import random
from dataclasses import replace

from snl_desktop.game.board import Board
from snl_desktop.game.errors import InputError
from snl_desktop.studies.quota import JumpQuota

TRIES = 30


def with_random_jumps(board: Board, source: random.Random) -> Board:
    """About as crowded as the classic board; of a few draws, the one with the least offset."""
    quota = JumpQuota.usual(board.squares)
    free = [square for square in range(1, board.squares) if square not in board.specials]
    quota.require_room(len(free))
    draws = [quota.random_jumps(free, source) for _ in range(TRIES)]
    *better, worst = sorted(draws, key=lambda jumps: abs(sum(end - start for start, end in jumps)))
    for jumps in better:
        try:
            return replace(board, jumps=dict(jumps))
        except InputError:  # among “roll again” squares, these made a turn endless
            continue
    return replace(board, jumps=dict(worst))
