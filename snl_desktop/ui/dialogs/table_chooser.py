"""Shows someone's table with what is taken from it marked, and lets them take something else."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QTableView, QWidget

from snl_desktop.files.sources import file_bytes
from snl_desktop.files.tables.cells import (
    BAR,
    COMMA,
    DASH,
    EQUALS,
    LINES,
    SEMICOLON,
    TAB,
    Sheet,
    read_sheets,
    text_sheet,
)
from snl_desktop.files.tables.selection import Selection, TableKind, likeliest
from snl_desktop.game.checks import InputError
from snl_desktop.i18n import tr
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.widgets.accessibility import named
from snl_desktop.ui.widgets.buttons import tab_bar
from snl_desktop.ui.widgets.fields import DropDown
from snl_desktop.ui.widgets.labels import label
from snl_desktop.ui.widgets.layouts import Stretched, hbox, holder, vbox
from snl_desktop.ui.widgets.table_model import Index, ItemRole
from snl_desktop.ui.widgets.theme import current_theme

Value = TypeVar("Value")
SEPARATOR_TITLES = {
    TAB: tr("Tabs"),
    SEMICOLON: tr("Semicolons"),
    COMMA: tr("Commas"),
    BAR: tr("Bars"),
    DASH: tr("Dashes"),
    EQUALS: tr("Equals signs"),
    LINES: tr("Nothing"),
}
HOW_TO_CHOOSE = tr(
    "Click a column to take it, with Ctrl to take several. Click a row's number to leave it out "
    "or put it back. Double-click a cell to correct it."
)
WIDEST_COLUMN = 26  # digits
_ROOT = QModelIndex()


class _MarkedCells(QAbstractTableModel):
    corrected = Signal(int, int, str)  # the row, the column and its new text

    def __init__(self, kind: TableKind[Any], parent: QObject) -> None:
        super().__init__(parent)
        self._kind = kind
        self.selection = Selection(Sheet((), ()), ())
        self.roles: dict[int, str] = {}  # by column
        self._taken: set[int] = set()
        self._faulty: set[tuple[int, int]] = set()

    def show(self, selection: Selection) -> None:
        shapes = {(len(each.sheet.rows), each.sheet.width) for each in (selection, self.selection)}
        (self.beginResetModel if len(shapes) > 1 else self.layoutAboutToBeChanged.emit)()
        self.selection, self._taken = selection, set(selection.rows)
        self.roles = {column: role for role, column in selection.others.items()}
        self.roles |= dict.fromkeys(selection.columns, self._kind.main_role)
        self._faulty = {(fault.row, fault.column) for fault in self._kind.faults(selection)}
        (self.endResetModel if len(shapes) > 1 else self.layoutChanged.emit)()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.selection.sheet.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self.selection.sheet.width

    def data(self, index: Index, role: int = ItemRole.DisplayRole) -> object:
        row, column, theme = index.row(), index.column(), current_theme()
        if role in (ItemRole.DisplayRole, ItemRole.EditRole):
            return self.selection.sheet.rows[row][column]
        is_taken = row in self._taken and column in self.roles
        if role == ItemRole.ForegroundRole:
            return QColor(theme.text if is_taken or row == self.selection.heading else theme.muted)
        if role == ItemRole.BackgroundRole and is_taken:
            is_faulty = (row, column) in self._faulty
            tint = QColor(theme.danger if is_faulty else theme.accent)
            tint.setAlpha(110 if is_faulty else 70 if column in self.selection.columns else 22)
            return tint
        return None

    def setData(self, index: Index, value: Any, role: int = ItemRole.EditRole) -> bool:
        self.corrected.emit(index.row(), index.column(), value)
        return True

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = ItemRole.DisplayRole
    ) -> object:
        if role != ItemRole.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return f"{self.selection.sheet.lines[section]} {'✓' if section in self._taken else ''}"
        if section in self.roles:
            return tr(self.roles[section])
        return f"{section + 1} ?" if section in self.selection.rivals else str(section + 1)


class TableChooser(QWidget, Generic[Value]):
    changed = Signal()

    def __init__(self, object_name: str, kind: TableKind[Value]) -> None:
        super().__init__()
        self._kind = kind
        self._selections: list[Selection] = []  # one for each sheet
        self._cells = _MarkedCells(kind, self)
        self._view = named(QTableView(), object_name, tr("The table"))
        self._view.setModel(self._cells)
        self._view.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self._view.setTabKeyNavigation(False)
        self._view.setWordWrap(False)
        digit, header = self.fontMetrics().horizontalAdvance("0"), self._view.horizontalHeader()
        header.setMinimumSectionSize(8 * digit)
        header.setMaximumSectionSize(WIDEST_COLUMN * digit)
        header.setResizeContentsPrecision(30)
        self._view.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self._sheets = tab_bar(f"{object_name}_sheets", tr("Sheets"))
        self._separator = DropDown(
            f"{object_name}_separator", tr("Split at"), SEPARATOR_TITLES.values()
        )
        self._columns = {
            role: DropDown(f"{object_name}_{index}", tr(role), [])
            for index, role in enumerate((kind.main_role, *kind.other_roles))
        }
        self._lay_out()

        self._view.clicked.connect(self._take_cell)
        header.sectionClicked.connect(self._take_column)
        self._view.verticalHeader().sectionClicked.connect(self._toggle_row)
        space = QShortcut(QKeySequence("Space"), self._view)
        space.setContext(Qt.ShortcutContext.WidgetShortcut)
        space.activated.connect(lambda: self._toggle_row(self._view.currentIndex().row()))
        self._cells.corrected.connect(self._correct)
        self._sheets.currentChanged.connect(self._show)
        self._separator.activated.connect(self._split_again)
        for role, box in self._columns.items():
            box.activated.connect(partial(self._give_role, role))

    @property
    def selection(self) -> Selection:
        return self._cells.selection

    def show_sheets(self, sheets: Sequence[Sheet]) -> None:
        self._selections = [self._kind.select(sheet) for sheet in sheets]
        first, *rivals = likeliest(self._selections)
        shown = self._selections.index(first)
        if rivals and first.columns:  # which sheet is meant is open too
            self._selections[shown] = replace(first, columns=(), others={}, rivals=first.columns)
        with QSignalBlocker(self._sheets):
            while self._sheets.count():
                self._sheets.removeTab(0)
            for sheet in sheets:
                self._sheets.addTab(sheet.name.replace("&", "&&"))
            self._sheets.setCurrentIndex(shown)
        self._sheets.setVisible(len(sheets) > 1)
        self._show()

    def read(self) -> list[Value]:
        """Raise `InputError` if anything is open, or wrong."""
        return self._kind.read(self.selection)

    def _lay_out(self) -> None:
        def titled(box: DropDown) -> QWidget:
            return holder(vbox(label(box.accessibleName(), "muted"), box, gap=1))

        self._splitting = titled(self._separator)
        boxes = [
            Stretched(part) for part in (*map(titled, self._columns.values()), self._splitting)
        ]
        hint = label(HOW_TO_CHOOSE, "muted", wrap=True)
        self.setLayout(vbox(self._sheets, Stretched(self._view), hbox(*boxes), hint, gap=4))

    def _show(self) -> None:
        selection = self._selections[self._sheets.currentIndex()]
        self._cells.show(selection)
        self._view.resizeColumnsToContents()
        names = [selection.column_name(column) for column in range(selection.sheet.width)]
        for role, box in self._columns.items():
            box.clear()
            box.addItems([tr("None"), *names])
            its_own = [column for column, given in self._cells.roles.items() if given == role]
            box.setCurrentIndex(min(its_own, default=-1) + 1)
        self._splitting.setVisible(bool(selection.sheet.text))
        self._separator.show_text(SEPARATOR_TITLES.get(selection.sheet.separator, ""))
        for fault in self._kind.faults(selection)[:1]:
            self._view.scrollTo(self._cells.index(fault.row, fault.column))
        self.changed.emit()

    def _change(self, selection: Selection) -> None:
        self._selections[self._sheets.currentIndex()] = selection
        self._show()

    def _take_cell(self, index: QModelIndex) -> None:
        if index.column() not in self._cells.roles:  # or correcting a name would take its column
            self._take_column(index.column())

    def _take_column(self, column: int) -> None:
        columns = {column}
        if QApplication.keyboardModifiers() & Qt.KeyboardModifier.ControlModifier:
            columns = columns ^ {*self.selection.columns} or columns
        self._change(self._kind.with_columns(self.selection, tuple(sorted(columns))))

    def _give_role(self, role: str, place: int) -> None:
        """`place` is in a list of the columns, which begins with "None"."""
        selection, column = self.selection, place - 1
        if role == self._kind.main_role:
            self._change(self._kind.with_columns(selection, (column,)) if place else selection)
            return
        others = {
            each: at for each, at in selection.others.items() if each != role and at != column
        }
        if place and column not in selection.columns:
            others[role] = column
        self._change(replace(selection, others=others))

    def _toggle_row(self, row: int) -> None:
        if row >= 0:
            self._change(
                replace(self.selection, rows=tuple(sorted({row} ^ {*self.selection.rows})))
            )

    def _correct(self, row: int, column: int, text: str) -> None:
        sheet = self.selection.sheet.with_cell(row, column, text)
        self._change(replace(self.selection, sheet=sheet))

    def _split_again(self, place: int) -> None:
        selection = self.selection
        with suppress(InputError):  # it would have too many columns
            sheet = text_sheet(selection.sheet.text, list(SEPARATOR_TITLES)[place])
            selection = self._kind.select(sheet)
        self._change(selection)


def choose_table(parent: QWidget, title: str) -> list[Sheet] | None:
    path = messages.file_to_open(parent, title)
    return open_table(parent, path) if path else None


def open_table(parent: QWidget, path: Path) -> list[Sheet] | None:
    return messages.read_file(parent, path, lambda file: read_sheets(file_bytes(file)))
