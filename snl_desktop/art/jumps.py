"""Snakes and ladders."""

import cmath
import math
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPixmap, QPixmapCache, QTransform

from snl_desktop.art.geometry import LADDER_WIDTH, SNAKE_WIDTH, Geometry, Spine
from snl_desktop.art.strokes import (
    SMOOTH,
    fill_with,
    inset,
    pen,
    point,
    polygon,
    saved,
    stroke_with,
)
from snl_desktop.art.theme import SnakeColours, Theme, color
from snl_desktop.game.board import Jump
from snl_desktop.game.checks import Array

NECK = 16.0  # a head points away from the spot this far behind it
REACH = 42.0  # from a middle line to the furthest that is painted: the tip of a tongue
SHADOW = 3 + 5j
RUNG_GAP, MARKING_GAP = 27.0, 25.0


class Part(NamedTuple):
    """A ladder, a snake's body or a snake's head, with all that decides how it looks."""

    spine: Spine
    kind: Literal["ladder", "diamonds", "chevrons", "head"]
    shade: int
    theme: Theme
    girth: float


def paint_part(painter: QPainter, part: Part) -> None:
    spine, kind, shade, theme, girth = part
    if kind == "ladder":
        _paint_ladder(painter, spine, theme, girth)
    elif kind == "head":
        _paint_head(painter, spine, theme.snake(shade), theme, girth)
    else:
        _paint_snake(painter, spine, theme.snake(shade), theme, girth, kind == "diamonds")


def paint_remembered(painter: QPainter, part: Part) -> None:
    """Paint through Qt's cache of pictures, so that an edit draws only what it has changed."""
    to_pixels = painter.deviceTransform()
    spine, *look = part
    key = str(hash((spine.points.tobytes(), *look, repr(to_pixels))))
    points = spine.points[:1] if part.kind == "head" else spine.points
    corners = (QPointF(end(points.real), end(points.imag)) for end in (np.min, np.max))
    box = to_pixels.mapRect(inset(QRectF(*corners), -REACH)).toAlignedRect()
    picture = QPixmap()
    if not QPixmapCache.find(key, picture):
        picture = QPixmap(box.size())
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as own:
            own.setRenderHints(SMOOTH)
            own.setTransform(to_pixels * QTransform.fromTranslate(-box.x(), -box.y()))
            paint_part(own, part)
        QPixmapCache.insert(key, picture)
    with saved(painter):
        painter.setTransform(to_pixels.inverted()[0], combine=True)
        painter.drawPixmap(box.topLeft(), picture)


def jump_steps(
    painter: QPainter,
    geometry: Geometry,
    theme: Theme,
    hidden: int | None = None,
    paint: Callable[[QPainter, Part], None] = paint_part,
) -> Iterator[None]:
    """Paint every jump but the one that starts on `hidden`, pausing after each."""
    jumps = geometry.board.jumps
    starts = sorted(jumps.keys() - {hidden}, reverse=True)
    shades = {}
    for start, shade in geometry.snake_shades(len(theme.snakes)):
        shades[start] = shade
        yield
    snakes = [start for start in starts if start in shades]
    below: list[int] = []
    above: list[int] = []  # the ladders whose feet would be hidden
    for ladder in (start for start in starts if start not in shades):
        (above if geometry.is_under_a_snake(ladder) else below).append(ladder)
        yield
    for start in below + snakes + above:
        paint(painter, _body(geometry, (start, jumps[start]), shades.get(start, 0), theme))
        yield
    for start in snakes:  # last, so that no body covers one
        body = _body(geometry, (start, jumps[start]), shades[start], theme)
        paint(painter, body._replace(kind="head"))
        yield


def paint_jump(painter: QPainter, geometry: Geometry, start: int, end: int, theme: Theme) -> None:
    """Paint one that is not on the board yet."""
    body = _body(geometry, (start, end), start % len(theme.snakes), theme)
    paint_part(painter, body)
    if end < start:
        paint_part(painter, body._replace(kind="head"))


def paint_snake(painter: QPainter, spine: Spine, theme: Theme, girth: float) -> None:
    """Paint one that is on no board."""
    paint_part(painter, Part(spine, "diamonds", 0, theme, girth))
    paint_part(painter, Part(spine, "head", 0, theme, girth))


def _body(geometry: Geometry, jump: Jump, shade: int, theme: Theme) -> Part:
    start, end = jump
    ladder = Part(geometry.spine(start, end), "ladder", shade, theme, geometry.girth)
    return ladder if end > start else ladder._replace(kind="chevrons" if start % 2 else "diamonds")


def _paint_head(
    painter: QPainter, spine: Spine, colours: SnakeColours, theme: Theme, girth: float
) -> None:
    head, neck = spine.at(0), spine.at(NECK / spine.length)
    with saved(painter):
        painter.translate(point(head))
        painter.rotate(math.degrees(cmath.phase(head - neck)))
        painter.scale(girth, girth)
        _paint_face(painter, colours, theme)


def paint_ladder(
    painter: QPainter, foot: complex, top: complex, theme: Theme, girth: float
) -> None:
    """Paint one that is on no board."""
    _paint_ladder(painter, Spine(np.array([foot, top]), abs(top - foot)), theme, girth)


