"""A plot's legend."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from snl_desktop.art.theme import Theme, color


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
