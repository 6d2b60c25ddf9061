"""Small helpers for painting."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPainter, QPen, QPolygonF

from snl_desktop.game.checks import Array

SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing
SMALLEST_FIT = 0.6  # of a font's own size


def point(at: complex) -> QPointF:
    return QPointF(at.real, at.imag)


def polygon(points: Array) -> QPolygonF:
    return QPolygonF(list(map(QPointF, points.real.tolist(), points.imag.tolist())))


def pen(colour: QColor | str, width: float) -> QPen:
    style = Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    return QPen(QColor(colour), width, *style)


def fill_with(painter: QPainter, colour: QColor | str, outline: QPen | None = None) -> None:
    painter.setBrush(QColor(colour))
    painter.setPen(outline or Qt.PenStyle.NoPen)


def stroke_with(painter: QPainter, outline: QPen) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(outline)


def inset(box: QRectF, margin: float) -> QRectF:
    """A negative margin grows it."""
    return box.adjusted(margin, margin, -margin, -margin)


def font(pixels: float, *, bold: bool = False) -> QFont:
    """Return a font that is unhinted, so that text keeps its proportions at any scale."""
    result = QFont(QGuiApplication.font())
    result.setPixelSize(max(1, round(pixels)))
    result.setBold(bold)
    result.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    result.setFeature(QFont.Tag("liga"), 0)  # or a search of a PDF would miss the "fi" in "five"
    return result


def centred_text(painter: QPainter, box: QRectF, text: str, colour: QColor | str) -> None:
    painter.setPen(QColor(colour))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)


@contextmanager
def saved(painter: QPainter) -> Iterator[None]:
    painter.save()
    try:
        yield
    finally:
        painter.restore()


def draw_fitted(painter: QPainter, box: QRect, align: Qt.AlignmentFlag, text: str) -> None:
    """Draw text in smaller letters if need be, since half a figure would be a wrong one."""
    own = painter.font()
    smaller = QFont(own)
    while (
        painter.fontMetrics().horizontalAdvance(text) > box.width()
        and smaller.pointSizeF() > SMALLEST_FIT * own.pointSizeF()
    ):
        smaller.setPointSizeF(smaller.pointSizeF() * 0.95)
        painter.setFont(smaller)
    shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width() + 1)
    painter.drawText(box, align, shown)
    painter.setFont(own)
