"""The menu bar, and its Help menu, which lists the others' shortcuts."""

from collections.abc import Sequence

from PySide6.QtGui import QKeySequence

from snl_desktop import __version__
from snl_desktop.i18n import tr
from snl_desktop.resource_files import help_paragraphs
from snl_desktop.ui.commands import board, edit, file, game, view
from snl_desktop.ui.commands.command import Command, Context, Menu, Role, without_access_key
from snl_desktop.ui.dialogs.messages import show_markdown

OTHER_KEYS = {  # those that no menu has
    tr("Arrow keys"): tr("Move about the board"),
    tr("Enter, Space"): tr(
        "Start or finish a jump; select one; pick up its end; or use the chosen tool"
    ),
    tr("A letter"): tr("Write on the square"),
    tr("Shift+Enter"): tr("Pick up a square's words and sign, to move them"),
    tr("Page Up, Page Down"): tr("Select the next or previous snake or ladder"),
    tr("Home, End"): tr("Go to the selected jump's start or end"),
    tr("Esc"): tr("Cancel, end a watched game, or go back to snakes and ladders"),
    tr("Space (Play)"): tr("Roll"),
    tr("Right, Left (Play)"): tr("The answer is right, or wrong"),
    tr("1 to 9 (Play)"): tr("Enter a real die"),
    tr("Backspace, Ctrl+Z (Play)"): tr("Take back"),
}
_BEFORE_HELP = (
    file.MENU,
    edit.MENU,
    board.MENU,
    game.GAME_MENU,
    game.SIMULATE_MENU,
    view.BUTTONS,
    view.MENU,
)


def shortcuts_text(menus: Sequence[Menu]) -> str:
    """List the shortcuts as a Markdown table."""
    meanings = dict(OTHER_KEYS)
    for menu in menus:
        for command in menu.commands():
            if command.keys:
                meanings[_native(command.keys)] = without_access_key(command.text)
    rows = [f"| {keys} | {meaning} |" for keys, meaning in meanings.items()]
    keys, meaning = tr("Keys"), tr("What they do")
    return "\n".join([f"| {keys} | {meaning} |", "|---|---|", *rows])


def _native(keys: str) -> str:
    native = QKeySequence.SequenceFormat.NativeText
    return ", ".join(key.toString(native) for key in QKeySequence.listFromString(keys))


def _show_file(ctx: Context, title: str, name: str) -> None:
    text = "\n\n".join(map(tr, help_paragraphs(name)))
    show_markdown(ctx.window, title, text.replace("{version}", __version__))


def help_menu(other_menus: Sequence[Menu]) -> Menu:
    def show_shortcuts(ctx: Context) -> None:
        show_markdown(ctx.window, tr("Shortcuts"), shortcuts_text([*other_menus, menu]))

    menu = Menu(
        "help",
        tr("&Help"),
        [
            Command(
                "help_guide",
                tr("&Guide"),
                lambda ctx: _show_file(ctx, tr("Guide"), "guide"),
                keys="F1",
            ),
            Command("help_shortcuts", tr("&Shortcuts"), show_shortcuts),
            Command(
                "help_about",
                tr("&About"),
                lambda ctx: _show_file(ctx, tr("About"), "about"),
                role=Role.AboutRole,
            ),
        ],
    )
    return menu


MENUS = (*_BEFORE_HELP, help_menu(_BEFORE_HELP))
