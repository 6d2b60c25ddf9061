"""The Board menu: whole new boards, and pins."""

import contextlib
from dataclasses import replace
from functools import partial

from snl_desktop.files.loading import load
from snl_desktop.game.checks import InputError
from snl_desktop.i18n import tr
from snl_desktop.studies.tidy import with_tidy_jumps
from snl_desktop.ui.commands.command import SEPARATOR, Command, Context, Menu
from snl_desktop.ui.commands.photo import choose_photo
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.state.document import name_after_new_jumps


def _use_preset(name: str, ctx: Context) -> None:
    """The house rules stay. The textbook's coin comes with its board, and goes with it."""
    board = load(name)
    if load("norris").rules not in (board.rules, ctx.lab.board.rules):
        with contextlib.suppress(InputError):  # not all go with “roll again” squares
            board = board.with_rules_of(ctx.lab.board)
    ctx.pages.open_in_editor(board, tr("use the {name} board", name=name))


def _randomise(ctx: Context) -> None:
    """The words and special squares stay."""
    try:
        board = with_tidy_jumps(ctx.lab.board, ctx.lab.random)
    except InputError as error:
        messages.tell(ctx.window, tr("No random board was made."), error.reason)
    else:
        board = replace(board, name=name_after_new_jumps(board))
        ctx.pages.open_in_editor(board, tr("make a random board"))


def _preset(name: str, text: str) -> Command:
    return Command(f"preset_{name}", text, partial(_use_preset, name))


MENU = Menu(
    "board",
    tr("&Board"),
    [
        _preset("classic", tr("&Classic")),
        _preset("classic-47", tr("Classic, with snake &47")),
        _preset("fastest", tr("&Fastest found")),
        _preset("slowest", tr("&Slowest found")),
        _preset("norris", tr("&Textbook exercise (Norris)")),
        _preset("good-day", tr("A &good day, with words")),
        SEPARATOR,
        Command("board_random", tr("&Random board"), _randomise, keys="Ctrl+Shift+R"),
        Command("board_photo", tr("Copy from a ph&oto…"), choose_photo),
        SEPARATOR,
        Command(
            "board_rules",
            tr("Change r&ules"),
            lambda ctx: ctx.pages.show_board_page().show_rules(),
            keys="Ctrl+U",
        ),
        Command(
            "board_pin",
            tr("&Pin to compare"),
            lambda ctx: ctx.lab.results.pin(),
            keys="Ctrl+K",
            icon="pin",
            button_text=tr("Pin"),
            enabled=lambda ctx: ctx.lab.results.current.can_pin,
        ),
        Command(
            "board_unpin",
            tr("U&npin all"),
            lambda ctx: ctx.lab.results.unpin_all(),
            enabled=lambda ctx: bool(ctx.lab.results.current.pins),
        ),
    ],
)
