"""A board to look at, not to edit."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from snl_desktop.art.board import board_steps
from snl_desktop.art.geometry import Geometry
from snl_desktop.art.palettes import board_theme
from snl_desktop.art.strokes import centred_text
from snl_desktop.game.board import Board
from snl_desktop.ui.board.layer import Layer
from snl_desktop.ui.widgets.theme import current_theme


class BoardPicture(QWidget):
    def __init__(self, hint: str = "") -> None:
        super().__init__()
        self.board: Board | None = None
        self._hint = hint
        self._layer = Layer(self)

    def show_board(self, board: Board | None) -> None:
        self.board = board
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = current_theme()
        with QPainter(self) as painter:
            if self.board is None:
                centred_text(painter, QRectF(self.rect()), self._hint, theme.muted)
                return
            geometry = Geometry(self.board)
            theme = board_theme(self.board, theme)
            paint = partial(board_steps, geometry=geometry, theme=theme)
            painter.setTransform(geometry.fitted(QRectF(self.rect())))
            self._layer.draw(painter, geometry, (self.board.jumps, theme), paint)
