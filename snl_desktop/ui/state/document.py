"""The board being edited. Every change passes through here, and every view redraws from here."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from snl_desktop.game.board import Board


class Document(QObject):
    changed = Signal()
    game_changed = Signal()  # before `changed`, if the board now plays differently
    file_changed = Signal()
    selection_changed = Signal()

    def __init__(self, board: Board, parent: QObject) -> None:
        super().__init__(parent)
        self.board = board
        self.path: Path | None = None
        self.selected: int | None = None  # the start of the selected jump
        self.history = QUndoStack(self)
        self.saved: Board | None = board  # as last opened or saved

    @property
    def modified(self) -> bool:
        return self.board != self.saved

    def edit(self, board: Board, description: str) -> None:
        if board != self.board:
            self.history.push(_Edit(self, board, description))

    def begin(self, board: Board, path: Path | None, *, saved: bool) -> None:
        """Start afresh on another board."""
        self.history.clear()
        self.path, self.saved = path, board if saved else None
        self.select(None)
        self.show(board)

    def mark_saved(self, path: Path) -> None:
        self.path, self.saved = path, self.board
        self.file_changed.emit()

    def select(self, start: int | None) -> None:
        start = start if start in self.board.jumps else None
        if start != self.selected:
            self.selected = start
            self.selection_changed.emit()

    def show(self, board: Board) -> None:
        """For undo commands: change the board without a record of it."""
        before, self.board = self.board, board
        self.select(self.selected)
        if not board.plays_like(before):
            self.game_changed.emit()
        self.changed.emit()
        self.file_changed.emit()


class _Edit(QUndoCommand):
    def __init__(self, document: Document, after: Board, description: str) -> None:
        super().__init__(description)
        self._document, self._before, self._after = document, document.board, after

    def redo(self) -> None:
        self._document.show(self._after)

    def undo(self) -> None:
        self._document.show(self._before)
