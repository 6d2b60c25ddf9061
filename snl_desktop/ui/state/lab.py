"""The state that the views share."""

from PySide6.QtCore import QObject, Signal

from snl_desktop.game.board import Board
from snl_desktop.ui.state.answers import Answers
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.playback import Playback
from snl_desktop.ui.state.run import Run
from snl_desktop.ui.widgets.actions import Actions


class Lab(QObject):
    figures_changed = Signal()  # the exact answers or the run
    said = Signal(str)  # a passing word for the status bar
    page_wanted = Signal(str)

    def __init__(self, board: Board, actions: Actions, parent: QObject) -> None:
        super().__init__(parent)
        self.actions = actions
        self.document = Document(board, self)
        # In this order: an edit clears the old board's games before its own answers arrive.
        self.playback = Playback(self.document, self)
        self.run = Run(self.document, self)
        self.answers = Answers(self.document, self)
        self.run.changed.connect(self.figures_changed)
        self.answers.changed.connect(self.figures_changed)

    @property
    def board(self) -> Board:
        return self.document.board

    def open_in_editor(self, board: Board, description: str) -> None:
        self.document.edit(board, description)
        self.page_wanted.emit("board")

    def watch_run_game(self, number: int | None) -> None:
        if (run := self.run.results) and number is not None:
            self.playback.watch_seeded(run.seed, number, run.max_turns)
