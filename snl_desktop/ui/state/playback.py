"""The game being watched."""

import time
from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from snl_desktop.art.geometry import Geometry
from snl_desktop.engine.exact.squares import shortest_rolls
from snl_desktop.engine.simulation.replay import given_moves, seeded_moves
from snl_desktop.engine.simulation.run import TURN_LIMIT
from snl_desktop.engine.simulation.stream import chosen_seed
from snl_desktop.game.formatting import counted
from snl_desktop.game.play import Move
from snl_desktop.game.wording import length_unit, move_story
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.motion import Motion


class Playback(QObject):
    """Moves are drawn from their source one at a time, so a game of any length starts at once."""

    changed = Signal()
    moved = Signal()  # a frame of animation
    began = Signal()

    title: str  # "" while there is no game
    moves: list[Move]  # those drawn so far, of which `done` have been played
    done: int
    squares: list[int]  # by seat
    motion: Motion | None
    playing: bool

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.speed = 1.0
        self.real_die = False
        self._document, self._ticked = document, 0.0
        self._timer = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._load(iter(()), "")
        document.game_changed.connect(self.clear)
        document.changed.connect(self._follow_layout)

    @property
    def last(self) -> Move | None:
        return self.moves[self.done - 1] if self.done else None

    @property
    def winner(self) -> int | None:
        won = self.last is not None and self.last.end == self._document.board.squares
        return self.last.player if self.last and won else None

    @property
    def next_seat(self) -> int:
        if self.last is None:
            return 1
        return self.last.player if self.last.again else self.last.player % len(self.squares) + 1

    @property
    def outcome(self) -> str:
        if self.last is None or self.winner is None:
            return ""
        length = counted(self.last.turn, length_unit(self._document.board.rules))
        return (
            f"Player {self.winner} wins in {length}"
            if len(self.squares) > 1
            else f"Home in {length}"
        )

    def story(self, move: Move) -> str:
        story = move_story(move, self._document.board)
        return f"Player {move.player} {story}" if len(self.squares) > 1 else "R" + story[1:]

    def clear(self) -> None:
        self._load(iter(()), "Your own rolls" if self.real_die else "")
        self.changed.emit()

    def watch_new(self) -> None:
        self.watch_seeded(chosen_seed(None), 1)

    def watch_seeded(self, seed: int, number: int, max_turns: int = TURN_LIMIT) -> None:
        moves = seeded_moves(self._document.board, seed, number, max_turns, give_up=False)
        self._watch(moves, f"Game {number:,} of seed {seed}")

    def watch_shortest_possible(self) -> None:
        board = self._document.board
        alone = replace(board, rules=replace(board.rules, players=1))
        self._watch(given_moves(alone, shortest_rolls(alone)), "The shortest possible game", 1)

    def use_real_die(self, wanted: bool) -> None:
        self.real_die = wanted
        self.clear()
        self.began.emit()

    def roll(self, value: int) -> None:
        """Play a real die's roll, in place of any moves that were stepped back over."""
        self._land()
        if self.winner is None:
            rolls = [*(move.roll for move in self.moves[: self.done]), value]
            self.moves = list(given_moves(self._document.board, rolls))
            self.step_forward()

    def toggle(self) -> None:
        if self.playing:
            self.playing = False
            self._timer.stop()
        elif self.motion or self._has_next():
            self.playing = True
            self._set_off()
        elif not self.real_die:
            self.watch_new()
        self.changed.emit()

    def step_forward(self) -> None:
        self._land()
        if not self.title:
            self.watch_new()
        self.playing = False
        self._set_off()
        self.changed.emit()

    def step_back(self) -> None:
        if self.motion is None and (last := self.last):
            self.squares[last.player - 1] = last.start
            self.done -= 1
        self._halt()
        self.changed.emit()

    def restart(self) -> None:
        self.done, self.squares = 0, [self._document.board.rules.start] * len(self.squares)
        self._halt()
        self.changed.emit()

    def _watch(self, moves: Iterator[Move], title: str, players: int | None = None) -> None:
        self.real_die = False
        self._load(moves, title, players)
        self.playing = True
        self._set_off()
        self.began.emit()
        self.changed.emit()

    def _load(self, source: Iterator[Move], title: str, players: int | None = None) -> None:
        rules = self._document.board.rules
        self._source, self.title = source, title
        self.moves = []
        self.done = 0
        self.squares = [rules.start] * (players or rules.players)
        self._halt()

    def _halt(self) -> None:
        self.motion = None
        self.playing = False
        self._timer.stop()

    def _has_next(self) -> bool:
        if self.done == len(self.moves) and (move := next(self._source, None)):
            self.moves.append(move)
        return self.done < len(self.moves)

    def _set_off(self) -> None:
        if self.motion is None and self._has_next():
            self.motion = Motion(self.moves[self.done], Geometry(self._document.board))
        if self.motion is None:
            self._halt()
        elif not self._timer.isActive():
            self._ticked = time.perf_counter()
            self._timer.start()

    def _land(self) -> None:
        if self.motion is not None:
            self.squares[self.motion.move.player - 1] = self.motion.move.end
            self.done, self.motion = self.done + 1, None

    def _follow_layout(self) -> None:
        if self.motion is not None:  # the columns may have changed
            self.motion = Motion(self.motion.move, Geometry(self._document.board))

    def _tick(self) -> None:
        now, done = time.perf_counter(), self.done
        seconds, self._ticked = min(now - self._ticked, 0.1) * self.speed, now
        while self.motion is not None:
            self.motion.elapsed += seconds
            seconds = self.motion.elapsed - self.motion.seconds
            if seconds < 0:
                break
            self._land()
            if self.playing:
                self._set_off()
            else:
                self._halt()
        (self.moved if self.done == done else self.changed).emit()
