"""Every page. Its shortcut and its button on the tool bar follow from its entry here."""

from collections.abc import Callable
from dataclasses import dataclass

from snl_desktop.ui.pages.board.page import BoardPage
from snl_desktop.ui.pages.classroom.page import ClassroomPage
from snl_desktop.ui.pages.design.page import DesignPage
from snl_desktop.ui.pages.page import Page
from snl_desktop.ui.pages.play.page import PlayPage
from snl_desktop.ui.pages.reproduction import ReproductionPage
from snl_desktop.ui.pages.survey.page import SurveyPage
from snl_desktop.ui.state.lab import Lab
from snl_desktop.ui.widgets.actions import Actions


@dataclass(frozen=True, kw_only=True)
class PageEntry:
    name: str
    title: str
    description: str
    keys: str
    make: Callable[[Lab, Actions], Page]
    reached_from: str = ""  # the page that leads to it, if it has no button of its own
    all_answers: bool = False  # if so, it is veiled while answers are hidden


PAGES = (
    PageEntry(
        name="board",
        title="Board",
        description="Edit, watch and simulate the board",
        keys="Ctrl+1",
        make=lambda lab, actions: BoardPage(
            lab.document, lab.results, lab.run, lab.playback, lab.options, actions
        ),
    ),
    PageEntry(
        name="play",
        title="Play",
        description="Play a game",
        keys="Ctrl+2",
        make=lambda lab, actions: PlayPage(lab.document, lab.results, lab.match, actions),
    ),
    PageEntry(
        name="classroom",
        title="Classroom",
        description="Teach with the board",
        keys="Ctrl+3",
        make=lambda lab, actions: ClassroomPage(lab.document, lab.results, lab.playback, actions),
    ),
    PageEntry(
        name="design",
        title="Design",
        description="Design a board",
        keys="Ctrl+4",
        all_answers=True,
        make=lambda lab, actions: DesignPage(lab.document, lab.results, actions),
    ),
    PageEntry(
        name="survey",
        title="Survey",
        description="Survey random boards",
        keys="Ctrl+5",
        all_answers=True,
        make=lambda lab, actions: SurveyPage(lab.results, actions),
    ),
    PageEntry(
        name="study",
        title="2016 study",
        description="&Reproduce the 2016 study",
        keys="Ctrl+6",
        all_answers=True,
        reached_from="survey",
        make=lambda lab, actions: ReproductionPage(),
    ),
)
BAR_PAGES = tuple(page for page in PAGES if not page.reached_from)
