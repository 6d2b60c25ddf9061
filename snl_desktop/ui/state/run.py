"""Simulated games of the board on screen: a run, and games collected a few at a time."""

import time
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np
from PySide6.QtCore import QObject, Signal

from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.engine.simulation.run import game_results, new_run, simulation_steps
from snl_desktop.engine.simulation.stream import MAX_GAMES, chosen_seed
from snl_desktop.engine.simulation.tally import LengthCounts, Tally
from snl_desktop.game.board import Board
from snl_desktop.game.checks import Array
from snl_desktop.game.lesson import SeededGames
from snl_desktop.game.setup import GameSetup
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.task import Task

RAMP_SECONDS = 3.0
RAMP_GAMES = 10**8  # about as many as full speed plays in the ramp's last moments
LONGEST_TICK = 0.06  # seconds; a pause, or compiling, is not on the ramp's clock
RUNS_KEPT = 20
NOTED_GROWTH = 1.03  # the mean is noted whenever the games have grown by this factor


class Pace:
    """Lets a run grow from single games by the same factor each moment, so it can be watched."""

    def __init__(self, games: int = 1, full_speed: bool = False) -> None:
        self.full_speed = full_speed
        self._games = min(games, RAMP_GAMES)
        self._clock = 0.0
        self._last_asked = 0.0

    @property
    def holds_back(self) -> bool:
        return not self.full_speed and self._clock < RAMP_SECONDS

    def allowed(self) -> int:
        now = time.perf_counter()
        self._clock += min(now - self._last_asked, LONGEST_TICK)
        self._last_asked = now
        if not self.holds_back:
            return MAX_GAMES
        return int(self._games ** (self._clock / RAMP_SECONDS))


@dataclass(frozen=True)
class MeanSoFar:
    games: int
    mean: float
    margin: float  # half the width of its 95% interval


@dataclass(frozen=True, eq=False)
class _Snapshot:
    tally: Tally
    running_mean: tuple[MeanSoFar, ...] = ()
    speed: float | None = None


def _snapshots(run: Tally, pace: Pace) -> Steps[_Snapshot]:
    means: tuple[MeanSoFar, ...] = ()
    held_until = run
    with closing(simulation_steps(run, allowed=pace.allowed, finely=True)) as steps:
        for tally in steps:
            grown = not means or tally.games > NOTED_GROWTH * means[-1].games
            due = grown or tally.games == run.wanted
            if due and tally.mean is not None and tally.margin is not None:
                means += (MeanSoFar(tally.games, tally.mean, tally.margin),)
            held_until = tally if pace.holds_back else held_until
            yield _Snapshot(tally, means, _speed(held_until, tally))


def _speed(held_until: Tally, now: Tally) -> float | None:
    """A paced run's tiny batches say nothing of the machine, so only what follows them counts."""
    games, seconds = now.games - held_until.games, now.seconds - held_until.seconds
    return games / seconds if games > held_until.games and seconds > 0 else None


class Run(QObject):
    """Keeps the latest run of each recent board, so that undoing an edit brings its run back."""

    changed = Signal()
    began = Signal()

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._runs: dict[Board, _Snapshot] = {}  # by the board's game, the oldest first
        self._asked: Tally | None = None
        self._pace = Pace()
        self._task = Task(self, self._key, lambda run: _snapshots(run, self._pace))
        self._task.changed.connect(self._take)
        self._task.ended.connect(self.changed)
        document.changed.connect(self._follow_board)

    @property
    def board(self) -> Board:
        return self._document.board

    @property
    def snapshot(self) -> _Snapshot | None:
        return self._runs.get(self.board.game_only)

    @property
    def tally(self) -> Tally | None:
        return self.snapshot.tally if self.snapshot else None

    @property
    def played(self) -> Tally | None:
        """The tally, once it has a game."""
        tally = self.tally
        return tally if tally and tally.games else None

    @property
    def running_mean(self) -> tuple[MeanSoFar, ...]:
        return self.snapshot.running_mean if self.snapshot else ()

    @property
    def speed(self) -> float | None:
        """Games a second; None unless most were played at full speed."""
        return self.snapshot.speed if self.snapshot else None

    @property
    def running(self) -> bool:
        return self._task.busy

    @property
    def paused(self) -> bool:
        return self._task.paused

    @property
    def moving(self) -> bool:
        return self.running and not self.paused

    @property
    def full_speed(self) -> bool:
        return self._pace.full_speed

    def start(self, run: Tally) -> None:
        self._asked, self._pace = run, Pace(run.wanted, self.full_speed)
        self._task.restart()
        self._runs.pop(run.board.game_only, None)
        self._runs = dict([*self._runs.items(), (run.board.game_only, _Snapshot(run))][-RUNS_KEPT:])
        self.changed.emit()
        self.began.emit()

    def set_paused(self, paused: bool) -> None:
        self._task.set_paused(paused)
        self.changed.emit()

    def set_full_speed(self, wanted: bool) -> None:
        self._pace.full_speed = wanted
        self.changed.emit()

    def stop(self) -> None:
        self._task.stop()

    def _key(self) -> Tally | None:
        return self._asked if self._asked and self._asked.board.plays_like(self.board) else None

    def _follow_board(self) -> None:
        self._asked = self._key()  # so that undoing the edit does not start it again
        self._task.follow()
        if self._runs:
            self.changed.emit()

    def _take(self) -> None:
        snapshot = self._task.result
        if snapshot is not None and snapshot.tally is not self.tally:
            self._runs[self.board.game_only] = snapshot
            self.changed.emit()


