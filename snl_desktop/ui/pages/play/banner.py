"""Whose go it is, in their colour and large enough for a room, with the dice to roll."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from snl_desktop.art.strokes import SMOOTH, centred_text, fill_with, font, pen
from snl_desktop.art.theme import LIGHT, color
from snl_desktop.i18n import tr
from snl_desktop.ui.board.die import faces_on_show, paint_dice
from snl_desktop.ui.pages.play import words
from snl_desktop.ui.state.match import Match
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.labels import ElidedLabel, label
from snl_desktop.ui.widgets.layouts import SPRING, Stretched, hbox, padded, vbox
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.theme import current_theme

MARGIN, GAP = 18, 8
LEAST_SIZE = QSize(300, 96)
LETTERS = 0.36  # the headline's height, as a share of the banner's
SMALLEST_LETTERS = 20  # pixels; a name that needs smaller ones is cut short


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
        self.setLayout(padded(hbox(Stretched(told), beside, gap=GAP), MARGIN, GAP))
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
        height, count = self.height() - 2 * GAP, self._match.board.rules.odds.count
        width = min(height * (0.35 + 0.7 * count), 0.45 * self.width())
        self.dice.setFixedSize(round(width), height)
        self._again.setFixedSize(round(1.2 * height), round(0.45 * height))
        self._again.setFont(font(0.16 * height, bold=True))
        beside = self._again if self._match.is_over else self.dice
        room = self.width() - beside.width() - 2 * MARGIN - 2 * GAP
        size = LETTERS * self.height()
        needed = QFontMetricsF(font(size, bold=True)).horizontalAdvance(self._headline.text())
        size = max(size * min(1, 0.97 * room / max(needed, 1)), SMALLEST_LETTERS)
        self._headline.setFont(font(size, bold=True))
        self._story.setFont(font(max(13, min(0.115 * self.height(), room / 24))))
