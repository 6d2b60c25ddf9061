"""The board beside a matrix, which lights the squares that a row or a cell is about."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QRectF, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent

from snl_desktop.art.geometry import Geometry
from snl_desktop.art.strokes import SMOOTH, pen, stroke_with
from snl_desktop.art.theme import color
from snl_desktop.i18n import tr
from snl_desktop.ui.board.picture import BoardPicture
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.theme import current_theme

STRONGEST_TINT = 150  # of 255, so that the jumps still show


class LitBoard(BoardPicture):
    square_pointed = Signal(object)  # a square, or None

    def __init__(self) -> None:
        super().__init__()
        named(self, "chain_board", tr("The board"))
        self.source: int | None = None
        self.target: int | None = None
        self.tints: Mapping[int, float] = {}
        self.setMouseTracking(True)
        self.setMinimumSize(120, 120)

    def light(self, source: int | None, target: int | None, tints: Mapping[int, float]) -> None:
        self.source, self.target, self.tints = source, target, tints
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.board is not None:
            geometry = Geometry(self.board)
            to_board, _ = geometry.fitted(QRectF(self.rect())).inverted()
            at = to_board.map(event.position())
            on_pad = geometry.pad.contains(at)
            self.square_pointed.emit(0 if on_pad else geometry.square_at(complex(at.x(), at.y())))

    def leaveEvent(self, event: QEvent) -> None:
        self.square_pointed.emit(None)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.board is None:
            return
        theme, geometry = current_theme(), Geometry(self.board)
        to_pixels = geometry.fitted(QRectF(self.rect()))
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            for square, strength in self.tints.items():
                tint = color(theme.accent, round(STRONGEST_TINT * strength))
                painter.fillRect(to_pixels.mapRect(geometry.box(square)), tint)
            for ringed, ink in ((self.target, theme.text), (self.source, theme.pins[0])):
                if ringed is not None:
                    stroke_with(painter, pen(ink, 3.5))
                    painter.drawRoundedRect(to_pixels.mapRect(geometry.box(ringed)), 4, 4)
