"""How many snakes and ladders a made-up board has."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

from snl_desktop.game.board import MAX_SQUARES, Board, Jump
from snl_desktop.game.checks import InputError, require_int
from snl_desktop.i18n import all_of
from snl_desktop.text.wording import counted

SNAKES, LADDERS, MAX_OFFSET = 10, 9, 50  # the 2016 study's
ROOM_FOR_THE_STUDYS = 2 * (SNAKES + LADDERS)
ANY_OFFSET = MAX_SQUARES**2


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
