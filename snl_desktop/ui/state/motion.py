"""How a token travels during one move."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from snl_desktop.art.geometry import Geometry
from snl_desktop.game.play import Move, Step

ROLL_SECONDS, HOP_SECONDS, REST_SECONDS = 0.35, 0.17, 0.3
MOST_HOPPING_SECONDS = 2.5
HOP_HEIGHT = 30


@dataclass(frozen=True)
class Leg:
    seconds: float
    place: Callable[[float], complex]  # for the share of the leg that is done


def squares_passed(move: Move, last: int) -> list[int]:
    """From the move's start to where it landed, one by one."""
    if move.landed is None:
        return [move.start]
    if move.step is Step.BOUNCE:
        return [*range(move.start, last), *range(last, move.landed - 1, -1)]
    return list(range(move.start, move.landed + 1))


class Motion:
    def __init__(self, move: Move, geometry: Geometry) -> None:
        self.move, self.elapsed = move, 0.0
        at = geometry.anchor
        legs = [Leg(ROLL_SECONDS, lambda _: at(move.start))]
        hops = list(pairwise(squares_passed(move, geometry.board.squares)))
        for here, there in hops:
            seconds = min(HOP_SECONDS, MOST_HOPPING_SECONDS / len(hops))
            legs.append(Leg(seconds, _hop(at(here), at(there), HOP_HEIGHT)))
        if move.step is Step.FORFEIT:
            legs.append(Leg(0.8, _hop(at(move.start), at(move.end), 4 * HOP_HEIGHT)))
        elif move.landed is None:  # it shakes its head
            legs.append(Leg(0.5, lambda done: at(move.start) + 9 * math.sin(6 * math.pi * done)))
        for start, end in pairwise((move.landed or 0, *move.jumps)):
            spine = geometry.spine(start, end)
            legs.append(Leg(0.4 + spine.length / 700, _eased(spine.at)))
        self._legs = [*legs, Leg(REST_SECONDS, lambda _: at(move.end))]
        self.seconds = sum(leg.seconds for leg in self._legs)

    @property
    def rolling(self) -> bool:
        return self.elapsed < ROLL_SECONDS

    @property
    def travelling(self) -> bool:
        return ROLL_SECONDS <= self.elapsed < self.seconds - REST_SECONDS

    @property
    def place(self) -> complex:
        left = self.elapsed
        for leg in self._legs[:-1]:
            if left < leg.seconds:
                return leg.place(left / leg.seconds)
            left -= leg.seconds
        return self._legs[-1].place(1)


def _hop(here: complex, there: complex, height: float) -> Callable[[float], complex]:
    return lambda done: here + (there - here) * done - 4j * height * done * (1 - done)


def _eased(path: Callable[[float], complex]) -> Callable[[float], complex]:
    return lambda done: path(done * done * (3 - 2 * done))
