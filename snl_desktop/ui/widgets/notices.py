"""Results, warnings and refusals in words."""

from PySide6.QtWidgets import QLabel

from snl_desktop.i18n import tr
from snl_desktop.ui.widgets.labels import style_label
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.speech import Announcer, sentences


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
