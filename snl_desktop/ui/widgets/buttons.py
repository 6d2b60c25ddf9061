"""Actions, the buttons and tabs that show them, and their icons."""

from collections.abc import Callable, Mapping
from functools import cache, partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QMenu, QPushButton, QTabBar, QToolButton, QWidget

from snl_desktop.ui.widgets.accessibility import named
from snl_desktop.ui.widgets.layouts import hbox
from snl_desktop.ui.widgets.theme import current_theme

# Strokes on a 24-unit grid. An icon font would add a fifth to the start-up.
_OUTLINES = {
    "open": "M3 19V5h6l2 2h8v3M3 19l3-9h16l-3 9z",
    "save": "M4 4h13l3 3v13H4zM8 4v5h7V4M8 20v-6h8v6",
    "print": "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
    "undo": "M8 5L3 10l5 5M3 10h12a5 5 0 0 1 0 10h-3",
    "redo": "M16 5l5 5l-5 5M21 10H9a5 5 0 0 0 0 10h3",
    "pin": "M8 3h8M9 3v7l-3 5h12l-3-5V3M12 15v6",
    "restart": "M5 4v5h5M5.5 9a7.5 7.5 0 1 1-.5 5",
    "ladder": "M8 3v18M16 3v18M8 7h8M8 12h8M8 17h8",
    "words": "M5 20L12 4l7 16M8 14h8",
    "miss": "M8 2h8l6 6v8l-6 6H8l-6-6V8zM10 9v6M14 9v6",
    "again": "M19 4v5h-5M18.5 9a7.5 7.5 0 1 0 .5 5",
    "list": "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
    "watch": "M2 12c5-9 15-9 20 0c-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 1 0 .01 0",
    "up": "M6 15l6-6l6 6",
    "down": "M6 9l6 6l6-6",
}
_SOLIDS = {
    "play": "M8 5l11 7l-11 7z",
    "pause": "M7 6h2v12H7zM15 6h2v12h-2z",
    "stop": "M7 7h10v10H7z",
    "back": "M6 6v12M18 6l-8 6l8 6z",
    "forward": "M18 6v12M6 6l8 6l-8 6z",
}
_SIZE = 18


class Actions:
    def __init__(self) -> None:
        self.menus: dict[str, QMenu] = {}
        self._actions: dict[str, QAction] = {}

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def get(self, name: str) -> QAction | None:
        return self._actions.get(name)

    def add(self, name: str, action: QAction) -> None:
        action.setObjectName(name)
        self._actions[name] = action


def icon(name: str) -> QIcon:
    return _icon(name, current_theme().text)


@cache
def _icon(name: str, colour: str) -> QIcon:
    path, fill = (_SOLIDS[name], colour) if name in _SOLIDS else (_OUTLINES[name], "none")
    drawing = QSvgRenderer(
        f'<svg viewBox="0 0 24 24"><path d="{path}" fill="{fill}" stroke="{colour}" '
        'stroke-width="2" stroke-linecap="round" stroke-linejoin="round"/></svg>'.encode()
    )
    made = QIcon()
    for size in (_SIZE, 3 * _SIZE):
        for mode, opacity in ((QIcon.Mode.Normal, 1), (QIcon.Mode.Disabled, 0.3)):
            picture = QPixmap(size, size)
            picture.fill(Qt.GlobalColor.transparent)
            with QPainter(picture) as painter:
                painter.setOpacity(opacity)
                drawing.render(painter)
            made.addPixmap(picture, mode)
    return made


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


class Segments(QWidget):
    chosen = Signal(str)

    def __init__(self, object_name: str, titles: Mapping[str, str]) -> None:
        """`titles` are by the name that `chosen` gives."""
        super().__init__()
        self.buttons: dict[str, QToolButton] = {}
        for name, title in titles.items():
            button = QToolButton()
            button.setText(title)
            button.setCheckable(True)
            button.setAutoExclusive(True)
            button.setProperty("outlined", True)
            button.clicked.connect(partial(self._choose, name))
            self.buttons[name] = named(button, f"{object_name}_{name}")
        self.setLayout(hbox(*self.buttons.values(), gap=2))

    def show_choice(self, name: str) -> None:
        self.buttons[name].setChecked(True)

    def _choose(self, name: str, checked: bool = True) -> None:
        self.chosen.emit(name)
