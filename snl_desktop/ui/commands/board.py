"""The Board menu: whole new boards, and pins."""

import random
from dataclasses import replace
from functools import partial

from snl_desktop.files.loading import load
from snl_desktop.game.board import Board
from snl_desktop.studies.quota import JumpQuota
from snl_desktop.ui.commands.command import SEPARATOR, Command, Context, Menu
from snl_desktop.ui.state.names import RANDOM_NAME

RANDOM_TRIES = 30


def random_board(board: Board, source: random.Random) -> Board:
    """About as crowded as the classic board; of a few draws, the one with the least offset."""
    quota = JumpQuota.usual(board.squares)
    draws = (quota.random_jumps(range(1, board.squares), source) for _ in range(RANDOM_TRIES))
    jumps = min(draws, key=lambda jumps: abs(sum(end - start for start, end in jumps)))
    return replace(board, jumps=dict(jumps), name=RANDOM_NAME)


def _use_preset(name: str, ctx: Context) -> None:
    """The house rules stay. The textbook's coin comes with its board, and goes with it."""
    board = load(name)
    if load("norris").rules not in (board.rules, ctx.lab.board.rules):
        board = board.with_rules_of(ctx.lab.board)
    ctx.pages.open_in_editor(board, f"use the {name} board")


def _clear(ctx: Context) -> None:
    ctx.pages.open_in_editor(replace(ctx.lab.board, jumps={}, name=""), "clear the board")


def _randomise(ctx: Context) -> None:
    ctx.pages.open_in_editor(random_board(ctx.lab.board, ctx.lab.random), "make a random board")


def _preset(name: str, text: str) -> Command:
    return Command(f"preset_{name}", text, partial(_use_preset, name))


MENU = Menu(
    "board",
    "&Board",
    [
        _preset("classic", "&Classic"),
        _preset("classic-47", "Classic, with snake &47"),
        _preset("empty", "&Empty"),
        _preset("fastest", "&Fastest found"),
        _preset("slowest", "&Slowest found"),
        _preset("norris", "&Textbook exercise (Norris)"),
        SEPARATOR,
        Command("board_clear", "C&lear", _clear),
        Command("board_random", "&Random board", _randomise, keys="Ctrl+Shift+R"),
        SEPARATOR,
        Command(
            "board_rules",
            "R&ules, size and name",
            lambda ctx: ctx.pages.show_board_page().show_rules(),
            keys="Ctrl+U",
        ),
        Command(
            "board_pin",
            "&Pin to compare",
            lambda ctx: ctx.lab.figures.pin(),
            keys="Ctrl+K",
            icon="pin",
            button_text="Pin",
            enabled=lambda ctx: ctx.lab.figures.current.can_pin,
        ),
        Command(
            "board_unpin",
            "U&npin all",
            lambda ctx: ctx.lab.figures.unpin_all(),
            enabled=lambda ctx: bool(ctx.lab.figures.current.pins),
        ),
    ],
)
