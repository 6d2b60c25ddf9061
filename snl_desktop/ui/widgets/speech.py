"""Tells a screen reader of what happens away from the focus."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QWidget

from snl_desktop.i18n import tr

SETTLE_MS = 400
_SIGNS = str.maketrans({"→": tr("to"), "≈": tr("about"), "±": tr("plus or minus"), "·": ","})


def sentences(*parts: str) -> str:
    """Those that are not empty, each with its full stop."""
    lines = (line.strip() for part in parts for line in part.splitlines())
    return " ".join(line if line[-1] in ".!?…" else f"{line}." for line in lines if line)


def announce(widget: QWidget, text: str, *, interrupting: bool = False) -> None:
    """Unless the widget is out of sight."""
    if text and widget.isVisible():
        event = QAccessibleAnnouncementEvent(widget, text.translate(_SIGNS))
        if interrupting:
            event.setPoliteness(QAccessible.AnnouncementPoliteness.Assertive)
        QAccessible.updateAccessibility(event)


class Announcer(QTimer):
    """For words that may change many times a second: it waits until they stand still."""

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
