"""The board's mouse and keyboard."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication, QMenu

from snl_desktop.art.geometry import GRIP
from snl_desktop.art.jumps import paint_jump
from snl_desktop.art.strokes import saved
from snl_desktop.art.theme import Theme, color
from snl_desktop.game.board import Jump
from snl_desktop.game.wording import jump_name
from snl_desktop.ui.board import marks
from snl_desktop.ui.board.canvas import BoardCanvas
from snl_desktop.ui.board.editor import Editor, Note
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.figures import Figures
from snl_desktop.ui.state.playback import Playback
from snl_desktop.ui.widgets.actions import Actions
from snl_desktop.ui.widgets.naming import named

Key = Qt.Key
_ARROWS = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, 1), Key.Key_Down: (0, -1)}
BOARD_KEYS = {
    "Arrow keys": "Move about the board",
    "Enter, Space": "Start or finish a jump; select one; pick up the selected one's end",
    "Page Up, Page Down": "Select the next or previous snake or ladder",
    "Home, End": "Go to the selected jump's start or end",
    "Esc": "Cancel, or select nothing",
    "1 to 9": "Enter the roll of a real die",
}
KEYBOARD_HINT = "Arrows move. Enter starts a jump, or picks up the selected one's end."


class BoardView(BoardCanvas):
    """Where gestures compete: the selected jump's handles first, then a click on a body selects,
    and a drag from anywhere else creates.
    """

    hint_changed = Signal()

    def __init__(self, document: Document, playback: Playback, actions: Actions) -> None:
        super().__init__(playback)
        named(self, "board", "Board")
        self.editor = Editor(document, self)
        self.pointed: int | None = None  # the square under the mouse or the keyboard's cursor
        self.hovered: Jump | None = None
        self.by_keyboard = False
        self._document = document
        self._pressed_at: QPointF | None = None
        self._dragging = False
        self._menu = QMenu(self)
        for action in ("edit_delete", "edit_undo", "edit_paste", "board_clear"):
            self._menu.addAction(actions[action])
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        document.changed.connect(self._follow_board)
        self.editor.changed.connect(self._announce)

    @property
    def handle_radius(self) -> float:
        """In board units; never too small to catch."""
        return max(marks.HANDLE_RADIUS, 6 / self.to_pixels.m11())

    def show_figures(self, figures: Figures) -> None:
        super().show_figures(figures)
        self.editor.exact = figures.exact

    def note(self) -> Note | None:
        if self.editor.note or self.editor.gesture or self.pointed is None:
            return self.editor.note
        words = self.describe(self.pointed)
        return Note(self.pointed, words) if words else None

    def lifted_jump(self) -> int | None:
        return self.editor.gesture.replaces if self.editor.gesture else None

    def paint_under_jumps(self, painter: QPainter, theme: Theme) -> None:
        for jump, strength in ((self.hovered, 70), (self.editor.selected, 110)):
            if jump is not None and self.editor.gesture is None:
                marks.paint_glow(painter, self.shape, jump, color(theme.accent, strength))

    def paint_over_jumps(self, painter: QPainter, theme: Theme) -> None:
        editor, shape = self.editor, self.shape
        refused = editor.note is not None and editor.note.refusal
        if self.pointed is not None and (self.by_keyboard or editor.gesture or not self.hovered):
            strength = 255 if self.by_keyboard or editor.gesture else 120
            marks.paint_outline(painter, shape.box(self.pointed), color(theme.accent, strength))
        if editor.note is not None and refused:
            marks.paint_outline(painter, shape.box(editor.note.square), theme.danger)
        if editor.gesture is not None:
            marks.paint_outline(painter, shape.box(editor.gesture.fixed), theme.accent)
            if editor.preview is not None:
                with saved(painter):
                    painter.setOpacity(0.35 if refused else 0.9)
                    paint_jump(painter, shape, *editor.preview, theme)
        else:
            for square in editor.selected or ():
                marks.paint_handle(painter, shape.anchor(square), self.handle_radius, theme)

    def paint_notes(self, painter: QPainter, theme: Theme) -> None:
        if (note := self.note()) is not None:
            beside, room = self.to_pixels.mapRect(self.shape.box(note.square)), QRectF(self.rect())
            paper = theme.danger if note.refusal else theme.text
            marks.paint_note(painter, beside, room, note.text, paper=paper, ink=theme.card)
        elif self.editor.gesture is None:
            super().paint_notes(painter, theme)

    def hint(self) -> str:
        if self.by_keyboard and self.editor.gesture is None:
            return KEYBOARD_HINT + (" Delete removes it." if self.editor.selected else "")
        return self.editor.hint(self.hovered)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed_at, self._dragging = event.position(), False
            self._point_at(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pressed = self._pressed_at
        if pressed is not None and not self._dragging:
            if (event.position() - pressed).manhattanLength() < QApplication.startDragDistance():
                return
            self._dragging = True
            if self.editor.gesture is None:
                if handle := self._handle_at(pressed):
                    self.editor.grab(handle)
                elif square := self._square_at(pressed):
                    self.editor.begin(square)
        self._point_at(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or self._pressed_at is None:
            return
        at, editor, self._pressed_at = event.position(), self.editor, None
        square = self._square_at(at)
        if editor.gesture is not None:
            new_here = editor.gesture.replaces is None and square == editor.gesture.fixed
            if not (self._dragging and new_here):  # a shaky first click is still a first click
                editor.finish(square)
        elif not self._dragging and not self._handle_at(at):
            editor.cancel()
            jump = self._jump_at(at)
            self._document.select(jump[0] if jump else None)
            if jump is None and square is not None:
                editor.begin(square)
        self._point_at(at)

    def leaveEvent(self, event: QEvent) -> None:
        if not self.by_keyboard:
            self._point_at(None)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.editor.gesture is not None:
            self.editor.cancel()
            return
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            jump = self._jump_at(QPointF(event.pos()))
            self._document.select(jump[0] if jump else None)
        self._menu.popup(event.globalPos())

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._move_cursor(self.pointed or 1)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() not in (
            Qt.FocusReason.PopupFocusReason,
            Qt.FocusReason.MenuBarFocusReason,
        ):
            self._pressed_at = None
            self.editor.cancel()
            self._point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, editor, board = Key(event.key()), self.editor, self._document.board
        if key == Key.Key_Escape:
            if editor.gesture is None:
                self._document.select(None)
            self._pressed_at = None
            editor.cancel()
        elif key in _ARROWS:
            column, row = board.place(self.pointed or 1)
            across, up = _ARROWS[key] if self.pointed else (0, 0)
            self._move_cursor(board.square_at(column + across, row + up) or self.pointed or 1)
        elif key in (Key.Key_Return, Key.Key_Enter, Key.Key_Space):
            self._press_enter()
        elif key in (Key.Key_PageUp, Key.Key_PageDown) and board.jumps and not editor.gesture:
            starts = sorted(board.jumps, reverse=key == Key.Key_PageDown)
            here, sign = self._document.selected, 1 if key == Key.Key_PageUp else -1
            onward = (start for start in starts if here is None or (start - here) * sign > 0)
            self._move_cursor(next(onward, starts[0]))
            self._document.select(self.pointed)
        elif key in (Key.Key_Home, Key.Key_End):
            self._move_cursor((editor.selected or (1, board.squares))[key == Key.Key_End])
        elif self.playback.real_die and event.text() in map(str, board.rules.odds.values):
            self.playback.roll(int(event.text()))
        else:
            super().keyPressEvent(event)

    def _press_enter(self) -> None:
        square, editor = self.pointed or 1, self.editor
        self._move_cursor(square)
        if editor.gesture is not None:
            editor.finish(square)
        elif square in (editor.selected or ()):
            editor.grab(square)
        elif square in self._document.board.jumps:
            self._document.select(square)
        else:
            editor.begin(square)

    def _move_cursor(self, square: int) -> None:
        self.pointed, self.hovered, self.by_keyboard = square, None, True
        self.editor.aim(square)
        self._announce()

    def _point_at(self, at: QPointF | None) -> None:
        idle = at is not None and self.editor.gesture is None
        before = self.pointed, self.hovered, self.by_keyboard
        self.pointed = None if at is None else self._square_at(at)
        self.hovered, self.by_keyboard = (
            self._jump_at(at) if at is not None and idle else None,
            False,
        )
        self.editor.aim(self.pointed)
        shapes = Qt.CursorShape
        if at is not None and idle and self._handle_at(at):
            self.setCursor(shapes.OpenHandCursor)
        else:
            self.setCursor(shapes.PointingHandCursor if self.hovered else shapes.ArrowCursor)
        if before != (self.pointed, self.hovered, False):
            self._announce()

    def _follow_board(self) -> None:
        self.hovered = None
        if self.pointed is not None and self.pointed > self._document.board.squares:
            self.pointed = None
        self._announce()

    def _announce(self) -> None:
        square, jumps = self.pointed, self._document.board.jumps
        words = [f"Square {square}" if square else ""]
        words += [jump_name(square, jumps[square])] if square and square in jumps else []
        words += [self.editor.note.text] if self.editor.note else []
        self.setAccessibleDescription(", ".join(filter(None, words)))
        self.hint_changed.emit()
        self.update()

    def _square_at(self, at: QPointF) -> int | None:
        return self.shape.square_at(self.in_board_units(at))

    def _jump_at(self, at: QPointF) -> Jump | None:
        return self.shape.jump_at(self.in_board_units(at), max(GRIP, 4 / self.to_pixels.m11()))

    def _handle_at(self, at: QPointF) -> int | None:
        place, reach = self.in_board_units(at), 1.6 * self.handle_radius
        distances = {s: abs(self.shape.anchor(s) - place) for s in self.editor.selected or ()}
        return min(
            (s for s in distances if distances[s] <= reach), key=distances.__getitem__, default=None
        )