def _paint_ladder(painter: QPainter, spine: Spine, theme: Theme, girth: float) -> None:
    points = spine.points[[0, -1]] if spine.is_straight else spine.points
    along = girth * np.exp(1j * np.angle(np.gradient(points)))
    points = points + np.r_[-8, np.zeros(len(points) - 2), 8] * along
    side = 1j * along * (LADDER_WIDTH - 7) / 2
    count = max(3, round((spine.length + 16 * girth) / (girth * RUNG_GAP)))
    stops, done = (np.arange(count) + 0.5) / count, np.linspace(0, 1, len(points))
    rungs, rails = QPainterPath(), QPainterPath()
    for ends in np.transpose([np.interp(stops, done, points + way * side) for way in (1, -1)]):
        rungs.addPolygon(polygon(ends))
    for way in (1, -1):
        rails.addPolygon(polygon(points + way * side))
    if theme.shadow:
        shadow = pen(color("black", theme.shadow), 9 * girth)
        painter.strokePath(rails.translated(point(SHADOW)), shadow)
    layers = (
        (rungs, theme.ladder_edge, 8.5),
        (rungs, theme.ladder_light, 5),
        (rails, theme.ladder_edge, 10),
        (rails, theme.ladder, 6.5),
    )
    for lines, colour, width in layers:
        painter.strokePath(lines, pen(colour, girth * width))


def _paint_snake(
    painter: QPainter,
    spine: Spine,
    colours: SnakeColours,
    theme: Theme,
    girth: float,
    diamonds: bool,
) -> None:
    skin, edge = colours.skin, colours.edge
    points = spine.points
    heading = np.gradient(points)
    heading /= np.abs(heading)
    behind = np.linspace(0, spine.length, len(points))
    to_tail = np.clip((spine.length - behind) / min(190, 0.75 * spine.length), 0, 1)
    neck = 0.8 + 0.2 * np.minimum(behind / 70, 1)
    half = 1.2 + (girth * SNAKE_WIDTH / 2 - 1.2) * np.sin(to_tail * math.pi / 2) ** 0.85 * neck
    side = 1j * heading * half
    body = polygon(np.r_[points + side, (points - side)[::-1]])
    if theme.shadow:
        fill_with(painter, color("black", theme.shadow))
        painter.drawPolygon(body.translated(point(SHADOW)), Qt.FillRule.WindingFill)
    fill_with(painter, skin, pen(edge, 2.2 * girth))
    painter.drawPolygon(body, Qt.FillRule.WindingFill)
    if not theme.line_art:
        fill_with(painter, color(edge, 60))
        painter.drawPolygon(polygon(np.r_[points + side, (points + 0.5 * side)[::-1]]))
    fill_with(painter, colours.marking, pen(edge, girth) if theme.line_art else None)
    _paint_markings(painter, points, heading, half, behind, diamonds)


def _paint_markings(
    painter: QPainter, points: Array, heading: Array, half: Array, behind: Array, diamonds: bool
) -> None:
    stops = np.arange(36, behind[-1] - 16, MARKING_GAP)
    at, along, size = (np.interp(stops, behind, values) for values in (points, heading, half))
    if diamonds:
        outline = np.array([0.85, 0.58j, -0.85, -0.58j])
    else:  # chevrons
        outline = np.array([0.55, -0.1 + 0.82j, -0.6 + 0.82j, 0, -0.6 - 0.82j, -0.1 - 0.82j])
    for corners in at[:, None] + (along * size)[:, None] * outline:
        painter.drawPolygon(polygon(corners))


def _paint_face(painter: QPainter, colours: SnakeColours, theme: Theme) -> None:
    """Paint a head facing along x."""
    skin, edge = colours.skin, colours.edge
    tongue = QPainterPath(QPointF(20, 0))
    tongue.lineTo(30, 0)
    tongue.lineTo(36, -4.5)
    tongue.moveTo(30, 0)
    tongue.lineTo(36, 4.5)
    stroke_with(painter, pen(edge if theme.line_art else "#e0457b", 2.6))
    painter.drawPath(tongue)
    head = QPainterPath(QPointF(-17, 0))
    head.cubicTo(-17, -19, 2, -21, 13, -13)
    head.cubicTo(27, -6, 27, 6, 13, 13)
    head.cubicTo(2, 21, -17, 19, -17, 0)
    fill_with(painter, skin, pen(edge, 2.2))
    painter.drawPath(head)
    for side in (-1, 1):
        fill_with(painter, "white", pen(edge, 1.5))
        painter.drawEllipse(QPointF(0, 9 * side), 7.2, 7.2)
        fill_with(painter, "#1d1418")
        painter.drawEllipse(QPointF(1.8, 8.4 * side), 3.9, 3.9)
        fill_with(painter, "white")
        painter.drawEllipse(QPointF(3, 8.4 * side - 1.3), 1.3, 1.3)
        fill_with(painter, edge)
        painter.drawEllipse(QPointF(16.5, 3.6 * side), 1.3, 1.3)
