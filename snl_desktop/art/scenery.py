"""What makes a look more than its colours: a border on the frame, and a ground on the squares."""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise, starmap

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from snl_desktop.art.geometry import Geometry
from snl_desktop.art.labels import is_picture
from snl_desktop.art.pieces import paint_star
from snl_desktop.art.strokes import fill_with, inset, pen, point, polygon, saved, stroke_with
from snl_desktop.art.theme import color
from snl_desktop.game.checks import Array

Motif = Callable[[QPainter, int], None]  # painted about the origin; the number varies it
RAINBOW = ("#f0565c", "#fb9d3b", "#fbdc4b", "#62c568", "#4aa8ee", "#8d6be0")
PETALS = ("#ffffff", "#ff9ec7", "#ffd75e", "#c9a8ff")
SEA, SAND, LEAF = "#3ba3dc", "#f6dfa4", "#7cc45a"
MOTIF_GAP = 50.0


def border_steps(painter: QPainter, geometry: Geometry) -> Iterator[None]:
    palette, width = geometry.board.print_settings.palette, geometry.frame
    if palette == "rainbow":
        for index, colour in enumerate(RAINBOW):
            band = inset(geometry.grid, width * (index / len(RAINBOW) - 1))
            fill_with(painter, colour)
            painter.drawRoundedRect(band, 20 - 3 * index, 20 - 3 * index)
    elif palette == "seaside":
        _paint_shore(painter, inset(geometry.grid, -width))
    if palette not in _BORDERS:
        return
    path = inset(geometry.grid, -width / 2)
    corners = [path.topLeft(), path.topRight(), path.bottomRight(), path.bottomLeft()]
    for side in starmap(QLineF, pairwise([*corners, corners[0]])):
        count = round(side.length() / MOTIF_GAP)
        for index in range(count):
            _place(painter, _BORDERS[palette], side.pointAt(index / count), index)
        yield


def scenery_steps(painter: QPainter, geometry: Geometry) -> Iterator[None]:
    """Paint something faint on each square, where no words are."""
    board = geometry.board
    if (motif := _GROUNDS.get(board.print_settings.palette)) is None:
        return
    for square in range(1, board.squares):
        if square not in board.specials and not is_picture(board.labels.get(square, "")):
            within = (
                QPointF(62, 24) if square in board.labels else QPointF(30 + square % 3 * 20, 76)
            )
            _place(painter, motif, geometry.box(square).topLeft() + within, square)
            yield


def _place(painter: QPainter, motif: Motif, at: QPointF, number: int) -> None:
    with saved(painter):
        painter.translate(at)
        motif(painter, number)


def _wave(width: float, height: float, crests: float) -> Array:
    along = np.linspace(0, 1, round(12 * crests) + 1)
    return width * along + 1j * height * np.abs(np.sin(math.pi * crests * along))


def _paint_shore(painter: QPainter, frame: QRectF) -> None:
    """Paint sea all round, and sand along the bottom."""
    fill_with(painter, SEA)
    painter.drawRoundedRect(frame, 20, 20)
    sand = QRectF(frame.left(), frame.bottom() - 40, frame.width(), 40)
    fill_with(painter, SAND)
    painter.drawRoundedRect(sand, 20, 20)


def _sea_life(painter: QPainter, number: int) -> None:
    if number % 4 == 0:
        paint_star(painter, 0j, 10, "#f4705f", "#fff0e0")
    elif number % 4 == 2:
        _fish(painter, "#ffb43c")
    else:
        _ripple(painter, "#ffffff", 20)


def _fish(painter: QPainter, colour: QColor | str) -> None:
    fill_with(painter, colour)
    painter.drawEllipse(QPointF(-3, 0), 8, 5.5)
    painter.drawPolygon(polygon(np.array([3, 11 - 6j, 11 + 6j])))
    fill_with(painter, "white")
    painter.drawEllipse(QPointF(-6.5, -1), 1.5, 1.5)


def _ripple(painter: QPainter, colour: QColor | str, width: float) -> None:
    stroke_with(painter, pen(colour, 2.2))
    for level in (-6j, 2j):
        painter.drawPolyline(polygon(_wave(width, 4, width // 10) - width / 2 + level))


def _water(painter: QPainter, number: int) -> None:
    if number % 5 == 0:
        painter.scale(1.4, 1.4)
        _fish(painter, color(SEA, 90))
    else:
        _ripple(painter, color(SEA, 80), 40)


def _flower(painter: QPainter, colour: str, radius: float) -> None:
    fill_with(painter, colour)
    for petal in 0.55 * radius * np.exp(2j * math.pi * np.arange(5) / 5):
        painter.drawEllipse(point(petal), 0.45 * radius, 0.45 * radius)
    fill_with(painter, "#f5a623")
    painter.drawEllipse(QPointF(), 0.3 * radius, 0.3 * radius)


def _hedge(painter: QPainter, number: int) -> None:
    if number % 2 == 0:
        _flower(painter, PETALS[number // 2 % len(PETALS)], 11)
        return
    fill_with(painter, LEAF)
    for _ in range(2):
        painter.rotate(125)
        painter.drawEllipse(QPointF(5, 0), 6.5, 3.2)


def _lawn(painter: QPainter, number: int) -> None:
    stroke_with(painter, pen(color(LEAF, 150), 2.2))
    for tip in (-9 - 2j, -3 - 8j, 4 - 7j, 10 - 1j):
        painter.drawLine(point(9j + tip.real / 3), point(tip))
    if number % 3 == 0:
        painter.translate(-18, 1)
        _flower(painter, "#ffc4dd", 7)


def _sky(painter: QPainter, number: int) -> None:
    if number % 2:
        paint_star(painter, 0j, 9, "white", "white")
        return
    fill_with(painter, "white")
    painter.drawRoundedRect(QRectF(-18, -1, 36, 11), 5.5, 5.5)
    painter.drawEllipse(QPointF(-6, -1), 7, 7)
    painter.drawEllipse(QPointF(4, -3), 9, 9)


_BORDERS: dict[str, Motif] = {"garden": _hedge, "seaside": _sea_life}
_GROUNDS: dict[str, Motif] = {"garden": _lawn, "seaside": _water, "rainbow": _sky}
