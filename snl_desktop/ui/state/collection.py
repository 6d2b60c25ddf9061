"""Games gathered a few at a time, each with its own length."""

from contextlib import closing
from dataclasses import dataclass, field, replace

import numpy as np
from PySide6.QtCore import QObject, Signal

from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.engine.simulation.each_game import game_results
from snl_desktop.engine.simulation.run import new_run
from snl_desktop.engine.simulation.stream import chosen_seed
from snl_desktop.engine.simulation.tally import LengthCounts, Tally
from snl_desktop.game.board import Board
from snl_desktop.game.frozen import Array
from snl_desktop.game.setup import GameSetup
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.task import Task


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

    def as_run(self) -> Tally | None:
        """For the exports."""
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
    """It starts again whenever the board comes to play differently."""

    changed = Signal()

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.wanted = 0
        self._document = document
        self._collected = Collected(document.board, chosen_seed(None))
        self._task = Task(self, self._key, lambda key: _collecting(self.current, self.wanted))
        self._task.changed.connect(self._take)
        document.changed.connect(self._follow_board)

    @property
    def current(self) -> Collected:
        """The games so far, and never another board's."""
        collected, board = self._collected, self._document.board
        return collected if collected.board.plays_like(board) else Collected(board, collected.seed)

    @property
    def busy(self) -> bool:
        return self._task.busy

    def add(self, games: int) -> None:
        self.wanted += games
        self._task.follow()

    def stop(self) -> None:
        self.wanted = self.current.games
        self._task.follow()

    def start_again(self) -> None:
        self.wanted, self._collected = 0, Collected(self._document.board, chosen_seed(None))
        self._task.follow()
        self.changed.emit()

    def _key(self) -> tuple[Board, int] | None:
        return (self._document.board.game_only, self.wanted) if self.wanted else None

    def _follow_board(self) -> None:
        if not self._collected.board.plays_like(self._document.board):
            self.start_again()

    def _take(self) -> None:
        self._collected = self._task.result or self._collected
        self.changed.emit()
