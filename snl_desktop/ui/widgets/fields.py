"""Fields to type in."""

from typing import Any

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDoubleSpinBox,
    QLineEdit,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from snl_desktop.game.errors import InputError
from snl_desktop.game.numerals import parse_count
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.theme import application

FIELDS = QLineEdit, QAbstractSpinBox, QComboBox
CLIPBOARD_KEYS = QKeySequence.StandardKey.Copy, QKeySequence.StandardKey.Paste


def spin_box(object_name: str, accessible_name: str, least: int, most: int, value: int) -> QSpinBox:
    box = named(QSpinBox(), object_name, accessible_name)
    box.setRange(least, most)
    box.setValue(value)
    box.setKeyboardTracking(False)
    return box


def set_quietly(box: QSpinBox | QDoubleSpinBox, value: Any) -> None:
    with QSignalBlocker(box):
        box.setValue(value)


def finish_typing() -> None:
    """Make a field take what has been typed in it, as leaving it would."""
    field = QApplication.focusWidget()
    if isinstance(field, FIELDS):
        field.clearFocus()
        field.setFocus()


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


class CountEdit(QLineEdit):
    """A whole number of any size, written as 1,000,000 or 1e6 or 1M."""

    def __init__(self, object_name: str, title: str, value: int | None, if_empty: str = "") -> None:
        super().__init__("" if value is None else f"{value:,}")
        named(self, object_name, title)
        self.setPlaceholderText(if_empty)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(9 * self.fontMetrics().horizontalAdvance("0"))

    def count(self) -> int:
        try:
            return parse_count(self.text())
        except InputError as error:
            raise InputError(f"{self.accessibleName()}: {error}") from None

    def optional_count(self) -> int | None:
        return self.count() if self.text().strip() else None
