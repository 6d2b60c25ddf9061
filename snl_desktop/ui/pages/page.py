"""A page of the window."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.game.board import Board
from snl_desktop.studies.survey.run import Surveyed
from snl_desktop.ui.plots.plot import Plot


@dataclass(frozen=True)
class Showing:
    """What Print and Export act on."""

    board: Board
    run: Tally | None = None
    survey: Surveyed | None = None


class Page(QWidget):
    """It knows nothing of the window, and asks for what it needs by signals."""

    said = Signal(str)  # a passing word for the status bar
    hint_changed = Signal()
    wanted = Signal()  # it has something to show, and should come to the front
    board_chosen = Signal(object, str)  # to open in the editor, with the words for Undo
    stays_for_new_boards = False  # or a preset takes the user to the Board page

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName(f"{name}_page")

    @abstractmethod
    def showing(self) -> Showing: ...

    @abstractmethod
    def hint(self) -> str:
        """For the status bar: what can be done here now."""

    def unused_board(self) -> Board | None:
        """One that it shows in place of the user's, who may take it for theirs."""
        return None

    def start_afresh(self) -> None:
        """After New: forget whatever belonged to the last board."""

    def plots(self) -> list[Plot[Any]]:
        return list(self.findChildren(Plot))
