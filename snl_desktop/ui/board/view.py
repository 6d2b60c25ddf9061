"""The board's mouse and keyboard."""

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QApplication

from snl_desktop.i18n import tr
from snl_desktop.text.wording import jump_name
from snl_desktop.ui.board.editing_canvas import EditingCanvas, Pointer
from snl_desktop.ui.board.intent import (
    Carry,
    Wipe,
    drag_intent,
    has_contents,
    jump_under,
    square_menu,
)
from snl_desktop.ui.board.label_box import LabelBox
from snl_desktop.ui.state.document import Document, Tool
from snl_desktop.ui.state.playback import Playback
from snl_desktop.ui.widgets.accessibility import announce, named, sentences
from snl_desktop.ui.widgets.buttons import Actions
from snl_desktop.ui.widgets.events import ENTER_KEYS

Key = Qt.Key
Reason = Qt.FocusReason
_TOOL_HINTS = {
    Tool.WORDS: tr("Click a square and type, or paste a list. Drag words to move them."),
    Tool.MISS: tr(
        "Click a square to make it “miss a turn”, and again to undo that. Drag to move it."
    ),
    Tool.AGAIN: tr(
        "Click a square to make it “roll again”, and again to undo that. Drag to move it."
    ),
}
WATCHING = tr("A game is on the board. To edit, press Stop or Esc.")
_ARROWS = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, 1), Key.Key_Down: (0, -1)}
# Whoever looks at a menu, or at a photograph of their board, comes back to go on.
_BRIEF_ABSENCES = Reason.PopupFocusReason, Reason.MenuBarFocusReason, Reason.ActiveWindowFocusReason


