"""The game being played. It keeps its own board, so that no edit can end it."""

import random
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, Signal

from snl_desktop.game.dice import Roll
from snl_desktop.game.play import Game, Move
from snl_desktop.game.setup import GameSetup
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.players import Player, remember_players, remembered_players, tidy_name
from snl_desktop.ui.state.tabletop import AnimatedGame

HURRIED = 4.0  # times the usual speed


@dataclass(frozen=True, eq=False)
class GameSnapshot:
    """The game as it stood. It is copied to be played on, and never changed."""

    game: Game
    rolls: int = 0  # so far
    move: Move | None = None  # None at the start, and where tokens were set by hand


class Match(AnimatedGame):
    won = Signal()  # the first token has got home, or the last

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(document.board, parent)
        self.players = remembered_players()
        self.real_dice = False
        self.faces_entered: tuple[int, ...] = ()  # of real dice, while more are to come
        self.random = random.Random()
        self._document = document
        self._history: list[GameSnapshot] = []  # empty until it is needed, so that edits stay quick
        document.changed.connect(self._follow_board)

    @property
    def history(self) -> Sequence[GameSnapshot]:
        """With the outcome of a move that is still under way."""
        if not self._history:
            self._history.append(GameSnapshot(Game(GameSetup.of(self.board))))
        return self._history

    @property
    def seen(self) -> Sequence[GameSnapshot]:
        return self.history[:-1] if self.motion else self.history

    @property
    def now(self) -> GameSnapshot:
        return self.history[-2 if self.motion else -1]

    @property
    def game(self) -> Game:
        return self.now.game

    @property
    def last(self) -> Move | None:
        return self.now.move

    @property
    def squares(self) -> tuple[int, ...]:
        return self.game.squares

    @property
    def owing(self) -> tuple[int, ...]:
        return self.game.owing

    @property
    def seats(self) -> range:
        return range(1, self.board.rules.players + 1)

    @property
    def has_begun(self) -> bool:
        return len(self._history) > 1

    @property
    def is_over(self) -> bool:
        return self.has_begun and self.game.player is None

    @property
    def in_progress(self) -> bool:
        return self.has_begun and not self.is_over

    @property
    def is_outdated(self) -> bool:
        """Whether the board has been edited since this game began."""
        return not self.board.plays_like(self._document.board)

    def start_again(self) -> None:
        """On the board as it is now."""
        self._stop_moving()
        self.board, self._history, self.faces_entered = self._document.board, [], ()
        self.changed.emit()

    def throw(self) -> None:
        """Roll the dice on screen. An impatient second click only hurries the move along."""
        if self.motion is None or self.motion.arrived:
            self.roll(self.random.choice(self.board.rules.odds.throws))
        elif not self.motion.rolling:
            self.speed = HURRIED

    def roll(self, roll: Roll) -> None:
        """Raises `InputError`, and changes nothing, if the dice cannot show it."""
        before = self.history[-1]
        if before.game.player is None:
            return
        game = copy(before.game)
        move = game.play(roll)
        self._finish_move()
        self._history.append(GameSnapshot(game, before.rolls + 1, move))
        self.speed, self.faces_entered = 1.0, ()
        self._animate(move)
        if self.real_dice and self.motion is not None:
            self.motion.skip_rolling()
        self.changed.emit()

    def enter_face(self, face: int) -> None:
        """Of one real die. The last of them makes the move."""
        faces = (*self.faces_entered, face)
        if len(faces) == self.board.rules.odds.count:
            self.roll(faces)
        else:
            self.faces_entered = faces
            self.changed.emit()

    def use_real_dice(self, wanted: bool) -> None:
        self.real_dice, self.faces_entered = wanted, ()
        self.changed.emit()

    def take_back(self) -> None:
        """A die that has been entered, a roll, or a token's placing."""
        if self.faces_entered:
            self.faces_entered = self.faces_entered[:-1]
        elif self.has_begun:
            self._stop_moving()
            self._history.pop()
        if self.is_outdated and not self.has_begun:
            self.start_again()
        self.changed.emit()

    def place(self, seat: int, square: int) -> None:
        """Raises `InputError`, and changes nothing, if a token cannot be put there."""
        game = copy(self.history[-1].game)
        if square != game.squares[seat - 1]:
            game.place(seat, square)
            self._set_up(game)

    def give_turn(self, seat: int) -> None:
        game = copy(self.history[-1].game)
        if seat != game.player:
            game.give_turn(seat)
            self._set_up(game)

    def rename(self, seat: int, name: str) -> None:
        players = list(self.players)
        players[seat - 1] = replace(players[seat - 1], name=tidy_name(name))
        self._seat(players)

    def recolour(self, seat: int, colour: int) -> None:
        """Whoever has that colour gets this seat's in exchange."""
        own = self.players[seat - 1].colour
        swaps = {own: colour, colour: own}
        self._seat([replace(p, colour=swaps.get(p.colour, p.colour)) for p in self.players])

    def add_player(self) -> None:
        """This, and removing one, changes the board's rule and starts again."""
        self._set_players(len(self.seats) + 1)

    def remove_player(self, seat: int) -> None:
        players, left = list(self.players), len(self.seats) - 1
        players.insert(left, players.pop(seat - 1))  # the next to be added again
        self._seat(players)
        self._set_players(left)

    def _set_players(self, count: int) -> None:
        self._document.set_players(count)
        self.start_again()

    def _seat(self, players: list[Player]) -> None:
        if tuple(players) != self.players:
            self.players = tuple(players)
            remember_players(self.players)
        self.changed.emit()

    def _set_up(self, game: Game) -> None:
        self._stop_moving()
        self._history.append(GameSnapshot(game, self.now.rolls))
        self.faces_entered = ()
        self.changed.emit()

    def _finish_move(self) -> None:
        if self.motion is not None:
            self._arrive()

    def _arrive(self) -> None:
        had_winner = self.game.winner is not None
        self._stop_moving()
        if self.is_over or (self.game.winner is not None and not had_winner):
            self.won.emit()

    def _follow_board(self) -> None:
        if not self.is_outdated:
            self._redraw_on(self._document.board)
        elif not self.in_progress:
            self.start_again()
        self.changed.emit()
