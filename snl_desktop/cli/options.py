"""The argument and flags that every command shares."""

import functools
import re
import sys
from collections.abc import Callable
from dataclasses import replace
from typing import Any, get_args

import click

from snl_desktop.cli.running import warn
from snl_desktop.files.loading import read_text, source_text, stream_text
from snl_desktop.game.errors import InputError
from snl_desktop.game.numerals import parse_count
from snl_desktop.game.rules import RULE_NAMES, Finish, ThreeInARow

Command = Callable[..., None]


def count(text: str | int) -> int:
    try:
        return text if isinstance(text, int) else parse_count(text)
    except InputError as error:
        raise click.BadParameter(str(error)) from None


def counts(text: str) -> list[int]:
    """A list with commas; "" or "none" for an empty one."""
    items = re.findall(r"[^,\s]+", text.strip("[]"))
    return [] if items == ["none"] else [count(item) for item in items]


def count_option(flag: str, help_text: str, **more: Any) -> Callable[[Command], Command]:
    return click.option(flag, type=count, metavar="N", show_default=True, help=help_text, **more)


seed_option = count_option("--seed", "Repeats a run. One is picked if not given.")
threads_option = count_option("--threads", "All cores if not given.")

_SHARED = [
    click.argument("source", metavar="[BOARD]", default="classic"),
    click.option("--json", "as_json", is_flag=True, help="Print one JSON object."),
    count_option("--squares", "4 to 1,024."),
    count_option("--players", "1 to 8."),
    click.option("--dice", help="d6, 2d6, d15, or faces such as 1,1,2,3."),
    click.option("--finish", type=click.Choice(get_args(Finish)), help="A roll past the end."),
    count_option("--start", "Begin on 0, off the board, or on 1."),
    click.option("--chain/--no-chain", default=None, help="A jump can lead on to another."),
    click.option("--enter-on", type=counts, metavar="ROLLS", help="Such as 6, 1,6 or none."),
    click.option("--roll-again/--no-roll-again", default=None, help="After the highest roll."),
    click.option("--three-in-a-row", type=click.Choice(get_args(ThreeInARow))),
    click.option("--seconds-per-turn", type=float, help="For minutes at the table."),
]


def board_command(name: str) -> Callable[[Command], click.Command]:
    """A command whose function gets `board`, with the flags applied, and `as_json`."""

    def decorate(function: Command) -> click.Command:
        @functools.wraps(function)
        def run(
            source: str, squares: int | None, seconds_per_turn: float | None, **flags: Any
        ) -> None:
            piped = source == "-"
            text = stream_text(sys.stdin.buffer) if piped else source_text(source)
            try:
                reading = read_text(text, squares)
            except InputError as error:
                raise InputError(f"{'standard input' if piped else source}: {error}") from None
            warn(*reading.warnings)
            click.get_current_context().meta["native"] = reading.is_board_file
            board = reading.board
            given = {rule: value for rule in RULE_NAMES if (value := flags.pop(rule)) is not None}
            seconds = board.seconds_per_turn if seconds_per_turn is None else seconds_per_turn
            board = replace(board, rules=replace(board.rules, **given), seconds_per_turn=seconds)
            function(board=board, **flags)

        command = click.command(name)(run)
        for shared in _SHARED:
            shared(command)
        return command

    return decorate
