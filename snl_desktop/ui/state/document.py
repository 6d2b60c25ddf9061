"""The board being edited. Every change passes through here, and every view redraws from here."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from snl_desktop.game.board import Board, Jump
from snl_desktop.game.wording import jump_name


class Document(QObject):
    changed = Signal()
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

    @property
    def selected_jump(self) -> Jump | None:
        return None if self.selected is None else (self.selected, self.board.jumps[self.selected])

    def edit(self, board: Board, description: str) -> None:
        if board != self.board:
            self.history.push(_Edit(self, board, description))

    def remove_selected(self) -> None:
        if self.selected_jump is not None:
            start, end = self.selected_jump
            self.edit(self.board.without_jump(start), f"remove {jump_name(start, end)}")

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
        self.board = board
        self.select(self.selected)
        self.changed.emit()
        self.file_changed.emit()


class _Edit(QUndoCommand):
    def __init__(self, document: Document, after: Board, description: str) -> None:
        super().__init__(description)
        self._document = document
        self._before = document.board
        self._after = after

    def redo(self) -> None:
        self._document.show(self._after)

    def undo(self) -> None:
        self._document.show(self._before)
