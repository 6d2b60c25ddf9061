"""A game as it stands on screen, watched or played: who sits at it, and how its tokens travel."""

import math
import time
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from snl_desktop.art.geometry import Geometry
from snl_desktop.art.theme import TOKEN_COLOUR_NAMES
from snl_desktop.game.board import Board
from snl_desktop.game.play import Move, Step, missed_turns
from snl_desktop.game.rules import MAX_PLAYERS
from snl_desktop.i18n import tr
from snl_desktop.text.wording import move_story, player_name, roll_name
from snl_desktop.ui.state.storage import load_settings, update_settings

LONGEST_NAME = 24
ROLL_SECONDS, HOP_SECONDS, REST_SECONDS = 0.5, 0.17, 0.3
SENT_BACK_SECONDS, SHAKE_SECONDS = 0.8, 0.5
MOST_HOPPING_SECONDS = 2.5
HOP_HEIGHT = 30
ABREAST = 24  # between tokens that travel together
Route = Callable[[float], complex]  # a place for each share of a leg that is done
FRAME_MS = 16
LONGEST_FRAME = 0.1  # seconds; after a stall the token goes on from where it was


@dataclass(frozen=True)
class Player:
    colour: int  # among the theme's tokens
    name: str = ""
    is_computer: bool = False


UNNAMED = tuple(Player(colour) for colour in range(MAX_PLAYERS))


def tidy_name(typed: str) -> str:
    """Put a name on one line, and without what could not be shown or stored."""
    words = "".join(c for c in " ".join(typed.split()) if c.isprintable() or c in "\u200c\u200d")
    return words[:LONGEST_NAME]


def remembered_players() -> tuple[Player, ...]:
    settings = load_settings()
    names = [tidy_name(name) if isinstance(name, str) else "" for name in settings.player_names]
    names += [""] * MAX_PLAYERS
    colours = [name for name in settings.player_colours if name in TOKEN_COLOUR_NAMES]
    distinct = list(dict.fromkeys([*colours, *TOKEN_COLOUR_NAMES]))
    return tuple(
        Player(
            TOKEN_COLOUR_NAMES.index(distinct[index]), names[index], index + 1 in settings.computers
        )
        for index in range(MAX_PLAYERS)
    )


def remember_players(players: tuple[Player, ...]) -> None:
    update_settings(
        player_names=[player.name for player in players],
        player_colours=[TOKEN_COLOUR_NAMES[player.colour] for player in players],
        computers=[seat for seat, player in enumerate(players, 1) if player.is_computer],
    )


@dataclass(frozen=True)
class Leg:
    seconds: float
    path: Route
    seats: tuple[int, ...]  # the tokens that take it


def squares_passed(move: Move, last: int) -> list[int]:
    """List the squares from the move's start to where it landed, one by one."""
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
        self.waits_at = math.inf  # for an answer
        own = _own_legs(move, geometry)
        self._legs = own + _captured_legs(move, geometry)
        self._stops_at = ROLL_SECONDS + sum(leg.seconds for leg in own)
        self._arrives_at = ROLL_SECONDS + sum(leg.seconds for leg in self._legs)
        # A missed turn takes a moment too, or it would not be seen to pass.
        self.seconds = self._arrives_at + REST_SECONDS + 2 * SHAKE_SECONDS * bool(self.missing)

    def skip_rolling(self) -> None:
        self.elapsed = ROLL_SECONDS

    def time_to_ask(self, other: Move, last_square: int) -> float:
        """Return when this parts from the move that the other answer makes."""
        own, shared = self.move, 0
        if own.landed == other.landed:
            shared = (
                len(squares_passed(own, last_square)) - 1 + min(len(own.jumps), len(other.jumps))
            )
        return ROLL_SECONDS + 0.999999 * sum(leg.seconds for leg in self._legs[:shared])

    @property
    def is_waiting(self) -> bool:
        return self.elapsed >= self.waits_at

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
        """Return the places of the tokens that are between squares, by seat."""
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
    """Return the offset of a token that shakes its head."""
    return 9 * math.sin(6 * math.pi * done)


