"""Every page. Its shortcut and its button on the tool bar follow from its entry here.

A page is imported only when it is first opened, so that the window is shown sooner.
"""

from collections.abc import Callable
from dataclasses import dataclass

from snl_desktop.i18n import tr
from snl_desktop.ui.pages.board.page import BoardPage
from snl_desktop.ui.pages.page import Page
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


def _board(lab: Lab, actions: Actions) -> Page:
    return BoardPage(lab.document, lab.results, lab.run, lab.playback, lab.options, actions)


def _play(lab: Lab, actions: Actions) -> Page:
    from snl_desktop.ui.pages.play.page import PlayPage

    return PlayPage(lab.document, lab.results, lab.match, actions)


def _classroom(lab: Lab, actions: Actions) -> Page:
    from snl_desktop.ui.pages.classroom.page import ClassroomPage

    return ClassroomPage(lab.document, lab.results, lab.playback, actions)


def _design(lab: Lab, actions: Actions) -> Page:
    from snl_desktop.ui.pages.design.page import DesignPage

    return DesignPage(lab.document, lab.results, actions)


def _survey(lab: Lab, actions: Actions) -> Page:
    from snl_desktop.ui.pages.survey.page import SurveyPage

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
BAR_PAGES = tuple(page for page in PAGES if not page.reached_from)
