"""The snakes and ladders as a table to read and to type in, with what each does to the game."""

from PySide6.QtWidgets import QWidget

from snl_desktop.engine.exact.squares import JumpEffect
from snl_desktop.game.checks import InputError
from snl_desktop.i18n import tr
from snl_desktop.text.numbers import Cell, Figure, figure, number, parse_count
from snl_desktop.text.statistics import effect_figure, surprise_note
from snl_desktop.text.wording import Unit, by_unit, jump_counts
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.results import Results
from snl_desktop.ui.widgets.accessibility import named
from snl_desktop.ui.widgets.editable_table import NEW_ROW, EditableTable
from snl_desktop.ui.widgets.labels import LEFT, RIGHT, ElidedLabel, label, refusal_notice
from snl_desktop.ui.widgets.layouts import Stretched, hbox, vbox
from snl_desktop.ui.widgets.table_model import Column

KIND = Column(tr("Jump"), fits="Ladder   ", align=LEFT)
FROM = Column(tr("From"), fits="From ▾ ", editable=True)
TO = Column(tr("To"), fits="From ▾ ", editable=True)
USES = Column(tr("Uses"), fits="100,000.000")
EFFECT = Column(tr("Effect"), fits="+100,000,000.00")
SURPRISE = Column(align=LEFT, indent=12)
COLUMNS = (KIND, FROM, TO, USES, EFFECT, SURPRISE)
ABOUT_THE_OFFSET = tr(
    "The offset is the squares gained on all ladders, less those lost on all snakes.\nFrom "
    "it comes a rough estimate of the turns that one token needs: (squares to go − offset) "
    "÷ mean roll."
)
NEW_ROW_WORDS: dict[Column, str] = {KIND: tr("New"), SURPRISE: tr("Type each square, then Enter")}


class JumpsPanel(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._results = Results(document.board)
        self._row_of: dict[int, int] = {}  # by the jump's start
        self._draft: dict[Column, str] = {}  # what has been typed in the new row
        self._next_column = FROM  # where the cursor goes when the typing ends
        self._arranging = False
        self._table = EditableTable("jumps", tr("Snakes and ladders"), COLUMNS)
        self._table.sort_by_clicks(FROM, descending=False)
        self._meaning = named(
            label(tone="muted", wrap=True), "jumps_meaning", tr("What the figures mean")
        )
        self._refusal = refusal_notice("jumps_refusal")
        self._counts = named(label(scale=1.02), "jump_counts", tr("How many there are"))
        self._offset = named(ElidedLabel("muted"), "offset", tr("Offset and its estimate"))
        self._offset.setAlignment(RIGHT)
        self._offset.setToolTip(ABOUT_THE_OFFSET)
        heading = hbox(self._counts, Stretched(self._offset))
        self.setLayout(vbox(heading, Stretched(self._table), self._refusal, self._meaning, gap=2))
        self.setFocusProxy(self._table)
        self._table.sorting_changed.connect(self._refresh)
        self._table.selectionModel().selectionChanged.connect(self._select_on_board)
        self._table.typed.connect(self._take_typed)
        self._table.typing_ended.connect(self._go_on)
        self._table.removal_wanted.connect(document.remove_selected)
        document.selection_changed.connect(self._select_in_table)
        document.changed.connect(self._refusal.clear)

    def show_results(self, results: Results) -> None:
        self._results = results
        self._refresh()

    def _refresh(self) -> None:
        """Refresh, but not during typing, or the row would turn into another jump's."""
        if self._table.is_typing:
            return
        board = self._results.board
        known = {each.start: each for each in self._results.jump_effects}
        self._row_of = {start: row for row, start in enumerate(board.jumps, NEW_ROW + 1)}
        new_row = [(NEW_ROW_WORDS | self._draft).get(column, "") for column in COLUMNS]
        rows = [self._cells(start, end, known.get(start)) for start, end in board.jumps.items()]
        self._arranging = True
        self._table.set_rows([new_row, *rows])
        self._select_in_table()
        self._counts.setText(jump_counts(board))
        offset, length = number(board.offset), Unit.TURN.amount(board.estimate)
        self._offset.setText(
            tr("Offset {offset} suggests {length} for one token", offset=offset, length=length)
        )
        meaning = by_unit(
            board.rules,
            tr("Uses: times one token alone takes it. Effect: turns it adds to the mean."),
            tr("Uses: times one token alone takes it. Effect: rounds it adds to the mean."),
        )
        self._meaning.setText(meaning)

    def _cells(self, start: int, end: int, known: JumpEffect | None) -> list[Cell]:
        kind = tr("Ladder") if end > start else tr("Snake")
        jump: list[Cell] = [kind, Figure(start, str(start)), Figure(end, str(end))]
        if known is None:
            unknown = Figure(None, self._results.placeholder)
            return [*jump, unknown, unknown, ""]
        return [*jump, figure(known.uses, 3), effect_figure(known, 2), surprise_note(known)]

    def _start_in(self, row: int | None) -> int | None:
        return next((start for start, its_row in self._row_of.items() if its_row == row), None)

    def _selected_row(self) -> int | None:
        start = self._document.selected
        return None if start is None else self._row_of.get(start)

    def _select_in_table(self) -> None:
        table, row = self._table, self._selected_row()
        if not self.isVisible() or table.is_typing:
            return
        self._arranging = True
        if row is None:
            if table.currentIndex().row() != NEW_ROW:  # or typing would change some jump unawares
                table.move_cursor(NEW_ROW, FROM)
            table.clearSelection()
        elif row != table.selected_row():
            table.move_cursor(row, COLUMNS[max(table.currentIndex().column(), 0)])
        self._arranging = False

    def _select_on_board(self) -> None:
        if not self._arranging:
            self._document.select(self._start_in(self._table.selected_row()))
            self._select_in_table()

    def _take_typed(self, row: int, column: Column, text: str) -> None:
        self._next_column = TO if column is FROM else FROM
        try:
            if row == NEW_ROW:
                self._add(column, text.strip())
            else:
                self._change(self._start_in(row), column, parse_count(text))
        except InputError as error:
            self._refusal.setText(error.reason)

    def _add(self, column: Column, text: str) -> None:
        """Refuse only whole pairs, so that one slip does not shift every later number."""
        self._draft[column] = text
        if not text:
            self._next_column = FROM
        elif column is TO and self._draft.get(FROM):
            self._document.place_jump((parse_count(self._draft[FROM]), parse_count(text)))
            self._draft = {}

    def _change(self, old_start: int | None, column: Column, square: int) -> None:
        jumps = self._document.board.jumps
        if old_start is not None and old_start in jumps:
            start, end = (square, jumps[old_start]) if column is FROM else (old_start, square)
            self._document.place_jump((start, end), instead_of=old_start)
            self._document.select(start)

    def _go_on(self, to_next_cell: bool) -> None:
        self._refresh()
        if to_next_cell:
            self._table.move_cursor(self._selected_row() or NEW_ROW, self._next_column)
