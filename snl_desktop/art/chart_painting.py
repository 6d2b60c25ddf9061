"""Paints a chart on paper or into a picture, and the words of one on screen too."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF, QTransform

from snl_desktop.art.chart import Area, Axis, Bars, Chart, Curve, Dots, Frame, Painted, Series
from snl_desktop.art.strokes import centred_text, draw_fitted, fill_with, font, polygon, saved
from snl_desktop.art.theme import LIGHT, Theme, color
from snl_desktop.game.checks import Array

MOST_COVERED = 0.45  # of a plot; a legend that would hide more is left out
LINES_A_TICK_ACROSS, LINES_A_TICK_UP = 4.1, 1.7
FAR = 1e5  # pixels; painting goes wrong much beyond this
PICTURE = QSize(900, 560)
_BODY = QRectF(10, 46, 880, 460)
PICTURE_FRAME = Frame(LIGHT, _BODY.size() - QSizeF(100, 50), line=17, alone=True)


def paint_chart(painter: QPainter, chart: Chart, box: QRectF, theme: Theme) -> None:
    """Paint it in the painter's font, without its title and caption."""
    area, to_pixels = box, QTransform.fromTranslate(box.left(), box.top())
    if chart.x is not None and chart.y is not None:
        metrics = painter.fontMetrics()
        left = metrics.horizontalAdvance(chart.y.widest) + metrics.height() + 11
        area = box.adjusted(left, 8, -16, -2 * metrics.height() - 8)
        if chart.is_table:  # its columns are named above it
            area.translate(0, 2 * metrics.height())
        to_pixels = _fitting(chart.x, chart.y, area, downwards=chart.is_table)
        _paint_axes(painter, chart.x, chart.y, area, to_pixels, theme)
        paint_grid(painter, chart, area, theme)
    with saved(painter):
        painter.setClipRect(area, Qt.ClipOperation.IntersectClip)
        for series in chart.series:
            with saved(painter):
                _paint_series(painter, series, to_pixels)
    paint_words(painter, chart, box, area, theme)


def paint_grid(painter: QPainter, chart: Chart, area: QRectF, theme: Theme) -> None:
    if chart.y is None or chart.is_table:
        return
    (low, high), room = chart.y.span, area.height() / painter.fontMetrics().height()
    painter.setPen(QPen(color(theme.line, 130), 1))
    for tick in chart.y.ticks(low, high, room / LINES_A_TICK_UP):
        y = round(area.bottom() - (tick - low) / (high - low) * area.height()) + 0.5
        painter.drawLine(QLineF(area.left(), y, area.right(), y))


def paint_words(painter: QPainter, chart: Chart, box: QRectF, area: QRectF, theme: Theme) -> None:
    """Paint the axes' titles and the legend. `area` is the part of `box` inside the axes."""
    line = painter.fontMetrics().height()
    if chart.x is not None and chart.y is not None:
        top = box.top() if chart.is_table else box.bottom() - line - 2
        below = QRectF(area.left(), top, area.width(), line)
        painter.setPen(QColor(theme.muted))
        draw_fitted(painter, below.toRect(), Qt.AlignmentFlag.AlignCenter, chart.x.title)
        with saved(painter):
            painter.rotate(-90)
            reach = min(area.center().y() - box.top(), box.bottom() - area.center().y())
            beside = QRectF(-area.center().y() - reach, box.left(), 2 * reach, line)
            draw_fitted(painter, beside.toRect(), Qt.AlignmentFlag.AlignCenter, chart.y.title)
    if chart.keys:
        _paint_legend(painter, chart, area.adjusted(8, 0, 0, -6), theme)


def _fitting(x: Axis, y: Axis, area: QRectF, downwards: bool) -> QTransform:
    (left, right), (bottom, top) = x.span, y.span[::-1] if downwards else y.span
    across, up = area.width() / (right - left), area.height() / (bottom - top)
    return QTransform(across, 0, 0, up, area.left() - left * across, area.top() - top * up)


