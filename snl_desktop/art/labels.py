"""What is written on the squares, over the jumps: labels, and the signs of special squares."""

import unicodedata
from collections.abc import Iterator, Mapping

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from snl_desktop.art.geometry import BAND_BOTTOM, BAND_TOP, Geometry
from snl_desktop.art.pieces import paint_badge
from snl_desktop.art.strokes import pen
from snl_desktop.art.text import Text, fitted
from snl_desktop.art.theme import Theme, color, ink_colour, square_colour
from snl_desktop.game.board import Board
from snl_desktop.i18n import tr
from snl_desktop.text.wording import sentence_case, special_name

# Within a square, from its top left corner.
LABEL_BOX = QRectF(5, BAND_TOP, 90, BAND_BOTTOM - BAND_TOP)
LOW_LABEL_BOX = LABEL_BOX.adjusted(0, 16, 0, 0)  # under a jump that bends above it
PICTURE_BOX = QRectF(8, 18, 84, 80)  # for a label that is only an emoji
CAPTION_BOX = QRectF(4, 73, 92, 22)
SMALL_CAPTION_BOX = QRectF(33, 6, 33, 28)
VALUE_BOX = QRectF(5, 64, 90, 31)
LABEL_SIZE, PICTURE_SIZE, CAPTION_SIZE, VALUE_SIZE = 24, 66, 14, 24
NARROWEST = 24.0  # where jumps leave a label less room than this, it is written over them
SMALLEST_OUTLINED = 12
# Of 255, for what lies between words and jumps. Outlined words need less to be clear.
PLATE_OPACITY, OUTLINED_PLATE_OPACITY = 225, 185


def label_steps(geometry: Geometry) -> Iterator[tuple[int, Text, QRectF] | None]:
    """Yield each label's square, text and place clear of the jumps, after pauses of None.

    They are of one size, which most can have. The rest shrink.
    """
    labels, sizes = geometry.board.labels, []
    for square, label in labels.items():
        if not is_picture(label):
            sizes.append(_placed(geometry, square, LABEL_SIZE)[0].size)
            yield None
    usual = int(np.percentile(sizes, 15)) if sizes else LABEL_SIZE
    for square, label in labels.items():
        yield square, *_placed(geometry, square, PICTURE_SIZE if is_picture(label) else usual)


def _placed(geometry: Geometry, square: int, largest: int) -> tuple[Text, QRectF]:
    label, corner = geometry.board.labels[square], geometry.box(square).topLeft()
    rooms = [LABEL_BOX, LOW_LABEL_BOX]
    if is_picture(label) and square not in geometry.board.specials:
        rooms.append(PICTURE_BOX)
    clear = (geometry.clear_part(room.translated(corner)) for room in rooms)
    boxes = [box for box in clear if box.width() >= NARROWEST] or [LABEL_BOX.translated(corner)]
    choices = [(fitted(label, int(box.width()), box.height(), largest), box) for box in boxes]
    return max(choices, key=lambda choice: choice[0].size)


def is_picture(label: str) -> bool:
    """Say whether it has only symbols, with the marks and joiners that emoji are made of."""
    kinds = {unicodedata.category(character) for character in label.strip()}
    return "So" in kinds and kinds <= {"So", "Sk", "Mn", "Cf"}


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
    for placed in label_steps(geometry):
        if placed is not None:
            square, text, box = placed
            if over_colour or geometry.clear_part(box).width() < box.width() - 1:
                write(square, text, box.translated(-geometry.box(square).topLeft()))
            else:
                text.paint(painter, box, ink_colour(board, square, theme))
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
