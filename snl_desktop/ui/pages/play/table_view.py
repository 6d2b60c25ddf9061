"""The board that is played on. Its tokens can be dragged, and nothing else on it can be changed."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication

from snl_desktop.art.pieces import TOKEN_RADIUS
from snl_desktop.art.strokes import fill_with, point
from snl_desktop.art.theme import Theme, color
from snl_desktop.i18n import tr
from snl_desktop.ui.board import marks
from snl_desktop.ui.board.canvas import BoardCanvas
from snl_desktop.ui.board.tokens import Place
from snl_desktop.ui.pages.play import words
from snl_desktop.ui.pages.play.celebration import Celebration
from snl_desktop.ui.state.match import Match
from snl_desktop.ui.state.results import Results
from snl_desktop.ui.widgets.naming import named

REACH = 1.4  # times a token's radius


@dataclass(frozen=True)
class Drag:
    seat: int
    pressed_at: QPointF
    at: complex | None = None  # None until the mouse has really moved


class TableView(BoardCanvas):
    token_dropped = Signal(int, int)  # the seat and the square

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        named(self, "play_board", tr("Board"))
        self.celebration = Celebration(self)
        self._match = match
        self._drag: Drag | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        match.changed.connect(self._follow)
        match.won.connect(self.celebration.start)

    def what_follows(self) -> str:
        return words.whose_go(self._match)

    def token_places(self) -> dict[int, Place]:
        places, drag = super().token_places(), self._drag
        if drag is not None and drag.at is not None:
            del places[drag.seat]  # to be painted last
            places[drag.seat] = Place(drag.at, 1.25 * TOKEN_RADIUS)
        return places

    def paint_over_jumps(self, painter: QPainter, theme: Theme) -> None:
        if (square := self._target()) is not None:
            marks.paint_outline(painter, self.shape.box(square), theme.accent)
        match, seat = self._match, self._match.game.player
        if seat is not None and (match.motion is None or match.motion.rolling):
            place = self.token_places()[seat]
            fill_with(painter, color(theme.tokens[match.players[seat - 1].colour], 100))
            painter.drawEllipse(point(place.centre), 1.6 * place.radius, 1.6 * place.radius)

    def paint_notes(self, painter: QPainter, theme: Theme) -> None:
        match, winner = self._match, self._match.game.winner
        if winner is not None and (match.is_over or self.celebration.running):
            grid = self.to_pixels.mapRect(self.shape.grid)
            colour = theme.tokens[match.players[winner - 1].colour]
            headline, more = words.victory(match), words.after_victory(match)
            self.celebration.paint(painter, QRectF(self.rect()), grid, headline, more, colour)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        seat = self._token_at(event.position())
        if event.button() == Qt.MouseButton.LeftButton and seat is not None:
            self._drag = Drag(seat, event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        drag, shapes = self._drag, Qt.CursorShape
        if drag is None:
            on_token = self._token_at(event.position()) is not None
            self.setCursor(shapes.OpenHandCursor if on_token else shapes.ArrowCursor)
            return
        moved = (event.position() - drag.pressed_at).manhattanLength()
        if drag.at is not None or moved >= QApplication.startDragDistance():
            self._drag = replace(drag, at=self.in_board_units(event.position()))
            self.setCursor(shapes.ClosedHandCursor)
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        self.mouseMoveEvent(event)
        drag, square = self._drag, self._target()
        self._let_go()
        if drag is not None and square is not None:
            self.token_dropped.emit(drag.seat, square)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._let_go()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._let_go()

    def _let_go(self) -> None:
        self._drag = None
        self.unsetCursor()
        self.update()

    def _target(self) -> int | None:
        """The square under a dragged token."""
        if self._drag is None or self._drag.at is None:
            return None
        if self.shape.pad.contains(point(self._drag.at)):
            return 0
        return self.shape.square_at(self._drag.at)

    def _token_at(self, pixel: QPointF) -> int | None:
        if self._match.motion is not None:
            return None
        at = self.in_board_units(pixel)
        away = {seat: abs(p.centre - at) / p.radius for seat, p in self.token_places().items()}
        nearest = min(away, key=away.__getitem__)
        return nearest if away[nearest] <= REACH else None

    def _follow(self) -> None:
        self._drag = None
        self.show_results(Results(self._match.board))
        if self.celebration.running and self._match.game.winner is None:
            self.celebration.stop()
