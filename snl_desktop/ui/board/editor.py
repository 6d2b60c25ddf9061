"""Editing the jumps, in terms of squares; the view turns mouse and keys into calls on this."""

from dataclasses import dataclass

from PySide6.QtCore import QObject, QTimer, Signal

from snl_desktop.engine.exact.distribution import ExactDistribution, mean_turns
from snl_desktop.game.board import Board, Jump, jump_kind
from snl_desktop.game.errors import InputError
from snl_desktop.game.formatting import signed
from snl_desktop.game.wording import jump_name, length_unit
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.worker import Worker, once

REFUSAL_MS = 5000


@dataclass(frozen=True)
class Gesture:
    """One end of a jump stays on `fixed`, and the other follows the pointer."""

    fixed: int
    moves_start: bool = False
    replaces: int | None = None  # the start of the jump being changed

    def jump(self, square: int) -> Jump:
        return (square, self.fixed) if self.moves_start else (self.fixed, square)

    def applied(self, board: Board, square: int) -> Board:
        rest = board if self.replaces is None else board.without_jump(self.replaces)
        return rest.with_jump(*self.jump(square))


@dataclass(frozen=True)
class Note:
    """Words shown beside a square."""

    square: int
    text: str
    refusal: bool = False


class Editor(QObject):
    changed = Signal()

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.gesture: Gesture | None = None
        self.target: int | None = None  # where the gesture's moving end is now
        self.note: Note | None = None
        self.exact: ExactDistribution | None = None  # of the board as it is, if it may be shown
        self._document = document
        self._what_if = Worker(self)
        self._fade = QTimer(self, interval=REFUSAL_MS, singleShot=True)
        self._fade.timeout.connect(self.cancel)
        document.changed.connect(self.cancel)
        document.selection_changed.connect(self.changed)

    @property
    def selected(self) -> Jump | None:
        return self._document.selected_jump

    @property
    def preview(self) -> Jump | None:
        if self.gesture is None or self.target in (None, self.gesture.fixed):
            return None
        return self.gesture.jump(self.target or 0)

    def begin(self, square: int) -> None:
        """Start a new jump, unless the square already starts one."""
        board = self._document.board
        self._document.select(None)
        try:
            board.require_free(square)
        except InputError as error:
            self._refuse(square, error)
        else:
            self._start(Gesture(square))

    def grab(self, square: int) -> None:
        """Pick up the end of the selected jump that is on this square."""
        if self.selected is not None:
            start, end = self.selected
            self._start(Gesture(end if square == start else start, square == start, start))
            self.aim(square)

    def aim(self, square: int | None) -> None:
        if self.gesture is None or square == self.target:
            return
        self.target, self.note = square, None
        self._what_if.drop()
        if square is not None and self.preview is not None:
            try:
                board = self.gesture.applied(self._document.board, square)
            except InputError as error:
                self.note = Note(square, str(error), refusal=True)
            else:
                self._describe(Note(square, jump_name(*self.preview).capitalize()), board)
        self.changed.emit()

    def finish(self, square: int | None) -> None:
        gesture = self.gesture
        self.cancel()
        if gesture is None or square is None or (square == gesture.fixed and not gesture.replaces):
            return
        try:
            board = gesture.applied(self._document.board, square)
        except InputError as error:
            self._refuse(square, error)
            return
        start, end = gesture.jump(square)
        verb = "add" if gesture.replaces is None else "move"
        self._document.edit(board, f"{verb} {jump_name(start, end)}")
        self._document.select(start)

    def cancel(self) -> None:
        self._what_if.drop()
        self._fade.stop()
        self.gesture = self.target = self.note = None
        self.changed.emit()

    def hint(self, hovered: Jump | None) -> str:
        """What a click will do now."""
        if self.gesture is not None:
            if self.gesture.replaces is not None:
                return "Choose the square for this end. Esc cancels."
            return (
                "Now choose a higher square for a ladder, or a lower one for a snake. Esc cancels."
            )
        if hovered is not None and hovered != self.selected:
            return f"Click to select this {jump_kind(*hovered)}, or drag to start a new jump here."
        if self.selected is not None:
            return f"Drag either end of {jump_name(*self.selected)} to move it. Delete removes it."
        return "Click one square, then another: up makes a ladder, down a snake."

    def _start(self, gesture: Gesture) -> None:
        self._fade.stop()
        self.gesture, self.target, self.note = gesture, None, None
        self.changed.emit()

    def _refuse(self, square: int, error: InputError) -> None:
        self.note = Note(square, str(error), refusal=True)
        self._fade.start()
        self.changed.emit()

    def _describe(self, note: Note, board: Board) -> None:
        """Name the jump at once, and add what it does to the mean as soon as that is known."""
        self.note, now = note, self.exact
        if now is None:
            return

        def add_effect(mean: float | None) -> None:
            unit = length_unit(board.rules)
            if mean is None:
                effect = f"the game {'' if now.mean else 'still '}may never end"
            elif now.mean is None:
                effect = "the game is sure to end"
            else:
                change = mean - now.mean
                effect = f"{signed(change, 1 if abs(change) >= 0.1 else 2)} {unit}s"
            self.note = Note(note.square, f"{note.text}: {effect}")
            self.changed.emit()

        self._what_if.submit(once(lambda: mean_turns(board)), add_effect, wait_ms=8)
