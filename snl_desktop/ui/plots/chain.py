"""A Markov chain in pictures: a matrix with its entries, and a small chain's state diagram."""

import cmath
import math
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from snl_desktop.art.chart import Axis, Chart, Curve, Frame, Painted, Readout, Span, Zoom, in_a_row
from snl_desktop.art.strokes import (
    centred_text,
    fill_with,
    font,
    inset,
    pen,
    point,
    polygon,
    stroke_with,
)
from snl_desktop.art.theme import Theme, color
from snl_desktop.game.checks import Array
from snl_desktop.i18n import tr, trn
from snl_desktop.studies.matrices import FEW_STATES, Matrix, Step
from snl_desktop.text.wording import counted

Entry = tuple[int, int]  # row, column
LEAST_LETTERING, MOST_LETTERING = 9, 24  # pixels
UNDER_ENTRIES = 0.6  # the picture's opacity, so that they can be read on it
FAINTEST = 0.15  # so that no entry above zero is lost
_ACROSS = {Step.FUNDAMENTAL: tr("On square")}
MOST_LABELLED = 20  # arrows; with more, one state's are shown at a time
BEND = 0.16  # of an arrow's length, so that two between the same states keep apart


@dataclass(frozen=True)
class LitMatrix:
    matrix: Matrix | None
    caption: str = ""
    hint: str = ""
    row: int | None = None
    column: int | None = None


def strengths(values: Array) -> Array:
    """Scale values from 0 to 1, by the square root, which keeps small entries apart."""
    highest = values[np.isfinite(values)].max(initial=0) or 1
    shares = np.sqrt(np.minimum(np.nan_to_num(values, nan=highest, posinf=highest) / highest, 1))
    return np.where(values == 0, 0, FAINTEST + (1 - FAINTEST) * shares)


def matrix_chart(data: LitMatrix | None, frame: Frame) -> Chart:
    """Entry (row, column) is the unit square from that corner, and is its read-out's target."""
    if data is None or (matrix := data.matrix) is None or not matrix.rows:
        return Chart(tr("The transition matrix"), hint=data.hint if data else "")
    rows, columns = matrix.values.shape
    if not matrix.columns:
        return _turns_left_chart(data, matrix, frame)
    across = 0, columns
    (left, right), (top, bottom) = frame.zoomed or (across, (0, rows))
    seen = QRectF(left, top, right - left, bottom - top).toAlignedRect() & QRect(
        0, 0, columns, rows
    )

    emphasis = 1.5 if rows <= FEW_STATES else 1

    def axis(title: str, span: Span, names: list[str]) -> Axis:
        ticks = {place + 0.5: name for place, name in enumerate(names)}
        zoom = Zoom(*span, narrowest=min(4, span[1] - span[0]))
        return Axis(title, span, names=ticks, zoom=zoom, emphasis=emphasis, widest="1000*")

    def read(at: QPointF) -> Readout:
        row, column = math.floor(at.y()), math.floor(at.x())
        if not (0 <= row < rows and 0 <= column < columns):
            return Readout()
        return Readout(matrix.meaning(row, column), (row, column))

    return Chart(
        matrix.title,
        axis(_ACROSS.get(matrix.step, tr("To square")), across, matrix.column_names),
        axis(tr("From square"), (0, rows), matrix.row_names),
        [
            Painted(partial(_paint_entries, matrix, seen, frame.theme)),
            *_bands(data, matrix, frame.theme),
        ],
        caption=data.caption,
        summary=tr(
            "A matrix of {rows} by {columns}. The arrow keys read each entry",
            rows=rows,
            columns=columns,
        ),
        is_table=True,
        read=read,
        stops=list,
    )


