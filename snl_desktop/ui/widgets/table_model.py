"""The columns and cells of a table. A cell is text, or a figure that keeps its value."""

import html
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QLocale, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from snl_desktop.art.strokes import draw_fitted
from snl_desktop.text.numbers import MISSING, Cell, Figure, as_text_cell
from snl_desktop.ui.widgets.labels import RIGHT
from snl_desktop.ui.widgets.theme import current_theme

Index = QModelIndex | QPersistentModelIndex
Cells = Sequence[Cell]
ItemRole = Qt.ItemDataRole
PADDING = 4
NEVER_ELIDED = 8  # characters; measuring every cell would be slow
LONG_TEXT = 28  # characters; such a cell may be cut short, so it has a tip
_ROOT = QModelIndex()


@dataclass(frozen=True, eq=False)
class Column:
    title: str = ""
    _: KW_ONLY
    fits: str | None = None  # its usual widest text; None takes the room that is left
    align: Qt.AlignmentFlag = RIGHT
    indent: int = 0  # pixels, to part a column of words from the figures before it
    editable: bool = False  # in an `EditableTable`
    tip: str = ""  # explains the title


class TableModel(QAbstractTableModel):
    def __init__(self, columns: Sequence[Column], parent: QTableView) -> None:
        super().__init__(parent)
        self.columns = columns
        self.titles = [column.title for column in columns]
        self.count = 0
        self.pinned_rows = 0  # they stay on top, however the rest are sorted
        self.order: Sequence[int] = ()  # for each place on screen, its row
        self.is_bold: Callable[[Cells], bool] = lambda cells: False
        self.row_at: Callable[[int], Cells] = lambda row: ()

    def replace(self, count: int, row_at: Callable[[int], Cells]) -> None:
        """Replace the rows without a reset, which would lose the selection and the scrolling."""
        if count < self.count:
            self.beginRemoveRows(_ROOT, count, self.count - 1)
            self.count, self.row_at, self.order = count, row_at, range(count)
            self.endRemoveRows()
        elif count > self.count:
            self.beginInsertRows(_ROOT, self.count, count - 1)
            self.count, self.row_at, self.order = count, row_at, range(count)
            self.endInsertRows()
        self.row_at = row_at
        if count:
            self.dataChanged.emit(self.index(0, 0), self.index(count - 1, len(self.columns) - 1))

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        """Sort by value, with unknowns last either way.

        A QSortFilterProxyModel calls Python for each comparison, and took 0.3 s over 300 rows.
        """
        rows = range(self.pinned_rows, self.count)
        ranks = {row: _rank(self.row_at(row)[column]) for row in rows}
        known = [row for row in rows if ranks[row]]
        known.sort(key=ranks.__getitem__, reverse=order == Qt.SortOrder.DescendingOrder)
        wanted = [
            *range(min(rows.start, self.count)),
            *known,
            *(row for row in rows if not ranks[row]),
        ]
        if wanted != list(self.order):
            self.layoutAboutToBeChanged.emit()
            held = self.persistentIndexList()
            moved = [self.index(wanted.index(self.order[at.row()]), at.column()) for at in held]
            self.order = wanted
            self.changePersistentIndexList(held, moved)
            self.layoutChanged.emit()

    def cells_at(self, place: int) -> Cells:
        return self.row_at(self.order[place])

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self.count

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = ItemRole.DisplayRole) -> object:
        if role not in (ItemRole.DisplayRole, ItemRole.ToolTipRole) or index.row() >= self.count:
            return None
        text = str(self.cells_at(index.row())[index.column()])
        if role == ItemRole.DisplayRole:
            return text
        return f"<p>{html.escape(text)}</p>" if len(text) > LONG_TEXT else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        editable = index.isValid() and self.columns[index.column()].editable
        return flags | Qt.ItemFlag.ItemIsEditable if editable else flags

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = ItemRole.DisplayRole
    ) -> object:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == ItemRole.DisplayRole:
            return self.titles[section]
        if role == ItemRole.ToolTipRole:
            return self.columns[section].tip
        return int(self.columns[section].align) if role == ItemRole.TextAlignmentRole else None


def _rank(cell: Cell) -> tuple[Any, ...]:
    """Return what a cell sorts by: figures before words, and nothing if it is unknown."""
    if isinstance(cell, Figure):
        return () if cell.value is None else (0, cell.value)
    parts = re.split("([0-9]+)", cell)  # so that a 4-sided die comes before a 12-sided one
    return 1, *(int(part) if place % 2 else part for place, part in enumerate(parts))


class CellDelegate(QStyledItemDelegate):
    """Qt's own asks the model seven things about each cell, which is slow when they are live."""

    def __init__(self, model: TableModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, column = current_theme(), self._model.columns[index.column()]
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        if selected:
            painter.fillRect(option.rect, QColor(theme.accent))
        painter.setPen(QColor(theme.on_accent if selected else theme.text))
        cells, lettering = self._model.cells_at(index.row()), option.font
        lettering.setBold(self._model.is_bold(cells))
        painter.setFont(lettering)
        text = str(cells[index.column()])
        box = option.rect.adjusted(PADDING + column.indent, 0, -PADDING, 0)
        if len(text) <= NEVER_ELIDED:
            painter.drawText(box, column.align, text)
        elif column.align == RIGHT:
            draw_fitted(painter, box, column.align, text)
        else:
            text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
            painter.drawText(box, column.align, text)


def spreadsheet_text(titles: Sequence[str], rows: Sequence[Cells]) -> str:
    """Part the cells by tabs. Results become their values, and margins get their own column."""
    columns = []
    for cells in zip(titles, *rows, strict=True):
        columns.append([_for_spreadsheet(cell) for cell in cells])
        margins = [_margin(cell) for cell in cells[1:]]
        if any(margins):
            columns.append(["±", *margins])
    return "".join("\t".join(row) + "\n" for row in zip(*columns, strict=True))


def _margin(cell: Cell) -> str:
    if isinstance(cell, Figure) and cell.margin is not None:
        return _for_spreadsheet(replace(cell, value=cell.margin))
    return ""


def _for_spreadsheet(cell: Cell) -> str:
    if isinstance(cell, Figure) and cell.value is not None and math.isfinite(cell.value):
        written = f"{100 * cell.value:.12g}%" if cell.is_share else f"{cell.value:.13g}"
        return written.replace(".", decimal_mark())
    text = " ".join(str(cell).split())
    if text.startswith('"'):  # which would swallow the cells after it
        return f"'{text}"
    return "" if text == MISSING else as_text_cell(text)


def decimal_mark() -> str:
    """Return the one that this computer's spreadsheets expect."""
    return "," if QLocale.system().decimalPoint() == "," else "."
