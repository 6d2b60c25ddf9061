"""What is written on the squares, over the jumps: labels, and the signs of special squares."""

from collections.abc import Iterator, Mapping

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from snl_desktop.art.geometry import Geometry
from snl_desktop.art.pieces import paint_badge
from snl_desktop.art.strokes import pen
from snl_desktop.art.text import Text, fitted, wrapped
from snl_desktop.art.theme import Theme, color, ink_colour, square_colour
from snl_desktop.game.board import Board
from snl_desktop.i18n import tr
from snl_desktop.text.wording import sentence_case, special_name

# Within a square, from its top left corner.
LABEL_BOX = QRectF(7, 39, 86, 55)
CAPTION_BOX = QRectF(4, 73, 92, 22)
SMALL_CAPTION_BOX = QRectF(33, 6, 33, 28)
VALUE_BOX = QRectF(5, 64, 90, 31)
LABEL_SIZE, CAPTION_SIZE, VALUE_SIZE = 26, 14, 24
WRAPPED_SIZE = 18  # so that several lines leave some of a snake to be seen
SMALLEST_OUTLINED = 12
# Of 255, for what lies between words and jumps. Outlined words need less to be clear.
PLATE_OPACITY, OUTLINED_PLATE_OPACITY = 225, 185


def label_text(label: str, largest: int = LABEL_SIZE) -> Text:
    text = fitted(label, LABEL_BOX.width(), LABEL_BOX.height(), LABEL_SIZE)
    if len(text.lines) > 1:
        largest = min(largest, WRAPPED_SIZE)
    return text if text.size <= largest else wrapped(label, largest, LABEL_BOX.width())


def has_words(board: Board) -> bool:
    return bool(board.labels or _captions(board))


def word_steps(
    painter: QPainter,
    geometry: Geometry,
    theme: Theme,
    values: Mapping[int, str] | None = None,
    over_colour: bool = False,
) -> Iterator[None]:
    """A heat map's `values` take the place of all words. `over_colour` is for tinted squares."""
    board = geometry.board

    def write(square: int, text: Text, within: QRectF) -> None:
        box = within.translated(geometry.box(square).topLeft())
        places = text.places(box)
        if over_colour:
            _paint_plate(painter, places, color(theme.squares[0], PLATE_OPACITY))
        elif any(geometry.is_crossed(place) for place in places):
            paper = square_colour(board, square, theme)
            outlined = text.size >= SMALLEST_OUTLINED and text.has_outline
            opacity = OUTLINED_PLATE_OPACITY if outlined else PLATE_OPACITY
            _paint_plate(painter, places, color(paper, opacity))
            if outlined:
                painter.strokePath(text.outline(box), pen(paper, 0.3 * text.size))
        text.paint(painter, box, theme.number if over_colour else ink_colour(board, square, theme))

    for square, special in board.specials.items():
        corner, crowded = geometry.box(square).topLeft(), square in board.labels
        at, radius = (81 + 20j, 15) if crowded else (66 + 43j, 27)
        paint_badge(painter, special, complex(corner.x(), corner.y()) + at, radius, theme)
        yield
    if values is not None:
        for square, value in values.items():
            write(square, _fitted_in(VALUE_BOX, value, VALUE_SIZE), VALUE_BOX)
            yield
        return
    for square, caption in _captions(board).items():
        box = SMALL_CAPTION_BOX if square in board.labels else CAPTION_BOX
        write(square, _fitted_in(box, caption, CAPTION_SIZE), box)
        yield
    sizes = []
    for label in board.labels.values():
        sizes.append(label_text(label).size)
        yield
    # A few short words are not let tower over the rest.
    usual = round(np.percentile(sizes, 30) * 1.1) if sizes else 0
    for square, label in board.labels.items():
        write(square, label_text(label, usual), LABEL_BOX)
        yield


def _captions(board: Board) -> dict[int, str]:
    start = {1: tr("Start")} if board.rules.start == 1 else {}
    return start | {at: sentence_case(special_name(kind)) for at, kind in board.specials.items()}


def _fitted_in(box: QRectF, text: str, size: int) -> Text:
    return fitted(text, box.width(), box.height(), size, bold=True)


def _paint_plate(painter: QPainter, lines: list[QRectF], colour: QColor) -> None:
    plate = QPainterPath()
    plate.setFillRule(Qt.FillRule.WindingFill)
    for line in lines:
        plate.addRoundedRect(line.adjusted(-2.5, -0.5, 2.5, 0.5), 5, 5)
    painter.fillPath(plate, colour)
