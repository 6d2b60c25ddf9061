"""Pinned boards, beside the one on screen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from snl_desktop.engine.distribution import Distribution, minutes
from snl_desktop.game.board import Board
from snl_desktop.i18n import tr
from snl_desktop.text.numbers import MISSING, Cell, Figure, duration, number, signed
from snl_desktop.text.statistics import about, mean_figure
from snl_desktop.ui.state.pins import Pin
from snl_desktop.ui.state.results import Results
from snl_desktop.ui.widgets.actions import Actions
from snl_desktop.ui.widgets.buttons import button, outlined_button
from snl_desktop.ui.widgets.labels import LEFT, ElidedLabel
from snl_desktop.ui.widgets.layouts import Stretched, hbox, vbox
from snl_desktop.ui.widgets.table import Table
from snl_desktop.ui.widgets.table_model import Cells, Column

FIGURE_COLUMNS = (
    Column(tr("Mean"), fits="100.00"),
    Column(tr("Median"), fits=""),
    Column(tr("1 in 10 over"), fits=""),
    Column(tr("Time"), fits="10.0 min"),
    Column(tr("Mean vs now"), fits=""),
)


class PinsPanel(QWidget):
    unpinned = Signal(str)  # the pin's name

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self._pin_in_row: dict[int | None, Pin] = {}
        columns = Column(tr("Board"), align=LEFT), *FIGURE_COLUMNS
        self._table = Table("pins", tr("Pinned boards"), columns)
        self._unpin = button(tr("Unpin"), "unpin", self._unpin_selected)
        advice = ElidedLabel("muted")
        advice.setText(tr("Pin up to four boards, then edit on: their curves stay in the plots."))
        pin = outlined_button(actions["board_pin"])
        pin.setObjectName("pin")
        below = hbox(Stretched(advice), pin, self._unpin)
        self.setLayout(vbox(Stretched(self._table), below, gap=2))

    def show_results(self, results: Results) -> None:
        now = results.answer
        rows: list[Cells] = [(tr("On the board now"), *_cells(results.board, now, now))]
        self._pin_in_row = {}
        for pin in results.pins:
            self._pin_in_row[len(rows)] = pin
            rows.append((pin.name, *_cells(pin.board, pin.lengths, now)))
        self._table.set_rows(rows)
        self._unpin.setEnabled(bool(results.pins))

    def _unpin_selected(self) -> None:
        *_, newest = self._pin_in_row.values()
        self.unpinned.emit(self._pin_in_row.get(self._table.selected_row(), newest).name)


def _cells(board: Board, lengths: Distribution | None, now: Distribution | None) -> list[Cell]:
    if lengths is None:
        return ["?"] * len(FIGURE_COLUMNS)

    def cell(value: float | None, write: Callable[[float], str], exact: bool) -> Figure:
        return Figure(value, MISSING if value is None else about(write(value), exact))

    mean, exact = mean_figure(lengths, 2), lengths.exact
    change = lengths.mean - now.mean if lengths.mean and now and now.mean else None
    both_exact = exact and now is not None and now.exact
    return [
        replace(mean, text=about(mean.text, exact or mean.value is None)),
        *(cell(lengths.percentile(share), number, exact) for share in (50, 90)),
        cell(minutes(board, lengths.mean_total_turns), duration, exact),
        "" if lengths is now else cell(change, partial(signed, decimals=2), both_exact),
    ]
