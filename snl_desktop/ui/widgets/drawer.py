"""Tabs that stay shut until asked for, so that the first screen is calm."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QToolButton, QWidget

from snl_desktop.ui.widgets.buttons import tab_bar
from snl_desktop.ui.widgets.icons import icon
from snl_desktop.ui.widgets.layouts import card, hbox, vbox
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.theme import theme_manager

LINES = 13.6  # of text, at the least, when open


class Drawer(QWidget):
    def __init__(self, tabs: dict[str, QWidget]) -> None:
        super().__init__()
        self._titles, self._stack = list(tabs), QStackedWidget()
        self.bar = tab_bar("tabs", "Details", *tabs)
        self.bar.setElideMode(Qt.TextElideMode.ElideRight)
        for tab in tabs.values():
            self._stack.addWidget(tab)
        self.make_room(0)
        self._handle = named(QToolButton(), "tabs_toggle", "Open or shut the details")
        self._handle.clicked.connect(lambda: self.set_open(not self.is_open))
        heading = hbox(self.bar, None, self._handle, gap=0)
        self.setLayout(hbox(card(vbox(heading, (self._stack, 1), gap=4), up=3)))
        self.bar.tabBarClicked.connect(self._clicked)
        self.bar.currentChanged.connect(self._show)
        theme_manager().changed.connect(self._draw_handle)
        self.set_open(False)

    @property
    def is_open(self) -> bool:
        return not self._stack.isHidden()

    @property
    def current(self) -> str:
        """The open tab's title, or ""."""
        return self._titles[self.bar.currentIndex()] if self.is_open else ""

    def open_tab(self, title: str) -> None:
        if title in self._titles:
            self._show(self._titles.index(title))

    def offer_tab(self, title: str) -> None:
        if not self.is_open:
            self.open_tab(title)

    def set_open(self, wanted: bool) -> None:
        self._stack.setVisible(wanted)
        self.bar.setProperty("shut", not wanted)
        self.bar.style().polish(self.bar)
        self.bar.update()
        self._draw_handle()

    def make_room(self, page_height: int) -> None:
        least = round(LINES * self.fontMetrics().height())
        self._stack.setFixedHeight(max(least, page_height // 4))

    def _draw_handle(self) -> None:
        self._handle.setIcon(icon("down" if self.is_open else "up"))

    def _show(self, index: int) -> None:
        self.bar.setCurrentIndex(index)
        self._stack.setCurrentIndex(index)
        self.set_open(True)

    def _clicked(self, index: int) -> None:
        if index == self.bar.currentIndex():
            self.set_open(not self.is_open)
