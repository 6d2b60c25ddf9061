"""Whose go it is, large enough for a room, with the dice to roll or the real ones to enter."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QBoxLayout,
    QLayout,
    QLineEdit,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from snl_desktop.art.strokes import SMOOTH, centred_text, fill_with, font, pen
from snl_desktop.art.theme import LIGHT, color
from snl_desktop.game.checks import InputError
from snl_desktop.i18n import tr
from snl_desktop.ui.board.marks import faces_on_show, paint_dice
from snl_desktop.ui.pages.play import words
from snl_desktop.ui.pages.play.words import ordinal
from snl_desktop.ui.state.match import Match
from snl_desktop.ui.widgets.accessibility import named
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.labels import ElidedLabel, label
from snl_desktop.ui.widgets.layouts import SPRING, Stretched, hbox, padded, vbox
from snl_desktop.ui.widgets.theme import current_theme

MARGIN, GAP = 18, 8
LEAST_SIZE = QSize(300, 96)
TALL = 0.55  # of its width; a taller banner has the dice under its words
WORDS_SHARE = 0.4  # of the height, then
LETTERS = 0.36  # the headline's height, as a share of the banner's
SMALLEST_LETTERS = 20  # pixels; a name that needs smaller ones is cut short
HIGHEST_KEY = 9


class RollButton(QAbstractButton):
    """The dice themselves. They lift under the pointer, and sink when pressed."""

    def __init__(self, match: Match) -> None:
        super().__init__()
        named(self, "play_roll", tr("Roll the dice"))
        self._match = match
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        match.moved.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        match, box = self._match, QRectF(self.rect())
        caption = QRectF(0, 0.82 * box.height(), box.width(), 0.15 * box.height())
        room = QRectF(0, 0, box.width(), caption.top())
        if not match.real_dice:
            lift = -0.05 if self.isDown() else 0.05 if self.underMouse() else 0
            room.adjust(*(lift * room.height() * side for side in (-1, -1, 1, 1)))
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            ring = pen(color("white", 150), 1.5) if self.hasFocus() else None
            fill_with(painter, color("black", 45), ring)
            painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), 12, 12)
            paint_dice(painter, room.translated(0, 3), match, self._faces(), LIGHT.text)
            if match.motion is None:
                painter.setFont(font(max(12, 0.11 * box.height()), bold=True))
                centred_text(
                    painter, caption, tr("Real dice") if match.real_dice else tr("Roll"), "white"
                )

    def _faces(self) -> Sequence[int | None]:
        match, dice = self._match, self._match.board.rules.odds
        if match.faces_entered or (match.real_dice and match.move_on_show is None):
            return [*match.faces_entered, *[None] * (dice.count - len(match.faces_entered))]
        return faces_on_show(match)


class Banner(QWidget):
    new_game_wanted = Signal()

    def __init__(self, match: Match) -> None:
        super().__init__()
        self._match = match
        self._headline = named(ElidedLabel(), "play_whose_go", tr("Whose go"))
        self._story = named(label(wrap=True), "play_story", tr("The last move"))
        self._story.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._story.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.dice = RollButton(match)
        self._again = button(tr("Play again"), "play_again", self.new_game_wanted.emit)
        for text in (self._headline, self._story):
            text.setStyleSheet("color: white")
        told = vbox(self._headline, Stretched(self._story), gap=0)
        beside = vbox(SPRING, self.dice, self._again, SPRING, gap=0)
        for each in (self.dice, self._again):
            beside.setAlignment(each, Qt.AlignmentFlag.AlignHCenter)
        self._parts = hbox(Stretched(told), beside, gap=GAP)
        self._parts.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(padded(self._parts, MARGIN, GAP))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumSize(LEAST_SIZE)
        match.moved.connect(self._tell)

    def refresh(self) -> None:
        match = self._match
        self._headline.setText(words.whose_go(match))
        if match.is_over and self.dice.hasFocus():
            self.setFocus()  # not "Play again", or one more Space would wipe the win away
        self.dice.setVisible(not match.is_over)
        self._again.setVisible(match.is_over)
        shapes = Qt.CursorShape
        self.dice.setCursor(shapes.ArrowCursor if match.real_dice else shapes.PointingHandCursor)
        self._tell()
        self._fit()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        game = self._match.game
        player = self._match.players[(game.player or game.winner or 1) - 1]
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            fill_with(painter, QColor(current_theme().tokens[player.colour]).darker(110))
            painter.drawRoundedRect(self.rect(), 14, 14)

    def _tell(self) -> None:
        self._story.setText(words.what_happened(self._match))

    def _fit(self) -> None:
        is_tall, ways = self.height() > TALL * self.width(), QBoxLayout.Direction
        self._parts.setDirection(ways.TopToBottom if is_tall else ways.LeftToRight)
        words = min(WORDS_SHARE * self.height() if is_tall else self.height(), 0.33 * self.width())
        height = round(self.height() - is_tall * words) - 3 * GAP
        count, widest = (
            self._match.board.rules.odds.count,
            (0.85 if is_tall else 0.42) * self.width(),
        )
        width = round(min(height * (0.35 + 0.7 * count), widest))
        self.dice.setFixedSize(width, min(height, round(1.1 * width)))
        self._again.setFixedSize(round(min(1.2 * words, widest)), round(0.4 * words))
        self._again.setFont(font(0.14 * words, bold=True))
        beside = self._again if self._match.is_over else self.dice
        room = self.width() - (0 if is_tall else beside.width()) - 2 * MARGIN - 2 * GAP
        size = LETTERS * words
        needed = QFontMetricsF(font(size, bold=True)).horizontalAdvance(self._headline.text())
        size = max(size * min(1, 0.97 * room / max(needed, 1)), SMALLEST_LETTERS)
        self._headline.setFont(font(size, bold=True))
        self._story.setFont(font(max(13, min(0.115 * words, room / 20))))


class RealDice(QWidget):
    """A button for each face, die by die. Faces that no one key can give are typed instead."""

    refused = Signal(str)

    def __init__(self, match: Match) -> None:
        super().__init__()
        self._match = match
        self._prompt = named(label(), "real_roll_prompt", tr("What to enter"))
        self._buttons = {face: self._button(face) for face in range(1, HIGHEST_KEY + 1)}
        self.typed = named(QLineEdit(), "real_roll", tr("Roll"))
        self.typed.returnPressed.connect(self._take_typed)
        faces = map(Stretched, self._buttons.values())
        self.setLayout(hbox(self._prompt, *faces, Stretched(self.typed), gap=5))

    @property
    def needs_typing(self) -> bool:
        return self._match.board.rules.odds.faces[-1] > HIGHEST_KEY

    def take_key(self, text: str) -> bool:
        """Whether it was a digit that is now dealt with."""
        if not self.isVisible() or self.needs_typing or not (text.isascii() and text.isdigit()):
            return False
        if int(text) in self._match.board.rules.odds.faces:
            self._match.enter_face(int(text))
        else:
            self.refused.emit(tr("These dice never show {text}.", text=text))
        return True

    def refresh(self) -> None:
        match, dice = self._match, self._match.board.rules.odds
        self.setVisible(match.real_dice and not match.is_over)
        self.setEnabled(not match.is_computers_go)
        self.typed.setVisible(self.needs_typing)
        for face, key in self._buttons.items():
            key.setVisible(face in dice.faces and not self.needs_typing)
        if dice.count == 1 or self.needs_typing:
            self._prompt.setText(tr("You rolled"))
        else:
            self._prompt.setText(
                tr("The {place} die shows", place=ordinal(len(match.faces_entered) + 1))
            )
        example = "+".join(map(str, dice.throws[len(dice.throws) // 2]))
        self.typed.setPlaceholderText(tr("Type it, as in {example}, then Enter", example=example))

    def _button(self, face: int) -> QToolButton:
        button = named(QToolButton(), f"real_roll_{face}", tr("A die shows {face}", face=face))
        button.setText(str(face))
        button.setProperty("primary", True)
        button.setFont(label(scale=1.5).font())
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        button.clicked.connect(partial(self._take_face, face))
        return button

    def _take_face(self, face: int, checked: bool = False) -> None:
        self._match.enter_face(face)

    def _take_typed(self) -> None:
        try:
            self._match.roll("+".join(self.typed.text().replace("+", " ").split()))
        except InputError as error:
            self.refused.emit(error.reason)
            self.typed.selectAll()
        else:
            self.typed.clear()
