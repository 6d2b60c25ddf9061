"""A game as it stands on screen. The watched game and the played game are both one."""

import time
from abc import abstractmethod

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from snl_desktop.art.geometry import Geometry
from snl_desktop.game.board import Board
from snl_desktop.game.play import Move
from snl_desktop.i18n import tr
from snl_desktop.text.moves import move_story, player_name, roll_name
from snl_desktop.ui.state.motion import Motion
from snl_desktop.ui.state.players import UNNAMED

FRAME_MS = 16
LONGEST_FRAME = 0.1  # seconds; after a stall the token goes on from where it was


class AnimatedGame(QObject):
    """It animates one move at a time, and tells no more of it than has been seen."""

    changed = Signal()
    moved = Signal()  # a frame of animation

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
        """By seat, before any move that is under way."""

    @property
    @abstractmethod
    def owing(self) -> tuple[int, ...]:
        """The seats that have a turn to miss, likewise."""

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
        return player_name(seat, [player.name for player in self.players])

    def subject(self, seat: int) -> str:
        """Return who a sentence is about. Someone who plays alone needs no name."""
        return "" if len(self.squares) == 1 and not self.players[0].name else self.name_of(seat)

    def story(self, move: Move, *, with_missed: bool = True) -> str:
        names = [player.name for player in self.players]
        return move_story(move, self.board, self.subject(move.player), names, with_missed)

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
        """For a board that plays alike, though its columns may differ."""
        self.board = board
        if self.motion is not None:
            elapsed, self.motion = self.motion.elapsed, Motion(self.motion.move, Geometry(board))
            self.motion.elapsed = elapsed

    def _tick(self) -> None:
        now, first = time.perf_counter(), self.motion
        seconds = min(now - self._last_frame, LONGEST_FRAME) * self.speed
        self._last_frame = now
        while self.motion is not None:
            self.motion.elapsed += seconds
            seconds = self.motion.elapsed - self.motion.seconds
            if seconds < 0:
                break
            self._arrive()
        if self.motion is first:
            self.moved.emit()
        else:
            self.changed.emit()
