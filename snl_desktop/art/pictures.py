"""The board as a picture or a page to play on."""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QGuiApplication,
    QImage,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
)
from PySide6.QtSvg import QSvgGenerator

from snl_desktop.art.board import SMOOTH, paint_board
from snl_desktop.art.geometry import Geometry
from snl_desktop.art.strokes import font
from snl_desktop.art.theme import LIGHT, PAPER
from snl_desktop.files.atomic import FilePath, write_bytes
from snl_desktop.game.board import Board
from snl_desktop.game.errors import InputError
from snl_desktop.game.wording import how_to_play

Drawing = Callable[[QPainter], None]
PAPERS = {
    "A4": QPageSize.PageSizeId.A4,
    "Letter": QPageSize.PageSizeId.Letter,
    "A3": QPageSize.PageSizeId.A3,
}
PAGE_WIDTH = 1000  # pages are laid out in thousandths of their shorter side
MARGIN_MM = 12
UNTITLED = "Snakes and Ladders"


def start_without_display() -> None:
    if QGuiApplication.instance() is None:
        os.environ["QT_QPA_PLATFORM"] = "offscreen" if os.name != "nt" else "windows"
        QGuiApplication(["snl"])


def export_board(board: Board, path: FilePath, paper: str = "A4") -> None:
    if Path(path).suffix.lower() == ".pdf":
        write_bytes(path, _pdf(board, paper))
        return
    bounds = Geometry(board).bounds
    side = max(900, 45 * min(32, max(board.rows, board.columns)))
    size = (bounds.size() * (side / max(bounds.width(), bounds.height()))).toSize() + QSize(40, 40)
    heading = 60 if board.name else 0
    room = QRectF(20, 20 + heading, size.width() - 40, size.height() - 40)

    def draw(painter: QPainter) -> None:
        _paint_title(painter, QRectF(20, 10, room.width(), heading), board.name)
        paint_board(painter, board, room, LIGHT)

    export_drawing(draw, size + QSize(0, heading), board.name or UNTITLED, path)


def export_drawing(draw: Drawing, size: QSize, title: str, path: FilePath) -> None:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    suffix = Path(path).suffix.lower()
    if suffix == ".png":
        image_of(draw, size).save(buffer, "PNG")  # type: ignore[call-overload]
    elif suffix == ".svg":
        svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the version that can clip
        svg.setOutputDevice(buffer)
        svg.setSize(size)
        svg.setViewBox(QRect(0, 0, size.width(), size.height()))
        svg.setResolution(round(QGuiApplication.primaryScreen().logicalDotsPerInch()))
        svg.setTitle(title)
        svg.setDescription(UNTITLED)
        with QPainter(svg) as painter:
            painter.fillRect(svg.viewBox(), QColor("white"))
            draw(painter)
    else:
        raise InputError(f"A picture's name must end in .png or .svg, and {path} does not.")
    write_bytes(path, bytes(buffer.data().data()))


def image_of(draw: Drawing, size: QSize, scale: int = 2) -> QImage:
    image = QImage(size * scale, QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        painter.setRenderHints(SMOOTH)
        painter.scale(scale, scale)
        draw(painter)
    return image


def page_layout(board: Board, paper: QPageSize) -> QPageLayout:
    wide = board.columns > 1.4 * board.rows
    way = QPageLayout.Orientation.Landscape if wide else QPageLayout.Orientation.Portrait
    return QPageLayout(paper, way, QMarginsF(*[MARGIN_MM] * 4), QPageLayout.Unit.Millimeter)


def print_board(board: Board, device: QPagedPaintDevice) -> None:
    """A game that a family can play: its name, the board, and the rules."""
    painter = QPainter()
    if not painter.begin(device):
        raise InputError("The printer could not be started.")
    with painter:
        scale = min(device.width(), device.height()) / PAGE_WIDTH
        painter.scale(scale, scale)
        page = QRectF(0, 0, device.width() / scale, device.height() / scale)
        rules, wrapped = "\n".join(how_to_play(board)), Qt.TextFlag.TextWordWrap
        painter.setFont(font(21))
        words = painter.boundingRect(page.adjusted(12, 0, -12, 0), wrapped, rules)
        shape = Geometry(board).bounds
        around = 110 + words.height() + 30
        height = min(page.height() - around, page.width() * shape.height() / shape.width())
        top = (page.height() - around - height) / 2
        words.moveTop(top + 110 + height + 25)
        painter.setPen(QColor(PAPER.text))
        painter.drawText(words.adjusted(0, 0, 2, 2), wrapped, rules)
        _paint_title(painter, QRectF(0, top, page.width(), 95), board.name or UNTITLED)
        paint_board(painter, board, QRectF(0, top + 110, page.width(), height), PAPER)


def _pdf(board: Board, paper: str) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(board.name or UNTITLED)
    writer.setPageLayout(page_layout(board, QPageSize(PAPERS[paper])))
    print_board(board, writer)
    return bytes(buffer.data().data())


def _paint_title(painter: QPainter, box: QRectF, title: str) -> None:
    size = 0.55 * box.height()
    natural = QFontMetricsF(font(size, bold=True)).horizontalAdvance(title)
    painter.setFont(font(size * max(0.4, min(1, 0.97 * box.width() / max(natural, 1))), bold=True))
    painter.setPen(QColor(PAPER.text))
    fitting = QFontMetricsF(painter.font()).elidedText(
        title, Qt.TextElideMode.ElideRight, box.width()
    )
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, fitting)
