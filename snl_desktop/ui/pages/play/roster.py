"""The players, with their chances and the time left."""

from itertools import pairwise

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QSizePolicy

from snl_desktop.game.rules import MAX_PLAYERS
from snl_desktop.i18n import tr
from snl_desktop.text.numbers import plain
from snl_desktop.ui.pages.play import words
from snl_desktop.ui.pages.play.seat_row import SeatRow
from snl_desktop.ui.state.forecast import Forecast
from snl_desktop.ui.state.match import Match
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.drop_down import DropDown
from snl_desktop.ui.widgets.labels import RIGHT, ElidedLabel, label
from snl_desktop.ui.widgets.layouts import Scrolling, Stretched, hbox, holder, padded, vbox
from snl_desktop.ui.widgets.naming import named


class _Rows(Scrolling):
    """As tall as its rows, unless the window is too small for that."""

    def __init__(self, rows: list[SeatRow]) -> None:
        super().__init__(holder(vbox(*rows, gap=0)))
        self._rows = rows
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def sizeHint(self) -> QSize:
        return QSize(0, sum(row.height() for row in self._rows if not row.isHidden()))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self._rows[0].height())


class Roster(QFrame):
    addition_wanted = Signal()
    mover_chosen = Signal(int)  # the seat that is to move next

    def __init__(self, match: Match, forecast: Forecast) -> None:
        super().__init__()
        self._match, self._forecast = match, forecast
        self.rows = [SeatRow(match, seat) for seat in range(1, MAX_PLAYERS + 1)]
        self._scroller = _Rows(self.rows)
        self._add = button(tr("Add a player"), "play_add", self.addition_wanted.emit)
        self._add.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._heading = named(
            ElidedLabel("muted"), "play_chances_heading", tr("What the bars show")
        )
        self._heading.setAlignment(RIGHT)
        self._time = named(ElidedLabel(), "play_time_left", tr("Time left"))
        self._next = DropDown("play_next", tr("Who moves next"), ())
        self._next.activated.connect(lambda: self.mover_chosen.emit(self._next.currentData()))
        self._offered: dict[int, str] = {}
        how = label(tr("Drag the tokens, or type their squares."), "muted", wrap=True)
        self._placing = holder(
            hbox(Stretched(how, 2), label(tr("Moves next")), Stretched(self._next))
        )
        top = hbox(self._add, Stretched(self._heading))
        self.setProperty("card", True)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._layout = padded(vbox(top, self._scroller, self._placing, self._time, gap=4), 8, 6)
        self.setLayout(self._layout)
        # From name to name: a space in a name typed after Tab would otherwise remove a player.
        for before, after in pairwise([*(row.name for row in self.rows), self._add]):
            self.setTabOrder(before, after)

    def set_scale(self, scale: float) -> None:
        for row in self.rows:
            row.set_scale(scale)
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * scale)
        self._time.setFont(font)
        self._scroller.updateGeometry()

    def refresh(self, placing: bool) -> None:
        match = self._match
        for seat, row in enumerate(self.rows, 1):
            row.setVisible(seat in match.seats)
            if seat in match.seats:
                row.refresh(placing)
        self._scroller.updateGeometry()
        self._add.setEnabled(len(match.seats) < MAX_PLAYERS)
        self._placing.setVisible(placing)
        playing = {seat: match.name_of(seat) for seat in match.seats if seat not in match.game.home}
        if playing != self._offered:  # or an open list would lose its place
            self._offered = playing
            self._next.clear()
            for seat, name in playing.items():
                self._next.addItem(name, seat)
        self._next.setCurrentIndex(self._next.findData(match.game.player))
        self._next.setEnabled(not match.is_over and self._next.count() > 1)
        self._show_outlook()
        self._layout.invalidate()  # so that its size is known at once

    def _show_outlook(self) -> None:
        match, outlook = self._match, self._forecast.current
        wanted = self._forecast.wanted and not match.is_over
        shown = wanted and len(match.seats) > 1
        estimated = outlook is not None and outlook.margin is not None
        for seat, row in zip(match.seats, self.rows, strict=False):
            share = outlook.next_home[seat - 1] if outlook else None
            row.show_chance(share, shown=shown, estimated=estimated)
        self._heading.setText(words.chances_heading(match, outlook) if shown else "")
        self._time.setVisible(wanted)
        self._time.setText(words.time_left(match, outlook) if outlook and wanted else "…")
        self._time.setToolTip(
            tr("Assumes {seconds} seconds a turn.", seconds=plain(match.board.seconds_per_turn))
        )