def _hop(here: complex, there: complex, height: float) -> Route:
    return lambda done: here + (there - here) * done - 4j * height * done * (1 - done)


def _eased(path: Route) -> Route:
    return lambda done: path(done * done * (3 - 2 * done))


class AnimatedGame(QObject):
    """It animates one move at a time, and tells no more of it than has been seen."""

    changed = Signal()
    moved = Signal()  # a frame of animation
    has_animals = False  # for tokens, and not numbered discs

    def __init__(self, board: Board, parent: QObject) -> None:
        super().__init__(parent)
        self.board = board  # the one that the moves are made on
        self.players = UNNAMED  # for every seat that there could be
        self.motion: Motion | None = None
        self.speed = 1.0
        self._last_frame = 0.0
        self._timer = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @property
    @abstractmethod
    def last(self) -> Move | None:
        """The latest move that has been played out."""

    @property
    @abstractmethod
    def squares(self) -> tuple[int, ...]:
        """Return the squares by seat, before any move that is under way."""

    @property
    @abstractmethod
    def owing(self) -> tuple[int, ...]:
        """The seats that have a turn to miss, likewise."""

    @property
    def names(self) -> list[str]:
        """Return them by seat, with "" for someone who has none."""
        return [player.name for player in self.players]

    @property
    def gone(self) -> tuple[int, ...]:
        """The seats that have left the game."""
        return ()

    @property
    def move_on_show(self) -> Move | None:
        return self.motion.move if self.motion else self.last

    @property
    def caption(self) -> str:
        motion = self.motion
        if motion is None:
            return self.story(self.last) if self.last else ""
        if motion.arrived:
            return self.story(motion.move)
        who, roll = self.subject(motion.move.player), roll_name(motion.move, self.board.rules)
        if motion.rolling:
            return tr("{who} rolling…", who=who) if who else tr("Rolling…")
        if who:
            return tr("{who} rolled {roll}…", who=who, roll=roll)
        return tr("Rolled {roll}…", roll=roll)

    def name_of(self, seat: int) -> str:
        return player_name(seat, self.names)

    def subject(self, seat: int) -> str:
        """Return who a sentence is about. Someone who plays alone needs no name."""
        return "" if len(self.squares) == 1 and not self.names[0] else self.name_of(seat)

    def story(self, move: Move, *, with_missed: bool = True) -> str:
        return move_story(move, self.board, self.subject(move.player), self.names, with_missed)

    def _arrive(self) -> None:
        """The motion has run its course. A subclass may set off another."""
        self._stop_moving()

    def _animate(self, move: Move) -> None:
        self.motion = Motion(move, Geometry(self.board))
        self._run_clock()

    def _run_clock(self) -> None:
        if not self._timer.isActive():
            self._last_frame = time.perf_counter()
            self._timer.start()

    def _stop_moving(self) -> None:
        self.motion = None
        self._timer.stop()

    def _redraw_on(self, board: Board) -> None:
        """Move to a board that plays alike, though its columns may differ."""
        self.board = board
        if self.motion is not None:
            before, self.motion = self.motion, Motion(self.motion.move, Geometry(board))
            self.motion.elapsed, self.motion.waits_at = before.elapsed, before.waits_at

    def _tick(self) -> None:
        now, first = time.perf_counter(), self.motion
        seconds = min(now - self._last_frame, LONGEST_FRAME) * self.speed
        self._last_frame = now
        while self.motion is not None:
            self.motion.elapsed = min(self.motion.elapsed + seconds, self.motion.waits_at)
            seconds = self.motion.elapsed - self.motion.seconds
            if seconds < 0:
                break
            self._arrive()
        if self.motion is not None and self.motion.is_waiting:
            self._timer.stop()
            self.changed.emit()
        elif self.motion is first:
            self.moved.emit()
        else:
            self.changed.emit()
