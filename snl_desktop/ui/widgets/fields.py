"""Fields to type in."""

from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDoubleSpinBox,
    QLineEdit,
    QSizePolicy,
    QSpinBox,
)

from snl_desktop.game.errors import InputError
from snl_desktop.game.numerals import parse_count
from snl_desktop.ui.widgets.naming import named

FIELDS = QLineEdit, QAbstractSpinBox, QComboBox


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
