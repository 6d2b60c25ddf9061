"""Something that is worked out afresh whenever the board comes to play differently."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.game.board import Board
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.worker import Worker, after_a_moment

Result = TypeVar("Result")
SMALL_BOARD = 200  # squares


@dataclass(frozen=True)
class _Found(Generic[Result]):
    board: Board
    result: Result


class Calculation(QObject, Generic[Result]):
    """Runs `work` off the window's thread, for as long as its result is wanted.

    On a small board an edit waits up to `wait_ms` for the result, so that nothing flickers.
    `alike` tells whether a result for one board holds for another.
    """

    changed = Signal()

    def __init__(
        self,
        document: Document,
        work: Callable[[Board], Steps[Result]],
        parent: QObject,
        wait_ms: float = 0,
        alike: Callable[[Board, Board], bool] = Board.plays_like,
    ) -> None:
        super().__init__(parent)
        self.worker = Worker(self)
        self._document = document
        self._work = work
        self._wait_ms = wait_ms
        self._alike = alike
        self._wanted = False
        self._asked_about: Board | None = None
        self._found: _Found[Result] | None = None
        document.changed.connect(self._follow_board)

    @property
    def result(self) -> Result | None:
        """The latest, if it is for the board in the document: never another board's."""
        found = self._found
        return found.result if found and self._alike(found.board, self._document.board) else None

    def set_wanted(self, wanted: bool) -> None:
        self._wanted = wanted
        self._follow_board()

    def forget(self) -> None:
        self.worker.drop()
        self._asked_about = self._found = None

    def _follow_board(self) -> None:
        board = self._document.board
        if self._asked_about is not None and self._alike(self._asked_about, board):
            return
        self.forget()
        if not self._wanted:
            return
        self._asked_about = board
        steps, take = self._work(board), partial(self._take, board)
        if board.squares <= SMALL_BOARD:
            self.worker.submit(steps, take, wait_ms=self._wait_ms)
        else:
            self.worker.submit(after_a_moment(steps), take)

    def _take(self, board: Board, result: Result) -> None:
        self._found = _Found(board, result)
        self.changed.emit()
