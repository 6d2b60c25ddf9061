"""The snakes and ladders as a table, with what each does to the game."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from snl_desktop.engine.exact.jump_effects import JumpEffect
from snl_desktop.game.board import jump_kind
from snl_desktop.game.formatting import number, signed
from snl_desktop.game.wording import length_unit
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.figures import Figures
from snl_desktop.ui.widgets.labels import ElidedLabel
from snl_desktop.ui.widgets.layouts import Stretched, vbox
from snl_desktop.ui.widgets.table import LEFT, Column, TextTable


@dataclass(frozen=True)
class JumpRow:
    start: int
    end: int
    known: JumpEffect | None
    placeholder: str  # for the figures while they are not known


@dataclass(frozen=True, kw_only=True)
class JumpColumn(Column):
    text: Callable[[JumpRow], str]
    rank: Callable[[JumpRow], float | None]


KIND = JumpColumn(
    "Jump",
    fits="Ladder   ",
    align=LEFT,
    text=lambda row: jump_kind(row.start, row.end).title(),
    rank=lambda row: row.end < row.start,
)
FROM = JumpColumn(
    "From", fits="From ▾ ", text=lambda row: str(row.start), rank=lambda row: row.start
)
TO = JumpColumn("To", fits="1024   ", text=lambda row: str(row.end), rank=lambda row: row.end)
USES = JumpColumn(
    "Uses",
    fits="100,000.000",
    text=lambda row: number(row.known.uses, 3) if row.known else row.placeholder,
    rank=lambda row: row.known.uses if row.known else None,
)
EFFECT = JumpColumn(
    "Effect",
    fits="+100,000,000.00",
    text=lambda row: signed(row.known.effect, 2) if row.known else row.placeholder,
    rank=lambda row: row.known.effect if row.known else None,
)
SURPRISE = JumpColumn(
    align=LEFT,
    indent=12,
    text=lambda row: row.known.surprise if row.known else "",
    rank=lambda row: bool(row.known.surprise) if row.known else None,
)
COLUMNS = (KIND, FROM, TO, USES, EFFECT, SURPRISE)


class JumpsPanel(QWidget):
    effects_wanted = Signal(bool)  # they are worked out only while this is on show

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._figures = Figures(document.board)
        self._starts: list[int] = []  # row by row
        self._arranging = False
        hint = "No snakes or ladders yet. Click two squares of the board to add one."
        self._table = TextTable("jumps", "Snakes and ladders", COLUMNS, hint)
        self._table.sort_by_clicks(EFFECT)
        self._meaning = ElidedLabel("muted")
        self.setLayout(vbox(Stretched(self._table), self._meaning, gap=2))
        self._table.sorting_changed.connect(self._refresh)
        self._table.selectionModel().selectionChanged.connect(self._select_on_board)
        document.selection_changed.connect(self._select_in_table)

    def show_figures(self, figures: Figures) -> None:
        self._figures = figures
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.effects_wanted.emit(True)
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.effects_wanted.emit(False)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        rows = sorted(self._rows(), key=self._rank)
        self._starts = [row.start for row in rows]
        self._arranging = True
        self._table.set_rows([[column.text(row) for column in COLUMNS] for row in rows])
        self._select_in_table()
        unit = length_unit(self._figures.board.rules)
        self._meaning.setText(
            f"Uses: how often a token takes it in a game.   Effect: {unit}s it adds to the mean."
        )

    def _rows(self) -> list[JumpRow]:
        known = {effect.start: effect for effect in self._figures.jump_effects}
        placeholder = "?" if self._figures.hidden else "…"
        jumps = self._figures.board.jumps.items()
        return [JumpRow(start, end, known.get(start), placeholder) for start, end in jumps]

    def _rank(self, row: JumpRow) -> float:
        """What is not known comes last, either way."""
        value = COLUMNS[self._table.sort_column].rank(row)
        if value is None:
            return math.inf
        return -value if self._table.descending else value

    def _select_in_table(self) -> None:
        start = self._document.selected
        self._arranging = True
        if start is None or start not in self._starts:
            self._table.clearSelection()
        elif self._starts.index(start) != self._table.selected_row():
            self._table.selectRow(self._starts.index(start))
        self._arranging = False

    def _select_on_board(self) -> None:
        if not self._arranging:
            row = self._table.selected_row()
            self._document.select(None if row is None else self._starts[row])
