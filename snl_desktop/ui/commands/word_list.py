"""Putting a list of words on the board."""

import re
from dataclasses import replace

from snl_desktop.i18n import tr
from snl_desktop.ui.commands.command import Context
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.dialogs.word_list import WordListDialog
from snl_desktop.ui.state.document import Tool
from snl_desktop.ui.state.names import is_users_own


def is_word_list(text: str, tool: Tool) -> bool:
    """Whether pasted text is meant for the squares. A list of jumps has numbers in it."""
    if '"snl-board"' in text or text.startswith("file:"):
        return False
    several = re.search(r"[\n\t]", text.strip()) is not None
    return tool is Tool.WORDS or (several and not re.search(r"\d", text))


def put_list(ctx: Context, text: str = "") -> None:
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
    ctx.pages.show_page("design" if dialog.wants_design else "board")
