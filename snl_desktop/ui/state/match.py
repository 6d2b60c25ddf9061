"""The game being played, and its forecast. It keeps its own board, so that no edit can end it."""

import random
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, Signal

from snl_desktop.engine.estimate import distribution_steps
from snl_desktop.engine.runtime.batches import Steps, run_to_end
from snl_desktop.game.dice import Roll
from snl_desktop.game.lesson import SavedGame
from snl_desktop.game.play import Game, Move
from snl_desktop.game.rules import MAX_PLAYERS
from snl_desktop.game.setup import GameSetup
from snl_desktop.text.statistics import no_mean_reason
from snl_desktop.ui.state.animation import (
    UNNAMED,
    AnimatedGame,
    Player,
    remember_players,
    remembered_players,
    tidy_name,
)
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.results import ResultsSource
from snl_desktop.ui.state.task import Task

HURRIED = 4.0  # times the usual speed
ESTIMATE_GAMES = 200_000  # a margin of about 0.2%, well within a move's animation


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
        self._kept: SavedGame | None = None  # as the lesson was last known to have it
        self._has_guests = False  # players who came with a file, and are not to be remembered
        document.changed.connect(self._follow_board)
        self._resume()
        self.changed.connect(self._keep)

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
        move = copy(before.game).play(roll)
        self._finish_move()
        self._history.append(before.after("+".join(map(str, move.faces or [move.roll]))))
        self.speed, self.faces_entered = 1.0, ()
        self._animate(move)
        if self.real_dice and self.motion is not None:
            self.motion.skip_rolling()
        self.changed.emit()

    def enter_face(self, face: int) -> None:
        """Enter the face of one real die. The last of them makes the move."""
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
            if not self._has_guests:
                remember_players(self.players)
        self.changed.emit()

    def _keep(self) -> None:
        """Put a game in progress in the lesson, to be saved and recovered with the board."""
        game, seated = None, self.players[: len(self.seats)]
        if self.has_begun and self._history[-1].game.player is not None:
            game = SavedGame(
                steps=tuple(snapshot.step for snapshot in self._history[1:]),
                names=tuple(player.name for player in seated),
                colours=tuple(player.colour for player in seated),
                real_dice=self.real_dice,
                board=self.board if self.is_outdated else None,
            )
        self._kept = game
        self._document.set_lesson(replace(self._document.lesson, game=game))

    def _resume(self) -> None:
        saved = self._kept = self._document.lesson.game
        if self._has_guests:
            self.players, self.real_dice, self._has_guests = remembered_players(), False, False
        self._stop_moving()
        self.board, self._history, self.faces_entered = self._document.board, [], ()
        if saved is None:
            return
        self.board, self.real_dice = saved.board or self.board, saved.real_dice
        seated = tuple(map(Player, saved.colours, saved.names))
        if seated != self.players[: len(seated)]:
            spare = [each for each in UNNAMED if each.colour not in saved.colours]
            self.players, self._has_guests = (*seated, *spare)[:MAX_PLAYERS], True
        for step in saved.steps:
            following = self.history[-1].after(step)
            self._history.append(following)

    def _set_up(self, step: str) -> None:
        following = self.history[-1].after(step)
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


@dataclass(frozen=True)
class Outlook:
    next_home: tuple[float | None, ...]  # by seat, if known; at first, the chance of winning
    turns: float | None = 0  # all players' together, on average, with any that has begun
    slow_turns: int | None = 0  # nine games in ten take no more
    no_mean_reason: str = ""
    margin: float | None = None  # the widest of the chances'; None if they are exact


def outlook(game: Game) -> Outlook:
    seats = range(1, len(game.squares) + 1)
    if game.player is None:
        return Outlook(next_home=(0.0,) * len(seats))
    setup, order = game.ahead()
    lengths = run_to_end(distribution_steps(setup, ESTIMATE_GAMES))
    shares = dict(zip(order, lengths.known_win_shares, strict=True))
    return Outlook(
        next_home=tuple(shares.get(seat, 0.0) for seat in seats),
        turns=lengths.mean_total_turns,
        slow_turns=lengths.total_turns.percentile(90),
        no_mean_reason=no_mean_reason(lengths) if lengths.mean_total_turns is None else "",
        margin=lengths.share_margin(0.5),
    )


def _outlooks(snapshots: Sequence[GameSnapshot]) -> Steps[dict[GameSnapshot, Outlook]]:
    found: dict[GameSnapshot, Outlook] = {}
    for snapshot in snapshots:
        found = found | {snapshot: outlook(snapshot.game)}
        yield found


def _by_roll(snapshots: Sequence[GameSnapshot]) -> list[GameSnapshot]:
    """Where tokens were set by hand between two rolls, only where they ended up."""
    return list({snapshot.rolls: snapshot for snapshot in snapshots}.values())


class Forecast(QObject):
    """It works while a token travels, but tells nothing of a move until that has ended."""

    changed = Signal()

    def __init__(self, match: Match, results: ResultsSource, parent: QObject) -> None:
        super().__init__(parent)
        self.allowed = True  # not while answers are hidden
        self._asked = False
        self._results = results
        self._match = match
        self._known: dict[GameSnapshot, Outlook] = {}
        self._task = Task(self, lambda: match.history[-1] if self.wanted else None, self._catch_up)
        self._task.changed.connect(self._take)
        match.changed.connect(self._task.follow)
        results.changed.connect(self._follow_hiding)
        self._follow_hiding()

    @property
    def wanted(self) -> bool:
        return self._asked and self.allowed

    @property
    def current(self) -> Outlook | None:
        return self._known.get(self._match.now) if self.wanted else None

    @property
    def so_far(self) -> list[tuple[GameSnapshot, Outlook]]:
        """Return the outlooks from roll to roll, as far as is known."""
        snapshots = _by_roll(self._match.seen) if self.wanted else []
        return [
            (snapshot, self._known[snapshot]) for snapshot in snapshots if snapshot in self._known
        ]

    def set_wanted(self, wanted: bool) -> None:
        self._asked = wanted
        self._task.follow()

    def _catch_up(self, latest: GameSnapshot) -> Steps[dict[GameSnapshot, Outlook]]:
        history = self._match.history
        self._known = {each: self._known[each] for each in history if each in self._known}
        return _outlooks([each for each in reversed(_by_roll(history)) if each not in self._known])

    def _take(self) -> None:
        self._known |= self._task.result or {}
        self.changed.emit()

    def _follow_hiding(self) -> None:
        if self.allowed == self._results.current.hidden:
            self.allowed = not self.allowed
            self.changed.emit()
