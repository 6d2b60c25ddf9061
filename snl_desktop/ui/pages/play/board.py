"""The board that is played on, with tokens to drag and confetti for the winner."""

import math
import random
from dataclasses import dataclass, replace

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QFocusEvent, QFontMetricsF, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication, QWidget

from snl_desktop.art.pieces import TOKEN_RADIUS
from snl_desktop.art.strokes import centred_text, fill_with, font, pen, point, saved
from snl_desktop.art.theme import LIGHT, Theme, color
from snl_desktop.i18n import tr
from snl_desktop.ui.board import marks
from snl_desktop.ui.board.canvas import BoardCanvas
from snl_desktop.ui.board.marks import Place
from snl_desktop.ui.pages.play import words
from snl_desktop.ui.state.match import Match
from snl_desktop.ui.state.results import Results
from snl_desktop.ui.widgets.accessibility import named

SECONDS, ENTRANCE_SECONDS, FALL_SECONDS = 5.0, 0.5, 2.6
SCRAPS = 170
COLOURS = (LIGHT.goal, LIGHT.goal, LIGHT.ladder, *LIGHT.tokens[:5])
REACH = 1.4  # times a token's radius


@dataclass(frozen=True)
class Scrap:
    across: float  # a share of the width
    delay: float
    fall: float  # seconds, from top to bottom
    phase: float
    colour: str


def _scraps() -> list[Scrap]:
    chance = random.Random()
    return [
        Scrap(
            across=chance.random(),
            delay=chance.uniform(0, SECONDS - FALL_SECONDS),
            fall=chance.uniform(0.6, 1) * FALL_SECONDS,
            phase=chance.uniform(0, math.tau),
            colour=chance.choice(COLOURS),
        )
        for _ in range(SCRAPS)
    ]


class Celebration(QVariantAnimation):
    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self._scraps = _scraps()
        self.setDuration(round(1000 * SECONDS))
        self.setStartValue(0.0)
        self.setEndValue(SECONDS)
        self.valueChanged.connect(lambda: widget.update())

    @property
    def running(self) -> bool:
        return self.state() == self.State.Running

    def paint(
        self, painter: QPainter, room: QRectF, grid: QRectF, headline: str, more: str, colour: str
    ) -> None:
        """Paint in pixels. Once the confetti has fallen, only the words are left."""
        seconds = self.currentTime() / 1000 if self.running else SECONDS
        for scrap in self._scraps:
            _paint_scrap(painter, room, scrap, seconds)
        grown = QEasingCurve(QEasingCurve.Type.OutBack).valueForProgress(seconds / ENTRANCE_SECONDS)
        with saved(painter):
            painter.translate(grid.center())
            scale = max(grown, 0.01) * min(room.width(), 1.2 * room.height()) / 600
            painter.scale(scale, scale)
            _paint_card(painter, headline, more, colour)


def _paint_scrap(painter: QPainter, room: QRectF, scrap: Scrap, seconds: float) -> None:
    fallen = (seconds - scrap.delay) / scrap.fall
    if not 0 < fallen < 1:
        return
    size, turn = room.height() / 70, scrap.phase + 9 * fallen
    with saved(painter):
        across = scrap.across * room.width() + 2 * size * math.sin(turn)
        painter.translate(across, fallen * (room.height() + 2 * size) - size)
        painter.rotate(math.degrees(turn))
        height = size * abs(math.cos(2 * turn))
        painter.fillRect(QRectF(-0.8 * size, -height / 2, 1.6 * size, height), color(scrap.colour))


def _paint_card(painter: QPainter, headline: str, more: str, colour: str) -> None:
    """Paint the winner's card around the origin, for a board 600 wide."""
    wrapped = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
    small = font(21)
    below = QFontMetricsF(small).boundingRect(QRectF(0, 0, 440, 0), wrapped, more).height()
    height = 112 + (below if more else 0)
    card = QRectF(-245, -height / 2, 490, height)
    fill_with(painter, color("black", 70))
    painter.drawRoundedRect(card.translated(3, 9), 26, 26)
    fill_with(painter, QColor(colour).darker(110), pen(LIGHT.goal, 6))
    painter.drawRoundedRect(card, 24, 24)
    width = QFontMetricsF(font(58, bold=True)).horizontalAdvance(headline)
    painter.setFont(font(58 * min(1, 440 / width), bold=True))
    centred_text(painter, QRectF(-245, card.top() + 14, 490, 80), headline, "white")
    painter.setFont(small)
    painter.drawText(QRectF(-220, card.top() + 92, 440, below), wrapped, more)


@dataclass(frozen=True)
class Drag:
    seat: int
    pressed_at: QPointF
    at: complex | None = None  # None until the mouse has really moved


class PlayBoard(BoardCanvas):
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
