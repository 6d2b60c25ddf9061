"""Sends a job's pages to a printer, a PDF or a picture."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPainter, QPdfWriter

from snl_desktop.art.pictures import UNTITLED, export_drawing
from snl_desktop.art.printing.job import MARGIN, UNITS_A_MM, Pages, PrintJob
from snl_desktop.art.strokes import SMOOTH, inset, saved
from snl_desktop.files.atomic import FilePath, write_bytes
from snl_desktop.game.checks import InputError
from snl_desktop.game.print_settings import Layout
from snl_desktop.i18n import tr

UNITS_AN_INCH = round(25.4 * UNITS_A_MM)


def document_name(job: PrintJob) -> str:
    return job.title or job.board.name or tr(UNTITLED)


def page_layout(job: PrintJob, pages: Pages) -> QPageLayout:
    """Without margins, since the pages have their own."""
    ways = QPageLayout.Orientation
    way = ways.Landscape if pages.size.width() > pages.size.height() else ways.Portrait
    return QPageLayout(job.page_size, way, QMarginsF())


def print_pages(job: PrintJob, pages: Pages, device: QPagedPaintDevice) -> None:
    """If the device has come to hold other paper, they are made to fit that."""
    painter = QPainter()
    if not painter.begin(device):
        raise InputError("The printer could not be started.")
    with painter:
        painter.setRenderHints(SMOOTH)
        room = QRectF(0, 0, device.width(), device.height())
        if job.layout is Layout.PICTURE:  # which is cropped
            room = inset(room, MARGIN / UNITS_AN_INCH * device.logicalDpiX())
        scale = min(room.width() / pages.size.width(), room.height() / pages.size.height())
        for index, draw in enumerate(pages.drawings):
            if index and not device.newPage():
                raise InputError("The printer stopped before the last page.")
            with saved(painter):
                painter.translate(room.center())
                painter.scale(scale, scale)
                painter.translate(-QRectF(QPointF(), pages.size).center())
                draw(painter)


def export_pages(job: PrintJob, pages: Pages, path: FilePath) -> None:
    """As PDF, PNG or SVG, by the ending of the file's name."""
    if Path(path).suffix.lower() == ".pdf":
        write_bytes(path, _pdf(job, pages))
    elif len(pages.drawings) > 1:
        raise InputError(
            "A poster has several pages, so it must be a .pdf file, not {path}.", path=path
        )
    else:
        size, name = pages.size.toSize(), document_name(job)
        export_drawing(pages.drawings[0], size, name, path, dots_an_inch=UNITS_AN_INCH)


def _pdf(job: PrintJob, pages: Pages) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(document_name(job))
    writer.setPageLayout(page_layout(job, pages))
    print_pages(job, pages, writer)
    return bytes(buffer.data().data())
