"""The title, between a ladder and a snake."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from snl_desktop.art.geometry import spine
from snl_desktop.art.jumps import paint_ladder, paint_snake
from snl_desktop.art.strokes import saved
from snl_desktop.art.text import Text, fitted
from snl_desktop.art.theme import Theme

SIZE, HEIGHT = 112, 170.0
ORNAMENT_WIDTH, ORNAMENT_HEIGHT = 290.0, 150.0
WIDE = 4 * ORNAMENT_WIDTH


def title_height(title: str, width: float) -> float:
    """In a narrow column the title wraps, and the ornaments go under it."""
    if not title:
        return 0
    return HEIGHT if width > WIDE else _in_a_column(title, width).height + ORNAMENT_HEIGHT


def paint_title(painter: QPainter, box: QRectF, title: str, theme: Theme) -> None:
    if box.width() > WIDE:
        words, middle = box, box.center()
        text = fitted(title, box.width() - 2 * ORNAMENT_WIDTH, box.height(), SIZE, bold=True)
        reach = (text.width + ORNAMENT_WIDTH) / 2
    else:
        words = box.adjusted(0, 0, 0, -ORNAMENT_HEIGHT)
        middle = QPointF(box.center().x(), box.bottom() - 0.45 * ORNAMENT_HEIGHT)
        text, reach = _in_a_column(title, box.width()), ORNAMENT_WIDTH / 2
    text.paint(painter, words, theme.frame)
    with saved(painter):
        painter.translate(middle - QPointF(reach, 0))
        painter.scale(1.25, 1.25)
        paint_ladder(painter, -70 + 25j, 70 - 25j, theme, girth=1)
    with saved(painter):
        painter.translate(middle + QPointF(reach - 120, 0))
        paint_snake(painter, spine(205 - 14j, 16 + 22j, 1, width=300), theme, girth=1.2)


def _in_a_column(title: str, width: float) -> Text:
    return fitted(title, width, 2 * HEIGHT, round(0.85 * SIZE), bold=True)
