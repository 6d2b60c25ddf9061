"""Tokens and dice."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from snl_desktop.art.strokes import centred_text, fill_with, font, pen, point, saved
from snl_desktop.art.theme import LIGHT, color

TOKEN_RADIUS = 27.0
MOST_PIPS = 6
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # places in a 3 x 3 grid


def paint_token(painter: QPainter, at: complex, radius: float, mark: str, colour: str) -> None:
    """It carries a number or an initial, so that colour is not all that tells tokens apart."""
    with saved(painter):
        painter.translate(point(at))
        painter.scale(radius / TOKEN_RADIUS, radius / TOKEN_RADIUS)
        fill_with(painter, color("black", 70))
        painter.drawEllipse(QPointF(2, 5), TOKEN_RADIUS + 1, TOKEN_RADIUS + 1)
        fill_with(painter, colour, pen("white", 5))
        painter.drawEllipse(QPointF(), TOKEN_RADIUS - 2, TOKEN_RADIUS - 2)
        painter.setFont(font(30 if len(mark) == 1 else 22, bold=True))
        centred_text(painter, QRectF(-20, -20, 40, 40), mark, "white")


def paint_pause_badge(painter: QPainter, at: complex, radius: float) -> None:
    """On the shoulder of a token that has a turn to miss."""
    with saved(painter):
        painter.translate(point(at + radius * (0.8 - 0.8j)))
        painter.scale(radius / TOKEN_RADIUS, radius / TOKEN_RADIUS)
        fill_with(painter, LIGHT.text, pen("white", 3))
        painter.drawEllipse(QPointF(), 14, 14)
        for left in (-6, 2):
            painter.fillRect(QRectF(left, -6.5, 4, 13), color("white"))


def paint_die(
    painter: QPainter, box: QRectF, roll: int | None, colour: str, *, pips: bool, lit: bool = False
) -> None:
    side = box.width()
    fill_with(painter, color("black", 55))
    painter.drawRoundedRect(box.translated(side / 40, side / 14), side / 4.5, side / 4.5)
    fill_with(painter, LIGHT.goal if lit else "white", pen(colour, min(side / 16, 2)))
    painter.drawRoundedRect(box, side / 4.5, side / 4.5)
    if pips and roll in _PIPS:
        fill_with(painter, colour)
        for place in map(int, _PIPS[roll]):
            offset = QPointF(place % 3 - 1, place // 3 - 1) * side * 0.25
            painter.drawEllipse(box.center() + offset, side / 11, side / 11)
    elif roll is not None:
        painter.setFont(font(side * (0.5 if roll < 100 else 0.38), bold=True))
        centred_text(painter, box, str(roll), colour)
