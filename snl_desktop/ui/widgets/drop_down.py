"""A drop-down list whose owner decides what it shows."""

import textwrap
from collections.abc import Iterable, Mapping

from PySide6.QtCore import Signal
from PySide6.QtGui import QStandardItemModel, QWheelEvent
from PySide6.QtWidgets import QComboBox

from snl_desktop.ui.widgets.naming import named

REASON_WIDTH = 48  # characters


class DropDown(QComboBox):
    entered = Signal(str)  # the user chose this, or typed it

    def __init__(
        self, object_name: str, title: str, items: Iterable[str], *, typed: bool = False
    ) -> None:
        super().__init__()
        named(self, object_name, title)
        self._items = list(items)
        self.addItems(self._items)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(5)
        self.setMaxVisibleItems(20)
        self.textActivated.connect(self.entered)
        self.setEditable(typed)
        if (line := self.lineEdit()) is not None:
            self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
            self.setCompleter(None)  # type: ignore[arg-type]
            line.editingFinished.connect(self._take_typed)

    def show_text(self, text: str) -> None:
        self.setCurrentIndex(self._items.index(text) if text in self._items else -1)
        self.setEditText(text)

    def show_refusals(self, reasons: Mapping[str, str]) -> None:
        """Grey out these items, each with its reason under it, and no others."""
        model = self.model()
        assert isinstance(model, QStandardItemModel)
        for row, text in enumerate(self._items):
            reason = textwrap.fill(reasons.get(text, ""), REASON_WIDTH)
            model.item(row).setEnabled(not reason)
            model.item(row).setText(f"{text}\n{reason}".strip())

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 20)
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling past it must not change it

    def _take_typed(self) -> None:
        if (line := self.lineEdit()) is not None and line.isModified():
            line.setModified(False)
            self.entered.emit(line.text())
