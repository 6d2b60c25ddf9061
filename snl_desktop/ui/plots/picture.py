"""A plot as a picture that stands alone, with its title and caption."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter

from snl_desktop.art.pictures import Drawing
from snl_desktop.art.strokes import centred_text, font
from snl_desktop.art.theme import LIGHT
from snl_desktop.ui.plots.plot import Plot

PICTURE = QSize(900, 560)
_BODY = QRectF(10, 46, 880, 460)


@contextmanager
def drawing_of(plot: Plot[Any]) -> Iterator[tuple[Drawing, str]]:
    """The drawing, and its title."""
    copy = plot.export_copy(_BODY.size().toSize())

    def draw(painter: QPainter) -> None:
        copy.paint_export(painter, _BODY.topLeft())
        painter.setFont(font(19, bold=True))
        centred_text(painter, QRectF(0, 8, PICTURE.width(), 36), copy.title, LIGHT.text)
        painter.setFont(font(13))
        painter.setPen(QColor(LIGHT.muted))
        below = QRectF(20, _BODY.bottom(), PICTURE.width() - 40, PICTURE.height() - _BODY.bottom())
        painter.drawText(
            below, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, copy.caption
        )

    try:
        yield draw, copy.title
    finally:
        copy.hide()
        copy.deleteLater()
