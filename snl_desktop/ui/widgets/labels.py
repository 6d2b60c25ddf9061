"""What only shows something: labels, notices and progress. Text is always plain."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QProgressBar, QSizePolicy

from snl_desktop.art.strokes import draw_fitted
from snl_desktop.i18n import tr
from snl_desktop.ui.widgets.accessibility import Announcer, named, sentences

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def label(text: str = "", tone: str = "", *, wrap: bool = False, scale: float = 1) -> QLabel:
    made = QLabel()
    style_label(made, tone, scale)
    made.setText(text)
    made.setWordWrap(wrap)
    return made


def style_label(made: QLabel, tone: str, scale: float) -> None:
    made.setTextFormat(Qt.TextFormat.PlainText)  # it may come to hold the user's text
    made.setProperty("tone", tone)
    if scale != 1:
        font = made.font()
        font.setPointSizeF(font.pointSizeF() * scale)
        font.setBold(True)
        made.setFont(font)


class ElidedLabel(QLabel):
    """One line that gives way, rather than widening the window."""

    def __init__(self, tone: str = "", scale: float = 1) -> None:
        super().__init__()
        style_label(self, tone, scale)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)


class FittedLabel(ElidedLabel):
    """A label for figures, whose letters shrink before any is left out."""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_fitted(painter, self.rect(), self.alignment(), self.text())


class Aside(ElidedLabel):
    """Advice that is left out where there is no room for all of it."""

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.fontMetrics().horizontalAdvance(self.text()) <= self.width():
            super().paintEvent(event)


class Notice(QLabel):
    """It takes no room while it has nothing to say, and a screen reader hears what it says."""

    def __init__(self, object_name: str, title: str, tone: str = "", scale: float = 1) -> None:
        super().__init__()
        named(self, object_name, title)
        style_label(self, tone, scale)
        self.setWordWrap(True)
        self.hide()
        self._announcer = Announcer(self)

    def setText(self, text: str) -> None:
        super().setText(text)
        if self.isHidden() == bool(text):  # even hiding it again would lay the window out again
            self.setVisible(bool(text))
        self._announcer.follow(sentences(text))

    def clear(self) -> None:
        self.setText("")


def refusal_notice(object_name: str) -> Notice:
    return Notice(object_name, tr("Why not"), "danger")


class ProgressLine(QProgressBar):
    """Takes a share, because counts of games overflow its 32 bits."""

    def __init__(self, object_name: str, accessible_name: str) -> None:
        super().__init__()
        named(self, object_name, accessible_name)
        self.setRange(0, 1000)
        self.setTextVisible(False)

    def set_share(self, share: float) -> None:
        self.setUpdatesEnabled(False)  # or it would repaint the whole window there and then
        self.setValue(round(1000 * min(share, 1)))
        self.setUpdatesEnabled(True)