def _turns_left_chart(data: LitMatrix, matrix: Matrix, frame: Frame) -> Chart:
    """Wrap the one column into a grid, so that each value has room to be read."""
    count, size, theme = len(matrix.rows), frame.size, frame.theme
    across = min(count, math.ceil(math.sqrt(count * size.width() / size.height() / 1.4)))
    width = size.width() / across
    height = min(size.height() / math.ceil(count / across), width)
    boxes = [QRectF(n % across * width, n // across * height, width, height) for n in range(count)]

    def paint(painter: QPainter, to_pixels: QTransform) -> None:
        painter.setTransform(to_pixels, combine=True)
        lettering = min(width / 3.6, height / 2.8, MOST_LETTERING)
        for row, (box, strength) in enumerate(
            zip(boxes, strengths(matrix.values[:, 0] ** 2), strict=True)
        ):
            outline = pen(theme.pins[0], 2) if row == data.row else pen(theme.card, 2)
            fill_with(painter, color(theme.accent, round(130 * strength)), outline)
            painter.drawRect(inset(box, 1))
            if lettering >= 6:
                painter.setFont(font(0.85 * lettering))
                centred_text(
                    painter, box.adjusted(0, 0, 0, -height / 2), matrix.row_names[row], theme.text
                )
                painter.setFont(font(lettering, bold=True))
                centred_text(
                    painter, box.adjusted(0, height / 3, 0, 0), matrix.text(row, 0), theme.text
                )

    def read(at: QPointF) -> Readout:
        row = next((row for row, box in enumerate(boxes) if box.contains(at)), None)
        return Readout() if row is None else Readout(matrix.meaning(row, 0), (row, 0))

    return Chart(
        matrix.title,
        series=[Painted(paint)],
        caption=data.caption,
        summary=matrix.meaning(0, 0),
        read=read,
        stops=lambda: [box.center() for box in boxes],
    )


def _bands(lit: LitMatrix, matrix: Matrix, theme: Theme) -> list[Curve]:
    rows, columns = matrix.values.shape
    boxes = [] if lit.row is None else [(0, lit.row, columns, 1)]
    boxes += [] if lit.column is None else [(lit.column, 0, 1, rows)]
    right, down = np.array([0, 1, 1, 0, 0]), np.array([0, 0, 1, 1, 0])
    return [
        Curve(x + wide * right, y + high * down, theme.pins[0], 2) for x, y, wide, high in boxes
    ]


@lru_cache(maxsize=2)
def _image(matrix: Matrix, colour: str) -> QImage:
    rows, columns = matrix.values.shape
    alphas = np.ascontiguousarray(255 * strengths(matrix.values), np.uint32)
    pixels = alphas << 24 | QColor(colour).rgb() & 0xFFFFFF
    return QImage(pixels.data, columns, rows, QImage.Format.Format_ARGB32).copy()


def _paint_entries(
    matrix: Matrix, seen: QRect, theme: Theme, painter: QPainter, to_pixels: QTransform
) -> None:
    # With several entries to a pixel, picking one of them would lose the rest.
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, to_pixels.m22() < 1)
    lettering = min(to_pixels.m11() / 3.4, to_pixels.m22() * 0.62, MOST_LETTERING)
    painter.setOpacity(UNDER_ENTRIES if lettering >= LEAST_LETTERING else 1)
    painter.drawImage(to_pixels.mapRect(QRectF(seen)), _image(matrix, theme.accent), QRectF(seen))
    painter.setOpacity(1)
    if lettering < LEAST_LETTERING:
        return
    painter.setFont(font(lettering))
    for row in range(seen.top(), seen.bottom() + 1):
        for column in range(seen.left(), seen.right() + 1):
            box = to_pixels.mapRect(QRectF(column, row, 1, 1))
            stroke_with(painter, pen(theme.line, 1))
            painter.drawRect(box)
            ink = theme.text if matrix.values[row, column] else theme.muted
            centred_text(painter, box, matrix.text(row, column), ink)


def _ring(states: int) -> Array:
    """Place states clockwise from the left, on a circle of radius 1."""
    places: Array = -np.exp(2j * math.pi * np.arange(states) / states)
    return places


def _clearest(path: Array, obstacles: Array) -> complex:
    """The point, away from the path's ends, that is furthest from them all."""
    inner = path[len(path) // 5 : len(path) * 3 // 4]
    return complex(inner[abs(inner[:, None] - obstacles).min(axis=1).argmax()])


class _Graph:
    def __init__(self, matrix: Matrix, lit: int | None, frame: Frame) -> None:
        self.is_crowded = np.count_nonzero(matrix.values) > MOST_LABELLED
        self._matrix, self._theme = matrix, frame.theme
        self.lit = 0 if lit is None and self.is_crowded else lit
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
            self._paint_arrow(
                painter, path, color(ink, (28 if self.is_crowded else 60) if faded else 255)
            )
        painter.setFont(font(max(0.8 * self.radius, 11)))
        labelled = {
            cell: path
            for cell, path in zip(map(tuple, arrows), paths, strict=True)
            if cell[0] == self.lit or self.lit is None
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
