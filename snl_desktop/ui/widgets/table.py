"""A read-only table of text whose rows are made only when they are on screen."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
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
_ROOT = QModelIndex()
_DISPLAY, _ALIGNMENT = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.TextAlignmentRole
_SIDES = {
    "<": int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter),
    ">": int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter),
}


class _Rows(QAbstractTableModel):
    def __init__(self, titles: Sequence[str], sides: str, parent: QTableView) -> None:
        super().__init__(parent)
        self.titles, self.sides = list(titles), [_SIDES[side] for side in sides]
        self.count, self.has_headings = 0, False
        self.row_at: Callable[[int], Sequence[str]] = [()].__getitem__

    def replace(self, count: int, row_at: Callable[[int], Sequence[str]]) -> None:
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
            self.dataChanged.emit(self.index(0, 0), self.index(count - 1, len(self.titles) - 1))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self.count

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.titles)

    def data(self, index: Index, role: int = _DISPLAY) -> object:
        if role == _DISPLAY and index.row() < self.count:
            return self.row_at(index.row())[index.column()]
        return self.sides[index.column()] if role == _ALIGNMENT else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> object:
        if orientation == Qt.Orientation.Horizontal and role in (_DISPLAY, _ALIGNMENT):
            return (self.titles if role == _DISPLAY else self.sides)[section]
        return None


class _Cells(QStyledItemDelegate):
    """Qt's own asks the model seven things about each cell, which is slow when they are live."""

    def __init__(self, rows: _Rows) -> None:
        super().__init__(rows)
        self._rows = rows

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, box, column = current_theme(), option.rect, index.column()
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        if selected:
            painter.fillRect(box, QColor(theme.accent))
        painter.setPen(QColor(theme.on_accent if selected else theme.text))
        cells, lettering = self._rows.row_at(index.row()), option.font
        lettering.setBold(self._rows.has_headings and not any(cells[1:]))
        painter.setFont(lettering)
        text, box = cells[column], box.adjusted(4, 0, -4, 0)
        if len(text) > 8:
            text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
        painter.drawText(box, self._rows.sides[column], text)


class TextTable(QTableView):
    """`columns` maps each title to its alignment and a sample of its widest text, as in
    ">36.193". A column without a sample takes the room that is left.
    """

    def __init__(
        self, object_name: str, title: str, columns: dict[str, str], hint: str = ""
    ) -> None:
        super().__init__()
        named(self, object_name, title)
        self.hint = hint
        self._shown: Sequence[Sequence[str]] | None = None
        self._rows = _Rows(list(columns), "".join(spec[0] for spec in columns.values()), self)
        self.setModel(self._rows)
        self.setItemDelegate(_Cells(self._rows))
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
        for index, (heading, spec) in enumerate(columns.items()):
            if spec[1:]:
                widest = max(map(metrics.horizontalAdvance, (heading, spec[1:])))
                self.setColumnWidth(index, widest + 12)
            else:
                header.setSectionResizeMode(index, QHeaderView.ResizeMode.Stretch)

    def set_rows(self, rows: Sequence[Sequence[str]]) -> None:
        if rows != self._shown:
            self._shown = rows
            self._rows.replace(len(rows), rows.__getitem__)

    def set_lazy_rows(self, count: int, row_at: Callable[[int], Sequence[str]]) -> None:
        self._shown = None
        self._rows.replace(count, lru_cache(maxsize=128)(row_at))

    def rows(self) -> list[tuple[str, ...]]:
        return [tuple(self._rows.row_at(index)) for index in range(self._rows.count)]

    def embolden_headings(self) -> None:
        """Rows with nothing but their first cell."""
        self._rows.has_headings = True

    def set_hint(self, hint: str) -> None:
        self.hint = hint
        self.viewport().update()

    def sort_by_clicks(self, column: int, order: Qt.SortOrder, resort: Callable[[], None]) -> None:
        header = self.horizontalHeader()
        header.setSectionsClickable(True)
        titles = list(self._rows.titles)

        def mark(at: int, way: Qt.SortOrder) -> None:  # Qt's own arrow would cover the title
            self._rows.titles = list(titles)
            self._rows.titles[at] += " ▾" if way == Qt.SortOrder.DescendingOrder else " ▴"
            header.viewport().update()

        header.sortIndicatorChanged.connect(mark)
        header.setSortIndicator(column, order)
        header.sortIndicatorChanged.connect(lambda *_: resort())

    def sorting(self) -> tuple[int, bool]:
        """The column, and whether it descends."""
        header = self.horizontalHeader()
        return (
            header.sortIndicatorSection(),
            header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder,
        )

    def selected_row(self) -> int | None:
        return next((index.row() for index in self.selectionModel().selectedRows()), None)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._rows.count:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(current_theme().muted))
                centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(20, 0, -20, 0), centred, self.hint)
