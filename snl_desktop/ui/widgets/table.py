"""A table of text whose rows are made only when they are on screen."""

import html
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import lru_cache

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QHeaderView,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QToolTip,
)

from snl_desktop.game.formatting import counted
from snl_desktop.ui.widgets.labels import draw_fitted
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.spreadsheet import spreadsheet_text
from snl_desktop.ui.widgets.text_size import follow_font
from snl_desktop.ui.widgets.theme import current_theme

Index = QModelIndex | QPersistentModelIndex
Row = Sequence[str]
Role = Qt.ItemDataRole
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
PADDING = 4
NEVER_ELIDED = 8  # characters; measuring every cell would be slow
LONG_TEXT = 28  # characters; such a cell may be cut short, so it has a tip
MOST_COPIED = 10_000  # rows, since each has to be made first
_ROOT = QModelIndex()


@dataclass(frozen=True)
class Column:
    title: str = ""
    _: KW_ONLY
    fits: str | None = None  # its usual widest text; None takes the room that is left
    align: Qt.AlignmentFlag = RIGHT
    indent: int = 0  # pixels, to part a column of words from the figures before it
    editable: bool = False  # in an `EditableTable`
    tip: str = ""  # explains the title


class TextModel(QAbstractTableModel):
    def __init__(self, columns: Sequence[Column], parent: QTableView) -> None:
        super().__init__(parent)
        self.columns = columns
        self.titles = [column.title for column in columns]
        self.count = 0
        self.is_bold: Callable[[Row], bool] = lambda cells: False
        self.row_at: Callable[[int], Row] = lambda row: ()

    def replace(self, count: int, row_at: Callable[[int], Row]) -> None:
        """Without a reset, which would lose the selection and the scroll position."""
        if count < self.count:
            self.beginRemoveRows(_ROOT, count, self.count - 1)
            self.count, self.row_at = count, row_at
            self.endRemoveRows()
        elif count > self.count:
            self.beginInsertRows(_ROOT, self.count, count - 1)
            self.count, self.row_at = count, row_at
            self.endInsertRows()
        self.row_at = row_at
        if count:
            self.dataChanged.emit(self.index(0, 0), self.index(count - 1, len(self.columns) - 1))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self.count

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if role not in (Role.DisplayRole, Role.ToolTipRole) or index.row() >= self.count:
            return None
        text = self.row_at(index.row())[index.column()]
        if role == Role.DisplayRole:
            return text
        return f"<p>{html.escape(text)}</p>" if len(text) > LONG_TEXT else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        editable = index.isValid() and self.columns[index.column()].editable
        return flags | Qt.ItemFlag.ItemIsEditable if editable else flags

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> object:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == Role.DisplayRole:
            return self.titles[section]
        if role == Role.ToolTipRole:
            return self.columns[section].tip
        return int(self.columns[section].align) if role == Role.TextAlignmentRole else None


class CellDelegate(QStyledItemDelegate):
    """Qt's own asks the model seven things about each cell, which is slow when they are live."""

    def __init__(self, model: TextModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, column = current_theme(), self._model.columns[index.column()]
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        if selected:
            painter.fillRect(option.rect, QColor(theme.accent))
        painter.setPen(QColor(theme.on_accent if selected else theme.text))
        cells, lettering = self._model.row_at(index.row()), option.font
        lettering.setBold(self._model.is_bold(cells))
        painter.setFont(lettering)
        text = cells[index.column()]
        box = option.rect.adjusted(PADDING + column.indent, 0, -PADDING, 0)
        if len(text) <= NEVER_ELIDED:
            painter.drawText(box, column.align, text)
        elif column.align == RIGHT:
            draw_fitted(painter, box, column.align, text)
        else:
            text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
            painter.drawText(box, column.align, text)


class TextTable(QTableView):
    sorting_changed = Signal()
    first_copied_row = 0

    def __init__(
        self, object_name: str, title: str, columns: Sequence[Column], hint: str = ""
    ) -> None:
        super().__init__()
        named(self, object_name, title)
        self._hint = hint
        self._titles = [column.title for column in columns]
        self._sorted = False
        self._shown: Sequence[Row] | None = None
        self._model = TextModel(columns, self)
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

    def set_rows(self, rows: Sequence[Row]) -> None:
        if rows != self._shown:
            self._shown = rows
            self._model.replace(len(rows), rows.__getitem__)
            self._fit_columns()

    def set_lazy_rows(self, count: int, row_at: Callable[[int], Row]) -> None:
        self._shown = None
        self._model.replace(count, lru_cache(maxsize=128)(row_at))

    def rows(self) -> list[tuple[str, ...]]:
        return [tuple(self._model.row_at(index)) for index in range(self._model.count)]

    def selected_row(self) -> int | None:
        return next((index.row() for index in self.selectionModel().selectedRows()), None)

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
        """The owner does the sorting."""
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
        rows = [[row[index] for index in shown] for row in map(model.row_at, wanted[:MOST_COPIED])]
        titles = [self._titles[index] for index in shown]
        QApplication.clipboard().setText(spreadsheet_text(titles, rows))
        which = "the first " if len(rows) < len(wanted) else ""
        where = self.mapToGlobal(QPoint(self.width() // 3, 0))
        QToolTip.showText(where, f"Copied {which}{counted(len(rows), 'row')}.", self)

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
        menu.addAction("Copy the table", self.copy)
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
                longest = max((row[index] for row in self._shown or ()), key=len, default="")
                widest = max(map(measure, (self._model.titles[index], column.fits, longest)))
                self.setColumnWidth(index, widest + 3 * PADDING + column.indent)

    def _show_titles(self) -> None:
        """The sorting is marked in the title, since Qt's own arrow would cover it."""
        self._model.titles = list(self._titles)
        if self._sorted:
            self._model.titles[self.sort_column] += " ▾" if self.descending else " ▴"
        self._fit_columns()
        self.horizontalHeader().viewport().update()

    def _mark_sorting(self) -> None:
        self._show_titles()
        self.sorting_changed.emit()


def _asks_to_copy(event: QEvent) -> bool:
    return isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Copy)
