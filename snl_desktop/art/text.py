"""Plain text in any script, wrapped and shrunk to fit. It stays real text in SVG and PDF."""

import math
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QGlyphRun,
    QImage,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QTextLayout,
    QTextOption,
)

from snl_desktop.art.strokes import font, saved

LINE_HEIGHT, BASELINE = 1.2, 0.95  # times the size
WHOLE_WORDS_DOWN_TO = 0.3  # of the largest size; below that, a long word is broken instead
PIXELS_AN_EM = 128
_SHOW_EMOJI = (QPaintEngine.Type.Raster, QPaintEngine.Type.SVG)
_COLOUR_TABLES = ("CBLC", "COLR", "sbix")


@dataclass(frozen=True)
class Line:
    text: str
    width: float
    right_to_left: bool


@dataclass(frozen=True)
class Text:
    lines: tuple[Line, ...]
    size: int
    bold: bool

    @property
    def width(self) -> float:
        return max(line.width for line in self.lines)

    @property
    def height(self) -> float:
        return len(self.lines) * LINE_HEIGHT * self.size

    def places(self, box: QRectF, *, centred: bool = True) -> list[QRectF]:
        """Place its lines half-way down `box`. Uncentred, each starts where its script does."""
        top, step = box.center().y() - self.height / 2, LINE_HEIGHT * self.size
        places = []
        for index, line in enumerate(self.lines):
            share = 0.5 if centred else float(line.right_to_left)
            left = box.left() + share * (box.width() - line.width)
            places.append(QRectF(left, top + index * step, line.width, step))
        return places

    @property
    def has_outline(self) -> bool:
        """Colour emoji have none, and Qt stops drawing them once it has been asked for one."""
        lettering = font(self.size, bold=self.bold)
        return not any(has_colour_emoji(line.text, lettering) for line in self.lines)

    def outline(self, box: QRectF) -> QPainterPath:
        """Return the outline of its letters, centred in `box`."""
        path, lettering = QPainterPath(), font(self.size, bold=self.bold)
        for line, place in zip(self.lines, self.places(box), strict=True):
            mark = "\N{RIGHT-TO-LEFT MARK}" if line.right_to_left else ""
            path.addText(self._baseline(place), lettering, mark + line.text)
        return path

    def paint(self, painter: QPainter, box: QRectF, colour: str, *, centred: bool = True) -> None:
        ways = Qt.LayoutDirection
        with saved(painter):
            painter.setFont(font(self.size, bold=self.bold))
            painter.setPen(QColor(colour))
            for line, place in zip(self.lines, self.places(box, centred=centred), strict=True):
                painter.setLayoutDirection(
                    ways.RightToLeft if line.right_to_left else ways.LeftToRight
                )
                painter.drawText(self._baseline(place), line.text)
                paint_emoji_on_paper(painter, self._baseline(place), line.text)

    def _baseline(self, place: QRectF) -> QPointF:
        return place.topLeft() + QPointF(0, BASELINE * self.size)


def wrapped(
    text: str, size: int, width: float, *, bold: bool = False, whole_words: bool = False
) -> Text:
    """Break text into lines. With `whole_words`, a word that is too long for one sticks out."""
    lettering, modes = font(size, bold=bold), QTextOption.WrapMode
    metrics, option = QFontMetricsF(lettering), QTextOption()
    option.setWrapMode(modes.WordWrap if whole_words else modes.WrapAtWordBoundaryOrAnywhere)
    lines = []
    for paragraph in text.split("\n"):
        layout = QTextLayout(paragraph, lettering)
        layout.setTextOption(option)
        layout.beginLayout()
        units, backwards = paragraph.encode("utf-16-le"), _is_right_to_left(paragraph)
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            start = 2 * line.textStart()  # Qt counts in UTF-16
            part = units[start : start + 2 * line.textLength()].decode("utf-16-le").strip()
            lines.append(Line(part, metrics.horizontalAdvance(part), backwards))
        layout.endLayout()
    return Text(tuple(lines), size, bold)


@lru_cache(maxsize=8192)
def fitted(text: str, width: float, height: float, largest: int, *, bold: bool = False) -> Text:
    """Wrap text at the largest size that fits."""
    size = largest
    while True:
        whole_words = size >= WHOLE_WORDS_DOWN_TO * largest
        result = wrapped(text, size, width, bold=bold, whole_words=whole_words)
        if size == 1 or (result.width <= width + 0.5 and result.height <= height):
            return result
        size -= max(1, size // 12)


def paint_fitted(
    painter: QPainter,
    box: QRectF,
    text: str,
    size: int,
    colour: str,
    *,
    bold: bool = False,
    centred: bool = True,
) -> None:
    """Paint text at `size`, or smaller if it must be."""
    fitting = fitted(text, box.width(), box.height(), size, bold=bold)
    fitting.paint(painter, box, colour, centred=centred)


def missing_characters(texts: Iterable[str]) -> list[str]:
    """Return the characters that no installed font has, which would print as empty boxes."""
    return [character for character in dict.fromkeys("".join(texts)) if _is_missing(character)]


@lru_cache(maxsize=4096)
def _is_missing(character: str) -> bool:
    is_variation = "VARIATION SELECTOR" in unicodedata.name(character, "")
    if character.isspace() or is_variation or unicodedata.category(character) == "Cf":
        return False  # these have no picture of their own
    layout = one_line(character, font(20))
    return any(0 in run.glyphIndexes() for run in layout.glyphRuns())


def _is_right_to_left(text: str) -> bool:
    """Say whether the first letter runs from right to left."""
    directions = (unicodedata.bidirectional(character) for character in text)
    return next((way != "L" for way in directions if way in ("L", "R", "AL")), False)


def has_colour_emoji(text: str, font: QFont) -> bool:
    return bool(_colour_runs(one_line(text, font)))


def paint_emoji_on_paper(painter: QPainter, baseline: QPointF, text: str) -> None:
    """Paint a line's colour emoji as pictures, since Qt leaves them out of PDFs and prints."""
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
