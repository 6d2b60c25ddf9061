"""A small chain's state diagram: its states in a ring, with an arrow for each transition."""

import cmath
import math
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QTransform

from snl_desktop.art.chart import Chart, Frame, Painted, Readout, in_a_row
from snl_desktop.art.strokes import centred_text, fill_with, font, pen, point, polygon, stroke_with
from snl_desktop.art.theme import color
from snl_desktop.game.frozen import Array
from snl_desktop.i18n import tr, trn
from snl_desktop.studies.classroom.matrices import Matrix
from snl_desktop.text.wording import counted
from snl_desktop.ui.plots.matrix import LitMatrix

MOST_LABELLED = 20  # arrows; with more, only those from the lit state have their probabilities
BEND = 0.16  # of an arrow's length, so that two between the same states keep apart


def _ring(states: int) -> Array:
    """Clockwise from the left, on a circle of radius 1."""
    places: Array = -np.exp(2j * math.pi * np.arange(states) / states)
    return places


def _clearest(path: Array, obstacles: Array) -> complex:
    """The point, away from the path's ends, that is furthest from them all."""
    inner = path[len(path) // 5 : len(path) * 3 // 4]
    return complex(inner[abs(inner[:, None] - obstacles).min(axis=1).argmax()])


class _Graph:
    def __init__(self, matrix: Matrix, lit: int | None, frame: Frame) -> None:
        self._matrix, self.lit, self._theme = matrix, lit, frame.theme
        ring, room = _ring(len(matrix.rows)), complex(frame.size.width(), frame.size.height())
        self.radius = min(room.real, room.imag) / max(13, 1.3 * len(ring))  # of a state
        half = (room - self.radius * (7 + 5j)) / 2
        self.centres = (
            room / 2 + ring.real * min(half.real, 1.6 * half.imag) + 1j * ring.imag * half.imag
        )

    def read(self, at: QPointF) -> Readout:
        near = np.flatnonzero(abs(self.centres - complex(at.x(), at.y())) <= self.radius)
        if not len(near):
            return Readout()
        return Readout(tr("From {square}", square=self._matrix.row_names[near[0]]), int(near[0]))

    def paint(self, painter: QPainter, to_pixels: QTransform) -> None:
        painter.setTransform(to_pixels, combine=True)
        matrix, theme, ring = self._matrix, self._theme, _ring(len(self._matrix.rows))
        arrows = np.argwhere(matrix.values > 0).tolist()
        paths = [self._path(start, end, ring[start]) for start, end in arrows]
        for (start, _), path in zip(arrows, paths, strict=True):
            faded = self.lit is not None and start != self.lit
            ink = theme.pins[0] if start == self.lit else theme.muted
            self._paint_arrow(painter, path, color(ink, 60 if faded else 255))
        painter.setFont(font(max(0.8 * self.radius, 11)))
        labelled = {
            cell: path
            for cell, path in zip(map(tuple, arrows), paths, strict=True)
            if cell[0] == self.lit or (self.lit is None and len(arrows) <= MOST_LABELLED)
        }
        for cell, path in labelled.items():
            others = [other for other in labelled.values() if other is not path]
            spot = _clearest(path, np.concatenate([self.centres, *others]))
            self._paint_label(painter, spot, matrix.text(*cell))
        painter.setFont(font(max(0.95 * self.radius, 10), bold=True))
        for place, (centre, name) in enumerate(zip(self.centres, matrix.row_names, strict=True)):
            is_home = place == len(ring) - 1
            outline = pen(theme.pins[0] if place == self.lit else theme.accent, 2)
            fill_with(painter, theme.goal if is_home else theme.card, outline)
            painter.drawEllipse(point(centre), self.radius, self.radius)
            ink = theme.on_goal if is_home else theme.text
            centred_text(painter, QRectF(point(centre), point(centre)), name, ink)

    def _path(self, start: int, end: int, outwards: complex) -> Array:
        here, there, along = self.centres[start], self.centres[end], np.linspace(0, 1, 80)
        if start == end:
            points = here + outwards * self.radius * 1.1 * (1 - np.exp(2j * math.pi * along))
        else:
            bend = BEND if self._matrix.values[end, start] else 0
            points = here + (there - here) * (along - 2j * bend * along * (1 - along))
        clear: Array = points[np.minimum(abs(points - here), abs(points - there)) > self.radius + 1]
        return clear if len(clear) > 3 else points

    def _paint_arrow(self, painter: QPainter, path: Array, ink: QColor) -> None:
        stroke_with(painter, pen(ink, max(1.4, self.radius / 14)))
        painter.drawPolyline(polygon(path[:-1]))
        back = cmath.rect(max(7, self.radius / 2), cmath.phase(path[-4] - path[-1]))
        fill_with(painter, ink)
        painter.drawPolygon(polygon(path[-1] + back * np.array([0, 1 + 0.4j, 1 - 0.4j])))

    def _paint_label(self, painter: QPainter, at: complex, text: str) -> None:
        box = QRectF(painter.fontMetrics().boundingRect(text)).adjusted(-3, 0, 3, 0)
        box.moveCenter(point(at))
        painter.fillRect(box, QColor(self._theme.card))
        centred_text(painter, box, text, self._theme.text)


def diagram_chart(data: LitMatrix | None, frame: Frame) -> Chart:
    """A read-out's target is a place among the states."""
    if data is None or data.matrix is None:
        return Chart(tr("The state diagram"))
    graph, states = _Graph(data.matrix, data.row, frame), counted(len(data.matrix.rows), "state")
    arrows = int(np.count_nonzero(data.matrix.values))
    return Chart(
        tr("The state diagram"),
        series=[Painted(graph.paint)],
        caption=data.caption,
        summary=trn(
            "{states}, joined by {n} arrow", "{states}, joined by {n} arrows", arrows, states=states
        ),
        read=graph.read,
        stops=partial(in_a_row, graph.centres.real, graph.centres.imag),
    )
