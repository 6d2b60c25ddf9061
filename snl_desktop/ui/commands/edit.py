"""The Edit menu."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication

from snl_desktop.files.board_file import board_text
from snl_desktop.ui.commands.command import SEPARATOR, Command, Context, Menu, QtCommand
from snl_desktop.ui.commands.opening import take


def _undo_action(ctx: Context, text: str) -> QAction:
    return ctx.lab.document.history.createUndoAction(ctx.window, text)


def _redo_action(ctx: Context, text: str) -> QAction:
    return ctx.lab.document.history.createRedoAction(ctx.window, text)


def _copy(ctx: Context) -> None:
    QApplication.clipboard().setText(board_text(ctx.lab.board))
    ctx.say("Copied the board as text.")


def _paste(ctx: Context) -> None:
    take(ctx, QApplication.clipboard().mimeData())


MENU = Menu(
    "edit",
    "&Edit",
    [
        QtCommand("edit_undo", "&Undo", _undo_action, keys="Ctrl+Z", icon="undo"),
        QtCommand("edit_redo", "&Redo", _redo_action, keys="Ctrl+Shift+Z; Ctrl+Y", icon="redo"),
        SEPARATOR,
        Command("edit_copy", "&Copy board", _copy, keys="Ctrl+C"),
        Command("edit_paste", "&Paste board…", _paste, keys="Ctrl+V"),
        Command(
            "edit_delete",
            "Re&move snake or ladder",
            lambda ctx: ctx.lab.document.remove_selected(),
            keys="Del; Backspace",
            enabled=lambda ctx: ctx.lab.document.selected is not None,
        ),
    ],
)
