"""How many snakes and ladders a made-up board has, and one random board to play on."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from snl_desktop.game.board import MAX_SQUARES, Board, Jump
from snl_desktop.game.checks import InputError, require_int
from snl_desktop.i18n import all_of
from snl_desktop.text.wording import counted

SNAKES, LADDERS, MAX_OFFSET = 10, 9, 50  # the 2016 study's
ROOM_FOR_THE_STUDYS = 2 * (SNAKES + LADDERS)
ANY_OFFSET = MAX_SQUARES**2
TRIES, TIDY_TRIES = 30, 200


def free_squares(board: Board) -> list[int]:
    """List the squares on which an added jump may start or end."""
    taken = {*board.jumps, *board.jumps.values(), *board.specials}
    return [square for square in range(1, board.squares + 1) if square not in taken]


@dataclass(frozen=True)
class JumpQuota:
    snakes: int
    ladders: int
    max_offset: int

    @classmethod
    def checked(cls, snakes: int, ladders: int, max_offset: int | None) -> "JumpQuota":
        limit = (
            ANY_OFFSET if max_offset is None else require_int(max_offset, "max_offset", 0, 10**9)
        )
        return cls(
            require_int(snakes, "snakes", 0, MAX_SQUARES),
            require_int(ladders, "ladders", 0, MAX_SQUARES),
            limit,
        )

    @classmethod
    def for_board(
        cls, board: Board | None, snakes: int | None, ladders: int | None, max_offset: int | None
    ) -> "JumpQuota":
        """Check a quota. What is not given is the study's or, on a small board, the usual."""
        squares = board.squares if isinstance(board, Board) else Board().squares
        usual = cls(SNAKES, LADDERS, 0) if squares >= ROOM_FOR_THE_STUDYS else cls.usual(squares)
        snakes = usual.snakes if snakes is None else snakes
        return cls.checked(snakes, usual.ladders if ladders is None else ladders, max_offset)

    @classmethod
    def usual(cls, squares: int) -> "JumpQuota":
        """Return a quota about as crowded as the classic board looks."""
        scale = min(squares / 100, (squares / 100) ** 0.5)
        return cls(max(1, round(SNAKES * scale)), round(LADDERS * scale), ANY_OFFSET)

    @property
    def jumps(self) -> int:
        return self.snakes + self.ladders

    def __str__(self) -> str:
        return all_of([counted(self.snakes, "snake"), counted(self.ladders, "ladder")])

    def require_room(self, room: int, kept_offset: int = 0) -> None:
        """Refuse what no placing of the jumps, each on two squares of its own, can satisfy."""
        if 2 * self.jumps > room:
            raise InputError(
                "{quota} need {needed} squares of their own, but there are only {room}.",
                quota=self,
                needed=2 * self.jumps,
                room=room,
            )
        above = self.snakes == 0 and kept_offset + self.ladders > self.max_offset
        below = self.ladders == 0 and kept_offset - self.snakes < -self.max_offset
        if above or below:
            nearest = kept_offset + self.ladders - self.snakes
            raise InputError(
                "With {quota} to place, the offset can come no nearer to 0 than {nearest}, so it "
                "cannot stay within ±{limit}.",
                quota=self,
                nearest=nearest,
                limit=self.max_offset,
            )

    def random_jumps(self, free: Sequence[int], source: random.Random) -> list[Jump]:
        """Draw jumps on squares of their own, whatever the offset."""
        ends = source.sample(free, 2 * self.jumps)
        pairs = [(min(pair), max(pair)) for pair in zip(ends[::2], ends[1::2], strict=True)]
        return [(high, low) for low, high in pairs[: self.snakes]] + pairs[self.snakes :]

    def possible_boards(self, squares: int) -> int:
        """Before the offset limit."""
        orders: int = 2**self.jumps * math.factorial(self.snakes) * math.factorial(self.ladders)
        return math.perm(squares, 2 * self.jumps) // orders


def with_random_jumps(board: Board, source: random.Random, *, tidy: bool = False) -> Board:
    """Draw a few sets of jumps as crowded as the classic's, and take that with the least offset.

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
