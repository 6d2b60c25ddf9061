"""The card that comes up over the board: a question, or the words where a token has stopped."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy

from snl_desktop.art.strokes import SMOOTH, fill_with, inset, pen, point
from snl_desktop.art.text import paint_fitted
from snl_desktop.i18n import tr
from snl_desktop.ui.pages.play.board import PlayBoard
from snl_desktop.ui.state.match import Match
from snl_desktop.ui.widgets.accessibility import Announcer, named, sentences
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.events import ENTER_KEYS
from snl_desktop.ui.widgets.labels import label, style_label
from snl_desktop.ui.widgets.layouts import Stretched, hbox, padded, vbox
from snl_desktop.ui.widgets.theme import current_theme

QUESTION_SHARE, LABEL_SHARE = 0.44, 0.2  # of the board's height
WIDTH_SHARE = 0.86


class _LargeText(QLabel):
    """Plain text, as large as fits."""

    def __init__(self, object_name: str, title: str, tone: str) -> None:
        super().__init__()
        named(self, object_name, title)
        style_label(self, tone, scale=1)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def paintEvent(self, event: QPaintEvent) -> None:
        colour = getattr(current_theme(), self.property("tone") or "text")
        with QPainter(self) as painter:
            box, size = QRectF(self.rect()), round(min(0.62 * self.height(), self.width() / 7))
            paint_fitted(painter, box, self.text(), max(size, 1), colour, bold=True)


class PlayCard(QFrame):
    def __init__(self, match: Match, board: PlayBoard) -> None:
        super().__init__(board)
        named(self, "play_card", tr("Card"))
        self._match, self._board = match, board
        self._words = _LargeText("play_question", tr("Question"), "")
        self._answer = _LargeText("play_answer", tr("Answer"), "accent")
        self._reveal = button(
            tr("Show the answer"), "play_reveal", match.reveal_answer, primary=True
        )
        self._right = button(
            tr("Right"), "play_right", partial(match.answer, right=True), primary=True
        )
        self._wrong = button(tr("Wrong"), "play_wrong", partial(match.answer, right=False))
        buttons = self._reveal, self._wrong, self._right
        for each in buttons:
            each.setFont(label(scale=1.5).font())
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._announcer = Announcer(self)
        sides = Stretched(self._words, 3), Stretched(self._answer, 2)
        self.setLayout(padded(vbox(*sides, hbox(*map(Stretched, buttons))), 18, 12))
        self.hide()

    def take_key(self, key: int) -> bool:
        """Say whether a question is up, and so has had the key."""
        if self._match.question is None:
            return False
        if not self._reveal.isHidden() and key in (Qt.Key.Key_Space, *ENTER_KEYS):
            self._match.reveal_answer()
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._match.answer(right=key == Qt.Key.Key_Right)
        return True

    def refresh(self) -> None:
        match, question = self._match, self._match.question
        is_hidden = question is not None and bool(question.answer) and not match.shows_answer
        words = self._label() if question is None else question.question or tr("Right or wrong?")
        self._words.setText(words)
        self._answer.setText("" if question is None or is_hidden else question.answer)
        self._answer.setVisible(question is not None and bool(question.answer))
        self._reveal.setVisible(is_hidden)
        for each in (self._right, self._wrong):
            each.setVisible(question is not None and not is_hidden)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, question is None)
        self._announcer.follow(sentences(words, self._answer.text()))
        self.setVisible(bool(words))
        if words:
            self._place(LABEL_SHARE if question is None else QUESTION_SHARE)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, move = current_theme(), self._match.move_on_show
        colour = theme.tokens[self._match.players[move.player - 1 if move else 0].colour]
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            fill_with(painter, theme.card, pen(colour, 5))
            painter.drawRoundedRect(inset(QRectF(self.rect()), 3), 18, 18)

    def _label(self) -> str:
        """Beside a card, or on the computer's go, it would look like another question."""
        match, move = self._match, self._match.last
        if move is None or move.landed is None or match.motion or move.winner == move.player:
            return ""
        had_card = move.right is not None and match.board.cards
        is_computer = match.players[move.player - 1].is_computer
        return "" if had_card or is_computer else match.board.labels.get(move.end, "")

    def _place(self, share: float) -> None:
        """Keep to the half of the board that the token is not in."""
        board, move = self._board, self._match.move_on_show
        assert move is not None
        token = board.to_pixels.map(point(board.token_places()[move.player].centre))
        room = QRectF(board.rect())
        box = QRectF(0, 0, WIDTH_SHARE * room.width(), share * room.height())
        level = 0.27 if token.y() > room.center().y() else 0.73
        box.moveCenter(QPointF(room.center().x(), level * room.height()))
        self.setGeometry(box.toRect())
