"""What screen readers know a widget by, and what they are told of events away from the focus."""

from typing import TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QLabel, QWidget

from snl_desktop.i18n import tr

Widget = TypeVar("Widget", bound=QWidget)
SETTLE_MS = 400
_SIGNS = str.maketrans({"→": tr("to"), "≈": tr("about"), "±": tr("plus or minus"), "·": ","})


def named(widget: Widget, object_name: str, title: str = "") -> Widget:
    """A button that has words needs no `title`."""
    widget.setObjectName(object_name)
    if isinstance(widget, QLabel):  # a name would be read out in place of its text
        widget.setAccessibleDescription(title)
    else:
        widget.setAccessibleName(title)
    return widget


def sentences(*parts: str) -> str:
    """Join the parts that are not empty, each with its full stop."""
    lines = (line.strip() for part in parts for line in part.splitlines())
    return " ".join(line if line[-1] in ".।!?…" else f"{line}." for line in lines if line)


def announce(widget: QWidget, text: str, *, interrupting: bool = False) -> None:
    """Have text read out, unless the widget is out of sight."""
    if text and widget.isVisible():
        event = QAccessibleAnnouncementEvent(widget, text.translate(_SIGNS))
        if interrupting:
            event.setPoliteness(QAccessible.AnnouncementPoliteness.Assertive)
        QAccessible.updateAccessibility(event)


class Announcer(QTimer):
    """Announces words that may change many times a second, once they stand still."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget, interval=SETTLE_MS, singleShot=True)
        self._widget = widget
        self._text = ""
        self.timeout.connect(self._speak)

    def follow(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.start()

    def _speak(self) -> None:
        announce(self._widget, self._text)
