"""The die of the game being watched."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from snl_desktop.art.board import SMOOTH
from snl_desktop.art.pieces import MOST_PIPS, paint_die
from snl_desktop.ui.state.playback import Playback
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.theme import current_theme

TUMBLES_A_SECOND = 16
DEGREES_A_SECOND = 770


class Die(QWidget):
    def __init__(self, playback: Playback) -> None:
        super().__init__()
        named(self, "die", "Die")
        self.setFixedSize(38, 38)
        self._playback = playback
        playback.changed.connect(self.update)
        playback.moved.connect(self.update)

    def face(self) -> int | None:
        playback, motion = self._playback, self._playback.motion
        if motion is not None and motion.rolling and not playback.real_die:
            values = playback.board.rules.odds.values
            tumbles = int(motion.elapsed * TUMBLES_A_SECOND)
            return values[(motion.move.roll + 5 * tumbles) % len(values)]
        move = playback.move_on_show
        return move.roll if move else None

    def paintEvent(self, event: QPaintEvent) -> None:
        playback, move = self._playback, self._playback.move_on_show
        colour = current_theme().tokens[move.player - 1 if move else 0]
        pips = max(playback.board.rules.odds.values) <= MOST_PIPS
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            painter.translate(QRectF(self.rect()).center())
            if playback.motion and playback.motion.rolling:
                painter.rotate(playback.motion.elapsed * DEGREES_A_SECOND)
            paint_die(painter, QRectF(-15, -15, 30, 30), self.face(), colour, pips)
