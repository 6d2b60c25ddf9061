"""One window's state. Only the wiring holds all of it: a view is given the parts that it draws."""

import random

from PySide6.QtCore import QObject, Signal

from snl_desktop.game.board import Board
from snl_desktop.ui.state.controls import Controls, Spreading, ViewOptions
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.match import Match
from snl_desktop.ui.state.playback import Playback
from snl_desktop.ui.state.results import ResultsSource
from snl_desktop.ui.state.run import Run
from snl_desktop.ui.state.storage import Recovery


class Lab(QObject):
    changed = Signal()  # any part of it

    def __init__(self, board: Board, parent: QObject) -> None:
        super().__init__(parent)
        self.document = Document(board, self)
        self.run = Run(self.document, self)
        self.results = ResultsSource(self.document, self.run, self)
        self.playback = Playback(self.document, self)
        self.spreading = Spreading(self.results, self)
        movers = self.run, self.playback, self.spreading
        self.controls = Controls(movers)
        self.match = Match(self.document, self)
        self.recovery = Recovery(self.document, self)
        self.options = ViewOptions(self)
        self.random = random.Random()  # draws random boards
        for part in (*movers, self.results, self.match, self.options):
            part.changed.connect(self.changed)
        self.document.selection_changed.connect(self.changed)
        self.run.began.connect(self.playback.stop)

    @property
    def board(self) -> Board:
        return self.document.board
