"""Colour emoji, which Qt leaves out of a PDF or a printed page unless they are pictures."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QGlyphRun, QImage, QPaintEngine, QPainter, QTextLayout, QTextOption

PIXELS_AN_EM = 128
_SHOW_EMOJI = (QPaintEngine.Type.Raster, QPaintEngine.Type.SVG)
_COLOUR_TABLES = ("CBLC", "COLR", "sbix")


def has_colour_emoji(text: str, font: QFont) -> bool:
    return bool(_colour_runs(one_line(text, font)))


def paint_emoji_on_paper(painter: QPainter, baseline: QPointF, text: str) -> None:
    """Those of a line that `painter` has just drawn, in its present font and direction."""
    if painter.paintEngine().type() in _SHOW_EMOJI or text.isascii():
        return
    layout = one_line(text, painter.font(), painter.layoutDirection())
    runs, line = _colour_runs(layout), layout.lineAt(0)
    if not runs:
        return
    scale = PIXELS_AN_EM / painter.font().pixelSize()
    width, height = (math.ceil(scale * side) for side in (line.naturalTextWidth(), line.height()))
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as onto:
        onto.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        onto.scale(scale, scale)
        for run in runs:
            onto.drawGlyphRun(QPointF(), run)
    corner = baseline - QPointF(0, line.ascent())
    painter.drawImage(QRectF(corner, image.size().toSizeF() / scale), image)


def one_line(
    text: str, font: QFont, direction: Qt.LayoutDirection = Qt.LayoutDirection.LeftToRight
) -> QTextLayout:
    layout, option = QTextLayout(text, font), QTextOption()
    option.setTextDirection(direction)
    option.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
    layout.setTextOption(option)
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    return layout


def _colour_runs(layout: QTextLayout) -> list[QGlyphRun]:
    return [
        run
        for run in layout.glyphRuns()
        if any(not run.rawFont().fontTable(table).isEmpty() for table in _COLOUR_TABLES)
    ]
