"""The dice of a game on screen."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from snl_desktop.art.pieces import MOST_PIPS, paint_die
from snl_desktop.art.strokes import SMOOTH, saved
from snl_desktop.game.board import Board
from snl_desktop.i18n import tr
from snl_desktop.ui.state.motion import ROLL_SECONDS
from snl_desktop.ui.state.tabletop import AnimatedGame
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.theme import current_theme

TUMBLES_A_SECOND = 16
SCRAMBLE = 7919  # a prime, so that tumbling dice show all their faces, in no plain order
SIDE = 0.78  # of a die's room; the rest is for its corners as it spins
DIE_ROOM = 76  # pixels


def faces_on_show(table: AnimatedGame) -> Sequence[int]:
    dice, motion, move = table.board.rules.odds, table.motion, table.move_on_show
    if motion is not None and motion.rolling:
        tumbles = int(motion.elapsed * TUMBLES_A_SECOND) + motion.move.start + motion.move.turn
        return dice.throws[tumbles * SCRAMBLE % len(dice.throws)]
    if move is None:  # as they came out of the box
        return [dice.faces[-1 - index % len(dice.faces)] for index in range(dice.count)]
    return move.faces or (move.roll,)


def paint_dice(
    painter: QPainter, room: QRectF, table: AnimatedGame, faces: Sequence[int | None], colour: str
) -> None:
    """In a row. They spin and bounce while they roll, and doubles that matter are lit."""
    rules, motion = table.board.rules, table.motion
    to_go = 1 - motion.elapsed / ROLL_SECONDS if motion and motion.rolling else 0
    whole_throw = len(faces) == rules.odds.count
    pips = whole_throw and rules.odds.faces[-1] <= MOST_PIPS
    alike = whole_throw and None not in faces and len(set(faces)) == 1
    lit = rules.doubles_matter and alike and not to_go
    each = min(room.width() / len(faces), room.height())
    side = each * SIDE * (1 - 0.25 * abs(math.sin(2 * math.pi * to_go)) * to_go)
    for index, face in enumerate(faces):
        with saved(painter):
            painter.translate(room.center())
            painter.translate((index - (len(faces) - 1) / 2) * each, 0)
            painter.rotate((-1) ** index * -450 * to_go**2)
            box = QRectF(-side / 2, -side / 2, side, side)
            paint_die(painter, box, face, colour, pips=pips, lit=lit)


def dice_size(board: Board) -> QSize:
    """Return the room for the dice of a watched game. More than two are made smaller."""
    return QSize(min(board.rules.odds.count, 2) * DIE_ROOM, DIE_ROOM)


class DiceView(QWidget):
    """Shows the dice in the colour of whoever rolled them."""

    def __init__(self, table: AnimatedGame) -> None:
        super().__init__()
        named(self, "die", tr("Dice"))
        self._table = table
        table.changed.connect(self._fit)
        table.moved.connect(self.update)
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        table, move = self._table, self._table.move_on_show
        colour = current_theme().tokens[table.players[move.player - 1 if move else 0].colour]
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            paint_dice(painter, QRectF(self.rect()), table, faces_on_show(table), colour)

    def _fit(self) -> None:
        self.setFixedSize(dice_size(self._table.board))
        self.update()
