"""The board's mouse and keyboard."""

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QMenu

from snl_desktop.game.wording import jump_name
from snl_desktop.ui.board.editing_canvas import EditingCanvas, Pointer
from snl_desktop.ui.board.intent import drag_intent, jump_under
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.playback import Playback
from snl_desktop.ui.widgets.actions import Actions
from snl_desktop.ui.widgets.naming import named

Key = Qt.Key
Reason = Qt.FocusReason
BOARD_KEYS = {
    "Arrow keys": "Move about the board",
    "Enter, Space": "Start or finish a jump; select one; pick up the selected one's end",
    "Page Up, Page Down": "Select the next or previous snake or ladder",
    "Home, End": "Go to the selected jump's start or end",
    "Esc": "Cancel, or select nothing",
}
_ARROWS = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, 1), Key.Key_Down: (0, -1)}
# Whoever looks at a menu, or at a photograph of their board, comes back to go on.
_BRIEF_ABSENCES = Reason.PopupFocusReason, Reason.MenuBarFocusReason, Reason.ActiveWindowFocusReason


class BoardView(EditingCanvas):
    hint_changed = Signal()

    def __init__(self, document: Document, playback: Playback, actions: Actions) -> None:
        super().__init__(document, playback)
        named(self, "board", "Board")
        self._document = document
        self._pressed_at: QPointF | None = None
        self._dragging = False
        self._jump_menu = QMenu(self)
        self._jump_menu.addActions([actions["edit_delete"], actions["edit_undo"]])
        self._board_menu = QMenu(self)
        self._board_menu.addActions([actions["edit_undo"], actions["edit_paste"]])
        self._board_menu.addSeparator()
        self._board_menu.addAction(actions["board_clear"])
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.editor.changed.connect(self._announce)

    def hint(self) -> str:
        gesture, selected = self.editor.gesture, self.editor.selected
        if gesture is not None and gesture.replaces is not None:
            return "Choose the square for this end. Esc cancels."
        if gesture is not None:
            return (
                "Now choose a higher square for a ladder, or a lower one for a snake. Esc cancels."
            )
        if self.pointer.is_keyboard:
            hint = "Arrows move. Enter starts a jump, or picks up the selected one's end."
            return hint + (" Delete removes it." if selected else "")
        if selected is not None:
            return f"Drag either end of {jump_name(*selected)} to move it. Delete removes it."
        if self.editor.adding:
            return "Click two more squares to add another. Esc stops adding."
        return "Click one square, then another: up makes a ladder, down a snake."

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed_at = event.position()
            self._dragging = False
            self._point(self.pointer_at(event.position()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pressed = self._pressed_at
        if pressed is not None and not self._dragging:
            if not self._is_drag(pressed, event.position()):
                return
            self._dragging = True
            square = self.pointer_at(pressed).square
            if self.editor.gesture is None and square is not None:
                self.editor.perform(drag_intent(self._document.board, square, self.editor.selected))
        self._point(self.pointer_at(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or self._pressed_at is None:
            return
        self.mouseMoveEvent(event)
        self._pressed_at = None
        # Unless this was a drag, the pointer is still where it was pressed.
        if self.editor.gesture is not None:
            self.editor.finish(self.pointer.square)
        elif not self._dragging:
            self.editor.perform(self.intent())
        self._point(self.pointer_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        if not self.pointer.is_keyboard:
            self._point(Pointer())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.editor.gesture is not None:
            self.editor.cancel()
            return
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            jump = jump_under(self.shape, self.in_board_units(QPointF(event.pos())), self.pixel)
            start, _ = jump or (None, None)
            self._document.select(start)
        menu = self._jump_menu if self.editor.selected else self._board_menu
        menu.popup(event.globalPos())

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Reason.TabFocusReason, Reason.BacktabFocusReason):
            self._point(Pointer(self.pointer.square or 1))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        interrupted_drag = self._pressed_at is not None and self._dragging
        self._pressed_at = None
        if interrupted_drag or event.reason() not in _BRIEF_ABSENCES:
            self.editor.cancel()
            self._point(Pointer())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, board = Key(event.key()), self._document.board
        if key == Key.Key_Escape:
            self._escape()
        elif key in _ARROWS:
            self._step_cursor(*_ARROWS[key])
        elif key in (Key.Key_Return, Key.Key_Enter, Key.Key_Space):
            self._press_enter()
        elif key in (Key.Key_PageUp, Key.Key_PageDown):
            self._select_next(upwards=key == Key.Key_PageUp)
        elif key in (Key.Key_Home, Key.Key_End):
            start, end = self.editor.selected or (1, board.squares)
            self._point(Pointer(start if key == Key.Key_Home else end))
        else:
            super().keyPressEvent(event)

    def _is_drag(self, pressed: QPointF, now: QPointF) -> bool:
        """A click that shakes within its square, or just across its edge, is still a click."""
        far = (now - pressed).manhattanLength() >= QApplication.startDragDistance()
        return far and self.pointer_at(now).square != self.pointer_at(pressed).square

    def _escape(self) -> None:
        self._pressed_at = None
        if self.editor.gesture is None:
            self._document.select(None)
        self.editor.cancel()

    def _step_cursor(self, across: int, up: int) -> None:
        board, here = self._document.board, self.pointer.square
        if here is None:
            self._point(Pointer(1))
        else:
            column, row = board.place(here)
            self._point(Pointer(board.square_at(column + across, row + up) or here))

    def _press_enter(self) -> None:
        self._point(Pointer(self.pointer.square or 1))
        if self.editor.gesture is not None:
            self.editor.finish(self.pointer.square)
        else:
            self.editor.perform(self.intent())

    def _select_next(self, upwards: bool) -> None:
        starts = sorted(self._document.board.jumps, reverse=not upwards)
        if starts and self.editor.gesture is None:
            selected = self._document.selected
            following = 0 if selected is None else starts.index(selected) + 1
            start = starts[following % len(starts)]
            self._document.select(start)
            self._point(Pointer(start))

    def _point(self, pointer: Pointer) -> None:
        before = self.pointer.square, self.pointer.is_keyboard, self.intent()
        self.pointer = pointer
        self.editor.aim(pointer.square)
        self.editor.forget_refusal(pointer.square)
        if before != (pointer.square, pointer.is_keyboard, self.intent()):
            self._announce()

    def _announce(self) -> None:
        square, note = self.pointer.square, self.note()
        words = [f"Square {square}" if square else "", note.text if note else ""]
        self.setAccessibleDescription(", ".join(filter(None, words)))
        self.setCursor(self.cursor_shape())
        self.hint_changed.emit()
        self.update()
