"""Confetti, and the winner's name across the board."""

import math
import random
from dataclasses import dataclass

from PySide6.QtCore import QEasingCurve, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QFontMetricsF, QPainter
from PySide6.QtWidgets import QWidget

from snl_desktop.art.strokes import centred_text, fill_with, font, pen, saved
from snl_desktop.art.theme import LIGHT, color

SECONDS, ENTRANCE_SECONDS, FALL_SECONDS = 5.0, 0.5, 2.6
SCRAPS = 170
COLOURS = (LIGHT.goal, LIGHT.goal, LIGHT.ladder, *LIGHT.tokens[:5])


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
        """In pixels. Once the confetti has fallen, only the words are left."""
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
    """Around the origin, for a board 600 wide."""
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
