"""The game being watched."""

import time
from collections.abc import Iterable, Iterator

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from snl_desktop.art.geometry import Geometry
from snl_desktop.engine.simulation.replay import given_moves, seeded_moves
from snl_desktop.engine.simulation.run import TURN_LIMIT
from snl_desktop.engine.simulation.stream import chosen_seed
from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.game.contest import Contest
from snl_desktop.game.formatting import counted
from snl_desktop.game.play import Game, Move
from snl_desktop.game.wording import length_unit, move_story
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.motion import Motion
from snl_desktop.ui.state.overlay import shortest_game

FRAME_MS = 16
LONGEST_FRAME = 0.1  # seconds; after a stall the token goes on from where it was


class Playback(QObject):
    """Moves are drawn from their source one at a time, so a game of any length starts at once."""

    changed = Signal()
    moved = Signal()  # a frame of animation
    began = Signal()

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.board = document.board  # the one that the moves are made on
        self.title = ""  # "" while there is no game
        self.moves: list[Move] = []  # those drawn so far, of which `done` have been played
        self.done = 0
        self.motion: Motion | None = None
        self.playing = False
        self.real_die = False
        self.speed = 1.0
        self._document = document
        self._source: Iterator[Move] = iter(())
        self._players = self.board.rules.players
        self._ran_out = False  # the source has no more moves
        self._last_frame = 0.0
        self._timer = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        document.changed.connect(self._follow_board)

    @property
    def last(self) -> Move | None:
        """The latest move that has been played out."""
        return self.moves[self.done - 1] if self.done else None

    @property
    def move_on_show(self) -> Move | None:
        return self.motion.move if self.motion else self.last

    @property
    def squares(self) -> tuple[int, ...]:
        """By seat."""
        return self.last.squares if self.last else (self.board.rules.start,) * self._players

    @property
    def next_player(self) -> int | None:
        """None once the game is over."""
        return self.last.next_player if self.last else Game(Contest.of(self.board)).player

    @property
    def winner(self) -> int | None:
        return self.last.winner if self.last else None

    @property
    def is_over(self) -> bool:
        return self.last is not None and self.last.next_player is None

    @property
    def reached_turn_limit(self) -> bool:
        """Whether the moves have ended, though the game has not."""
        at_the_end = self._ran_out and self.last is not None and self.done == len(self.moves)
        return at_the_end and not self.is_over and not self.real_die

    @property
    def can_play(self) -> bool:
        return self.done < len(self.moves) or not self.real_die

    @property
    def can_step_forward(self) -> bool:
        return self.can_play and not self.is_over and not self.reached_turn_limit

    @property
    def outcome(self) -> str:
        if self.last is None:
            return ""
        length = counted(self.last.turn, length_unit(self.board.rules))
        if self.reached_turn_limit:
            return f"Stopped at the limit of {length}, with nobody home"
        if not self.is_over:
            return ""
        if self._players == 1:
            return f"Home in {length}"
        return f"Player {self.winner} wins in {length}"

    def story(self, move: Move) -> str:
        story = move_story(move, self.board)
        if self._players == 1:
            return story[:1].upper() + story[1:]
        return f"Player {move.player} {story}"

    def clear(self) -> None:
        self._load((), "Your own rolls" if self.real_die else "")
        self.changed.emit()

    def watch_new(self) -> None:
        self.watch_seeded(chosen_seed(None), 1)

    def watch_game_of(self, run: Tally, number: int) -> None:
        self.watch_seeded(run.seed, number, run.max_turns)

    def watch_seeded(self, seed: int, number: int, max_turns: int = TURN_LIMIT) -> None:
        moves = seeded_moves(Contest.of(self.board), seed, number, max_turns, give_up=False)
        self._watch(moves, f"Game {number:,} of seed {seed}")

    def watch_shortest_possible(self) -> None:
        self._watch(shortest_game(self.board), "The shortest possible game", players=1)

    def use_real_die(self, wanted: bool) -> None:
        self.real_die = wanted
        self.clear()
        self.began.emit()

    def roll(self, value: int) -> None:
        """Play a real die's roll, in place of any moves that were stepped back over."""
        self._land()
        if not self.is_over:
            rolls = [move.roll for move in self.moves[: self.done]]
            self.moves = list(given_moves(Contest.of(self.board), [*rolls, value]))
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
        if self.motion is None and self.done:
            self.done -= 1
        self._halt()
        self.changed.emit()

    def restart(self) -> None:
        self.done = 0
        self._halt()
        self.changed.emit()

    def _watch(self, moves: Iterable[Move], title: str, players: int | None = None) -> None:
        self.real_die = False
        self._load(moves, title, players)
        self.playing = True
        self._set_off()
        self.began.emit()
        self.changed.emit()

    def _load(self, source: Iterable[Move], title: str, players: int | None = None) -> None:
        self._source = iter(source)
        self._players = players or self.board.rules.players
        self._ran_out = False
        self.title = title
        self.moves = []
        self.done = 0
        self._halt()

    def _halt(self) -> None:
        self.motion = None
        self.playing = False
        self._timer.stop()

    def _has_next(self) -> bool:
        if self.done == len(self.moves):
            move = next(self._source, None)
            self._ran_out = move is None
            if move is not None:
                self.moves.append(move)
        return self.done < len(self.moves)

    def _set_off(self) -> None:
        if self.motion is None and self._has_next():
            self.motion = Motion(self.moves[self.done], Geometry(self.board))
        if self.motion is None:
            self._halt()
        elif not self._timer.isActive():
            self._last_frame = time.perf_counter()
            self._timer.start()

    def _land(self) -> None:
        if self.motion is not None:
            self.motion = None
            self.done += 1
            self._has_next()  # to know at once whether that was the last

    def _follow_board(self) -> None:
        before, self.board = self.board, self._document.board
        if not self.board.plays_like(before):
            self.clear()
        elif self.motion is not None:  # the columns may have changed
            self.motion = Motion(self.motion.move, Geometry(self.board))

    def _tick(self) -> None:
        now, done_before = time.perf_counter(), self.done
        seconds = min(now - self._last_frame, LONGEST_FRAME) * self.speed
        self._last_frame = now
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
        if self.done == done_before:
            self.moved.emit()
        else:
            self.changed.emit()
