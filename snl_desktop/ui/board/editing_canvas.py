"""Shows an edit in progress, and what a click would do before it is made."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from snl_desktop.art.jumps import paint_jump
from snl_desktop.art.strokes import font, saved
from snl_desktop.art.theme import Theme, color
from snl_desktop.i18n import tr
from snl_desktop.text.wording import jump_name, sentence_case, special_name
from snl_desktop.ui.board import marks
from snl_desktop.ui.board.canvas import BoardCanvas
from snl_desktop.ui.board.editor import Editor, Note
from snl_desktop.ui.board.intent import (
    Intent,
    PickUp,
    Select,
    SetSpecial,
    StartJump,
    Write,
    click_intent,
    enter_intent,
    has_contents,
    middle_reach,
    square_intent,
)
from snl_desktop.ui.board.marks import dice_size
from snl_desktop.ui.board.tracing import Tracing
from snl_desktop.ui.state.document import Document, Tool
from snl_desktop.ui.state.playback import Playback
from snl_desktop.ui.state.results import Results
from snl_desktop.ui.widgets.accessibility import sentences


@dataclass(frozen=True)
class Pointer:
    """The mouse, or the keyboard's cursor."""

    square: int | None = None
    at: complex | None = None  # the mouse, in board units

    @property
    def is_keyboard(self) -> bool:
        return self.at is None and self.square is not None


