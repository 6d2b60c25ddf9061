"""Plots take turns to be painted, so that a click or a key never waits for all of them."""

from functools import cache

import shiboken6
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from snl_desktop.ui.widgets.theme import application


class _Turns(QTimer):
    def __init__(self) -> None:
        super().__init__(application(), interval=0)
        self._waiting: list[QWidget] = []
        self.timeout.connect(self._paint_next)

    def add(self, widget: QWidget) -> None:
        if widget not in self._waiting:
            self._waiting.append(widget)
            self.start()

    def _paint_next(self) -> None:
        widget = self._waiting.pop(0)
        if shiboken6.isValid(widget):
            widget.update()
        if not self._waiting:
            self.stop()


@cache
def _turns() -> _Turns:
    return _Turns()


def update_in_turn(widget: QWidget) -> None:
    """Like `widget.update()`, but in a pass of the event loop that no other plot shares."""
    _turns().add(widget)
