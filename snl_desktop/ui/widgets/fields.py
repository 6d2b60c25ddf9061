"""Fields to type in."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QSpinBox

from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.numbers import CountBox


def spin_box(object_name: str, accessible_name: str, least: int, most: int, value: int) -> QSpinBox:
    box = named(CountBox(), object_name, accessible_name)
    box.setRange(least, most)
    box.setValue(value)
    box.setKeyboardTracking(False)
    return box


def set_quietly(box: QSpinBox, value: int) -> None:
    with QSignalBlocker(box):
        box.setValue(value)
