"""The Edit menu."""

import re
import sys
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication

from snl_desktop.files.board_file import board_text
from snl_desktop.i18n import tr
from snl_desktop.ui.commands.command import SEPARATOR, Command, Context, Menu, Role
from snl_desktop.ui.commands.documents import take
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.state.document import Tool, is_users_own, name_after_new_jumps


def _undo_action(ctx: Context, text: str) -> QAction:
    return ctx.lab.document.history.createUndoAction(ctx.window, text)


def _redo_action(ctx: Context, text: str) -> QAction:
    return ctx.lab.document.history.createRedoAction(ctx.window, text)


def _copy(ctx: Context) -> None:
    QApplication.clipboard().setText(board_text(ctx.lab.board))
    ctx.say(tr("Copied the board as text."))


def _paste(ctx: Context) -> None:
    text = QApplication.clipboard().text()
    if text and ctx.pages.current_name != "classroom" and is_word_list(text, ctx.lab.document.tool):
        put_list(ctx, text)
    else:
        take(ctx, QApplication.clipboard().mimeData())


def is_word_list(text: str, tool: Tool) -> bool:
    """Whether pasted text is meant for the squares. A list of jumps has numbers in it."""
    if '"snl-board"' in text or text.startswith("file:"):
        return False
    several = re.search(r"[\n\t]", text.strip()) is not None
    return tool is Tool.WORDS or (several and not re.search(r"\d", text))


def put_list(ctx: Context, text: str = "") -> None:
    from snl_desktop.ui.dialogs.word_list import WordListDialog  # slow to import

    before = ctx.lab.board
    dialog = WordListDialog(ctx.window, before, text, seed=ctx.lab.random.getrandbits(32))
    if not messages.run_once(dialog):
        return
    board = dialog.board
    if board.jumps == before.jumps:
        ctx.lab.document.edit(board, tr("put a list on the squares"))
    else:
        board = replace(board, name=board.name if is_users_own(board.name) else "")
        ctx.lab.document.switch_to(board, tr("make a board for a list"))
    ctx.pages.show_page("board")


def _edit_cards(ctx: Context) -> None:
    from snl_desktop.ui.dialogs.cards import CardsDialog  # slow to import

    dialog = CardsDialog(ctx.window, ctx.lab.board)
    if messages.run_once(dialog):
        ctx.lab.document.edit(dialog.board, tr("change the cards"))


def _remove_jumps(ctx: Context) -> None:
    board = replace(ctx.lab.board, jumps={}, name=name_after_new_jumps(ctx.lab.board))
    ctx.pages.open_in_editor(board, tr("remove all snakes and ladders"))


def _remove_words(ctx: Context) -> None:
    ctx.lab.document.edit(replace(ctx.lab.board, labels={}), tr("remove all words"))


def _tool(tool: Tool, text: str, keys: str, icon: str) -> Command:
    def choose(ctx: Context) -> None:
        ctx.lab.document.choose_tool(tool)
        ctx.pages.show_board_page().view.setFocus()

    return Command(
        f"tool_{tool}",
        text,
        choose,
        keys=keys,
        icon=icon,
        checked=lambda ctx: ctx.lab.document.tool is tool,
        group="tool",
    )


def _as_on_macos(name: str, text: str, keys: str, otherwise: Callable[[Context], None]) -> Command:
    """The system's own dialogs get these keys only through items with just the usual names."""
    return Command(name, text, otherwise, keys=keys, role=Role.TextHeuristicRole, focus_first=True)


CLIPBOARD = (
    Command("edit_copy", tr("&Copy board"), _copy, keys="Ctrl+C"),
    Command("edit_paste", tr("&Paste…"), _paste, keys="Ctrl+V"),
)
MAC_CLIPBOARD = (
    _as_on_macos("edit_cut", tr("Cut"), "Ctrl+X", lambda ctx: None),
    _as_on_macos("edit_copy", tr("Copy"), "Ctrl+C", _copy),
    _as_on_macos("edit_paste", tr("Paste"), "Ctrl+V", _paste),
    _as_on_macos("edit_select_all", tr("Select All"), "Ctrl+A", lambda ctx: None),
)
MENU = Menu(
    "edit",
    tr("&Edit"),
    [
        Command("edit_undo", tr("&Undo"), make=_undo_action, keys="Ctrl+Z", icon="undo"),
        Command(
            "edit_redo", tr("&Redo"), make=_redo_action, keys="Ctrl+Shift+Z; Ctrl+Y", icon="redo"
        ),
        SEPARATOR,
        *(MAC_CLIPBOARD if sys.platform == "darwin" else CLIPBOARD),
        Command(
            "edit_delete",
            tr("Re&move snake or ladder"),
            lambda ctx: ctx.lab.document.remove_selected(),
            keys="Del; Backspace",
            enabled=lambda ctx: ctx.lab.document.selected is not None,
        ),
        SEPARATOR,
        _tool(Tool.JUMPS, tr("&Jumps"), keys="", icon="ladder"),
        _tool(Tool.WORDS, tr("&Words"), keys="F2", icon="words"),
        _tool(Tool.MISS, tr("Miss a &turn"), keys="F3", icon="miss"),
        _tool(Tool.AGAIN, tr("Roll &again"), keys="F4", icon="again"),
        SEPARATOR,
        Command("edit_list", tr("Word &list…"), put_list, keys="Shift+F2", icon="list"),
        Command("edit_cards", tr("&Question cards…"), _edit_cards),
        SEPARATOR,
        Command(
            "edit_remove_jumps",
            tr("Remove all &snakes and ladders"),
            _remove_jumps,
            enabled=lambda ctx: bool(ctx.lab.board.jumps),
        ),
        Command(
            "edit_remove_words",
            tr("Remove all w&ords"),
            _remove_words,
            enabled=lambda ctx: bool(ctx.lab.board.labels),
        ),
    ],
)
