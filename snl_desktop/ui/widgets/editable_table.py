"""A table to type in, with a row on top for new entries."""

import re
from collections.abc import Sequence

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QApplication,
    QLineEdit,
    QStyleOptionViewItem,
    QWidget,
)

from snl_desktop.art.strokes import pen, saved, stroke_with
from snl_desktop.ui.widgets.events import ENTER_KEYS
from snl_desktop.ui.widgets.table import Table
from snl_desktop.ui.widgets.table_model import CellDelegate, Column, Index, TableModel
from snl_desktop.ui.widgets.theme import current_theme

Hint = QAbstractItemDelegate.EndEditHint
COMMAND_KEYS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
NEW_ROW = 0  # for typing a new entry; it stays on top, however the rest are sorted


def _pastes_cells(event: QEvent) -> bool:
    pastes = isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste)
    return pastes and re.search("[\t\n]", QApplication.clipboard().text().strip()) is not None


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
            self._table.row_of(index), self._model.columns[index.column()], editor.text()
        )

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """Enter goes on as Tab does, and at once, since a quick typist's next key is on its way."""
        if event.type() == QEvent.Type.ShortcutOverride and _pastes_cells(event):
            return True  # so that the Edit menu takes them, and not this one cell
        pressed = event.type() == QEvent.Type.KeyPress
        if pressed and isinstance(event, QKeyEvent) and event.key() in ENTER_KEYS:
            self.commitData.emit(editor)
            self.closeEditor.emit(editor, Hint.EditNextItem)
            return True
        return super().eventFilter(editor, event)


class EditableTable(Table):
    typed = Signal(int, object, str)  # the row, the column and the text
    typing_ended = Signal(bool)  # whether by a key that asks for the next cell
    removal_wanted = Signal(int)  # the row
    first_copied_row = NEW_ROW + 1

    def __init__(self, object_name: str, title: str, columns: Sequence[Column]) -> None:
        super().__init__(object_name, title, columns)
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

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            is_digit = event.text().isdigit() and not event.modifiers() & COMMAND_KEYS
            if is_digit or self._asks_to_remove(event):
                event.accept()  # or a page's or a menu's shortcut would take the key
                return True
        return super().event(event)

    def _asks_to_remove(self, event: QKeyEvent) -> bool:
        keys = Qt.Key.Key_Delete, Qt.Key.Key_Backspace
        return event.key() in keys and bool(self.selected_row())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Typing outside the columns that take it goes to the first of them, in the new row."""
        editable = _is_editable(self.currentIndex())
        if not editable and (event.text().isalnum() or event.key() in ENTER_KEYS):
            first = next(column for column in self._model.columns if column.editable)
            self.move_cursor(NEW_ROW, first)
        if event.key() in ENTER_KEYS and not self.is_typing:
            self.edit(self.currentIndex())
        elif self._asks_to_remove(event):
            self.removal_wanted.emit(self.selected_row())
        else:
            super().keyPressEvent(event)

    def closeEditor(self, editor: QWidget, hint: Hint) -> None:
        super().closeEditor(editor, Hint.NoHint)
        self.typing_ended.emit(hint == Hint.EditNextItem)

    def _type_if_new(self, index: Index) -> None:
        if _is_editable(index) and index.row() == NEW_ROW and not self.is_typing:
            self.edit(index)
