"""A table of text whose rows are made only when they are on screen."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import lru_cache

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.theme import current_theme

Index = QModelIndex | QPersistentModelIndex
Row = Sequence[str]
Role = Qt.ItemDataRole
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
PADDING = 4
NEVER_ELIDED = 8  # characters; measuring every cell would be slow
_ROOT = QModelIndex()


@dataclass(frozen=True)
class Column:
    title: str = ""
    _: KW_ONLY
    fits: str | None = None  # its widest text besides the title; None takes the room that is left
    align: Qt.AlignmentFlag = RIGHT
    indent: int = 0  # pixels, to part a column of words from the figures before it
    editable: bool = False  # in an `EditableTable`


class TextModel(QAbstractTableModel):
    def __init__(self, columns: Sequence[Column], parent: QTableView) -> None:
        super().__init__(parent)
        self.columns = columns
        self.titles = [column.title for column in columns]
        self.count = 0
        self.has_headings = False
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
        if role == Role.DisplayRole and index.row() < self.count:
            return self.row_at(index.row())[index.column()]
        return None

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
        lettering.setBold(self._model.has_headings and not any(cells[1:]))
        painter.setFont(lettering)
        text = cells[index.column()]
        box = option.rect.adjusted(PADDING + column.indent, 0, -PADDING, 0)
        if len(text) > NEVER_ELIDED:
            text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
        painter.drawText(box, column.align, text)


class TextTable(QTableView):
    sorting_changed = Signal()

    def __init__(
        self, object_name: str, title: str, columns: Sequence[Column], hint: str = ""
    ) -> None:
        super().__init__()
        named(self, object_name, title)
        self._hint = hint
        self._shown: Sequence[Row] | None = None
        self._model = TextModel(columns, self)
        self.setModel(self._model)
        self.setItemDelegate(CellDelegate(self._model))
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        metrics, rows, header = self.fontMetrics(), self.verticalHeader(), self.horizontalHeader()
        rows.hide()
        rows.setMinimumSectionSize(1)
        rows.setDefaultSectionSize(metrics.height() + 5)
        header.setHighlightSections(False)
        for index, column in enumerate(columns):
            if column.fits is None:
                header.setSectionResizeMode(index, QHeaderView.ResizeMode.Stretch)
            else:
                widest = max(map(metrics.horizontalAdvance, (column.title, column.fits)))
                self.setColumnWidth(index, widest + 3 * PADDING + column.indent)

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

    def set_lazy_rows(self, count: int, row_at: Callable[[int], Row]) -> None:
        self._shown = None
        self._model.replace(count, lru_cache(maxsize=128)(row_at))

    def rows(self) -> list[tuple[str, ...]]:
        return [tuple(self._model.row_at(index)) for index in range(self._model.count)]

    def selected_row(self) -> int | None:
        return next((index.row() for index in self.selectionModel().selectedRows()), None)

    def embolden_headings(self) -> None:
        """Rows with nothing but their first cell."""
        self._model.has_headings = True

    def set_hint(self, hint: str) -> None:
        """What shows while there are no rows."""
        self._hint = hint
        self.viewport().update()

    def set_title(self, column: Column, title: str) -> None:
        self._model.titles[self._model.columns.index(column)] = title
        self.horizontalHeader().viewport().update()

    def show_column(self, column: Column, shown: bool) -> None:
        self.setColumnHidden(self._model.columns.index(column), not shown)

    def sort_by_clicks(self, at_first: Column) -> None:
        """The owner does the sorting, which begins as descending."""
        header = self.horizontalHeader()
        header.setSectionsClickable(True)
        header.sortIndicatorChanged.connect(self._mark_sorting)
        header.setSortIndicator(self._model.columns.index(at_first), Qt.SortOrder.DescendingOrder)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._model.count:
            room = self.viewport().rect().adjusted(20, 0, -20, 0)
            centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(current_theme().muted))
                painter.drawText(room, centred, self._hint)

    def _mark_sorting(self) -> None:
        """In the title, since Qt's own arrow would cover it."""
        self._model.titles = [column.title for column in self._model.columns]
        self._model.titles[self.sort_column] += " ▾" if self.descending else " ▴"
        self.horizontalHeader().viewport().update()
        self.sorting_changed.emit()
