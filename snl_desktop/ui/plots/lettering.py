"""The words on a plot: legend, axis titles, hint and read-out."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from snl_desktop.art.strokes import centred_text, fill_with, saved
from snl_desktop.art.theme import Theme, color

MOST_COVERED = 0.45  # of a plot; a legend that would hide more is left out


@dataclass(frozen=True)
class Key:
    """An entry of the legend: a line in this style, or a block if it has none."""

    text: str
    colour: str
    style: Qt.PenStyle | None = Qt.PenStyle.SolidLine


def paint_legend(
    painter: QPainter, keys: Sequence[Key], area: QRectF, corner: Qt.Corner, theme: Theme
) -> None:
    if not keys:
        return
    metrics = painter.fontMetrics()
    widest, elide = int(area.width() * 0.85), Qt.TextElideMode.ElideMiddle
    texts = [metrics.elidedText(key.text, elide, widest) for key in keys]
    line = metrics.height()
    box = QRectF(0, 0, max(map(metrics.horizontalAdvance, texts)) + 34, line * len(texts) + 4)
    if box.width() * box.height() > MOST_COVERED * area.width() * area.height():
        return
    if corner == Qt.Corner.BottomRightCorner:
        box.moveBottomRight(area.bottomRight())
    elif corner == Qt.Corner.TopLeftCorner:
        box.moveTopLeft(area.topLeft())
    else:
        box.moveTopRight(area.topRight())
    painter.fillRect(box, color(theme.card, 215))
    for index, (key, text) in enumerate(zip(keys, texts, strict=True)):
        x, y = box.left() + 4, box.top() + 2 + (index + 0.5) * line
        if key.style is None:
            painter.fillRect(QRectF(x + 4, y - 5, 10, 10), QColor(key.colour))
        else:
            painter.setPen(QPen(QColor(key.colour), 2, key.style))
            painter.drawLine(QLineF(x, y, x + 18, y))
        painter.setPen(QColor(theme.text))
        painter.drawText(QPointF(x + 24, y + line / 2 - metrics.descent()), text)


def paint_titles(
    painter: QPainter, titles: tuple[str, str], area: QRectF, bottom: float, theme: Theme
) -> None:
    """Under and beside the `area` of the data."""
    across, up = titles
    line = painter.fontMetrics().height()
    below = QRectF(area.left(), bottom - line - 2, area.width(), line)
    centred_text(painter, below, across, theme.muted)
    with saved(painter):
        painter.rotate(-90)
        centred_text(painter, QRectF(-area.bottom(), 0, area.height(), line), up, theme.muted)


def paint_hint(painter: QPainter, hint: str, area: QRectF, theme: Theme) -> None:
    wrapped = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
    painter.setPen(QColor(theme.muted))
    painter.drawText(area.adjusted(8, 0, -8, 0), wrapped, hint)


def paint_readout(
    painter: QPainter, text: str, pointer: QPointF, right: float, theme: Theme
) -> None:
    bubble = painter.boundingRect(QRectF(), 0, text).adjusted(-7, -3, 7, 3)
    bubble.moveBottomLeft(pointer + QPointF(10, -8))
    bubble.moveTo(max(0, min(bubble.x(), right - bubble.width())), max(0, bubble.y()))
    fill_with(painter, theme.text)
    painter.drawRoundedRect(bubble, 6, 6)
    centred_text(painter, bubble, text, theme.card)
