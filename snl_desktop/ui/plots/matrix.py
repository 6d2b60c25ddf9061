"""A matrix as a picture, with its entries written in wherever there is room for them."""

import math
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from snl_desktop.art.chart import Axis, Chart, Curve, Frame, Painted, Readout, Span, Zoom
from snl_desktop.art.strokes import centred_text, font, pen, stroke_with
from snl_desktop.art.theme import Theme
from snl_desktop.game.frozen import Array
from snl_desktop.i18n import tr
from snl_desktop.studies.classroom.matrices import Matrix, Step

Entry = tuple[int, int]  # row, column
LEAST_LETTERING, MOST_LETTERING = 9, 24  # pixels
UNDER_ENTRIES = 0.6  # the picture's opacity, so that they can be read on it
FAINTEST = 0.15  # so that no entry above zero is lost
_ACROSS = {Step.TURNS_LEFT: "", Step.FUNDAMENTAL: tr("On square")}


@dataclass(frozen=True)
class LitMatrix:
    matrix: Matrix | None
    caption: str = ""
    hint: str = ""
    row: int | None = None
    column: int | None = None


def strengths(values: Array) -> Array:
    """From 0 to 1, by the square root, which keeps small entries apart."""
    highest = values[np.isfinite(values)].max(initial=0) or 1
    shares = np.sqrt(np.minimum(np.nan_to_num(values, nan=highest, posinf=highest) / highest, 1))
    return np.where(values == 0, 0, FAINTEST + (1 - FAINTEST) * shares)


def matrix_chart(data: LitMatrix | None, frame: Frame) -> Chart:
    """Entry (row, column) is the unit square from that corner, and is its read-out's target."""
    if data is None or (matrix := data.matrix) is None or not matrix.rows:
        return Chart(tr("The transition matrix"), hint=data.hint if data else "")
    rows, columns = matrix.values.shape
    across = (0, columns) if matrix.columns else (-1.5, 2.5)
    (left, right), (top, bottom) = frame.zoomed or (across, (0, rows))
    seen = QRectF(left, top, right - left, bottom - top).toAlignedRect() & QRect(
        0, 0, columns, rows
    )

    def axis(title: str, span: Span, names: list[str]) -> Axis:
        ticks = {place + 0.5: name for place, name in enumerate(names)}
        zoom = Zoom(*span, narrowest=min(4, span[1] - span[0]))
        return Axis(title, span, names=ticks, zoom=zoom, widest="1000*")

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
