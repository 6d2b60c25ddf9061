"""A page of the window."""

from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.game.board import Board
from snl_desktop.studies.survey.run import Surveyed
from snl_desktop.ui.state.lab import Lab
from snl_desktop.ui.widgets.naming import named


class Showing(NamedTuple):
    board: Board
    run: Tally | None = None
    survey: Surveyed | None = None


class Page(QWidget):
    def __init__(self, lab: Lab, name: str) -> None:
        super().__init__()
        named(self, f"{name}_page", f"{name.title()} page")
        self.lab = lab

    def showing(self) -> Showing:
        """What Print and Export act on."""
        return Showing(self.lab.board, self.lab.run.results)
