"""Small widgets and layouts that the whole window uses."""

from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QBoxLayout,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QFrame,
    QLabel,
    QLayout,
    QLineEdit,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QTabBar,
    QToolButton,
    QWidget,
)

from snl_desktop.game.errors import InputError
from snl_desktop.game.numerals import parse_count

Widget = TypeVar("Widget", bound=QWidget)
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None  # with a stretch; None is a spring
GAP = 8
FIELDS = QLineEdit, QAbstractSpinBox, QComboBox
_SHOWN_OR_HIDDEN = Qt.WidgetAttribute.WA_WState_ExplicitShowHide


def name(widget: Widget, object_name: str, accessible_name: str) -> Widget:
    widget.setObjectName(object_name)
    widget.setAccessibleName(accessible_name)
    return widget


def label(text: str = "", tone: str = "", *, wrap: bool = False, scale: float = 1) -> QLabel:
    made = _styled(QLabel(), tone, scale)
    made.setText(text)
    made.setWordWrap(wrap)
    return made


def _styled(made: QLabel, tone: str, scale: float) -> QLabel:
    made.setTextFormat(Qt.TextFormat.PlainText)  # it may come to hold the user's text
    made.setProperty("tone", tone)
    if scale != 1:
        font = made.font()
        font.setPointSizeF(font.pointSizeF() * scale)
        font.setBold(True)
        made.setFont(font)
    return made


def say(target: QLabel, text: str) -> None:
    """Set a label that takes no room while it has nothing to say."""
    target.setText(text)
    if target.isHidden() == bool(text) or not target.testAttribute(_SHOWN_OR_HIDDEN):
        target.setVisible(bool(text))  # even hiding it again would lay the window out again


class ElidedLabel(QLabel):
    """One line that gives way, rather than widening the window."""

    def __init__(self, tone: str = "", scale: float = 1) -> None:
        super().__init__()
        _styled(self, tone, scale)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)


def _box(direction: QBoxLayout.Direction, parts: tuple[Part, ...], gap: int) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(gap)
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout


def row(*parts: Part, gap: int = GAP) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, parts, gap)


def column(*parts: Part, gap: int = GAP) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, gap)


def form(*rows: tuple[str, QWidget], gap: int = 5) -> QFormLayout:
    """Labelled fields. A field without a label spans both columns."""
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setVerticalSpacing(gap)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for title, field in rows:
        if title:
            layout.addRow(title, field)
        else:
            layout.addRow(field)
    return layout


def padded(layout: QLayout, across: int = 14, up: int = 14) -> QLayout:
    layout.setContentsMargins(across, up, across, up)
    return layout


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def card(layout: QLayout, across: int = GAP, up: int = GAP) -> QFrame:
    frame = QFrame()
    frame.setProperty("card", True)
    frame.setLayout(padded(layout, across, up))
    return frame


def titled_card(title: str, content: QWidget) -> QFrame:
    heading = ElidedLabel(scale=1.02)
    heading.setText(title)
    return card(column(heading, (content, 1), gap=2), up=6)


def button(
    text: str, object_name: str, on_click: Callable[[], object], *, primary: bool = False
) -> QPushButton:
    made = name(QPushButton(text), object_name, text)
    made.setProperty("primary", primary)
    made.clicked.connect(lambda: on_click())
    return made


def tool_button(action: QAction, *, words: bool = False) -> QToolButton:
    made = name(QToolButton(), f"{action.objectName()}_button", action.iconText())
    made.setDefaultAction(action)
    if words:
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return made


def outlined_button(action: QAction) -> QToolButton:
    """Words alone would not look as if they could be clicked."""
    made = tool_button(action, words=not action.icon().isNull())
    made.setProperty("outlined", True)
    return made


def spin_box(object_name: str, accessible_name: str, least: int, most: int, value: int) -> QSpinBox:
    box = name(QSpinBox(), object_name, accessible_name)
    box.setRange(least, most)
    box.setValue(value)
    box.setKeyboardTracking(False)
    return box


def set_quietly(box: QSpinBox | QDoubleSpinBox, value: Any) -> None:
    with QSignalBlocker(box):
        box.setValue(value)


def finish_typing() -> None:
    """Make a field take what has been typed in it, as leaving it would."""
    field = QApplication.focusWidget()
    if isinstance(field, FIELDS):
        field.clearFocus()
        field.setFocus()


def tab_bar(object_name: str, accessible_name: str, *titles: str) -> QTabBar:
    bar = name(QTabBar(), object_name, accessible_name)
    bar.setDrawBase(False)
    bar.setExpanding(False)
    bar.setProperty("shut", False)
    for title in titles:
        bar.addTab(title)
    return bar


class ProgressLine(QProgressBar):
    """Takes a share, because counts of games overflow its 32 bits."""

    def __init__(self, object_name: str, accessible_name: str) -> None:
        super().__init__()
        name(self, object_name, accessible_name)
        self.setRange(0, 1000)
        self.setTextVisible(False)

    def set_share(self, share: float) -> None:
        self.setUpdatesEnabled(False)  # or it would repaint the whole window there and then
        self.setValue(round(1000 * min(share, 1)))
        self.setUpdatesEnabled(True)


class CountEdit(QLineEdit):
    """A whole number of any size, written as 1,000,000 or 1e6 or 1M."""

    def __init__(self, object_name: str, title: str, value: int | None, if_empty: str = "") -> None:
        super().__init__("" if value is None else f"{value:,}")
        name(self, object_name, title)
        self.setPlaceholderText(if_empty)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(9 * self.fontMetrics().horizontalAdvance("0"))

    def count(self) -> int:
        try:
            return parse_count(self.text())
        except InputError as error:
            raise InputError(f"{self.accessibleName()}: {error}") from None

    def optional_count(self) -> int | None:
        return self.count() if self.text().strip() else None
