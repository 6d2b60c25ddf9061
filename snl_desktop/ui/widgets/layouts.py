"""Rows, columns, forms and cards."""

from dataclasses import dataclass

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFormLayout,
    QFrame,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QWidget,
)


@dataclass(frozen=True)
class Stretched:
    """A part of a row or column that takes a share of the spare room."""

    item: QWidget | QLayout
    factor: int = 1


class Spring:
    """Empty room that stretches."""


SPRING = Spring()
Part = QWidget | QLayout | Stretched | Spring
GAP = 8


def _box(direction: QBoxLayout.Direction, parts: tuple[Part, ...], gap: int) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(gap)
    for part in parts:
        item, stretch = (part.item, part.factor) if isinstance(part, Stretched) else (part, 0)
        if isinstance(item, Spring):
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout


def hbox(*parts: Part, gap: int = GAP) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, parts, gap)


def vbox(*parts: Part, gap: int = GAP) -> QBoxLayout:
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


class Scrolling(QScrollArea):
    """Scrolls where there is no room, and is otherwise not to be seen."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self._content = content
        self.setWidget(content)
        content.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def sizeHint(self) -> QSize:
        """Ask for room to show everything."""
        hint, wrapped = self._content.sizeHint(), self._content.heightForWidth(self.width())
        return QSize(hint.width(), wrapped if wrapped > 0 else hint.height())

    def minimumSizeHint(self) -> QSize:
        """Ask never to scroll sideways."""
        width = (
            self._content.minimumSizeHint().width() + self.verticalScrollBar().sizeHint().width()
        )
        return QSize(width, super().minimumSizeHint().height())

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self.updateGeometry()
        return super().viewportEvent(event)


class SideColumn(QFrame):
    """A card of a usual width in digits, or wider if its controls need that."""

    def __init__(self, layout: QLayout, digits: int) -> None:
        super().__init__()
        self._digits = digits
        self.setProperty("card", True)
        self.setLayout(padded(layout, 12, 10))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        usual = self._digits * self.fontMetrics().horizontalAdvance("0")
        return QSize(max(usual, self.minimumSizeHint().width()), super().sizeHint().height())


def card(layout: QLayout, across: int = GAP, up: int = GAP) -> QFrame:
    frame = QFrame()
    frame.setProperty("card", True)
    frame.setLayout(padded(layout, across, up))
    return frame