def _paint_axes(
    painter: QPainter, x: Axis, y: Axis, area: QRectF, to_pixels: QTransform, theme: Theme
) -> None:
    line = painter.fontMetrics().height()
    painter.setPen(QPen(QColor(theme.line), 1))
    painter.drawPolyline([area.topLeft(), area.bottomLeft(), area.bottomRight()])
    for tick in x.ticks(*x.span, area.width() / line / LINES_A_TICK_ACROSS):
        height = area.top() - line / 2 if to_pixels.m22() > 0 else area.bottom() + 4 + line / 2
        at = QPointF(to_pixels.m11() * tick + to_pixels.dx(), height)
        centred_text(painter, QRectF(at, at), x.label(tick), theme.muted)
    flags = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
    for tick in y.ticks(*y.span, area.height() / line / LINES_A_TICK_UP):
        at = QPointF(area.left() - 6, to_pixels.m22() * tick + to_pixels.dy())
        painter.drawText(QRectF(at, at), flags, y.label(tick))


def _paint_series(painter: QPainter, series: Series, to_pixels: QTransform) -> None:
    def points(x: Array, y: Array) -> QPolygonF:
        x, y = to_pixels.m11() * x + to_pixels.dx(), to_pixels.m22() * y + to_pixels.dy()
        return polygon((np.clip(x, -FAR, FAR) + 1j * np.clip(y, -FAR, FAR))[np.isfinite(y)])

    match series:
        case Curve():
            painter.setPen(series.pen)
            for part in np.split(np.arange(len(series.y)), np.flatnonzero(np.isnan(series.y))):
                painter.drawPolyline(points(series.x[part], series.y[part]))
        case Area():
            fill_with(painter, color(series.colour, series.opacity))
            painter.drawPolygon(points(series.x, series.y))
        case Bars():
            lefts, rights, tops = series.boxes(QSizeF(1 / to_pixels.m11(), -1 / to_pixels.m22()))
            feet = points(rights, np.full(len(rights), series.base))
            for corners in zip(points(lefts, tops).toList(), feet.toList(), strict=True):
                painter.fillRect(QRectF(*corners), color(series.colour, series.opacity))
        case Dots():
            fill_with(painter, series.colour)
            for at in points(series.x, series.y).toList():
                painter.drawEllipse(at, series.radius, series.radius)
        case Painted():
            series.paint(painter, to_pixels)


def _paint_legend(painter: QPainter, chart: Chart, area: QRectF, theme: Theme) -> None:
    metrics = painter.fontMetrics()
    widest, elide = int(area.width() * 0.85), Qt.TextElideMode.ElideMiddle
    texts = [metrics.elidedText(key.text, elide, widest) for key in chart.keys]
    line = metrics.height()
    box = QRectF(0, 0, max(map(metrics.horizontalAdvance, texts)) + 34, line * len(texts) + 4)
    covers = box.width() * box.height() > MOST_COVERED * area.width() * area.height()
    if covers or box.height() > area.height():
        return
    if chart.legend_corner == Qt.Corner.BottomRightCorner:
        box.moveBottomRight(area.bottomRight())
    elif chart.legend_corner == Qt.Corner.TopLeftCorner:
        box.moveTopLeft(area.topLeft())
    else:
        box.moveTopRight(area.topRight())
    painter.fillRect(box, color(theme.card, 215))
    for index, (key, text) in enumerate(zip(chart.keys, texts, strict=True)):
        x, y = box.left() + 4, box.top() + 2 + (index + 0.5) * line
        if key.style is None:
            painter.fillRect(QRectF(x + 4, y - 5, 10, 10), QColor(key.colour))
        else:
            painter.setPen(QPen(QColor(key.colour), 2, key.style))
            painter.drawLine(QLineF(x, y, x + 18, y))
        painter.setPen(QColor(theme.text))
        painter.drawText(QPointF(x + 24, y + line / 2 - metrics.descent()), text)


def paint_picture(painter: QPainter, chart: Chart) -> None:
    """Paint a chart that stands alone, with its title and caption, at the size of `PICTURE`."""
    painter.setFont(font(19, bold=True))
    centred_text(painter, QRectF(0, 8, PICTURE.width(), 36), chart.title, LIGHT.text)
    painter.setFont(font(13))
    paint_chart(painter, chart, _BODY, LIGHT)
    painter.setPen(QColor(LIGHT.muted))
    below = QRectF(20, _BODY.bottom(), PICTURE.width() - 40, PICTURE.height() - _BODY.bottom())
    painter.drawText(below, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, chart.caption)
