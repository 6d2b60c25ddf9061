"""What can be put on one square, as items of a menu."""

from collections.abc import Callable

from PySide6.QtWidgets import QMenu

from snl_desktop.game.board import Board
from snl_desktop.game.specials import SPECIALS
from snl_desktop.ui.board.intent import Intent, Wipe, Write, has_contents, square_intent
from snl_desktop.ui.state.document import Tool


def add_square_actions(
    menu: QMenu, board: Board, square: int, perform: Callable[[Intent], None]
) -> None:
    def add(name: str, text: str, intent: Intent, *, ticked: bool = False) -> None:
        action = menu.addAction(text)
        action.setObjectName(f"square_{name}")
        action.setCheckable(ticked)
        action.setChecked(ticked)
        action.triggered.connect(lambda: perform(intent))

    add("words", f"Write on square {square}", Write(square))
    for special, words in SPECIALS.items():
        intent, ticked = square_intent(board, square, Tool(special)), board.specials.get(square)
        add(special, words.label.capitalize(), intent, ticked=ticked == special)
    if has_contents(board, square):
        add("wipe", f"Clear square {square}", Wipe(square))
