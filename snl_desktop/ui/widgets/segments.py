"""A row of buttons of which one is always down."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QToolButton, QWidget

from snl_desktop.ui.widgets.layouts import hbox
from snl_desktop.ui.widgets.naming import named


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
