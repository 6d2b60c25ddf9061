"""The columns and cells of a table of text."""

import html
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
)
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from snl_desktop.ui.widgets.labels import RIGHT, draw_fitted
from snl_desktop.ui.widgets.theme import current_theme

Index = QModelIndex | QPersistentModelIndex
Row = Sequence[str]
Role = Qt.ItemDataRole
PADDING = 4
NEVER_ELIDED = 8  # characters; measuring every cell would be slow
LONG_TEXT = 28  # characters; such a cell may be cut short, so it has a tip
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
