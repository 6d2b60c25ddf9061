"""Gives a widget the names that tests and screen readers know it by."""

from typing import TypeVar

from PySide6.QtWidgets import QLabel, QWidget

Widget = TypeVar("Widget", bound=QWidget)


def named(widget: Widget, object_name: str, title: str = "") -> Widget:
    """A button that has words needs no `title`."""
    widget.setObjectName(object_name)
    if isinstance(widget, QLabel):  # a name would be read out in place of its text
        widget.setAccessibleDescription(title)
    else:
        widget.setAccessibleName(title)
    return widget
