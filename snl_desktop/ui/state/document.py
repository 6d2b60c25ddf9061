"""The board being edited. Every change passes through here, and every view redraws from here."""

from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from snl_desktop.game.board import Board, Jump
from snl_desktop.game.wording import jump_name


@dataclass(frozen=True)
class Origin:
    """Where Save writes, and what the window takes to be there."""

    path: Path | None = None
    saved: Board | None = None  # as last opened or saved; None if all of it is unsaved


def with_jump_placed(board: Board, jump: Jump, instead_of: int | None) -> Board:
    """`instead_of` is the start of a jump that makes way for it."""
    rest = board if instead_of is None else board.without_jump(instead_of)
    return rest.with_jump(*jump)


class Document(QObject):
    changed = Signal()
    file_changed = Signal()
    selection_changed = Signal()

    def __init__(self, board: Board, parent: QObject) -> None:
        super().__init__(parent)
        self.board = board
        self.origin = Origin(saved=board)
        self.selected: int | None = None  # the start of the selected jump
        self.history = QUndoStack(self)

    @property
    def path(self) -> Path | None:
        return self.origin.path

    @property
    def modified(self) -> bool:
        return self.board != self.origin.saved

    @property
    def selected_jump(self) -> Jump | None:
        return None if self.selected is None else (self.selected, self.board.jumps[self.selected])

    def edit(self, board: Board, description: str) -> None:
        if board != self.board:
            self.history.push(_Edit(self, board, description))

    def switch_to(self, board: Board, description: str) -> None:
        """An edit that brings another board altogether. Save will not put it in the open file."""
        if board != self.board:
            origin = Origin() if self.path else self.origin
            self.history.push(_Switch(self, board, description, origin))

    def place_jump(self, jump: Jump, instead_of: int | None = None) -> None:
        """Raises `InputError`, and changes nothing, if the board cannot have it."""
        verb = "add" if instead_of is None else "move"
        self.edit(with_jump_placed(self.board, jump, instead_of), f"{verb} {jump_name(*jump)}")

    def remove_selected(self) -> None:
        if self.selected_jump is not None:
            start, end = self.selected_jump
            self.edit(self.board.without_jump(start), f"remove {jump_name(start, end)}")

    def begin(self, board: Board, origin: Origin) -> None:
        """Start afresh on another board."""
        self.history.clear()
        self.origin = origin
        self.select(None)
        self.show(board)

    def mark_saved(self, path: Path) -> None:
        self.origin = Origin(path, self.board)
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


class _Switch(_Edit):
    """Each of its two boards keeps its own file, even one that it was saved to meanwhile."""

    def __init__(self, document: Document, after: Board, description: str, origin: Origin) -> None:
        super().__init__(document, after, description)
        self._other_origin = origin

    def redo(self) -> None:
        self._swap_origins()
        super().redo()

    def undo(self) -> None:
        self._swap_origins()
        super().undo()

    def _swap_origins(self) -> None:
        self._document.origin, self._other_origin = self._other_origin, self._document.origin
