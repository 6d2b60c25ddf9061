"""The row above the board that chooses what a click puts there."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from snl_desktop.i18n import tr
from snl_desktop.ui.state.document import Tool
from snl_desktop.ui.widgets.actions import Actions
from snl_desktop.ui.widgets.buttons import tool_button
from snl_desktop.ui.widgets.layouts import SPRING, hbox
from snl_desktop.ui.widgets.naming import named

BESIDE_WORDS = 44  # pixels of a button: its icon and padding
TIPS = {
    Tool.JUMPS: tr("Draw snakes and ladders"),
    Tool.WORDS: tr("Write on the squares"),
    Tool.MISS: tr("Mark squares on which a player misses a turn"),
    Tool.AGAIN: tr("Mark squares on which a player rolls again"),
}


class ToolRow(QWidget):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        named(self, "tools", tr("What a click puts on the board"))
        for tool, tip in TIPS.items():
            actions[f"tool_{tool}"].setToolTip(tip)
        actions["edit_list"].setToolTip(tr("Fill the squares from a list of words or sums"))
        tools = [tool_button(actions[f"tool_{tool}"], words=True) for tool in Tool]
        word_list = tool_button(actions["edit_list"], words=True)
        self._buttons = [*tools, word_list]
        for button in self._buttons:
            button.setIconSize(QSize(14, 14))
        self.setLayout(hbox(*tools, SPRING, word_list, gap=2))
        # In a narrow window it gives way, rather than widening the board's side.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Without room for all their words, the buttons keep only their icons."""
        measure, style = self.fontMetrics().horizontalAdvance, Qt.ToolButtonStyle
        needed = sum(measure(button.text()) + BESIDE_WORDS for button in self._buttons)
        fits = needed <= self.width()
        chosen = style.ToolButtonTextBesideIcon if fits else style.ToolButtonIconOnly
        for button in self._buttons:
            button.setToolButtonStyle(chosen)
