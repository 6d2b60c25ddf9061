"""The File menu."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QMenu

from snl_desktop.game.board import Board
from snl_desktop.game.print_settings import Layout
from snl_desktop.i18n import tr
from snl_desktop.ui.commands import export
from snl_desktop.ui.commands.command import SEPARATOR, Command, Context, Menu, Role
from snl_desktop.ui.commands.documents import (
    BOARD_FILE,
    may_discard,
    open_source,
    save,
    save_as,
)
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.dialogs.messages import file_to_open
from snl_desktop.ui.state.document import Origin
from snl_desktop.ui.state.storage import load_settings


def _new(ctx: Context) -> None:
    if may_discard(ctx):
        ctx.lab.document.begin(Board(), Origin(saved=Board()))
        ctx.pages.show_board_page()


def _open(ctx: Context) -> None:
    if path := file_to_open(ctx.window, tr("Open a board"), BOARD_FILE):
        open_source(ctx, path)


def _save_with(write: Callable[[Context], bool], ctx: Context) -> None:
    if (designed := ctx.pages.current.unused_board()) is not None:
        question = tr("Save the designed board?")
        more = tr("It has not yet taken the place of yours.")
        answer = messages.ask(
            ctx.window, question, more, yes=tr("Use and save it"), no=tr("Save mine")
        )
        if answer is None:
            return
        if answer:
            ctx.pages.open_in_editor(designed, tr("use the designed board"))
    write(ctx)


def _list_recent(ctx: Context, menu: QMenu) -> None:
    recent = load_settings().recent
    for path in recent:
        menu.addAction(path.replace("&", "&&"), partial(open_source, ctx, Path(path)))
    if not recent:
        menu.addAction(tr("Nothing yet")).setEnabled(False)


def _quit(ctx: Context) -> None:
    QApplication.closeAllWindows()  # each asks about its own unsaved work


def _print_or_save(ctx: Context, saving: bool, layout: Layout | None = None) -> None:
    from snl_desktop.ui.commands.printing import print_or_save  # slow to import

    print_or_save(ctx, saving=saving, layout=layout)


_EXPORT_BOARD = Command(
    "export_board",
    tr("&Board as PDF, PNG or SVG…"),
    partial(_print_or_save, saving=True),
    keys="Ctrl+E",
)
MENU = Menu(
    "file",
    tr("&File"),
    [
        Command("file_new", tr("&New"), _new, keys="Ctrl+N"),
        Command("file_open", tr("&Open…"), _open, keys="Ctrl+O", icon="open"),
        Menu("recent", tr("Open &recent"), fill=_list_recent),
        SEPARATOR,
        Command("file_save", tr("&Save"), partial(_save_with, save), keys="Ctrl+S", icon="save"),
        Command("file_save_as", tr("Save &as…"), partial(_save_with, save_as), keys="Ctrl+Shift+S"),
        SEPARATOR,
        Menu("export", tr("&Export"), [_EXPORT_BOARD, *export.COMMANDS]),
        Command(
            "file_print",
            tr("&Print board…"),
            partial(_print_or_save, saving=False),
            keys="Ctrl+P",
            icon="print",
        ),
        Command(
            "file_worksheets",
            tr("Print &worksheets…"),
            partial(_print_or_save, saving=False, layout=Layout.WORKSHEET),
        ),
        SEPARATOR,
        Command("file_quit", tr("&Quit"), _quit, keys="Ctrl+Q", role=Role.QuitRole),
    ],
)
