"""The moves of the game being watched."""

from PySide6.QtWidgets import QWidget

from snl_desktop.ui.state.lab import Lab
from snl_desktop.ui.widgets.labels import ElidedLabel
from snl_desktop.ui.widgets.layouts import vbox
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.table import TextTable


class GameLog(QWidget):
    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self._playback, self._title = lab.playback, ElidedLabel("muted")
        named(self._title, "game_title", "Which game")
        columns = {"Turn": ">100,000", "Move": "<"}
        self._table = TextTable("game_log", "Moves", columns, "Watch a game to see its moves here.")
        self.setLayout(vbox((self._table, 1), self._title, gap=2))
        lab.playback.changed.connect(self._refresh)

    def _refresh(self) -> None:
        playback, moves = self._playback, self._playback.moves
        self._table.set_lazy_rows(
            playback.done, lambda at: (f"{moves[at].turn:,}", playback.story(moves[at]))
        )
        self._table.scrollToBottom()
        self._title.setText(". ".join(filter(None, (playback.title, playback.outcome))))
