"""Fields to type in."""

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.numbers import CountBox
from snl_desktop.ui.widgets.theme import application

FIELDS = QLineEdit, QAbstractSpinBox, QComboBox
ENTER_KEYS = Qt.Key.Key_Return, Qt.Key.Key_Enter
CLIPBOARD_KEYS = QKeySequence.StandardKey.Copy, QKeySequence.StandardKey.Paste


def spin_box(object_name: str, accessible_name: str, least: int, most: int, value: int) -> QSpinBox:
    box = named(CountBox(), object_name, accessible_name)
    box.setRange(least, most)
    box.setValue(value)
    box.setKeyboardTracking(False)
    return box


def set_quietly(box: QSpinBox, value: int) -> None:
    with QSignalBlocker(box):
        box.setValue(value)


def finish_typing() -> None:
    """Make a field take what has been typed in it, as leaving it would."""
    field = QApplication.focusWidget()
    if isinstance(field, FIELDS):
        field.clearFocus()
        if field.isVisible():  # a table's editor has closed by now
            field.setFocus()


def offer_keys(keys: str) -> bool:
    """Whether the widget with the focus has a use for this shortcut, and has acted on it."""
    widget = QApplication.focusWidget()
    if widget is None:
        return False
    chord = QKeySequence(keys)[0]  # type: ignore[index]
    press = QKeyEvent(QEvent.Type.KeyPress, chord.key(), chord.keyboardModifiers())
    widget.event(press)  # sendEvent would find the shortcut again
    return press.isAccepted()


class ShortcutsFirst(QObject):
    """Makes a field give way to the menus' shortcuts, unless it holds unfinished typing."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        application().focusChanged.connect(self._watch)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        line = watched if isinstance(watched, QLineEdit) else watched.findChild(QLineEdit)
        if line is None or not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return False
        return not line.isModified() and not any(map(event.matches, CLIPBOARD_KEYS))

    def _watch(self, old: QWidget | None, new: QWidget | None) -> None:
        if isinstance(new, FIELDS):
            new.installEventFilter(self)
