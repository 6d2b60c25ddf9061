"""Gives a widget the names that tests and screen readers know it by."""

from typing import TypeVar

from PySide6.QtWidgets import (
    QWidget,
)

Widget = TypeVar("Widget", bound=QWidget)


def named(widget: Widget, object_name: str, accessible_name: str) -> Widget:
    widget.setObjectName(object_name)
    widget.setAccessibleName(accessible_name)
    return widget
