"""How the tokens travel during one move."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from snl_desktop.art.geometry import Geometry
from snl_desktop.game.play import Move, Step, missed_turns

ROLL_SECONDS, HOP_SECONDS, REST_SECONDS = 0.5, 0.17, 0.3
SENT_BACK_SECONDS, SHAKE_SECONDS = 0.8, 0.5
MOST_HOPPING_SECONDS = 2.5
HOP_HEIGHT = 30
ABREAST = 24  # between tokens that travel together

Route = Callable[[float], complex]  # a place for each share of a leg that is done


@dataclass(frozen=True)
class Leg:
    seconds: float
    path: Route
    seats: tuple[int, ...]  # the tokens that take it


def squares_passed(move: Move, last: int) -> list[int]:
    """From the move's start to where it landed, one by one."""
    if move.landed is None:
        return [move.start]
    if move.step is Step.BOUNCE:
        return [*range(move.start, last), *range(last, move.landed - 1, -1)]
    return list(range(move.start, move.landed + 1))


class Motion:
    """The dice roll, the token goes its way, any that it captures go theirs, and all rest."""

    def __init__(self, move: Move, geometry: Geometry) -> None:
        self.move, self.elapsed = move, 0.0
        self.missing = tuple(seat for _, seat in missed_turns(move, geometry.board))
        own = _own_legs(move, geometry)
        self._legs = own + _captured_legs(move, geometry)
        self._stops_at = ROLL_SECONDS + sum(leg.seconds for leg in own)
        self._arrives_at = ROLL_SECONDS + sum(leg.seconds for leg in self._legs)
        # A missed turn takes a moment too, or it would not be seen to pass.
        self.seconds = self._arrives_at + REST_SECONDS + 2 * SHAKE_SECONDS * bool(self.missing)

    def skip_rolling(self) -> None:
        self.elapsed = ROLL_SECONDS

    @property
    def rolling(self) -> bool:
        return self.elapsed < ROLL_SECONDS

    @property
    def stopped(self) -> bool:
        """Whether the mover has, though those that it captured may not have."""
        return self.elapsed >= self._stops_at

    @property
    def arrived(self) -> bool:
        return self.elapsed >= self._arrives_at

    @property
    def places(self) -> dict[int, complex]:
        """Of the tokens that are between squares, by seat."""
        left = self.elapsed - ROLL_SECONDS
        for leg in self._legs:
            if 0 <= left < leg.seconds:
                place = leg.path(left / leg.seconds)
                return {seat: place + ABREAST * index for index, seat in enumerate(leg.seats)}
            left -= leg.seconds
        return {}

    @property
    def shudder(self) -> float:
        """How far aside the tokens are that are missing a turn."""
        done = (self.elapsed - self._arrives_at - REST_SECONDS) / SHAKE_SECONDS
        return _shake(done) if 0 < done < 1 else 0


def _own_legs(move: Move, geometry: Geometry) -> list[Leg]:
    at, mover, legs = geometry.anchor, (move.player,), []
    hops = list(pairwise(squares_passed(move, geometry.board.squares)))
    for here, there in hops:
        seconds = min(HOP_SECONDS, MOST_HOPPING_SECONDS / len(hops))
        legs.append(Leg(seconds, _hop(at(here), at(there), HOP_HEIGHT), mover))
    if move.step is Step.FORFEIT:
        legs.append(_sent_back(at(move.start), at(move.end), mover))
    elif move.landed is None:
        legs.append(Leg(SHAKE_SECONDS, lambda done: at(move.start) + _shake(done), mover))
    for start, end in pairwise((move.landed or 0, *move.jumps)):
        spine = geometry.spine(start, end)
        legs.append(Leg(0.4 + spine.length / 700, _eased(spine.at), mover))
    return legs


def _captured_legs(move: Move, geometry: Geometry) -> list[Leg]:
    if not move.captured:
        return []
    sent_to = move.squares[move.captured[0] - 1]
    return [_sent_back(geometry.anchor(move.end), geometry.anchor(sent_to), move.captured)]


def _sent_back(here: complex, there: complex, seats: tuple[int, ...]) -> Leg:
    return Leg(SENT_BACK_SECONDS, _hop(here, there, 4 * HOP_HEIGHT), seats)


def _shake(done: float) -> float:
    """Of a token that shakes its head."""
    return 9 * math.sin(6 * math.pi * done)


def _hop(here: complex, there: complex, height: float) -> Route:
    return lambda done: here + (there - here) * done - 4j * height * done * (1 - done)


def _eased(path: Route) -> Route:
    return lambda done: path(done * done * (3 - 2 * done))
