"""The one table: it shows, sorts and copies values. Rows are numbered as their owner gave them."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from PySide6.QtCore import QEvent, QModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QMenu, QTableView, QToolTip

from snl_desktop.i18n import tr, trn
from snl_desktop.ui.widgets.events import follow_font
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.table_model import (
    PADDING,
    CellDelegate,
    Cells,
    Column,
    Sorter,
    TableModel,
    source_row,
    spreadsheet_text,
)
from snl_desktop.ui.widgets.theme import current_theme

MOST_COPIED = 10_000  # rows, since each has to be made first


class Table(QTableView):
    sorting_changed = Signal()
    first_copied_row = 0

    def __init__(
        self,
        object_name: str,
        title: str,
        columns: Sequence[Column],
        hint: str = "",
        *,
        sorts: bool = False,
    ) -> None:
        super().__init__()
        named(self, object_name, title)
        self._hint = hint
        self._titles = [column.title for column in columns]
        self._sorted = False
        self._shown: Sequence[Cells] | None = None
        self._model = TableModel(columns, self)
        self._sorter = Sorter(self._model) if sorts else None
        self.setModel(self._sorter or self._model)
        self.setItemDelegate(CellDelegate(self._model))
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        rows, header = self.verticalHeader(), self.horizontalHeader()
        rows.hide()
        rows.setMinimumSectionSize(1)
        header.setHighlightSections(False)
        for index, column in enumerate(columns):
            if column.fits is None:
                header.setSectionResizeMode(index, QHeaderView.ResizeMode.Stretch)
        follow_font(self, self._fit_to_font)

    @property
    def sort_column(self) -> int:
        return self.horizontalHeader().sortIndicatorSection()

    @property
    def descending(self) -> bool:
        return self.horizontalHeader().sortIndicatorOrder() == Qt.SortOrder.DescendingOrder

    def set_rows(self, rows: Sequence[Cells], *, keep_order: bool = False) -> None:
        if rows != self._shown:
            self._shown = rows
            self._model.replace(len(rows), rows.__getitem__)
            self._fit_columns()
        if not keep_order:
            self._sort()

    def set_lazy_rows(self, count: int, row_at: Callable[[int], Cells]) -> None:
        """Make rows only as they are seen. The owner sorts them, since there may be millions."""
        self._shown = None
        self._model.replace(count, lru_cache(maxsize=128)(row_at))

    def pin_rows(self, count: int) -> None:
        """Keep the first rows on top, however the rest are sorted."""
        assert self._sorter is not None
        self._sorter.pinned_rows = count

    def cell_index(self, row: int, column: Column) -> QModelIndex:
        index = self._model.index(row, self._model.columns.index(column))
        return self._sorter.mapFromSource(index) if self._sorter else index

    def selected_row(self) -> int | None:
        return next(map(source_row, self.selectionModel().selectedRows()), None)

    def embolden_headings(self) -> None:
        """Rows with nothing but their first cell."""
        self._model.is_bold = lambda cells: not any(cells[1:])

    def set_hint(self, hint: str) -> None:
        """What shows while there are no rows."""
        self._hint = hint
        self.viewport().update()

    def set_title(self, column: Column, title: str) -> None:
        index = self._model.columns.index(column)
        if title != self._titles[index]:
            self._titles[index] = title
            self._show_titles()

    def show_column(self, column: Column, shown: bool) -> None:
        self.setColumnHidden(self._model.columns.index(column), not shown)

    def sort_by_clicks(self, at_first: Column, *, descending: bool = True) -> None:
        header = self.horizontalHeader()
        self._sorted = True
        header.setSectionsClickable(True)
        header.sortIndicatorChanged.connect(self._mark_sorting)
        self.sort_by(at_first, descending=descending)

    def sort_by(self, column: Column, *, descending: bool) -> None:
        order = Qt.SortOrder.DescendingOrder if descending else Qt.SortOrder.AscendingOrder
        self.horizontalHeader().setSortIndicator(self._model.columns.index(column), order)

    def copy(self) -> None:
        """All of it, since only one row can be selected."""
        model, wanted = self._model, range(self.first_copied_row, self._model.count)
        shown = [index for index in range(len(model.columns)) if self._is_copied(index)]
        in_order = (source_row(self.model().index(row, 0)) for row in wanted[:MOST_COPIED])
        rows = [[row[index] for index in shown] for row in map(model.row_at, in_order)]
        titles = [self._titles[index] for index in shown]
        QApplication.clipboard().setText(spreadsheet_text(titles, rows))
        said = trn("Copied {n} row.", "Copied {n} rows.", len(rows))
        if len(rows) < len(wanted):
            said = trn("Copied the first {n} row.", "Copied the first {n} rows.", len(rows))
        where = self.mapToGlobal(QPoint(self.width() // 3, 0))
        QToolTip.showText(where, said, self)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and _asks_to_copy(event):
            event.accept()  # or the Edit menu would take the keys, and copy the board
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if _asks_to_copy(event):
            self.copy()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("Copy the table"), self.copy)
        menu.popup(event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._model.count:
            room = self.viewport().rect().adjusted(20, 0, -20, 0)
            centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(current_theme().muted))
                painter.drawText(room, centred, self._hint)

    def _is_copied(self, column: int) -> bool:
        return not self.isColumnHidden(column)

    def _fit_to_font(self) -> None:
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)
        self._fit_columns()

    def _fit_columns(self) -> None:
        """A column grows for a figure that is longer than its usual ones."""
        measure = self.fontMetrics().horizontalAdvance
        for index, column in enumerate(self._model.columns):
            if column.fits is not None:
                longest = max((str(row[index]) for row in self._shown or ()), key=len, default="")
                widest = max(map(measure, (self._model.titles[index], column.fits, longest)))
                self.setColumnWidth(index, widest + 3 * PADDING + column.indent)

    def _show_titles(self) -> None:
        """The sorting is marked in the title, since Qt's own arrow would cover it."""
        self._model.titles = list(self._titles)
        if self._sorted:
            self._model.titles[self.sort_column] += " ▾" if self.descending else " ▴"
        self._fit_columns()
        self._model.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(self._titles) - 1)

    def _mark_sorting(self) -> None:
        self._show_titles()
        self._sort()
        self.sorting_changed.emit()

    def _sort(self) -> None:
        if self._sorter is not None:
            self._sorter.sort(self.sort_column, self.horizontalHeader().sortIndicatorOrder())


def _asks_to_copy(event: QEvent) -> bool:
    return isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Copy)
