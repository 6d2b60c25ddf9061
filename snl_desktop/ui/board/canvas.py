"""Paints the board on screen from the document, the editor, the overlay and the watched game."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QWidget

from snl_desktop.art.board import SMOOTH, figure_steps, ground_steps
from snl_desktop.art.geometry import Geometry
from snl_desktop.art.jumps import paint_jump
from snl_desktop.art.strokes import font, saved
from snl_desktop.art.theme import Theme, color
from snl_desktop.game.board import Jump
from snl_desktop.ui.board import marks
from snl_desktop.ui.board.editor import Editor, Note
from snl_desktop.ui.board.layer import Layer
from snl_desktop.ui.state.lab import Lab
from snl_desktop.ui.state.overlay import Overlay
from snl_desktop.ui.widgets.theme import current_theme, theme_manager


class BoardCanvas(QWidget):
    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self.lab, self.editor, self.overlay = lab, Editor(lab, self), Overlay(lab, self)
        self.pointed: int | None = None  # the square under the mouse or the keyboard's cursor
        self.hovered: Jump | None = None
        self.by_keyboard = False
        self._ground, self._figures = Layer(self), Layer(self)
        self.setMinimumSize(240, 240)
        playback = lab.playback
        for source in (self.editor, self.overlay, lab.answers, playback, theme_manager()):
            source.changed.connect(self.update)
        playback.moved.connect(self.update)

    @property
    def shape(self) -> Geometry:
        return Geometry(self.lab.board)

    @property
    def to_pixels(self) -> QTransform:
        return self.shape.fitted(QRectF(self.rect()))

    @property
    def handle_radius(self) -> float:
        """In board units; never too small to catch."""
        return max(marks.HANDLE_RADIUS, 6 / self.to_pixels.m11())

    @property
    def ready(self) -> bool:
        return self._ground.ready and self._figures.ready

    def sizeHint(self) -> QSize:
        return QSize(540, 570)

    def note(self) -> Note | None:
        if self.editor.note or self.editor.gesture or self.pointed is None:
            return self.editor.note
        value = self.overlay.value_on(self.pointed)
        if not value and self.pointed in self._no_way_home():
            value = "no way home"
        return Note(self.pointed, f"Square {self.pointed}, {value}") if value else None

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = current_theme()
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            with saved(painter):
                painter.setTransform(self.to_pixels)
                self._paint_board(painter, self.shape, theme)
                self._paint_editing(painter, self.shape, theme)
                marks.paint_tokens(painter, self.shape, self.lab.playback, theme)
            self._paint_words(painter, theme)

    def _no_way_home(self) -> tuple[int, ...]:
        answers = self.lab.answers
        return answers.current.no_way_home if answers.current and not answers.hidden else ()

    def _paint_board(self, painter: QPainter, shape: Geometry, theme: Theme) -> None:
        self._ground.draw(painter, shape, theme, partial(ground_steps, geometry=shape, theme=theme))
        if self.overlay.heat_map is not None:
            marks.paint_heat(painter, shape.board, self.overlay.heat_map.shades(), theme)
        marks.paint_no_way_home(painter, shape, self._no_way_home(), theme)
        gesture = self.editor.gesture
        if gesture is None:
            for jump, strength in ((self.hovered, 70), (self.editor.selected, 110)):
                if jump is not None:
                    marks.paint_glow(painter, shape, jump, color(theme.accent, strength))
        hidden, tinted = gesture.replaces if gesture else None, self.overlay.tints
        paint = partial(
            figure_steps, geometry=shape, theme=theme, hidden=hidden, over_colour=tinted
        )
        self._figures.draw(painter, shape, (shape.board.jumps, theme, hidden, tinted), paint)
        marks.paint_shortest_game(painter, shape, self.overlay.shortest_game or (), theme)

    def _paint_editing(self, painter: QPainter, shape: Geometry, theme: Theme) -> None:
        editor = self.editor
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

    def _paint_words(self, painter: QPainter, theme: Theme) -> None:
        playback, room, to_pixels = self.lab.playback, QRectF(self.rect()), self.to_pixels
        motion = playback.motion
        move = motion.move if motion and not motion.rolling else playback.last
        pad = to_pixels.mapRect(self.shape.pad)
        strip = QRectF(pad.topRight(), QPointF(room.right(), pad.bottom())).adjusted(10, -2, 0, 4)
        painter.setPen(QColor(theme.text))
        flags = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap
        painter.drawText(strip, flags, playback.story(move) if move else playback.title)
        if (note := self.note()) is not None:
            beside = to_pixels.mapRect(self.shape.box(note.square))
            colours = (theme.danger if note.refusal else theme.text), theme.card
            marks.paint_note(painter, beside, room, note.text, colours)
        elif playback.outcome and self.editor.gesture is None:
            painter.setFont(font(1.3 * self.fontMetrics().height(), bold=True))
            middle = to_pixels.map(self.shape.grid.center())
            colours = theme.accent, theme.on_accent
            marks.paint_note(painter, QRectF(middle, middle), room, playback.outcome, colours)
