"""Fields for numbers. All read them with `game.numerals`, and none by the system's locale."""

import html
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QSize
from PySide6.QtGui import QValidator
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QSpinBox, QToolTip

from snl_desktop.game.checks import InputError, require_int
from snl_desktop.text.numbers import parse_count, parse_number
from snl_desktop.ui.widgets.events import follow_font
from snl_desktop.ui.widgets.naming import named

Number = TypeVar("Number", int, float)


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
            return str(error)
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
            raise InputError(f"{self.accessibleName()}: {error}") from None


class CountEdit(_NumberLine):
    """A whole number of any size, written as 1,000,000 or 1e6 or 1M."""

    def __init__(self, object_name: str, title: str, value: int | None, if_empty: str = "") -> None:
        super().__init__(object_name, title, digits=9)
        self.setText("" if value is None else f"{value:,}")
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
        self.setText("" if value is None else f"{value:.12g}")
