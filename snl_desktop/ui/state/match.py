"""The game being played. It keeps its own board, so that no edit can end it."""

import math
import random
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, QTimer, Signal

from snl_desktop.game.automaton import draws, outcomes, written_roll
from snl_desktop.game.board import Card
from snl_desktop.game.dice import Roll
from snl_desktop.game.lesson import SavedGame
from snl_desktop.game.play import Game, Move
from snl_desktop.game.rules import MAX_PLAYERS
from snl_desktop.game.setup import GameSetup
from snl_desktop.i18n import N_, tr
from snl_desktop.ui.state.animation import (
    UNNAMED,
    AnimatedGame,
    Player,
    remember_players,
    remembered_players,
    tidy_name,
)
from snl_desktop.ui.state.document import Document

HURRIED = 4.0  # times the usual speed
COMPUTER_PAUSE_MS = 1100  # before it rolls, so that a child can see whose go it is


@dataclass(frozen=True, eq=False)
class GameSnapshot:
    """The game as it stood. It is copied to be played on, and never changed."""

    game: Game
    rolls: int = 0  # so far
    move: Move | None = None  # None at the start, and where tokens were set by hand
    step: str = ""  # what led to it, as `Game.take` has it

    def after(self, step: str) -> "GameSnapshot":
        game = copy(self.game)
        move = game.take(step)
        return GameSnapshot(game, self.rolls + (move is not None), move, step)


def _step_of(move: Move, *, right: bool | None) -> str:
    return written_roll(move.faces or (move.roll,), right=right)


