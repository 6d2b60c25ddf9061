"""What each snake and ladder is worth."""

import math

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from snl_desktop.engine.exact.jump_effects import JumpEffect, jump_effect_steps
from snl_desktop.game.board import jump_kind
from snl_desktop.game.formatting import number, signed
from snl_desktop.game.wording import length_unit
from snl_desktop.ui.state.lab import Lab
from snl_desktop.ui.state.worker import Worker
from snl_desktop.ui.widgets.labels import ElidedLabel
from snl_desktop.ui.widgets.layouts import vbox
from snl_desktop.ui.widgets.table import TextTable

COLUMNS = {
    "Jump": "<Ladder   ",
    "From": ">From ▾ ",
    "To": ">1024   ",
    "Uses": ">100,000.000",
    "Effect": ">+100,000,000.00",
    "": "<",
}
EFFECT = 4


class JumpsPanel(QWidget):
    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self._lab, self._worker = lab, Worker(self)
        self._worth: dict[int, JumpEffect] | None = None  # None until asked for
        self._order: list[int] = []
        self._arranging = False
        hint = "No snakes or ladders yet. Click two squares of the board to add one."
        self._table = TextTable("jumps", "Snakes and ladders", COLUMNS, hint)
        self._table.sort_by_clicks(EFFECT, Qt.SortOrder.DescendingOrder, self._refresh)
        self._table.selectionModel().selectionChanged.connect(self._select_on_board)
        self._meaning = ElidedLabel("muted")
        self.setLayout(vbox((self._table, 1), self._meaning, gap=2))
        lab.document.game_changed.connect(self._forget)
        lab.document.selection_changed.connect(self._select_in_table)
        lab.answers.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _forget(self) -> None:
        self._worker.drop()
        self._worth = None

    def _take(self, rows: tuple[JumpEffect, ...]) -> None:
        self._worth = {row.start: row for row in rows}
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        board = self._lab.board
        if self._worth is None:
            self._worth = {}
            self._worker.submit_for(board, jump_effect_steps(board), self._take, 0)
        known = {} if self._lab.answers.hidden else self._worth
        column, descending = self._table.sorting()

        def rank(start: int) -> float:
            end, worth = board.jumps[start], known.get(start)
            figures = (worth.uses, worth.effect, bool(worth.surprise)) if worth else (None,) * 3
            value = (end < start, start, end, *figures)[column]
            return math.inf if value is None else -value if descending else value

        def row(start: int) -> tuple[str, ...]:
            end, worth = board.jumps[start], known.get(start)
            waiting = "?" if self._lab.answers.hidden else "…"
            figures = waiting, waiting, ""
            if worth is not None:
                figures = number(worth.uses, 3), signed(worth.effect, 2), f"   {worth.surprise}"
            return jump_kind(start, end).title(), str(start), str(end), *figures

        self._order, self._arranging = sorted(board.jumps, key=rank), True
        self._table.set_rows([row(start) for start in self._order])
        self._select_in_table()
        unit = length_unit(board.rules)
        self._meaning.setText(
            f"Uses: how often a token takes it in a game.   Effect: {unit}s it adds to the mean."
        )

    def _select_in_table(self) -> None:
        start, self._arranging = self._lab.document.selected, True
        if start is None or start not in self._order:
            self._table.clearSelection()
        elif self._order.index(start) != self._table.selected_row():
            self._table.selectRow(self._order.index(start))
        self._arranging = False

    def _select_on_board(self) -> None:
        if not self._arranging:
            row = self._table.selected_row()
            self._lab.document.select(None if row is None else self._order[row])
