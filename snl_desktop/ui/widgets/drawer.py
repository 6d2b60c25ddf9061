"""Tabs that stay shut until asked for. They open upwards, so their strip never moves."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QToolButton, QWidget

from snl_desktop.i18n import tr
from snl_desktop.ui.widgets.buttons import tab_bar
from snl_desktop.ui.widgets.icons import icon
from snl_desktop.ui.widgets.layouts import SPRING, Stretched, card, hbox, vbox
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.theme import theme_manager


@dataclass(frozen=True)
class Tab:
    name: str  # what it is opened and remembered by
    title: str
    content: QWidget
    share: int = 5  # its stretch factor while it is open


class Drawer(QWidget):
    changed = Signal()  # it opened, shut, or turned to another tab

    def __init__(self, tabs: Sequence[Tab]) -> None:
        super().__init__()
        self._tabs = tabs
        self._idle: set[str] = set()
        self.names = [tab.name for tab in tabs]
        self.bar = tab_bar("tabs", tr("Details"), *(tab.title for tab in tabs))
        self.bar.setElideMode(Qt.TextElideMode.ElideRight)
        self._stack = QStackedWidget()
        self._stack.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        for tab in tabs:
            self._stack.addWidget(tab.content)
        self._handle = named(QToolButton(), "tabs_toggle", tr("Open or shut the details"))
        self._handle.clicked.connect(lambda: self.set_open(not self.is_open))
        strip = hbox(self.bar, SPRING, self._handle, gap=0)
        self.setLayout(hbox(card(vbox(Stretched(self._stack), strip, gap=2), up=3)))
        self.bar.tabBarClicked.connect(self._clicked)
        self.bar.currentChanged.connect(self._show)
        theme_manager().changed.connect(self._draw_handle)
        self.set_open(False)

    @property
    def is_open(self) -> bool:
        return not self._stack.isHidden()

    @property
    def current(self) -> str:
        """The open tab's name, or ""."""
        return self.names[self.bar.currentIndex()] if self.is_open else ""

    @property
    def share(self) -> int:
        return self._tabs[self.bar.currentIndex()].share if self.is_open else 0

    def set_idle(self, names: set[str]) -> None:
        """These tabs have nothing to show, and stay out of sight unless they are open."""
        if names != self._idle:
            self._idle = names
            self._list_tabs()

    def open_tab(self, name: str) -> None:
        self._show(self.names.index(name))

    def set_open(self, wanted: bool) -> None:
        self._stack.setVisible(wanted)
        self.bar.setProperty("shut", not wanted)
        self.bar.style().polish(self.bar)
        self.bar.update()
        self._draw_handle()
        self._list_tabs()
        self.changed.emit()

    def _list_tabs(self) -> None:
        current = self.current
        with QSignalBlocker(self.bar):  # hiding its current tab would open the next
            for index, name in enumerate(self.names):
                listed = name == current or name not in self._idle
                if listed != self.bar.isTabVisible(index):
                    self.bar.setTabVisible(index, listed)
                    self.bar.updateGeometry()
        self._stack.setCurrentIndex(self.bar.currentIndex())

    def _draw_handle(self) -> None:
        self._handle.setIcon(icon("down" if self.is_open else "up"))

    def _show(self, index: int) -> None:
        self.bar.setTabVisible(index, True)
        self.bar.setCurrentIndex(index)
        self._stack.setCurrentIndex(index)
        self.set_open(True)

    def _clicked(self, index: int) -> None:
        if index < 0:  # beside the tabs
            return
        if index == self.bar.currentIndex() and self.is_open:
            self.set_open(False)
            return
        self._show(index)
        if (field := self._tabs[index].content.focusProxy()) is not None:
            field.setFocus()  # so that typing can begin at once
