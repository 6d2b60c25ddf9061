"""A table whose last column holds a button for each row."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QStyle, QStyleOptionViewItem

from snl_desktop.art.strokes import centred_text, pen, saved
from snl_desktop.ui.widgets.fields import ENTER_KEYS
from snl_desktop.ui.widgets.table import TextTable
from snl_desktop.ui.widgets.table_model import CellDelegate, Column, Index
from snl_desktop.ui.widgets.theme import current_theme

PRESSING_KEYS = (*ENTER_KEYS, Qt.Key.Key_Space)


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


class ButtonTable(TextTable):
    """A row whose last cell is empty has no button, and is in bold.

    Enter presses the selected row's button.
    """

    button_pressed = Signal(int)  # the row

    def __init__(self, object_name: str, title: str, columns: Sequence[Column]) -> None:
        super().__init__(object_name, title, columns)
        self._buttons = len(columns) - 1
        self._model.is_bold = lambda cells: not cells[-1]
        self.setItemDelegateForColumn(self._buttons, _ButtonDelegate(self._model))
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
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
            self._press(index.row())

    def _press(self, row: int) -> None:
        if self._model.row_at(row)[self._buttons]:
            self.button_pressed.emit(row)
