"""The game being watched."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from snl_desktop.engine.simulation.replay import seeded_moves
from snl_desktop.engine.simulation.run import TURN_LIMIT
from snl_desktop.engine.simulation.stream import chosen_seed
from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.game.play import Move
from snl_desktop.game.setup import GameSetup
from snl_desktop.i18n import tr
from snl_desktop.text.numbers import number
from snl_desktop.text.wording import length_text
from snl_desktop.ui.state.animation import AnimatedGame
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.overlay import shortest_game

BANNER_MS = 4000


class GameLength(NamedTuple):
    rounds: int
    total_turns: int


class Playback(AnimatedGame):
    """Moves are drawn from their source one at a time, so a game of any length starts at once."""

    began = Signal()

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(document.board, parent)
        self.moves: list[Move] = []  # those drawn so far, of which `done` have been played
        self.done = 0
        self.moving = False
        self.title = ""  # empty while there is no game
        self._document = document
        self._source: Iterator[Move] = iter(())
        self._tokens = self.board.rules.players
        self._ran_out = False  # the source has no more moves
        self._banner = QTimer(self, interval=BANNER_MS, singleShot=True)
        self._banner.timeout.connect(self.changed)
        document.changed.connect(self._follow_board)

    @property
    def last(self) -> Move | None:
        return self.moves[self.done - 1] if self.done else None

    @property
    def squares(self) -> tuple[int, ...]:
        return self.last.squares if self.last else (self.board.rules.start,) * self._tokens

    @property
    def owing(self) -> tuple[int, ...]:
        return self.last.owing if self.last else ()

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
        return at_the_end and not self.is_over

    @property
    def in_progress(self) -> bool:
        return bool(self.title) and not self.is_over and not self.reached_turn_limit

    @property
    def paused(self) -> bool:
        return bool(self.title) and not self.moving

    @property
    def length(self) -> GameLength | None:
        """The game's length once it is over, if all the players were in it."""
        rules, last = self.board.rules, self.last
        if last is None or not self.is_over or self._tokens != rules.players:
            return None
        if not rules.plays_on:
            return GameLength(last.turn, rules.players * (last.turn - 1) + last.player)
        arrivals = (move.turn for move in self.moves if move.end == self.board.squares)
        return GameLength(last.turn, sum(arrivals))

    @property
    def banner(self) -> str:
        """The outcome, for a few seconds after the game ends."""
        return self.outcome if self._banner.isActive() else ""

    @property
    def outcome(self) -> str:
        if self.last is None:
            return ""
        length = length_text(self.board.rules, self.last.turn)
        if self.reached_turn_limit and self.winner is None:
            return tr("Stopped at the limit of {length}, with nobody home", length=length)
        if self.reached_turn_limit:
            return tr("Stopped at the limit of {length}, with not everyone home", length=length)
        if not self.is_over:
            return ""
        if self._tokens == 1:
            return tr("Home in {length}", length=length)
        if self.board.rules.plays_on:
            return tr(
                "Player {winner} won, and all are home in {length}",
                winner=self.winner,
                length=length,
            )
        return tr("Player {winner} wins in {length}", winner=self.winner, length=length)

    def stop(self) -> None:
        self._load((), "")
        self.changed.emit()

    def watch_new(self) -> None:
        self.watch_seeded(chosen_seed(None), 1)

    def watch_game_of(self, run: Tally, number: int) -> None:
        self.watch_seeded(run.seed, number, run.max_turns)

    def watch_seeded(self, seed: int, game: int, max_turns: int = TURN_LIMIT) -> None:
        moves = seeded_moves(GameSetup.of(self.board), seed, game, max_turns, give_up=False)
        self._watch(moves, tr("Game {game} of seed {seed}", game=number(game), seed=seed))

    def watch_shortest_possible(self) -> None:
        self._watch(shortest_game(self.board), tr("The shortest possible game"), tokens=1)

    def set_paused(self, paused: bool) -> None:
        """Resuming a game that is over plays it again."""
        if not paused and not self.in_progress:
            self.done = 0
        self.moving = not paused
        if paused:
            self._timer.stop()
        else:
            self._set_off()
        self.changed.emit()

    def step_forward(self) -> None:
        self._land()
        if not self.title:
            self.watch_new()
        self.moving = False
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

    def _watch(self, moves: Iterable[Move], title: str, tokens: int | None = None) -> None:
        self._load(moves, title, tokens)
        self.moving = True
        self._set_off()
        self.began.emit()
        self.changed.emit()

    def _load(self, source: Iterable[Move], title: str, tokens: int | None = None) -> None:
        self._source = iter(source)
        self._tokens = tokens or self.board.rules.players
        self._ran_out = False
        self.title = title
        self.moves = []
        self.done = 0
        self._halt()

    def _halt(self) -> None:
        self.moving = False
        self._stop_moving()

    def _has_next(self) -> bool:
        if self.done == len(self.moves):
            move = next(self._source, None)
            self._ran_out = move is None
            if move is not None:
                self.moves.append(move)
        return self.done < len(self.moves)

    def _set_off(self) -> None:
        if self.motion is not None:
            self._run_clock()
        elif self._has_next():
            self._animate(self.moves[self.done])
        else:
            self._halt()

    def _land(self) -> None:
        if self.motion is not None:
            self.motion = None
            self.done += 1
            if not self._has_next():
                self._banner.start()

    def _arrive(self) -> None:
        self._land()
        if self.moving:
            self._set_off()
        else:
            self._halt()

    def _follow_board(self) -> None:
        before = self.board
        if self._document.board.plays_like(before):
            self._redraw_on(self._document.board)
        else:
            self.board = self._document.board
            self.stop()