@dataclass(frozen=True, eq=False)
class Collected:
    """The first games of a seed."""

    board: Board
    seed: int
    turns: Array = field(default_factory=lambda: np.zeros(0, np.int32))  # 0 if unfinished
    winners: Array = field(default_factory=lambda: np.zeros(0, np.int8))

    @property
    def games(self) -> int:
        return len(self.turns)

    @property
    def unfinished(self) -> int:
        return self.games - int(np.count_nonzero(self.turns))

    def first(self, games: int) -> "Collected":
        return replace(self, turns=self.turns[:games], winners=self.winners[:games])

    def as_run(self) -> Tally | None:
        """Return the games as a run, for the exports."""
        if not self.games:
            return None
        turns, first, counts = np.unique(self.turns, return_index=True, return_counts=True)
        ended = turns > 0
        wins = np.bincount(self.winners, minlength=self.board.rules.players + 1)[1:]
        return replace(
            new_run(GameSetup.of(self.board), self.games, self.seed),
            games=self.games,
            wins=tuple(wins.tolist()),
            counted=LengthCounts(turns[ended], counts[ended], first[ended] + 1),
        )


def _collecting(so_far: Collected, wanted: int) -> Steps[Collected]:
    """Each snapshot is a longer view of the same arrays, which are only ever added to."""
    turns, winners = np.resize(so_far.turns, wanted), np.resize(so_far.winners, wanted)
    games = range(so_far.games + 1, wanted + 1)
    with closing(game_results(GameSetup.of(so_far.board), so_far.seed, games)) as waves:
        for wave in waves:
            done = wave.games[-1]
            part = slice(wave.games[0] - 1, done)
            turns[part], winners[part] = wave.turns, wave.winners
            yield replace(so_far, turns=turns[:done], winners=winners[:done])


class Collection(QObject):
    """Plays the games that a part of the lesson asks for, which keeps just their seed and count."""

    changed = Signal()

    def __init__(
        self, document: Document, part: Literal["collected", "sampled"], parent: QObject
    ) -> None:
        super().__init__(parent)
        self._document, self._part = document, part
        self._collected = Collected(document.board, 0)
        self._task = Task(self, self._key, lambda key: _collecting(self.current, self.wanted))
        self._task.changed.connect(self._take)
        document.lesson_changed.connect(self._follow)
        self._task.follow()

    @property
    def current(self) -> Collected:
        """Return the games so far, and never another board's or seed's."""
        collected, board, asked = self._collected, self._document.board, self._asked
        if asked and asked.seed == collected.seed and collected.board.plays_like(board):
            return collected.first(asked.games)
        return Collected(board, asked.seed if asked else 0)

    @property
    def wanted(self) -> int:
        return self._asked.games if self._asked else 0

    @property
    def busy(self) -> bool:
        return self._task.busy

    def add(self, games: int) -> None:
        seed = self._asked.seed if self._asked else chosen_seed(None)
        self._ask(SeededGames(seed, self.wanted + games))

    def stop(self) -> None:
        self._ask(self._asked and self._asked._replace(games=self.current.games))

    def start_again(self) -> None:
        self._ask(None)

    @property
    def _asked(self) -> SeededGames | None:
        asked: SeededGames | None = getattr(self._document.lesson, self._part)
        return asked

    def _ask(self, games: SeededGames | None) -> None:
        change: dict[str, Any] = {self._part: games}
        self._document.set_lesson(replace(self._document.lesson, **change))

    def _key(self) -> tuple[Board, SeededGames] | None:
        return (self._document.board.game_only, self._asked) if self._asked else None

    def _follow(self) -> None:
        if self._task.follow():
            self.changed.emit()

    def _take(self) -> None:
        self._collected = self._task.result or self._collected
        self.changed.emit()
