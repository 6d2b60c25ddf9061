"""The one table: it shows, sorts and copies values. Rows are numbered as their owner gave them."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from PySide6.QtCore import (
    QEvent,
    QModelIndex,
    QPoint,
    QRectF,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QHeaderView,
    QMenu,
    QStyle,
    QStyleOptionViewItem,
    QTableView,
    QToolTip,
)

from snl_desktop.art.strokes import centred_text, pen, saved
from snl_desktop.i18n import tr, trn
from snl_desktop.ui.widgets.accessibility import named
from snl_desktop.ui.widgets.events import ENTER_KEYS, follow_font
from snl_desktop.ui.widgets.table_model import (
    PADDING,
    CellDelegate,
    Cells,
    Column,
    Index,
    TableModel,
    spreadsheet_text,
)
from snl_desktop.ui.widgets.theme import current_theme

MOST_COPIED = 10_000  # rows, since each has to be made first
PRESSING_KEYS = (*ENTER_KEYS, Qt.Key.Key_Space)


class Table(QTableView):
    sorting_changed = Signal()
    first_copied_row = 0
    row_padding = 5

    def __init__(
        self,
        object_name: str,
        title: str,
        columns: Sequence[Column],
        hint: str = "",
    ) -> None:
        super().__init__()
        named(self, object_name, title)
        self._hint = hint
        self._titles = [column.title for column in columns]
        self._sorted = False
        self._shown: Sequence[Cells] | None = None
        self._model = TableModel(columns, self)
        self.setModel(self._model)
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
        self._model.pinned_rows = count

    def cell_index(self, row: int, column: Column) -> QModelIndex:
        return self._model.index(self._model.order.index(row), self._model.columns.index(column))

    def row_of(self, index: Index) -> int:
        return self._model.order[index.row()]

    def selected_row(self) -> int | None:
        return next(map(self.row_of, self.selectionModel().selectedRows()), None)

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
        rows = [
            [row[index] for index in shown] for row in map(model.cells_at, wanted[:MOST_COPIED])
        ]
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
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + self.row_padding)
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
        if self._sorted and self._shown is not None:
            self._model.sort(self.sort_column, self.horizontalHeader().sortIndicatorOrder())


def _asks_to_copy(event: QEvent) -> bool:
    return isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Copy)


class _ButtonDelegate(CellDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme = current_theme()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(theme.accent))
        if text := index.data():
            box = QRectF(option.rect).adjusted(6.5, 2.5, -2.5, -2.5)
            pointed_at = option.state & QStyle.StateFlag.State_MouseOver
            with saved(painter):
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setFont(option.font)
                painter.setPen(pen(theme.accent if pointed_at else theme.line, 1))
                painter.setBrush(QColor(theme.raised if pointed_at else theme.card))
                painter.drawRoundedRect(box, 5, 5)
                centred_text(painter, box, text, theme.accent)


class ButtonTable(Table):
    """A row whose last cell is empty has no button, and is in bold.

    Enter presses the selected row's button.
    """

    button_pressed = Signal(int)  # the row
    row_padding = 9

    def __init__(self, object_name: str, title: str, columns: Sequence[Column]) -> None:
        super().__init__(object_name, title, columns)
        self._buttons = len(columns) - 1
        self._model.is_bold = lambda cells: not cells[-1]
        self.setItemDelegateForColumn(self._buttons, _ButtonDelegate(self._model))
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setMouseTracking(True)
        self.clicked.connect(self._take_click)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in PRESSING_KEYS:
            super().keyPressEvent(event)
        elif (row := self.selected_row()) is not None and not event.isAutoRepeat():
            self._press(row)

    def _is_copied(self, column: int) -> bool:
        return column != self._buttons and super()._is_copied(column)

    def _take_click(self, index: QModelIndex) -> None:
        if index.column() == self._buttons:
            self._press(self.row_of(index))

    def _press(self, row: int) -> None:
        if self._model.row_at(row)[self._buttons]:
            self.button_pressed.emit(row)
