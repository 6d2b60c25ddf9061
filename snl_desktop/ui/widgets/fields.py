"""Fields to type in or choose from. Numbers are read by `text.numbers`."""

import html
import textwrap
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from PySide6.QtCore import QSignalBlocker, QSize, Signal
from PySide6.QtGui import QStandardItemModel, QValidator, QWheelEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QSizePolicy, QSpinBox, QToolTip, QWidget

from snl_desktop.game.board import MAX_SQUARES, Board
from snl_desktop.game.checks import InputError, require_int
from snl_desktop.i18n import localised, tr
from snl_desktop.studies.quota import JumpQuota
from snl_desktop.text.numbers import parse_count, parse_number, significant
from snl_desktop.ui.widgets.accessibility import named
from snl_desktop.ui.widgets.events import follow_font

Number = TypeVar("Number", int, float)
ARROW_WIDTH = 34  # pixels, with a list's padding
REASON_WIDTH = 48  # characters


class CountBox(QSpinBox):
    """Takes any typing. What it cannot use leaves its value as it was, and a tip says why.

    Qt's own drops the characters that it does not like, which turns 2.5 into 25.
    """

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        state = QValidator.State
        return state.Intermediate if self._refusal(text) else state.Acceptable, text, position

    def valueFromText(self, text: str) -> int:
        return self.value() if self._refusal(text) else parse_count(text)

    def textFromValue(self, value: int) -> str:
        return str(value)

    def fixup(self, text: str) -> str:
        if refusal := self._refusal(text):
            below = self.mapToGlobal(self.rect().bottomLeft())
            QToolTip.showText(below, f"<p>{html.escape(refusal)}</p>", self)
        return text

    def _refusal(self, text: str) -> str:
        try:
            require_int(parse_count(text), self.accessibleName(), self.minimum(), self.maximum())
        except InputError as error:
            return error.reason
        return ""


class _NumberLine(QLineEdit):
    def __init__(self, object_name: str, title: str, digits: int) -> None:
        super().__init__()
        named(self, object_name, title)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._digits = digits
        follow_font(self, self._fit_to_font)

    def _fit_to_font(self) -> None:
        self.setMinimumWidth(self._digits * self.fontMetrics().horizontalAdvance("0"))

    def sizeHint(self) -> QSize:
        return QSize(self.minimumWidth(), super().sizeHint().height())

    def _read(self, parse: Callable[[str], Number]) -> Number:
        try:
            return parse(self.text())
        except InputError as error:
            raise InputError("{field}: {error}", field=self.accessibleName(), error=error) from None


class CountEdit(_NumberLine):
    """A whole number of any size, written as 1,000,000 or 1e6 or 1M."""

    def __init__(self, object_name: str, title: str, value: int | None, if_empty: str = "") -> None:
        super().__init__(object_name, title, digits=9)
        self.setText("" if value is None else localised(f"{value:,}"))
        self.setPlaceholderText(if_empty)

    def count(self) -> int:
        return self._read(parse_count)

    def optional_count(self) -> int | None:
        return self.count() if self.text().strip() else None


class NumberEdit(_NumberLine):
    """A number that may have decimals, written as 2.5 or 2,5."""

    def __init__(self, object_name: str, title: str, value: float | None = None) -> None:
        super().__init__(object_name, title, digits=6)
        self.show_number(value)

    def number(self) -> float:
        return self._read(parse_number)

    def show_number(self, value: float | None) -> None:
        self.setText("" if value is None else significant(value, 12))


def spin_box(object_name: str, accessible_name: str, least: int, most: int, value: int) -> QSpinBox:
    box = named(CountBox(), object_name, accessible_name)
    box.setRange(least, most)
    box.setValue(value)
    box.setKeyboardTracking(False)
    return box


def set_quietly(box: QSpinBox, value: int) -> None:
    with QSignalBlocker(box):
        box.setValue(value)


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

    def fit_items(self) -> None:
        self.setMinimumWidth(
            max(map(self.fontMetrics().horizontalAdvance, self._items)) + ARROW_WIDTH
        )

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


class QuotaFields:
    def __init__(self, page: str, max_offset: int | None) -> None:
        self._usual = JumpQuota.usual(Board().squares)
        most = MAX_SQUARES // 2
        self._snakes = spin_box(f"{page}_snakes", tr("Snakes"), 0, most, self._usual.snakes)
        self._ladders = spin_box(f"{page}_ladders", tr("Ladders"), 0, most, self._usual.ladders)
        self._offset = CountEdit(
            f"{page}_max_offset", tr("Greatest offset"), max_offset, tr("no limit")
        )
        self._offset.setToolTip(
            tr("Squares gained on all ladders less those lost on all snakes, ±")
        )

    def suit_size(self, squares: int) -> None:
        """Offer the usual numbers for this size, unless others have been chosen."""
        before, self._usual = self._usual, JumpQuota.usual(squares)
        if (self._snakes.value(), self._ladders.value()) == (before.snakes, before.ladders):
            self._snakes.setValue(self._usual.snakes)
            self._ladders.setValue(self._usual.ladders)

    def rows(self) -> list[tuple[str, QWidget]]:
        return [
            (tr("Snakes"), self._snakes),
            (tr("Ladders"), self._ladders),
            (tr("Greatest offset"), self._offset),
        ]

    def quota(self) -> JumpQuota:
        snakes, ladders = self._snakes.value(), self._ladders.value()
        return JumpQuota.checked(snakes, ladders, self._offset.optional_count())
