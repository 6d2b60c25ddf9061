"""The moves of the game being watched."""

from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from snl_desktop.game.play import Move, missed_turns
from snl_desktop.i18n import tr
from snl_desktop.text.numbers import Figure, figure
from snl_desktop.text.wording import by_unit
from snl_desktop.ui.state.playback import Playback
from snl_desktop.ui.widgets.events import InSight
from snl_desktop.ui.widgets.labels import LEFT, ElidedLabel
from snl_desktop.ui.widgets.layouts import Stretched, vbox
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.table import Table
from snl_desktop.ui.widgets.table_model import Column

TURN = Column(tr("Round"), fits="100,000")
COLUMNS = (TURN, Column(tr("Move"), align=LEFT, indent=6))


class Entry(NamedTuple):
    move: int  # the index of its move, or of the one that it follows
    turn: int
    missed_by: int | None = None


class GameLog(QWidget):
    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._playback = playback
        self._moves: list[Move] = []
        self._entries: list[Entry] = []
        self._title = named(ElidedLabel("muted"), "game_title", tr("Which game"))
        self._table = Table(
            "game_log", tr("Moves"), COLUMNS, tr("Watch a game to see its moves here.")
        )
        self.setLayout(vbox(Stretched(self._table), self._title, gap=2))
        InSight(self, self._refresh, playback.changed)

    def _refresh(self) -> None:
        playback = self._playback
        self._catch_up()
        self._table.set_title(TURN, by_unit(playback.board.rules, tr("Turn"), tr("Round")))
        self._table.set_lazy_rows(len(self._entries), self._row)
        self._table.scrollToBottom()
        self._title.setText(". ".join(filter(None, (playback.title, playback.outcome))))

    def _catch_up(self) -> None:
        """Only with what has changed, since a game may have any number of moves."""
        playback, entries = self._playback, self._entries
        if self._moves is not playback.moves:
            self._moves = playback.moves
            entries.clear()
        while entries and entries[-1].move >= playback.done:
            entries.pop()
        for index in range(entries[-1].move + 1 if entries else 0, playback.done):
            move = self._moves[index]
            entries.append(Entry(index, move.turn))
            for turn, seat in missed_turns(move, playback.board):
                entries.append(Entry(index, turn, missed_by=seat))

    def _row(self, index: int) -> tuple[Figure, str]:
        entry, playback = self._entries[index], self._playback
        if entry.missed_by is not None:
            who = playback.subject(entry.missed_by)
            story = tr("{who} misses a turn", who=who) if who else tr("Misses a turn")
            return figure(entry.turn), story
        return figure(entry.turn), playback.story(self._moves[entry.move], with_missed=False)
