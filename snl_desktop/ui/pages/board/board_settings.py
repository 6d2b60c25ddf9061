"""The row under the board: its name, size and look, and what is shown on it."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QToolButton, QWidget

from snl_desktop.art.palettes import palette_title
from snl_desktop.game.board import MAX_NAME_LENGTH, Board
from snl_desktop.game.print_settings import PALETTES
from snl_desktop.i18n import tr
from snl_desktop.text.wording import sentence_case
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.pages.board.sizes import USUAL_SIZES, losses, read_size, resized, size_text
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.widgets.actions import Actions
from snl_desktop.ui.widgets.drop_down import DropDown
from snl_desktop.ui.widgets.labels import label
from snl_desktop.ui.widgets.layouts import Stretched, hbox
from snl_desktop.ui.widgets.naming import named

LOOKS = {palette_title(palette): palette for palette in PALETTES}


class BoardSettings(QWidget):
    refused = Signal(str)  # the reason, or "" once there is none

    def __init__(self, document: Document, actions: Actions) -> None:
        super().__init__()
        self._document = document
        self._name = named(
            QLineEdit(maxLength=MAX_NAME_LENGTH), "board_name", tr("Name of the board")
        )
        self._name.setPlaceholderText(tr("Name"))
        self._name.setToolTip(tr("The board's name"))
        self._name.editingFinished.connect(self._take_name)
        self._size = DropDown("board_size", tr("Size of the board"), USUAL_SIZES, typed=True)
        self._size.setToolTip(tr("Columns × rows, or a number of squares from 4 to 1,024"))
        self._size.entered.connect(self._take_size)
        self._look = DropDown("board_look", tr("Look of the board"), LOOKS)
        self._look.entered.connect(self._take_look)
        overlays = named(QToolButton(), "overlay_button", tr("Show on the board"))
        overlays.setText(tr("Show on board ▾"))
        overlays.setProperty("outlined", True)
        overlays.setMenu(actions.menus["overlay"])
        overlays.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        size = label(tr("Size"), "muted"), Stretched(self._size, 2)
        look = label(tr("Look"), "muted"), Stretched(self._look, 2)
        self.setLayout(hbox(Stretched(self._name, 3), *size, *look, overlays, gap=5))
        document.changed.connect(self._refresh)
        self._refresh()

    def _take_name(self) -> None:
        if self._name.isModified():
            self._change(
                lambda board: replace(board, name=self._name.text()), tr("rename the board")
            )

    def _take_size(self, text: str) -> None:
        def changed(board: Board) -> Board:
            smaller = resized(board, read_size(text))
            lost = losses(board, smaller)
            question = tr("{squares} squares leave no room for:", squares=smaller.squares)
            agreed = not lost or messages.ask(self, question, lost, yes=tr("Remove them"))
            return smaller if agreed else board

        self._change(changed, tr("resize the board"))

    def _take_look(self, title: str) -> None:
        look = replace(self._document.board.print_settings, palette=LOOKS[title])
        self._change(lambda board: replace(board, print_settings=look), tr("change the look"))

    def _change(self, change: Callable[[Board], Board], description: str) -> None:
        self._refresh(self._document.try_edit(change, description))

    def _refresh(self, refusal: str = "") -> None:
        board = self._document.board
        self._name.setText(board.name)
        self._name.setCursorPosition(0)
        self._size.show_text(size_text(board))
        self._look.show_text(palette_title(board.print_settings.palette))
        self.refused.emit(sentence_case(refusal))