class EditingCanvas(BoardCanvas):
    def __init__(self, document: Document, playback: Playback) -> None:
        super().__init__(playback)
        self.editor = Editor(document, self)
        self.pointer = Pointer()
        self.playback = playback
        self.tracing = Tracing(document)  # the page gives it its place
        self.tracing.changed.connect(self.update)

    @property
    def pixel(self) -> float:
        """The size of one, in board units."""
        return 1 / self.to_pixels.m11()

    def pointer_at(self, pixel: QPointF) -> Pointer:
        at = self.in_board_units(pixel)
        return Pointer(self.shape.square_at(at), at)

    def show_results(self, results: Results) -> None:
        if results.board.squares < (self.pointer.square or 0):
            self.pointer = Pointer()
        super().show_results(results)
        self.editor.exact = results.answer

    def intent(self) -> Intent | None:
        """What a click or Enter would do now. During a gesture it would only end that."""
        editor, pointer = self.editor, self.pointer
        if editor.busy or self.playback.title:
            return None
        if editor.tool is not Tool.JUMPS:
            square = pointer.square
            return square_intent(self.results.board, square, editor.tool) if square else None
        if pointer.at is not None:
            return click_intent(
                self.shape, pointer.at, self.pixel, selected=editor.selected, adding=editor.adding
            )
        if pointer.square is not None:
            return enter_intent(self.results.board, pointer.square, editor.selected)
        return None

    def note(self) -> Note | None:
        square = self.pointer.square
        if self.editor.note or self.editor.gesture or square is None:
            return self.editor.note
        lines = self.describe(square), self._intent_in_words()
        return Note(square, "\n".join(filter(None, lines)))

    def cursor_in_words(self) -> str:
        """What a screen reader says. Of the mouse, it tells only what was refused."""
        note, square = self.editor.note, self.pointer.square
        if square is None or not self.pointer.is_keyboard:
            return note.text if note and note.refusal else ""
        jumps = []
        for jump in (jump for jump in self.results.board.jumps.items() if square in jump):
            name = sentence_case(jump_name(*jump))
            jumps.append(
                tr("{jump}, selected", jump=name) if jump == self.editor.selected else name
            )
        place = self.describe(square) or tr("Square {square}", square=square)
        return sentences(place, *jumps, note.text if note else "")

    def cursor_shape(self) -> Qt.CursorShape:
        if self.editor.busy:
            return Qt.CursorShape.CrossCursor
        if isinstance(self.intent(), Write):
            return Qt.CursorShape.IBeamCursor
        if self.pointer.square in (self.editor.selected or ()):
            return Qt.CursorShape.OpenHandCursor
        if isinstance(self.intent(), Select):
            return Qt.CursorShape.PointingHandCursor
        return Qt.CursorShape.ArrowCursor

    def what_follows(self) -> str:
        return self.playback.outcome

    def lifted_jump(self) -> int | None:
        return self.editor.gesture.replaces if self.editor.gesture else None

    def paint_under_jumps(self, painter: QPainter, theme: Theme) -> None:
        self.tracing.paint(painter, self.shape, theme)
        intent, selected = self.intent(), self.editor.selected
        if isinstance(intent, Select):
            marks.paint_glow(painter, self.shape, intent.jump, color(theme.accent, 70))
        if selected is not None and self.editor.gesture is None:
            marks.paint_glow(painter, self.shape, selected, color(theme.accent, 110))

    def paint_over_jumps(self, painter: QPainter, theme: Theme) -> None:
        editor, shape, intent = self.editor, self.shape, self.intent()
        if (square := self.pointer.square) is not None:
            if self.pointer.is_keyboard or editor.busy:
                marks.paint_outline(painter, shape.box(square), theme.accent)
            elif isinstance(intent, StartJump | Write | SetSpecial):
                marks.paint_outline(painter, shape.box(square), color(theme.accent, 150))
        refused = editor.note is not None and editor.note.refusal
        if editor.note is not None and refused:
            marks.paint_outline(painter, shape.box(editor.note.square), theme.danger)
        if editor.carried is not None:
            marks.paint_outline(painter, shape.box(editor.carried), theme.accent)
        if editor.gesture is not None:
            marks.paint_outline(painter, shape.box(editor.gesture.fixed), theme.accent)
            if editor.preview is not None:
                with saved(painter):
                    painter.setOpacity(0.35 if refused else 0.9)
                    paint_jump(painter, shape, *editor.preview, theme)
            return
        radius = max(marks.HANDLE_RADIUS, 6 * self.pixel)  # never too small to see
        for end in editor.selected or ():
            marks.paint_handle(painter, shape.anchor(end), radius, theme)
        if not self.playback.title:
            self._paint_middle(painter, theme, lit=isinstance(intent, StartJump))

    def paint_notes(self, painter: QPainter, theme: Theme) -> None:
        self._paint_story(painter, theme)
        self._paint_banner(painter, theme)
        if (note := self.note()) is not None:
            painter.setFont(self.font())
            beside, room = self.to_pixels.mapRect(self.shape.box(note.square)), QRectF(self.rect())
            paper = theme.danger if note.refusal else theme.text
            gesture = self.editor.gesture
            below = gesture is not None and gesture.fixed > note.square  # clear of the jump
            marks.paint_note(
                painter, beside, room, note.text, paper=paper, ink=theme.card, below=below
            )

    def _paint_story(self, painter: QPainter, theme: Theme) -> None:
        """Tell the last move, between the start pad and the dice."""
        pad = self.to_pixels.mapRect(self.shape.pad)
        right = self.width() - dice_size(self.results.board).width()
        strip = QRectF(pad.topRight(), QPointF(right, pad.bottom())).adjusted(10, -4, 0, 4)
        flags = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap
        painter.setPen(QColor(theme.text))
        painter.drawText(strip, flags, self.playback.caption)

    def _paint_banner(self, painter: QPainter, theme: Theme) -> None:
        if banner := self.playback.banner:
            painter.setFont(font(1.3 * self.fontMetrics().height(), bold=True))
            middle = self.to_pixels.map(self.shape.grid.center())
            beside, room = QRectF(middle, middle), QRectF(self.rect())
            marks.paint_note(painter, beside, room, banner, paper=theme.accent, ink=theme.on_accent)

    def _paint_middle(self, painter: QPainter, theme: Theme, lit: bool) -> None:
        """The part of the square under the mouse that starts a jump, whatever passes over it."""
        square = self.pointer.square
        if square is None or self.pointer.is_keyboard or self.editor.tool is not Tool.JUMPS:
            return
        board = self.results.board
        is_free = square not in board.jumps and square not in board.specials
        if is_free and square not in (self.editor.selected or ()):
            radius = middle_reach(adding=False, pixel=self.pixel)
            marks.paint_plus(painter, self.shape.centre(square), radius, theme, lit=lit)

    def _intent_in_words(self) -> str:
        selected, carried, board = self.editor.selected, self.editor.carried, self.results.board
        if carried is not None and (here := self.pointer.square) not in (None, carried):
            swaps = here is not None and has_contents(board, here)
            if swaps:
                return tr("Swap with square {other}", other=carried)
            return tr("Move here from square {other}", other=carried)
        match self.intent():
            case Write(square):
                if square in board.labels:
                    return tr("Change the words")
                return tr("Write on {square}", square=square)
            case SetSpecial(square, special) if special is not None:
                return tr("Make {square} “{special}”", square=square, special=special_name(special))
            case SetSpecial():
                return tr("Make it ordinary again")
            case StartJump(square) if square in board.specials:
                return tr("No snake or ladder can start here")
            case StartJump(square) if square in (selected or ()):
                return tr("Drag this end, or click to start at {square}", square=square)
            case StartJump(square):
                return tr("Start at {square}", square=square)
            case Select(jump) if jump != selected:
                return tr("Select {jump}", jump=jump_name(*jump))
            case Select(jump) if self.pointer.square in jump:
                return tr("Drag this end")
            case Select(jump):
                return sentence_case(jump_name(*jump))
            case PickUp():
                return tr("Pick up this end")
        return ""
