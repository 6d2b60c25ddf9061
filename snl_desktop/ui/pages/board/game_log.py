"""The moves of the game being watched."""

from PySide6.QtWidgets import QWidget

from snl_desktop.ui.state.playback import Playback
from snl_desktop.ui.widgets.labels import ElidedLabel
from snl_desktop.ui.widgets.layouts import Stretched, vbox
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.table import LEFT, Column, TextTable

COLUMNS = (Column("Turn", fits="100,000"), Column("Move", align=LEFT))


class GameLog(QWidget):
    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._playback = playback
        self._title = named(ElidedLabel("muted"), "game_title", "Which game")
        self._table = TextTable("game_log", "Moves", COLUMNS, "Watch a game to see its moves here.")
        self.setLayout(vbox(Stretched(self._table), self._title, gap=2))
        playback.changed.connect(self._refresh)

    def _refresh(self) -> None:
        playback, moves = self._playback, self._playback.moves

        def row(index: int) -> tuple[str, str]:
            return f"{moves[index].turn:,}", playback.story(moves[index])

        self._table.set_lazy_rows(playback.done, row)
        self._table.scrollToBottom()
        self._title.setText(". ".join(filter(None, (playback.title, playback.outcome))))
