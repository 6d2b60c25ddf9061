"""The signs on special squares: a stop sign with a pause, and a die in a circling arrow."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from snl_desktop.art.strokes import fill_with, pen, point, polygon, saved, stroke_with
from snl_desktop.art.theme import Theme
from snl_desktop.game.rules import MISS, Special

RADIUS = 30.0  # at which they are drawn, before scaling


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