class Match(AnimatedGame):
    won = Signal()  # the first token has got home, or the last
    has_animals = True

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(document.board, parent)
        self.players = remembered_players()
        self.real_dice = False
        self.faces_entered: tuple[int, ...] = ()  # of real dice, while more are to come
        self.random = random.Random()
        self.shows_answer = False  # to the question being asked
        self._document = document
        self._shuffle = 0  # the seed of the cards' order
        self._is_attended = False
        self._computer = QTimer(self, interval=COMPUTER_PAUSE_MS, singleShot=True)
        self._computer.timeout.connect(self._roll_for_computer)
        self._history: list[GameSnapshot] = []  # empty until it is needed, so that edits stay quick
        self._kept: SavedGame | None = None  # as the lesson was last known to have it
        self._has_guests = False  # players who came with a file, and are not to be remembered
        document.changed.connect(self._follow_board)
        self._resume()
        self.changed.connect(self._keep)
        self.changed.connect(self._wake_computer)

    @property
    def history(self) -> Sequence[GameSnapshot]:
        """Return every snapshot, with the outcome of a move that is still under way."""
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
    def gone(self) -> tuple[int, ...]:
        return self.game.gone

    @property
    def names(self) -> list[str]:
        seated = list(enumerate(self.players, 1))
        several = sum(player.is_computer for player in self.players[: len(self.seats)]) > 1
        usual = N_("Computer {seat}") if several else N_("Computer")
        return [each.name or tr(usual, seat=seat) * each.is_computer for seat, each in seated]

    @property
    def is_computers_go(self) -> bool:
        return self._is_computer(self.history[-1].game.player)

    @property
    def question(self) -> Card | None:
        """What is being asked: a card, the square's label, or a card with nothing on it."""
        if self.motion is None or not self.motion.is_waiting:
            return None
        if not (cards := self.board.cards):
            return Card(self.board.labels.get(self.motion.move.landed or 0, ""))
        asked = sum(map(self._was_asked, self.seen))
        laps, place = divmod(asked, len(cards))
        return random.Random(self._shuffle + laps).sample(cards, len(cards))[place]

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
        """Start on the board as it is now."""
        self._stop_moving()
        self.board, self._history, self.faces_entered = self._document.board, [], ()
        self._shuffle = self.random.getrandbits(32)
        self.changed.emit()

    def throw(self) -> None:
        """Roll the dice on screen. An impatient second click only hurries the move along."""
        if self.motion is not None and not self.motion.arrived:
            self.speed = self.speed if self.motion.rolling else HURRIED
        elif not self.is_computers_go:
            self.roll(self.random.choice(self.board.rules.odds.throws))
        elif not self.has_begun:  # it does not begin by itself, while people are sitting down
            self._roll_for_computer()

    def roll(self, roll: Roll) -> None:
        """Raises `InputError`, and changes nothing, if the dice cannot show it."""
        before = self.history[-1]
        if before.game.player is None or self._awaits_answer:
            return
        move = copy(before.game).play(roll)
        self._finish_move()
        self._history.append(before.after(_step_of(move, right=move.right)))
        self.speed, self.faces_entered, self.shows_answer = 1.0, (), False
        self._animate(move)
        assert self.motion is not None
        if self.real_dice and not self._is_computer(move.player):
            self.motion.skip_rolling()
        if self._was_asked(self.history[-1]):  # the move stands for either, until they part
            other = copy(before.game).play(_step_of(move, right=not move.right))
            self.motion.waits_at = self.motion.time_to_ask(other, self.board.squares)
        self.changed.emit()

    def reveal_answer(self) -> None:
        self.shows_answer = self.question is not None
        self.changed.emit()

    def answer(self, *, right: bool) -> None:
        if self.motion is None or not self.motion.is_waiting:
            return
        elapsed, step = self.motion.elapsed, _step_of(self.motion.move, right=right)
        answered = self._history[-1] = self._history[-2].after(step)
        assert answered.move is not None
        self.speed = 1.0
        self._animate(answered.move)
        self.motion.elapsed = elapsed
        self.changed.emit()

    def set_attended(self, is_attended: bool) -> None:
        """The computer plays only while someone is watching."""
        self._is_attended = is_attended
        self._wake_computer()

    def enter_face(self, face: int) -> None:
        """Enter the face of one real die. The last of them makes the move."""
        if self.is_computers_go or self._awaits_answer:
            return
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
        """A die that has been entered, an answer, a roll, or a token's placing.

        The computer's rolls go with the roll before them, or it would just roll again.
        """
        if self.faces_entered:
            self.faces_entered = self.faces_entered[:-1]
        elif self.has_begun:
            was_answered = not self._awaits_answer
            self._stop_moving()
            taken = self._history.pop()
            while self.has_begun and taken.move and self._is_computer(taken.move.player):
                taken = self._history.pop()
            if was_answered and self._was_asked(taken):
                self._ask_again(taken)
        if self.is_outdated and not self.has_begun:
            self.start_again()
        self.changed.emit()

    def place(self, seat: int, square: int) -> None:
        """Raises `InputError`, and changes nothing, if a token cannot be put there."""
        if square != self.history[-1].game.squares[seat - 1]:
            self._set_up(f"place {seat} {square}")

    def give_turn(self, seat: int) -> None:
        if seat != self.history[-1].game.player:
            self._set_up(f"turn {seat}")

    def rename(self, seat: int, name: str) -> None:
        players = list(self.players)
        players[seat - 1] = replace(players[seat - 1], name=tidy_name(name))
        self._seat(players)

    def recolour(self, seat: int, colour: int) -> None:
        """Whoever has that colour gets this seat's in exchange."""
        own = self.players[seat - 1].colour
        swaps = {own: colour, colour: own}
        self._seat([replace(p, colour=swaps.get(p.colour, p.colour)) for p in self.players])

    def set_computer(self, seat: int, is_computer: bool) -> None:
        players = list(self.players)
        players[seat - 1] = replace(players[seat - 1], is_computer=is_computer)
        self._seat(players)

    def leave(self, seat: int) -> None:
        """Raises `InputError`, and changes nothing, if that seat cannot."""
        self._set_up(f"leave {seat}")

    def add_player(self, *, is_computer: bool) -> None:
        """This, and removing one, changes the board's rule and starts again."""
        seat = len(self.seats) + 1
        if is_computer:  # it does not take over the name of someone who has played before
            self.rename(seat, "")
        self.set_computer(seat, is_computer)
        self._set_players(seat)

    def remove_player(self, seat: int) -> None:
        players, left = list(self.players), len(self.seats) - 1
        players.insert(left, players.pop(seat - 1))  # the next to be added again
        self._seat(players)
        self._set_players(left)

    @property
    def _awaits_answer(self) -> bool:
        return self.motion is not None and self.motion.waits_at < math.inf

    def _is_computer(self, seat: int | None) -> bool:
        return seat is not None and self.players[seat - 1].is_computer

    def _was_asked(self, snapshot: GameSnapshot) -> bool:
        """Say whether a person had a question on the way here."""
        move = snapshot.move
        return move is not None and move.right is not None and not self._is_computer(move.player)

    def _ask_again(self, snapshot: GameSnapshot) -> None:
        assert snapshot.move is not None
        self.roll(_step_of(snapshot.move, right=True))
        assert self.motion is not None
        self.motion.elapsed, self.shows_answer = self.motion.waits_at, True

    def _wake_computer(self) -> None:
        if not (self._is_attended and self.has_begun and not self.motion and self.is_computers_go):
            self._computer.stop()
        elif not self._computer.isActive():
            self._computer.start()

    def _roll_for_computer(self) -> None:
        rules = self.board.rules
        outcome, throw = self.random.choice(draws(rules))
        self.roll(written_roll(throw, right=outcomes(rules)[outcome].right))

    def _set_players(self, count: int) -> None:
        self._document.set_players(count)
        self.start_again()

    def _seat(self, players: list[Player]) -> None:
        if tuple(players) != self.players:
            self.players = tuple(players)
            if not self._has_guests:
                remember_players(self.players)
        self.changed.emit()

    def _keep(self) -> None:
        """Put a game in progress in the lesson, to be saved and recovered with the board."""
        game, seated = None, self.players[: len(self.seats)]
        settled = self._history[:-1] if self._awaits_answer else self._history
        if len(settled) > 1 and settled[-1].game.player is not None:
            game = SavedGame(
                steps=tuple(snapshot.step for snapshot in settled[1:]),
                names=tuple(player.name for player in seated),
                colours=tuple(player.colour for player in seated),
                real_dice=self.real_dice,
                board=self.board if self.is_outdated else None,
                computers=tuple(seat for seat in self.seats if self._is_computer(seat)),
                shuffle=self._shuffle,
            )
        self._kept = game
        self._document.set_lesson(replace(self._document.lesson, game=game))

    def _resume(self) -> None:
        saved = self._kept = self._document.lesson.game
        if self._has_guests:
            self.players, self.real_dice, self._has_guests = remembered_players(), False, False
        self._stop_moving()
        self.board, self._history, self.faces_entered = self._document.board, [], ()
        self._shuffle = self.random.getrandbits(32) if saved is None else saved.shuffle
        if saved is None:
            return
        self.board, self.real_dice = saved.board or self.board, saved.real_dice
        computers = (seat in saved.computers for seat in self.seats)
        seated = tuple(map(Player, saved.colours, saved.names, computers))
        if seated != self.players[: len(seated)]:
            spare = [each for each in UNNAMED if each.colour not in saved.colours]
            self.players, self._has_guests = (*seated, *spare)[:MAX_PLAYERS], True
        for step in saved.steps:
            following = self.history[-1].after(step)
            self._history.append(following)

    def _set_up(self, step: str) -> None:
        following = (self.now if self._awaits_answer else self.history[-1]).after(step)
        if self._awaits_answer:  # that roll is given up
            self._history.pop()
        self._stop_moving()
        self._history.append(following)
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
        if self._document.lesson.game != self._kept:  # it has come or gone with a board
            self._resume()
        if not self.is_outdated:
            self._redraw_on(self._document.board)
        elif not self.in_progress:
            self.start_again()
        self.changed.emit()
