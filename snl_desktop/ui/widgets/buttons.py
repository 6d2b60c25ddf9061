"""Buttons and tabs."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QPushButton, QTabBar, QToolButton

from snl_desktop.ui.widgets.naming import named


def button(
    text: str, object_name: str, on_click: Callable[[], object], *, primary: bool = False
) -> QPushButton:
    made = named(QPushButton(text), object_name)
    made.setProperty("primary", primary)
    made.clicked.connect(lambda: on_click())
    return made


def tool_button(action: QAction, *, words: bool = False) -> QToolButton:
    made = named(QToolButton(), f"{action.objectName()}_button")
    made.setDefaultAction(action)
    if words:
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return made


def outlined_button(action: QAction) -> QToolButton:
    """Words alone would not look as if they could be clicked."""
    made = tool_button(action, words=not action.icon().isNull())
    made.setProperty("outlined", True)
    return made


def tab_bar(object_name: str, accessible_name: str, *titles: str) -> QTabBar:
    bar = named(QTabBar(), object_name, accessible_name)
    bar.setDrawBase(False)
    bar.setExpanding(False)
    bar.setProperty("shut", False)
    for title in titles:
        bar.addTab(title)
    return bar
