"""Labels. Their text is always plain."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QLabel,
    QSizePolicy,
)

_SHOWN_OR_HIDDEN = Qt.WidgetAttribute.WA_WState_ExplicitShowHide


def label(text: str = "", tone: str = "", *, wrap: bool = False, scale: float = 1) -> QLabel:
    made = _styled(QLabel(), tone, scale)
    made.setText(text)
    made.setWordWrap(wrap)
    return made


def _styled(made: QLabel, tone: str, scale: float) -> QLabel:
    made.setTextFormat(Qt.TextFormat.PlainText)  # it may come to hold the user's text
    made.setProperty("tone", tone)
    if scale != 1:
        font = made.font()
        font.setPointSizeF(font.pointSizeF() * scale)
        font.setBold(True)
        made.setFont(font)
    return made


def set_or_hide(target: QLabel, text: str) -> None:
    """Set a label that takes no room while it has nothing to say."""
    target.setText(text)
    if target.isHidden() == bool(text) or not target.testAttribute(_SHOWN_OR_HIDDEN):
        target.setVisible(bool(text))  # even hiding it again would lay the window out again


class ElidedLabel(QLabel):
    """One line that gives way, rather than widening the window."""

    def __init__(self, tone: str = "", scale: float = 1) -> None:
        super().__init__()
        _styled(self, tone, scale)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)
