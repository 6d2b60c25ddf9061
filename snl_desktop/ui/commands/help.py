"""The Help menu: the guide, the shortcuts and the credits."""

from collections.abc import Sequence
from importlib import metadata

from PySide6.QtGui import QKeySequence

from snl_desktop.files.resources import resource
from snl_desktop.ui.board.view import BOARD_KEYS
from snl_desktop.ui.commands.command import Command, Context, Menu, Role
from snl_desktop.ui.dialogs.help import show_markdown
from snl_desktop.ui.pages.play.page import PLAY_KEYS


def shortcuts_text(menus: Sequence[Menu]) -> str:
    """As a Markdown table."""
    meanings = BOARD_KEYS | PLAY_KEYS
    for menu in menus:
        for command in menu.commands():
            if command.keys:
                meanings[_native(command.keys)] = command.text.replace("&", "").rstrip("…")
    rows = (f"| {keys} | {meaning} |" for keys, meaning in meanings.items())
    return "\n".join(["| Keys | What they do |", "|---|---|", *rows])


def _native(keys: str) -> str:
    native = QKeySequence.SequenceFormat.NativeText
    return ", ".join(key.toString(native) for key in QKeySequence.listFromString(keys))


def _show_file(ctx: Context, title: str, name: str) -> None:
    text = resource(f"help/{name}.md").read_text(encoding="utf-8")
    show_markdown(ctx.window, title, text.replace("{version}", metadata.version("snl-desktop")))


def help_menu(other_menus: Sequence[Menu]) -> Menu:
    def show_shortcuts(ctx: Context) -> None:
        show_markdown(ctx.window, "Shortcuts", shortcuts_text([*other_menus, menu]))

    menu = Menu(
        "help",
        "&Help",
        [
            Command(
                "help_guide", "&Guide", lambda ctx: _show_file(ctx, "Guide", "guide"), keys="F1"
            ),
            Command("help_shortcuts", "&Shortcuts", show_shortcuts),
            Command(
                "help_about",
                "&About",
                lambda ctx: _show_file(ctx, "About", "about"),
                role=Role.AboutRole,
            ),
        ],
    )
    return menu
