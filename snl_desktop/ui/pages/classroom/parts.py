"""What the views have in common."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QPushButton, QWidget

from snl_desktop.game.board import Board
from snl_desktop.i18n import tr
from snl_desktop.text.wording import board_caption, counted, run_caption
from snl_desktop.ui.state.collection import Collected
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.events import keep_digits_wide
from snl_desktop.ui.widgets.layouts import Part, Scrolling, card, vbox

STEPS = (1, 10, 100, 1000)
SIDE_COLUMN = 37  # digits wide
GETTING_READY = tr("Playing…")


class View(QWidget):
    said = Signal(str)
    hint = ""  # for the status bar


def add_buttons(name: str, noun: str, add: Callable[[int], None]) -> list[QPushButton]:
    """Their keys also work while a plot fills the window."""
    buttons = []
    for key, count in enumerate(STEPS, 1):
        made = button(f"+{count:,}", f"{name}_{count}", partial(add, count))
        things = counted(count, noun)
        made.setAccessibleName(tr("Add {things}", things=things))
        made.setToolTip(tr("Add {things} (key {key})", things=things, key=key))
        QShortcut(QKeySequence(str(key)), made).activated.connect(made.click)
        made.setMinimumWidth(1)  # four share a row
        buttons.append(made)
    return buttons


def side_column(parts: Sequence[Part]) -> QWidget:
    """It scrolls, so that large text on a small screen pushes nothing off."""
    column = Scrolling(card(vbox(*parts, gap=6), 12, 10))
    keep_digits_wide(column, SIDE_COLUMN)
    return column


def caption(board: Board, collected: Collected | None = None) -> str:
    words = board_caption(board)
    if collected is None or not collected.games:
        return words
    return f"{words}; {run_caption(collected.games, collected.seed)}"
