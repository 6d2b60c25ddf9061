"""A small chain's state diagram: its states in a ring, with an arrow for each transition."""

import cmath
import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QColor, QPainter

from snl_desktop.art.strokes import centred_text, fill_with, font, pen, point, polygon, stroke_with
from snl_desktop.art.theme import Theme, color
from snl_desktop.game.frozen import Array
from snl_desktop.i18n import trn
from snl_desktop.studies.classroom.matrices import Matrix
from snl_desktop.text.wording import counted
from snl_desktop.ui.plots.items import PixelItem
from snl_desktop.ui.plots.plot import Plot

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


class _Graph(PixelItem):
    def __init__(self) -> None:
        super().__init__()
        self.lit: int | None = None
        self.radius = 0.0  # of a state, in pixels
        self.centres = np.zeros(0, complex)

    def show_chain(self, matrix: Matrix, theme: Theme) -> None:
        self._matrix, self._theme = matrix, theme
        self.place(np.array([0.0, 1.0]), np.array([0.0, 1.0]))

    def draw(self, painter: QPainter, x: Array, y: Array, on_screen: bool) -> None:
        if not len(x):
            return
        matrix, theme, ring = self._matrix, self._theme, _ring(len(self._matrix.rows))
        room = QRectF(x[0], y[1], x[1] - x[0], y[0] - y[1])
        self.radius = min(room.width(), room.height()) / max(13, 1.3 * len(ring))
        half = (complex(room.width(), room.height()) - self.radius * (7 + 5j)) / 2
        middle = complex(room.center().x(), room.center().y())
        self.centres = (
            middle + ring.real * min(half.real, 1.6 * half.imag) + 1j * ring.imag * half.imag
        )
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


class StateDiagram(Plot[Matrix]):
    state_pointed = Signal(object)  # its place among the states, or None
    rules_off_stops = False

    def __init__(self) -> None:
        super().__init__("state_diagram", "The state diagram")
        self.box.setMouseEnabled(x=False, y=False)
        self.graph = self.add(_Graph())
        self._state: int | None = None
        self.x_axis.hide()
        self.y_axis.hide()
        self.centralLayout.setContentsMargins(0, 0, 0, 0)

    def light(self, state: int | None) -> None:
        self.graph.lit = state
        self.viewport().update()

    def redraw(self, data: Matrix | None) -> None:
        self.frame((0, 1), (0, 1))
        self.graph.hide()
        if data is not None:
            self.graph.show_chain(data, self.theme)

    def summary(self, data: Matrix) -> str:
        states, arrows = len(data.rows), int(np.count_nonzero(data.values))
        return trn(
            "{states} in a ring, joined by {n} arrow",
            "{states} in a ring, joined by {n} arrows",
            arrows,
            states=counted(states, "state"),
        )

    def stops(self) -> list[QPointF]:
        return [self.box.mapSceneToView(point(centre)) for centre in self.graph.centres]

    def describe(self, x: float, y: float) -> str:
        at = self.box.mapViewToScene(point(complex(x, y)))
        near = np.flatnonzero(
            abs(self.graph.centres - complex(at.x(), at.y())) <= self.graph.radius
        )
        if self.data is None or not len(near) or near[0] >= len(self.data.rows):
            return ""
        self._state = int(near[0])
        return f"From {self.data.row_names[self._state]}"

    def pointed(self, at_something: bool) -> None:
        self.state_pointed.emit(self._state if at_something else None)

    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:
        painter.fillRect(rect, QColor(self.theme.card))
