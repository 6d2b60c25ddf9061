"""Shows one page at a time. Each is made when first needed, so that the window opens quickly."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from snl_desktop.game.board import Board
from snl_desktop.ui.pages.board.page import BoardPage
from snl_desktop.ui.pages.catalogue import PAGES
from snl_desktop.ui.pages.page import Page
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
        self.setContentsMargins(10, 2, 10, 2)

    @property
    def current(self) -> Page:
        return self._page(self.current_name)

    @property
    def board_page(self) -> BoardPage:
        page = self._page("board")
        assert isinstance(page, BoardPage)
        return page

    def show_page(self, name: str) -> Page:
        page = self._page(name)
        self.current_name = name
        self.setCurrentWidget(page)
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

    def start_afresh(self) -> None:
        for page in self._pages.values():
            page.start_afresh()

    def _page(self, name: str) -> Page:
        if name not in self._pages:
            (entry,) = (entry for entry in PAGES if entry.name == name)
            page = self._pages[name] = entry.make(self._lab, self._actions)
            self.addWidget(page)
            page.said.connect(self.said)
            page.hint_changed.connect(self._pass_on_hint)
            page.wanted.connect(partial(self.show_page, name))
            page.board_chosen.connect(self.open_in_editor)
            for plot in page.plots():
                plot.menu_wanted.connect(self.plot_menu_wanted)
        return self._pages[name]

    def _pass_on_hint(self) -> None:
        self.hint_changed.emit(self.current.hint())