class BoardView(EditingCanvas):
    hint_changed = Signal()

    def __init__(self, document: Document, playback: Playback, actions: Actions) -> None:
        super().__init__(document, playback)
        named(self, "board", tr("Board"))
        self._document = document
        self._pressed_at: QPointF | None = None
        self._dragging = False
        self._actions = actions
        self._spoken = ""
        self._label_box = LabelBox(self, self.editor, document)
        self._label_box.left.connect(self._go_on_from)
        self._label_box.list_pasted.connect(self._paste_list)
        self.editor.writing_wanted.connect(self._write_on)
        self.setAccessibleDescription(
            tr("Arrow keys move about it. Enter starts a snake or ladder.")
        )
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.editor.changed.connect(self._refresh)
        playback.began.connect(self.editor.cancel)
        playback.changed.connect(self.hint_changed)
        self.tracing.changed.connect(self.hint_changed)

    def hint(self) -> str:
        gesture, selected = self.editor.gesture, self.editor.selected
        if self.playback.title:
            return WATCHING
        if self._label_box.square is not None:
            return tr("Enter keeps the words and goes on to the next square. Esc cancels.")
        if self.editor.carried is not None:
            return tr("Choose the square to move them to. Esc cancels.")
        if self.editor.tool is not Tool.JUMPS and self.pointer.is_keyboard:
            return tr("Arrows move. Enter uses the tool, Shift+Enter picks up, and Delete clears.")
        if self.editor.tool is not Tool.JUMPS:
            return _TOOL_HINTS[self.editor.tool]
        if gesture is not None and gesture.replaces is not None:
            return tr("Choose the square for this end. Esc cancels.")
        if gesture is not None:
            return tr(
                "Now choose a higher square for a ladder, or a lower one for a snake. Esc cancels."
            )
        if self.pointer.is_keyboard:
            hint = tr("Arrows move. Enter starts a jump, or picks up the selected one's end.")
            return sentences(hint, tr("Delete removes it.") if selected else "")
        if selected is not None:
            return tr(
                "Drag either end of {jump} to move it. Delete removes it.",
                jump=jump_name(*selected),
            )
        if self.tracing.is_on:
            return tr(
                "Click each ladder's foot, then its top, and each snake's head, then its tail."
            )
        if self.editor.adding:
            return tr("Click two more squares to add another. Esc stops adding.")
        return tr("Click one square, then another: up makes a ladder, down a snake.")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._point(self.pointer_at(event.position()))
        if event.button() == Qt.MouseButton.LeftButton and self._may_edit():
            self._pressed_at = event.position()
            self._dragging = False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pressed = self._pressed_at
        if pressed is not None and not self._dragging:
            if not self._is_drag(pressed, event.position()):
                return
            self._dragging = True
            square = self.pointer_at(pressed).square
            if not self.editor.busy and square is not None:
                self._begin_drag(square)
        self._point(self.pointer_at(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or self._pressed_at is None:
            return
        self.mouseMoveEvent(event)
        self._pressed_at = None
        # Unless this was a drag, the pointer is still where it was pressed.
        if self.editor.busy:
            self.editor.finish(self.pointer.square)
        elif not self._dragging:
            self.editor.perform(self.intent())
        self._point(self.pointer_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        if not self.pointer.is_keyboard:
            self._point(Pointer())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.editor.busy:
            self.editor.cancel()
            return
        start = self.pointer.square
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            self._point(self.pointer_at(QPointF(event.pos())))
            jump = jump_under(self.shape, self.in_board_units(QPointF(event.pos())), self.pixel)
            start, _ = jump or (None, None)
        if self.pointer.square is not None and self._may_edit():
            self._document.select(start if self.editor.tool is Tool.JUMPS else None)
            menu = square_menu(self, self._document, self.pointer.square, self.editor.perform)
            menu.popup(event.globalPos())

    def resizeEvent(self, event: QResizeEvent) -> None:
        if (square := self._label_box.square) is not None:
            self._label_box.cover(self.to_pixels.mapRect(self.shape.box(square)))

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
        elif self.playback.title:
            if event.text():
                self._may_edit()
        elif key in (*ENTER_KEYS, Key.Key_Space):
            self._press_enter(shifted=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif key in (Key.Key_Delete, Key.Key_Backspace) and (square := self._square_typed_on()):
            self.editor.perform(Wipe(square))
        elif key in (Key.Key_PageUp, Key.Key_PageDown):
            self._select_next(upwards=key == Key.Key_PageUp)
        elif key in (Key.Key_Home, Key.Key_End):
            start, end = self.editor.selected or (1, board.squares)
            self._point(Pointer(start if key == Key.Key_Home else end))
        elif self._begins_words(event) and (square := self._square_typed_on()):
            self._write_on(square, event.text())
        else:
            super().keyPressEvent(event)

    def _may_edit(self) -> bool:
        """Refuse while a game is on the board. A click puts away one that is over, and no more."""
        if not self.playback.title:
            return True
        if self.playback.in_progress or self.playback.banner:
            self.editor.refuse(self.pointer.square or 1, WATCHING)
        else:
            self.playback.stop()
        return False

    def _square_typed_on(self) -> int | None:
        """Where the mouse merely rests, a stray key changes nothing."""
        is_meant = self.pointer.is_keyboard or self.editor.tool is not Tool.JUMPS
        return self.pointer.square if is_meant and not self.editor.busy else None

    def _begins_words(self, event: QKeyEvent) -> bool:
        text = event.text()
        if self.editor.tool is Tool.WORDS:
            return bool(text) and text.isprintable()
        return text.isalpha()

    def _write_on(self, square: int, typed: str = "") -> None:
        self._label_box.open(square, typed)
        self._label_box.cover(self.to_pixels.mapRect(self.shape.box(square)))
        self._refresh()

    def _go_on_from(self, square: int, steps: int) -> None:
        self.setFocus()
        self._point(Pointer(min(max(square + steps, 1), self._document.board.squares)))
        self._refresh()

    def _paste_list(self) -> None:
        self._document.choose_tool(Tool.WORDS)
        self._actions["edit_paste"].trigger()

    def _begin_drag(self, square: int) -> None:
        board = self._document.board
        if self.editor.tool is Tool.JUMPS:
            self.editor.perform(drag_intent(board, square, self.editor.selected))
        elif has_contents(board, square):
            self.editor.perform(Carry(square))

    def _is_drag(self, pressed: QPointF, now: QPointF) -> bool:
        """A click that shakes within its square, or just across its edge, is still a click."""
        far = (now - pressed).manhattanLength() >= QApplication.startDragDistance()
        return far and self.pointer_at(now).square != self.pointer_at(pressed).square

    def _escape(self) -> None:
        self._pressed_at = None
        self.playback.stop()
        if not self.editor.busy:
            self._document.select(None)
            self._document.choose_tool(Tool.JUMPS)
        self.editor.cancel()

    def _step_cursor(self, across: int, up: int) -> None:
        board, here = self._document.board, self.pointer.square
        if here is None:
            self._point(Pointer(1))
        else:
            column, row = board.place(here)
            self._point(Pointer(board.square_at(column + across, row + up) or here))

    def _press_enter(self, shifted: bool) -> None:
        square = self.pointer.square or 1
        self._point(Pointer(square))
        if self.editor.busy:
            self.editor.finish(square)
        elif shifted and has_contents(self._document.board, square):
            self.editor.perform(Carry(square))
        else:
            self.editor.perform(self.intent())

    def _select_next(self, upwards: bool) -> None:
        starts = sorted(self._document.board.jumps, reverse=not upwards)
        if starts and not self.editor.busy:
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
            self._refresh()

    def _refresh(self) -> None:
        before, self._spoken = self._spoken, self.cursor_in_words()
        if self._spoken != before:
            announce(self, self._spoken, interrupting=True)
        self.setCursor(self.cursor_shape())
        self.hint_changed.emit()
        self.update()
