"""Tables with controls in their cells: columns to type in, or a button for each row."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractItemModel, QEvent, QModelIndex, QObject, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QLineEdit,
    QStyle,
    QStyleOptionViewItem,
    QWidget,
)

from snl_desktop.art.strokes import centred_text, pen, saved, stroke_with
from snl_desktop.ui.widgets.events import ENTER_KEYS
from snl_desktop.ui.widgets.table import Table
from snl_desktop.ui.widgets.table_model import CellDelegate, Column, Index, TableModel, source_row
from snl_desktop.ui.widgets.theme import current_theme

Hint = QAbstractItemDelegate.EndEditHint
NEW_ROW = 0  # for typing a new entry; it stays on top, however the rest are sorted
PRESSING_KEYS = (*ENTER_KEYS, Qt.Key.Key_Space)


def _is_editable(index: Index) -> bool:
    return bool(index.flags() & Qt.ItemFlag.ItemIsEditable)


class _EditingDelegate(CellDelegate):
    def __init__(self, model: TableModel, table: "EditableTable") -> None:
        super().__init__(model)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        """The new row's cells look like fields, and the cell with the cursor is ringed."""
        super().paint(painter, option, index)
        theme, table = current_theme(), self._table
        has_cursor = table.hasFocus() and index == table.currentIndex()
        is_new = index.row() == NEW_ROW
        if _is_editable(index) and (has_cursor or is_new):
            with saved(painter):
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                stroke_with(painter, pen(theme.text if has_cursor else theme.muted, 1))
                painter.drawRoundedRect(QRectF(option.rect).adjusted(2.5, 1.5, -1.5, -1.5), 3, 3)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        column = self._model.columns[index.column()]
        editor = QLineEdit(parent, alignment=column.align)
        editor.setAccessibleName(column.title)
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        assert isinstance(editor, QLineEdit)
        editor.setText(index.data())

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, QLineEdit)
        self._table.typed.emit(
            source_row(index), self._model.columns[index.column()], editor.text()
        )

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """Enter goes on as Tab does, and at once, since a quick typist's next key is on its way."""
        pressed = event.type() == QEvent.Type.KeyPress
        if pressed and isinstance(event, QKeyEvent) and event.key() in ENTER_KEYS:
            self.commitData.emit(editor)
            self.closeEditor.emit(editor, Hint.EditNextItem)
            return True
        return super().eventFilter(editor, event)


class EditableTable(Table):
    typed = Signal(int, object, str)  # the row, the column and the text
    typing_ended = Signal(bool)  # whether by a key that asks for the next cell
    first_copied_row = NEW_ROW + 1

    def __init__(self, object_name: str, title: str, columns: Sequence[Column]) -> None:
        super().__init__(object_name, title, columns, sorts=True)
        self.pin_rows(NEW_ROW + 1)
        self.setItemDelegate(_EditingDelegate(self._model, self))
        triggers = self.EditTrigger
        self.setEditTriggers(
            triggers.DoubleClicked | triggers.EditKeyPressed | triggers.AnyKeyPressed
        )
        self.clicked.connect(self._type_if_new)

    @property
    def is_typing(self) -> bool:
        return self.state() == self.State.EditingState

    def move_cursor(self, row: int, column: Column) -> None:
        self.setCurrentIndex(self.cell_index(row, column))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Typing outside the columns that take it goes to the first of them, in the new row."""
        editable = _is_editable(self.currentIndex())
        if not editable and (event.text().isalnum() or event.key() in ENTER_KEYS):
            first = next(column for column in self._model.columns if column.editable)
            self.move_cursor(NEW_ROW, first)
        if event.key() in ENTER_KEYS and not self.is_typing:
            self.edit(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def closeEditor(self, editor: QWidget, hint: Hint) -> None:
        super().closeEditor(editor, Hint.NoHint)
        self.typing_ended.emit(hint == Hint.EditNextItem)

    def _type_if_new(self, index: Index) -> None:
        if _is_editable(index) and index.row() == NEW_ROW and not self.is_typing:
            self.edit(index)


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

    def __init__(self, object_name: str, title: str, columns: Sequence[Column]) -> None:
        super().__init__(object_name, title, columns, sorts=True)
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
            self._press(source_row(index))

    def _press(self, row: int) -> None:
        if self._model.row_at(row)[self._buttons]:
            self.button_pressed.emit(row)
