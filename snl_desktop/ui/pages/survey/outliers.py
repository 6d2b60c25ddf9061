"""A survey's odd boards, listed."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from snl_desktop.engine.exact.distribution import mean_turns
from snl_desktop.files.loading import load
from snl_desktop.files.tables import jumps_text
from snl_desktop.game.arrays import Array
from snl_desktop.game.board import Board
from snl_desktop.game.formatting import MISSING, number, short
from snl_desktop.studies.survey.run import Surveyed
from snl_desktop.ui.state.lab import Lab
from snl_desktop.ui.state.worker import Worker, once
from snl_desktop.ui.widgets.buttons import button, tab_bar
from snl_desktop.ui.widgets.labels import label
from snl_desktop.ui.widgets.layouts import hbox, vbox
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.table import TextTable

COLUMNS = {"Board": ">10,000,000", "Offset": ">Offset ▾  ", "Mean": ">100,000,000"}
SIMULATED = {
    "Simulated": ">Simulated ▾ ",
    "Min": ">100,000",
    "Max": ">100,000",
    "Unfinished": ">Unfinished ▾",
}
SIMULATED_ORDER = ["simulated_mean", "min", "max", "unfinished"]
MEAN = 2


def yardstick(blank: Board) -> tuple[str, float]:
    """The mean that outliers are measured against: the classic board's, where that can be had."""
    classic = load("classic")
    if blank.squares == classic.squares and (
        mean := mean_turns(replace(classic, rules=blank.rules))
    ):
        return "classic", mean
    return "empty board's", mean_turns(blank) or blank.estimate


class Outliers(QWidget):
    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self._lab, self._worker = lab, Worker(self)
        self._done: Surveyed | None = None
        self._listed: tuple[Surveyed, Array] | None = None
        self._behind = False
        self._tabs = tab_bar("survey_tabs", "Odd boards", "Outliers", "May never end")
        self._tabs.currentChanged.connect(self._relist)
        self._over = self._factor("outliers_over", "Over this many times the mean", 2)
        self._under = self._factor("outliers_under", "Under this many times the mean", 0.5)
        self._times = label("the classic mean")
        self._table = TextTable("outliers", "Odd boards", COLUMNS | SIMULATED | {"Jumps": "<"})
        self._table.sort_by_clicks(MEAN, Qt.SortOrder.DescendingOrder, self._relist)
        self._table.activated.connect(self._open)
        limits = label("Over"), self._over, label("or under"), self._under, self._times
        opener = button("Open board", "outliers_open", self._open)
        self.setLayout(vbox(hbox(self._tabs, None, *limits, opener, gap=6), self._table, gap=2))
        self.show_survey(None)

    def show_survey(self, done: Surveyed | None) -> None:
        """While boards stream in, a list that is being made is finished first."""
        same = done is not None and self._done is not None and done.plan is self._done.plan
        self._done = done
        if same and self._worker.busy:
            self._behind = True
            return
        if not same:
            self._listed = None
            self._table.set_rows([])
            self._table.set_hint("Unusually slow and fast boards will be listed here.")
            for column in range(len(COLUMNS), len(COLUMNS) + len(SIMULATED)):
                self._table.setColumnHidden(column, not (done and done.plan.games))
        self._relist()

    def _factor(self, object_name: str, title: str, value: float) -> QDoubleSpinBox:
        box = named(QDoubleSpinBox(suffix=" ×", maximum=9999, singleStep=0.1), object_name, title)
        box.setValue(value)
        box.setKeyboardTracking(False)
        box.valueChanged.connect(self._relist)
        return box

    def _relist(self) -> None:
        done, self._behind = self._done, False
        if done is None:
            self._worker.drop()
            return
        over, under, endless = (
            self._over.value(),
            self._under.value(),
            self._tabs.currentIndex() == 1,
        )
        column, descending = self._table.sorting()

        def pick() -> tuple[Surveyed, Array, int, tuple[str, float]]:
            name, usual = yardstick(done.plan.blank)
            ends = np.isfinite(done.means)
            odd = ends & ((done.means > over * usual) | (done.means < under * usual))
            rows = np.flatnonzero(~ends if endless else odd)
            played = [done.simulated[at] for at in SIMULATED_ORDER] if done.plan.games else []
            keys = dict(enumerate([done.offsets, done.means, *played], 1))
            if column in keys:
                rows = rows[np.argsort(keys[column][rows], kind="stable")]
            return done, rows[::-1] if descending else rows, int(odd.sum()), (name, usual)

        self._worker.submit(once(pick), self._take, self._catch_up)

    def _catch_up(self) -> None:
        if self._behind:
            self._relist()

    def _take(self, picked: tuple[Surveyed, Array, int, tuple[str, float]]) -> None:
        done, rows, outliers, (name, usual) = picked
        self._listed = done, rows
        self._tabs.setTabText(0, f"Outliers ({outliers:,})")
        self._tabs.setTabText(1, f"May never end ({done.endless:,})")
        self._times.setText(f"the {name} mean, {short(usual)}")
        self._table.set_hint("There are none so far.")
        self._table.set_lazy_rows(len(rows), lambda at: _row(done, int(rows[at])))

    def _open(self) -> None:
        if self._listed is not None and len(self._listed[1]):
            done, rows = self._listed
            board = done.plan.board(int(rows[self._table.selected_row() or 0]) + 1)
            self._lab.open_in_editor(board, "open a surveyed board")


def _row(done: Surveyed, index: int) -> tuple[str, ...]:
    def cell(value: float, decimals: int) -> str:
        return number(value, decimals) if np.isfinite(value) else MISSING

    played = (
        done.simulated[SIMULATED_ORDER][index].tolist() if done.plan.games else np.full(4, np.nan)
    )
    return (
        f"{index + 1:,}",
        number(done.offsets[index]),
        cell(done.means[index], 2),
        *map(cell, played, (2, 0, 0, 0)),
        "   " + jumps_text(done.plan.jumps(index + 1, 1)[0].tolist()[:40]),
    )
