"""A square's right-click menu, which acts on that square alone."""

from collections.abc import Callable

from PySide6.QtWidgets import QMenu, QWidget

from snl_desktop.game.rules import SPECIALS
from snl_desktop.i18n import tr
from snl_desktop.text.wording import jump_name, sentence_case, special_name
from snl_desktop.ui.board.intent import Intent, StartJump, Wipe, Write, has_contents, square_intent
from snl_desktop.ui.state.document import Document, Tool


def square_menu(
    parent: QWidget, document: Document, square: int, perform: Callable[[Intent], None]
) -> QMenu:
    menu, board = QMenu(parent), document.board
    menu.aboutToHide.connect(menu.deleteLater)

    def add(name: str, text: str, intent: Intent, *, ticked: bool = False) -> None:
        action = menu.addAction(text)
        action.setObjectName(f"square_{name}")
        action.setCheckable(ticked)
        action.setChecked(ticked)
        action.triggered.connect(lambda: perform(intent))

    if (jump := document.selected_jump) is not None:
        remove = menu.addAction(
            tr("Remove {jump}", jump=jump_name(*jump)), document.remove_selected
        )
        remove.setObjectName("square_remove_jump")
    is_free = square not in board.jumps and square not in board.specials
    if is_free and document.tool is Tool.JUMPS:
        add("jump", tr("Start a snake or ladder at {square}", square=square), StartJump(square))
    menu.addSeparator()
    add("words", tr("Write on square {square}", square=square), Write(square))
    for special in SPECIALS:
        intent, ticked = square_intent(board, square, Tool(special)), board.specials.get(square)
        add(special, sentence_case(special_name(special)), intent, ticked=ticked == special)
    if has_contents(board, square):
        add("wipe", tr("Clear square {square}", square=square), Wipe(square))
    return menu
