"""Tokens, dice, and the signs on special squares."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from snl_desktop.art.strokes import (
    centred_text,
    fill_with,
    font,
    pen,
    point,
    polygon,
    saved,
    stroke_with,
)
from snl_desktop.art.theme import LIGHT, Theme, color
from snl_desktop.game.rules import MISS, Special

TOKEN_RADIUS = 27.0
MOST_PIPS = 6
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # places in a 3 x 3 grid
RADIUS = 30.0  # at which they are drawn, before scaling


def paint_token(painter: QPainter, at: complex, radius: float, seat: int, colour: str) -> None:
    """It carries its seat's number, so that colour is not all that tells tokens apart."""
    with saved(painter):
        painter.translate(point(at))
        painter.scale(radius / TOKEN_RADIUS, radius / TOKEN_RADIUS)
        fill_with(painter, color("black", 70))
        painter.drawEllipse(QPointF(2, 5), TOKEN_RADIUS + 1, TOKEN_RADIUS + 1)
        fill_with(painter, colour, pen("white", 5))
        painter.drawEllipse(QPointF(), TOKEN_RADIUS - 2, TOKEN_RADIUS - 2)
        painter.setFont(font(30, bold=True))
        centred_text(painter, QRectF(-20, -20, 40, 40), str(seat), "white")


def paint_pause_badge(painter: QPainter, at: complex, radius: float) -> None:
    """Paint a badge on the shoulder of a token that has a turn to miss."""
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


def special_colour(special: Special, theme: Theme) -> str:
    return theme.miss if special == MISS else theme.again


def paint_badge(
    painter: QPainter, special: Special, at: complex, radius: float, theme: Theme
) -> None:
    with saved(painter):
        painter.translate(point(at))
        painter.scale(radius / RADIUS, radius / RADIUS)
        if special == MISS:
            _paint_stop_sign(painter, theme)
        else:
            _paint_circling_die(painter, theme)


def paint_star(painter: QPainter, at: complex, radius: float, fill: str, edge: str) -> None:
    corners = np.exp(1j * math.pi * (np.arange(10) / 5 - 0.5)) * np.tile([1, 0.48], 5)
    fill_with(painter, fill, pen(edge, radius / 11))
    painter.drawPolygon(polygon(at + radius * corners))


def _paint_stop_sign(painter: QPainter, theme: Theme) -> None:
    corners = polygon(RADIUS * np.exp(1j * math.pi * (np.arange(8) + 0.5) / 4))
    paper, ink = ("white", theme.miss) if theme.line_art else (theme.miss, "white")
    fill_with(painter, paper, pen(ink, 3))
    painter.drawPolygon(corners)
    fill_with(painter, ink)
    for left in (-12, 3.5):
        painter.drawRoundedRect(QRectF(left, -14, 8.5, 28), 2.5, 2.5)


def _paint_circling_die(painter: QPainter, theme: Theme) -> None:
    ring = RADIUS - 7
    fill_with(painter, "white")
    painter.drawEllipse(QPointF(), RADIUS, RADIUS)
    stroke_with(painter, pen(theme.again, 5.5))
    painter.drawArc(QRectF(-ring, -ring, 2 * ring, 2 * ring), 70 * 16, 295 * 16)
    tip = np.exp(-1j * math.radians(70)) * (ring + np.array([-8.5, 8.5, -1 + 14j]))
    fill_with(painter, theme.again, pen(theme.again, 1.5))
    painter.drawPolygon(polygon(tip))
    fill_with(painter, "white", pen(theme.again, 2.5))
    painter.drawRoundedRect(QRectF(-10.5, -9.5, 21, 21), 4, 4)
    fill_with(painter, theme.again)
    for along in (-5, 0, 5):
        painter.drawEllipse(QPointF(along, 1 - along), 2.2, 2.2)
