"""Tokens and dice."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from snl_desktop.art.strokes import centred_text, fill_with, font, pen, point, saved
from snl_desktop.art.theme import Theme, color

TOKEN_RADIUS = 27.0
MOST_PIPS = 6
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # places in a 3 x 3 grid


def paint_token(painter: QPainter, at: complex, radius: float, seat: int, theme: Theme) -> None:
    """It carries its seat's number, so that colour is not all that tells tokens apart."""
    colour = theme.tokens[seat - 1]
    with saved(painter):
        painter.translate(point(at))
        painter.scale(radius / TOKEN_RADIUS, radius / TOKEN_RADIUS)
        fill_with(painter, color("black", 70))
        painter.drawEllipse(QPointF(2, 5), TOKEN_RADIUS + 1, TOKEN_RADIUS + 1)
        fill_with(painter, colour, pen("white", 5))
        painter.drawEllipse(QPointF(), TOKEN_RADIUS - 2, TOKEN_RADIUS - 2)
        painter.setFont(font(30, bold=True))
        centred_text(painter, QRectF(-20, -20, 40, 40), str(seat), "white")


def paint_die(painter: QPainter, box: QRectF, roll: int | None, colour: str, pips: bool) -> None:
    side = box.width()
    fill_with(painter, "white", pen(colour, side / 16))
    painter.drawRoundedRect(box, side / 4.5, side / 4.5)
    if pips and roll in _PIPS:
        fill_with(painter, colour)
        for place in map(int, _PIPS[roll]):
            offset = QPointF(place % 3 - 1, place // 3 - 1) * side * 0.25
            painter.drawEllipse(box.center() + offset, side / 11, side / 11)
    else:
        painter.setFont(font(side * (0.5 if (roll or 0) < 100 else 0.38), bold=True))
        centred_text(painter, box, "?" if roll is None else str(roll), colour)
