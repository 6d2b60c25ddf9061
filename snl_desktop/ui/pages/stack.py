"""Shows one page at a time. Each is made when first needed, so that the window opens quickly."""

from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from snl_desktop.game.board import Board
from snl_desktop.ui.pages.board.page import BoardPage
from snl_desktop.ui.pages.catalogue import PAGES
from snl_desktop.ui.pages.page import Page
from snl_desktop.ui.pages.spotlight import Spotlight
from snl_desktop.ui.pages.veil import VeilPage
from snl_desktop.ui.plots.plot import Plot
from snl_desktop.ui.state.lab import Lab
from snl_desktop.ui.widgets.actions import Actions


class PageStack(QStackedWidget):
    changed = Signal()  # another page is on show
    said = Signal(str)
    hint_changed = Signal(str)
    plot_menu_wanted = Signal(object, object)  # the plot, and where

    def __init__(self, lab: Lab, actions: Actions) -> None:
        super().__init__()
        self.current_name = "board"
        self._lab = lab
        self._actions = actions
        self._pages: dict[str, Page] = {}
        self._spotlight: Spotlight | None = None
        self._veil = VeilPage(lab.results)
        self.addWidget(self._veil)
        self.setContentsMargins(10, 2, 10, 2)
        lab.results.changed.connect(self._follow_hiding)

    @property
    def current(self) -> Page:
        (entry,) = (entry for entry in PAGES if entry.name == self.current_name)
        is_veiled = entry.all_answers and self._lab.results.current.hidden
        return self._veil if is_veiled else self._page(entry.name)

    @property
    def enlarged(self) -> Plot[Any] | None:
        return self._spotlight.plot if self._spotlight else None

    @property
    def board_page(self) -> BoardPage:
        page = self._page("board")
        assert isinstance(page, BoardPage)
        return page

    def show_page(self, name: str) -> Page:
        page = self._page(name)
        self.shrink()
        self.current_name = name
        self.setCurrentWidget(self.current)
        self.changed.emit()
        self._pass_on_hint()
        return page

    def show_board_page(self) -> BoardPage:
        self.show_page("board")
        return self.board_page

    def open_in_editor(self, board: Board, description: str) -> None:
        self._lab.document.switch_to(board, description)
        if not self.current.stays_for_new_boards:
            self.show_board_page()

    def enlarge(self, first: Plot[Any] | None = None) -> bool:
        """Whether there is a plot to. With one enlarged already, on to the next, or back."""
        if self._spotlight is not None and self._spotlight.plot is not None:
            self._spotlight.show_next()
            return True
        self.shrink()
        plots = [plot for plot in self.current.plots() if plot.isVisible()]
        plots.sort(key=lambda plot: (plot is not first, not plot.hasFocus()))
        if plots:
            self._spotlight = Spotlight(self.current)
            self._spotlight.show_plots(plots)
        return bool(plots)

    def shrink(self) -> None:
        spotlight, self._spotlight = self._spotlight, None
        if spotlight is not None:
            spotlight.put_back()
            spotlight.deleteLater()

    def start_afresh(self) -> None:
        for page in self._pages.values():
            page.start_afresh()

    def _page(self, name: str) -> Page:
        if name not in self._pages:
            (entry,) = (entry for entry in PAGES if entry.name == name)
            page = self._pages[name] = entry.make(self._lab, self._actions)
            self.addWidget(page)
            page.setAccessibleName(entry.title)
            page.said.connect(self.said)
            page.hint_changed.connect(self._pass_on_hint)
            page.wanted.connect(partial(self.show_page, name))
            page.board_chosen.connect(self.open_in_editor)
            for plot in page.plots():
                plot.menu_wanted.connect(self.plot_menu_wanted)
        return self._pages[name]

    def _follow_hiding(self) -> None:
        if self.current is not self.currentWidget():
            self.show_page(self.current_name)

    def _pass_on_hint(self) -> None:
        self.hint_changed.emit(self.current.hint())
