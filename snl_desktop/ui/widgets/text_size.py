"""Larger text, for the back row."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QWidget

from snl_desktop.ui.widgets.theme import application

TEXT_SIZES = (100, 120, 140)  # per cent; the largest still fits 1280x720


class TextSize:
    def __init__(self) -> None:
        self.percent = TEXT_SIZES[0]
        self.usual_font = application().font()

    def choose(self, percent: int) -> None:
        if percent == self.percent or percent not in TEXT_SIZES:
            return
        app, growth, self.percent = application(), percent / self.percent, percent
        own_fonts = [
            (widget, widget.font())
            for widget in app.allWidgets()
            if widget.testAttribute(Qt.WidgetAttribute.WA_SetFont)
        ]
        app.setFont(_scaled(self.usual_font, percent / 100))
        app.setStyleSheet(app.styleSheet())  # or styled widgets would keep the font that they have
        for widget, font in own_fonts:
            widget.setFont(_scaled(font, growth))

    def step(self, steps: int) -> None:
        index = TEXT_SIZES.index(self.percent) + steps
        self.choose(TEXT_SIZES[max(0, min(index, len(TEXT_SIZES) - 1))])


@cache
def text_size() -> TextSize:
    return TextSize()


def _scaled(font: QFont, factor: float) -> QFont:
    scaled = QFont(font)
    if font.pointSizeF() > 0:
        scaled.setPointSizeF(font.pointSizeF() * factor)
    else:
        scaled.setPixelSize(round(font.pixelSize() * factor))
    return scaled


def keep_usual_size(widget: QWidget) -> None:
    """For controls that only whoever holds the mouse needs to read."""
    font = text_size().usual_font
    size = f"{font.pointSizeF()}pt" if font.pointSizeF() > 0 else f"{font.pixelSize()}px"
    widget.setStyleSheet(f"* {{ font-size: {size}; }}")
