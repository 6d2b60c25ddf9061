"""The one dialog for printing a board and for saving it, with a preview drawn in the background."""

import math
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QDialog, QWidget

from snl_desktop.art.printing.job import UNITS_A_MM, Pages, PrintJob
from snl_desktop.art.printing.layouts import page_warnings, pages_of
from snl_desktop.art.strokes import SMOOTH, centred_text, saved
from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.game.checks import InputError
from snl_desktop.game.print_settings import Layout
from snl_desktop.i18n import tr, trn
from snl_desktop.text.numbers import number
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.dialogs.print_choices import PrintChoices
from snl_desktop.ui.state.task import Task
from snl_desktop.ui.widgets.accessibility import named
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.labels import Notice, label
from snl_desktop.ui.widgets.layouts import Stretched, hbox, padded, vbox
from snl_desktop.ui.widgets.theme import current_theme

PADDING = 10  # pixels
BETWEEN_SHEETS = 50.0  # in the pages' units
SETTLE_MS = 60  # of resizing
TITLE = tr("Print or save the board")


@dataclass(frozen=True)
class Proof:
    job: PrintJob
    pages: Pages
    warnings: list[str]
    image: QImage


def _proof_steps(job: PrintJob, room: QSize) -> Steps[Proof]:
    pages = pages_of(job)
    pitch = pages.size + QSizeF(BETWEEN_SHEETS, BETWEEN_SHEETS)
    drawings, across = pages.drawings, pages.across
    if job.layout is not Layout.POSTER:  # the first sheets stand for the rest
        drawings = drawings[:2]
        across = len(drawings)
    whole = QSizeF(across * pitch.width(), math.ceil(len(drawings) / across) * pitch.height())
    # Twice as fine as it is shown, since text so small would be drawn unevenly.
    scale = 2 * min(room.width() / whole.width(), room.height() / whole.height())
    image = QImage((whole * scale).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHints(SMOOTH)
        painter.scale(scale, scale)
        painter.translate(BETWEEN_SHEETS / 2, BETWEEN_SHEETS / 2)
        for index, draw in enumerate(drawings):
            row, column = divmod(index, across)
            with saved(painter):
                painter.translate(column * pitch.width(), row * pitch.height())
                painter.fillRect(QRectF(QPointF(), pages.size), QColor("white"))
                draw(painter)
    shown = image.scaledToWidth(image.width() // 2, Qt.TransformationMode.SmoothTransformation)
    yield Proof(job, pages, page_warnings(job, pages), shown)


class PrintPreview(QWidget):
    changed = Signal()
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        named(self, "print_preview", tr("Preview of the page"))
        self._job: PrintJob | None = None
        self._last: Proof | None = None
        self._pixels = QSize()  # the room that it was last drawn for
        self._task = Task(self, self._key, lambda key: _proof_steps(*key))
        self._task.changed.connect(self._take)
        self._task.refused.connect(self.refused)
        self._settled = QTimer(self, interval=SETTLE_MS, singleShot=True)
        self._settled.timeout.connect(self._draw_again)
        self.setMinimumSize(280, 280)

    @property
    def proof(self) -> Proof | None:
        """Return the proof of the latest job, once that is drawn."""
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


class PrintDialog(QDialog):
    """Turns choices into pages. Once it is accepted, `proof` has them and `to_file` says where."""

    def __init__(self, parent: QWidget, choices: PrintChoices, *, saving: bool) -> None:
        """Enter saves if `saving`, and otherwise prints."""
        super().__init__(parent)
        named(self, "print_dialog", TITLE)
        self.setWindowTitle(TITLE)
        self.job = choices.job()  # the last that could be printed
        self.preview = PrintPreview()
        self._choices = choices
        self.proof: Proof | None = None
        self.to_file = saving
        self._refusal = ""
        self._size = named(label(tone="muted"), "print_size", tr("Size of the squares"))
        self._warnings = Notice("print_warnings", tr("Warnings"), "danger")
        self._to_file = button(
            tr("Save as PDF or picture…"), "print_save", partial(self._choose, True), primary=saving
        )
        self._to_paper = button(
            tr("Print…"), "print_go", partial(self._choose, False), primary=not saving
        )
        (self._to_file if saving else self._to_paper).setDefault(True)
        close = button(tr("Close"), "print_cancel", self.reject)
        sides = hbox(Stretched(self.preview), choices, gap=14)
        below = hbox(Stretched(self._size), close, self._to_file, self._to_paper)
        self.setLayout(padded(vbox(Stretched(sides), self._warnings, below)))
        self.resize(min(1120, parent.width() - 40), max(480, parent.height() - 40))
        choices.changed.connect(self._take_choices)
        self.preview.changed.connect(self._refresh)
        self.preview.refused.connect(self._warnings.setText)
        self._take_choices()

    def done(self, result: int) -> None:
        """Words that are too long cannot be kept, so they are not given up without asking."""
        question = tr("Close, and lose the words that do not fit?")
        if self._refusal and not messages.ask(self, question, self._refusal, yes=tr("Close")):
            return
        super().done(result)

    def _take_choices(self) -> None:
        try:
            self.job, self._refusal = self._choices.job(), ""
        except InputError as error:
            self._refusal = error.reason
        self.preview.show_job(self.job)

    def _refresh(self) -> None:
        proof = self.preview.proof
        for each in (self._to_file, self._to_paper):
            each.setEnabled(proof is not None and not self._refusal)
        if proof is not None:
            self._warnings.setText(self._refusal or "\n".join(proof.warnings))
            side = tr(
                "Each square is {side} mm wide.", side=number(proof.pages.square / UNITS_A_MM)
            )
            sheets = trn("{n} sheet.", "{n} sheets.", len(proof.pages.drawings))
            self._size.setText(side if proof.job.layout.is_for_playing else sheets)

    def _choose(self, to_file: bool) -> None:
        self.proof, self.to_file = self.preview.proof, to_file
        self.accept()
