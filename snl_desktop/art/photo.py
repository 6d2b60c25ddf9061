"""A photo of a board: read at a size that suits the screen, and straightened."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter, QPolygonF, QTransform

from snl_desktop.art.strokes import SMOOTH
from snl_desktop.game.checks import InputError

MAX_BYTES, MAX_PIXELS = 100 * 2**20, 200_000_000
LONGEST_SIDE = 2400  # pixels; a photo is read no larger than this
STRAIGHT_SIDE = 1500
KEEP_SHAPE = Qt.AspectRatioMode.KeepAspectRatio
FORMATS = {"jpeg", "png", "bmp", "gif", "webp", "tiff"}
OTHER_SUFFIXES = ".heic", ".heif", ".avif", ".pdf"
SUFFIXES = ".jpg", ".tif", *(f".{name}" for name in FORMATS), *OTHER_SUFFIXES


def is_picture(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES or _format_of(path) in FORMATS


def _format_of(path: Path) -> str:
    return QImageReader.imageFormat(str(path)).toStdString() if path.is_file() else ""


def read_photo(path: Path) -> QImage:
    """Read a picture the way up that its tag says."""
    if path.suffix.lower() in OTHER_SUFFIXES and _format_of(path) not in FORMATS:
        raise InputError("This kind of picture cannot be read. Save it as JPEG or PNG.")
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    reader.setAllocationLimit(4 * MAX_PIXELS // 2**20 + 1)
    size = reader.size()
    if size.isValid() and (
        size.width() * size.height() > MAX_PIXELS or path.stat().st_size > MAX_BYTES
    ):
        raise InputError("A picture may have 200 megapixels and 100 MB, and this has more.")
    if max(size.width(), size.height()) > LONGEST_SIDE:
        reader.setScaledSize(
            size.scaled(LONGEST_SIDE, LONGEST_SIDE, KEEP_SHAPE).expandedTo(QSize(1, 1))
        )
    if (image := reader.read()).isNull():
        raise InputError("This picture is damaged, or cannot be read.")
    return image


def fit_for_screen(image: QImage) -> QImage:
    if max(image.width(), image.height()) <= LONGEST_SIDE:
        return image
    return image.scaled(LONGEST_SIDE, LONGEST_SIDE, KEEP_SHAPE)


def onto(corners: Sequence[QPointF], box: QRectF) -> QTransform | None:
    """Map corners to a box's, anticlockwise from its bottom left. None if they are crossed."""
    points = [complex(corner.x(), corner.y()) for corner in corners]
    edges = [later - earlier for earlier, later in pairwise([*points, *points[:2]])]
    turns = [(one.conjugate() * other).imag for one, other in pairwise(edges)]
    is_convex = min(turns) > 0 or max(turns) < 0
    square = QPolygonF([box.bottomLeft(), box.bottomRight(), box.topRight(), box.topLeft()])
    transform = QTransform()
    is_mapped = is_convex and QTransform.quadToQuad(QPolygonF(corners), square, transform)
    return transform if is_mapped else None


def straightened(photo: QImage, corners: Sequence[QPointF]) -> QImage:
    image = QImage(STRAIGHT_SIDE, STRAIGHT_SIDE, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.setRenderHints(SMOOTH)
        painter.setTransform(onto(corners, QRectF(image.rect())) or QTransform())
        painter.drawImage(photo.rect(), photo)
    return image
