"""Copying a board from a photo of it."""

from pathlib import Path

from PySide6.QtGui import QImage

from snl_desktop.art.photo import fit_for_screen, read_photo, straightened
from snl_desktop.i18n import tr
from snl_desktop.ui.commands.command import Context
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.state.document import Tool


def choose_photo(ctx: Context) -> None:
    if path := messages.file_to_open(ctx.window, tr("Open a photo of a board")):
        open_photo(ctx, path)


def open_photo(ctx: Context, path: Path) -> None:
    if (photo := messages.read_file(ctx.window, path, read_photo)) is not None:
        trace(ctx, photo)


def trace(ctx: Context, photo: QImage) -> None:
    """Begin an empty board over the photo. One that is being copied already keeps its jumps."""
    from snl_desktop.ui.dialogs.photo import PhotoDialog  # slow to import

    photo = fit_for_screen(photo)
    dialog = PhotoDialog(ctx.window, photo, ctx.lab.board)
    if messages.run_once(dialog):
        board = dialog.view.board.with_rules_of(ctx.lab.board)
        own, tracing = ctx.lab.board, ctx.pages.show_board_page().view.tracing
        if not (tracing.is_on and (own.squares, own.columns) == (board.squares, board.columns)):
            ctx.pages.open_in_editor(board, tr("copy a board from a photo"))
        ctx.lab.document.choose_tool(Tool.JUMPS)
        tracing.begin(straightened(photo, dialog.view.corners))
