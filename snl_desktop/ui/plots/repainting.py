"""Plots take turns to be painted, so that a click or a key never waits for all of them."""

from functools import cache

import shiboken6
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QWidget

from snl_desktop.ui.widgets.theme import application

# Qt paints at its low priority. A timer would not do: on Windows it can fire twice before that.
AFTER_PAINTING = Qt.EventPriority.LowEventPriority.value - 1


class _Turns(QObject):
    def __init__(self) -> None:
        super().__init__(application())
        self._waiting: list[QWidget] = []

    def add(self, widget: QWidget) -> None:
        if not self._waiting:
            self._call_back()
        if widget not in self._waiting:
            self._waiting.append(widget)

    def customEvent(self, event: QEvent) -> None:
        widget = self._waiting.pop(0)
        if shiboken6.isValid(widget):
            widget.update()
        if self._waiting:
            self._call_back()

    def _call_back(self) -> None:
        application().postEvent(self, QEvent(QEvent.Type.User), AFTER_PAINTING)


@cache
def _turns() -> _Turns:
    return _Turns()


def update_in_turn(widget: QWidget) -> None:
    """Like `widget.update()`, but in a pass of the event loop that no other plot shares."""
    _turns().add(widget)
