"""A job's pages as they will print, drawn off the window's thread."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from snl_desktop.art.printing.job import Pages, PrintJob
from snl_desktop.art.printing.pages import page_warnings, pages_of
from snl_desktop.art.strokes import SMOOTH, centred_text, saved
from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.i18n import tr
from snl_desktop.ui.state.task import Task
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.theme import current_theme

PADDING = 10  # pixels
BETWEEN_SHEETS = 50.0  # in the pages' units
SETTLE_MS = 60  # of resizing


@dataclass(frozen=True)
class Proof:
    job: PrintJob
    pages: Pages
    warnings: list[str]
    image: QImage


def _proof_steps(job: PrintJob, room: QSize) -> Steps[Proof]:
    pages = pages_of(job)
    pitch = pages.size + QSizeF(BETWEEN_SHEETS, BETWEEN_SHEETS)
    down = math.ceil(len(pages.drawings) / pages.across)
    whole = QSizeF(pages.across * pitch.width(), down * pitch.height())
    # Twice as fine as it is shown, since text so small would be drawn unevenly.
    scale = 2 * min(room.width() / whole.width(), room.height() / whole.height())
    image = QImage((whole * scale).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHints(SMOOTH)
        painter.scale(scale, scale)
        painter.translate(BETWEEN_SHEETS / 2, BETWEEN_SHEETS / 2)
        for index, draw in enumerate(pages.drawings):
            row, column = divmod(index, pages.across)
            with saved(painter):
                painter.translate(column * pitch.width(), row * pitch.height())
                painter.fillRect(QRectF(QPointF(), pages.size), QColor("white"))
                draw(painter)
    shown = image.scaledToWidth(image.width() // 2, Qt.TransformationMode.SmoothTransformation)
    yield Proof(job, pages, page_warnings(job, pages), shown)


class PrintPreview(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        named(self, "print_preview", tr("Preview of the page"))
        self._job: PrintJob | None = None
        self._last: Proof | None = None
        self._pixels = QSize()  # the room that it was last drawn for
        self._task = Task(self, self._key, lambda key: _proof_steps(*key))
        self._task.changed.connect(self._take)
        self._settled = QTimer(self, interval=SETTLE_MS, singleShot=True)
        self._settled.timeout.connect(self._draw_again)
        self.setMinimumSize(280, 280)

    @property
    def proof(self) -> Proof | None:
        """Of the latest job, once that is drawn."""
        return self._last if self._last and self._last.job == self._job else None

    def show_job(self, job: PrintJob) -> None:
        self._job = job
        self._draw_again()
        self.changed.emit()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._settled.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, room = current_theme(), QRectF(self._room())
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.line))
            if self._last is None:
                centred_text(painter, room, tr("Working it out…"), theme.muted)
                return
            image = self._last.image
            size = QSizeF(image.size()).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
            box = QRectF(QPointF(), size)
            box.moveCenter(room.center())
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setOpacity(1 if self.proof else 0.75)
            painter.drawImage(box.toRect(), image)

    def _room(self) -> QRect:
        return self.rect().adjusted(PADDING, PADDING, -PADDING, -PADDING)

    def _key(self) -> tuple[PrintJob, QSize] | None:
        return None if self._job is None else (self._job, self._pixels)

    def _draw_again(self) -> None:
        self._pixels = self._room().size() * self.devicePixelRatioF()
        self._task.follow()

    def _take(self) -> None:
        self._last = self._task.result
        self.changed.emit()
        self.update()
