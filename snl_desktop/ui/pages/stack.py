"""Every page, shown one at a time. Its shortcut and its button follow from its entry here.

A page is imported and made only when it is first opened, so that the window is shown sooner.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QStackedWidget

from snl_desktop.game.board import Board
from snl_desktop.i18n import tr
from snl_desktop.ui.pages.board.page import BoardPage
from snl_desktop.ui.pages.enlarged_plot import EnlargedPlot
from snl_desktop.ui.pages.page import Page, Showing
from snl_desktop.ui.plots.plot import Plot
from snl_desktop.ui.state.lab import Lab
from snl_desktop.ui.state.results import ResultsSource
from snl_desktop.ui.widgets.buttons import Actions, button
from snl_desktop.ui.widgets.labels import label
from snl_desktop.ui.widgets.layouts import SPRING, card, hbox, vbox

if TYPE_CHECKING:
    from snl_desktop.ui.pages.classroom.class_table import ClassTable
    from snl_desktop.ui.pages.classroom.page import ClassroomPage


@dataclass(frozen=True, kw_only=True)
class PageEntry:
    name: str
    title: str
    description: str
    keys: str
    make: Callable[[Lab, Actions], Page]
    reached_from: str = ""  # the page that leads to it, if it has no button of its own
    all_answers: bool = False  # if so, it is covered while answers are hidden


def _board(lab: Lab, actions: Actions) -> Page:
    return BoardPage(lab.document, lab.results, lab.run, lab.playback, lab.options, actions)


def _play(lab: Lab, actions: Actions) -> Page:
    from snl_desktop.ui.pages.play.page import PlayPage

    return PlayPage(lab.document, lab.results, lab.match, actions)


def _classroom(lab: Lab, actions: Actions) -> Page:
    from snl_desktop.ui.pages.classroom.page import ClassroomPage

    return ClassroomPage(lab.document, lab.results, lab.playback, actions)


def _design(lab: Lab, actions: Actions) -> Page:
    from snl_desktop.ui.pages.design import DesignPage

    return DesignPage(lab.document, lab.results, actions)


def _survey(lab: Lab, actions: Actions) -> Page:
    from snl_desktop.ui.pages.survey import SurveyPage

    return SurveyPage(lab.results, actions)


def _study(lab: Lab, actions: Actions) -> Page:
    from snl_desktop.ui.pages.reproduction import ReproductionPage

    return ReproductionPage()


PAGES = (
    PageEntry(
        name="board",
        title=tr("Board"),
        description=tr("Edit, watch and simulate the board"),
        keys="Ctrl+1",
        make=_board,
    ),
    PageEntry(
        name="play",
        title=tr("Play"),
        description=tr("Play a game"),
        keys="Ctrl+2",
        make=_play,
    ),
    PageEntry(
        name="classroom",
        title=tr("Classroom"),
        description=tr("Teach with the board"),
        keys="Ctrl+3",
        make=_classroom,
    ),
    PageEntry(
        name="design",
        title=tr("Design"),
        description=tr("Design a board"),
        keys="Ctrl+4",
        all_answers=True,
        make=_design,
    ),
    PageEntry(
        name="survey",
        title=tr("Survey"),
        description=tr("Survey random boards"),
        keys="Ctrl+5",
        all_answers=True,
        make=_survey,
    ),
    PageEntry(
        name="study",
        title=tr("2016 study"),
        description=tr("&Reproduce the 2016 study"),
        keys="Ctrl+6",
        all_answers=True,
        reached_from="survey",
        make=_study,
    ),
)
_ENTRIES = {entry.name: entry for entry in PAGES}
BAR_PAGES = tuple(page for page in PAGES if not page.reached_from)


class HiddenAnswersPage(Page):
    def __init__(self, results: ResultsSource) -> None:
        super().__init__("hidden")
        self._results = results
        heading = label(tr("The answers are hidden"), scale=1.3)
        why = label(tr("This page would give them away."), wrap=True)
        for words in (heading, why):
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        reveal = button(
            tr("Reveal the answers"), "hidden_reveal", results.hide_or_reveal, primary=True
        )
        self.setLayout(hbox(card(vbox(SPRING, heading, why, hbox(SPRING, reveal, SPRING), SPRING))))

    def showing(self) -> Showing:
        now = self._results.current
        return Showing(now.board, now.run)

    def hint(self) -> str:
        return tr("Whatever was on this page is still there.")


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
        self._enlarged: EnlargedPlot | None = None
        self._stand_in = HiddenAnswersPage(lab.results)
        self.addWidget(self._stand_in)
        self.setContentsMargins(10, 2, 10, 2)
        lab.document.begun.connect(self._start_afresh)
        lab.results.changed.connect(self._follow_hiding)

    @property
    def current(self) -> Page:
        return self._stand_in if self._is_covered() else self._page(self.current_name)

    @property
    def enlarged(self) -> Plot[Any] | None:
        return self._enlarged.plot if self._enlarged else None

    @property
    def board_page(self) -> BoardPage:
        page = self._page("board")
        assert isinstance(page, BoardPage)
        return page

    def show_page(self, name: str) -> Page:
        page = self._page(name)
        self.shrink()
        self.current_name = name
        is_new = self.current is not self.currentWidget()
        self.setCurrentWidget(self.current)
        if is_new and name == "board":  # or the focus could land in a field
            self.board_page.view.setFocus()
        self.changed.emit()
        self._pass_on_hint()
        return page

    def show_board_page(self) -> BoardPage:
        self.show_page("board")
        return self.board_page

    def show_class_table(self) -> "ClassTable":
        return cast("ClassroomPage", self.show_page("classroom")).show_class_table()

    def open_in_editor(self, board: Board, description: str) -> None:
        self.shrink()
        document = self._lab.document
        before = document.board
        document.switch_to(board, description)
        if before in document.set_aside:
            self.said.emit(tr("The last board has taken its games with it. Undo brings them back."))
        if not self.current.stays_for_new_boards:
            self.show_board_page()

    def enlarge(self, first: Plot[Any] | None = None) -> bool:
        """Whether there is a plot to. With one enlarged already, on to the next, or back."""
        if self._enlarged is not None and self._enlarged.plot is not None:
            self._enlarged.show_next()
            return True
        self.shrink()
        plots = [plot for plot in self.current.plots() if plot.isVisible()]
        plots.sort(key=lambda plot: (plot is not first, not plot.hasFocus()))
        if plots:
            self._enlarged = EnlargedPlot(self.current)
            self._enlarged.show_plots(plots)
        return bool(plots)

    def shrink(self) -> None:
        spotlight, self._enlarged = self._enlarged, None
        if spotlight is not None:
            spotlight.put_back()
            spotlight.deleteLater()

    def unused_board(self) -> Board | None:
        """Return a board that a page has made, and that exists nowhere else."""
        return next(filter(None, (page.made_board() for page in self._pages.values())), None)

    def _start_afresh(self) -> None:
        for page in self._pages.values():
            page.start_afresh()

    def _page(self, name: str) -> Page:
        if name not in self._pages:
            entry = _ENTRIES[name]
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
        if self._is_covered() != (self.currentWidget() is self._stand_in) and self._pages:
            self.show_page(self.current_name)

    def _is_covered(self) -> bool:
        return _ENTRIES[self.current_name].all_answers and self._lab.results.current.hidden

    def _pass_on_hint(self) -> None:
        self.hint_changed.emit(self.current.hint())
