"""The argument and flags that every command shares."""

import functools
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import click

from snl_desktop.cli.running import warn
from snl_desktop.files.board_file import SIZE_ASSUMED, Reading
from snl_desktop.files.loading import read_text, source_text, text_of
from snl_desktop.files.sources import file_bytes, stream_bytes
from snl_desktop.files.tables.cells import read_sheets
from snl_desktop.files.tables.selection import OpenChoiceError, TableKind
from snl_desktop.game.board import Board
from snl_desktop.game.checks import InputError
from snl_desktop.game.rule_spec import Choice, Rule, Switch
from snl_desktop.game.rules import MAX_PLAYERS, RULE_NAMES, RULES
from snl_desktop.game.setup import players_mismatch
from snl_desktop.text.numbers import parse_count, parse_number
from snl_desktop.text.wording import parse_rule

Command = Callable[..., None]
Value = TypeVar("Value")


def _reading(parse: Callable[[str], Any]) -> Callable[[Any], Any]:
    """A type for click, which hands it defaults as well as text."""

    def read(given: Any) -> Any:
        try:
            return parse(given) if isinstance(given, str) else given
        except InputError as error:
            raise click.BadParameter(str(error)) from None

    return read


_count, _decimal = _reading(parse_count), _reading(parse_number)


def listed(text: str) -> list[str]:
    """A list with commas; "" or "none" for an empty one."""
    items = re.findall(r"[^,\s]+", re.sub(r"\s*\+\s*", "+", text.strip("[]")))
    return [] if items == ["none"] else items


def counts(text: str) -> list[int]:
    return [_count(item) for item in listed(text)]


def count_option(flag: str, help_text: str, **more: Any) -> Callable[[Command], Command]:
    return click.option(flag, type=_count, metavar="N", show_default=True, help=help_text, **more)


def number_option(
    flag: str, help_text: str, metavar: str = "NUMBER", **more: Any
) -> Callable[[Command], Command]:
    return click.option(
        flag, type=_decimal, metavar=metavar, show_default=True, help=help_text, **more
    )


seed_option = count_option("--seed", "Repeats a run. One is picked if not given.")
threads_option = count_option("--threads", "All cores if not given.")


def _rule_option(rule: Rule) -> Callable[[Command], Command]:
    values = rule.values
    if isinstance(values, Switch):
        return click.option(f"--{rule.flag}/--no-{rule.flag}", default=None, help=rule.help)
    if isinstance(values, Choice) and not values.is_numeric:
        return click.option(f"--{rule.flag}", type=click.Choice(values.offered), help=rule.help)
    return click.option(
        f"--{rule.flag}",
        type=_reading(partial(parse_rule, rule)),
        metavar=values.metavar,
        help=rule.help,
    )


_SHARED = [
    click.argument("source", metavar="[BOARD]", default="classic"),
    click.option("--json", "as_json", is_flag=True, help="Print one JSON object."),
    count_option("--squares", "4 to 1,024."),
    *map(_rule_option, RULES),
    number_option("--seconds-per-turn", "For minutes at the table."),
]


def _standard_input() -> bytes:
    if sys.stdin is None:
        raise InputError("Could not read standard input: it is closed.")
    try:
        return stream_bytes(sys.stdin.buffer)
    except OSError as error:
        raise InputError(f"Could not read standard input: {error.strerror}.") from None


def _open_board(source: str, squares: int | None, replaces_jumps: bool) -> Board:
    piped = source == "-"
    text = text_of(_standard_input()) if piped else source_text(source)
    try:
        reading = _shrunk(text, squares) if replaces_jumps and squares else read_text(text, squares)
    except InputError as error:
        from snl_desktop.files.reader.doubts import OpenSizeError  # slow to import

        flag = " Or give --squares." if isinstance(error, OpenSizeError) else ""
        raise InputError(f"{'standard input' if piped else source}: {error}{flag}") from None
    warn(*reading.warnings)
    if reading.size_assumed:
        warn(f"{SIZE_ASSUMED} Give another with --squares.")
    return reading.board


def _shrunk(text: str, squares: int) -> Reading:
    """Read a board at another size, leaving out what would not fit."""
    with suppress(InputError):
        return read_text(text, squares)
    reading = read_text(text)
    return replace(reading, board=reading.board.resized(squares), size_assumed=False)


column_option = click.option(
    "--column",
    multiple=True,
    metavar="NAME_OR_NUMBER",
    help="The table's column, where several could be meant. A sheet's name and ! may come first.",
)


def read_table(kind: TableKind[Value], source: str, columns: Sequence[str]) -> list[Value]:
    if source == "-" == click.get_current_context().params["source"]:
        raise InputError("Standard input can hold the board or the table, and not both.")
    content = _standard_input() if source == "-" else file_bytes(source)
    try:
        return kind.read_sheets(read_sheets(content), columns)
    except InputError as error:
        advice = " Say which with --column." if isinstance(error, OpenChoiceError) else ""
        raise InputError(
            f"{'standard input' if source == '-' else source}: {error}{advice}"
        ) from None


positions_option = click.option(
    "--positions",
    type=counts,
    metavar="SQUARES",
    help="Begin on these, such as 22,11: one a player, the next to move first.",
)


def board_command(name: str, *, replaces_jumps: bool = False) -> Callable[[Command], click.Command]:
    """A command whose function gets `board`, with the flags applied, and `as_json`."""

    def decorate(function: Command) -> click.Command:
        @functools.wraps(function)
        def run(
            source: str, squares: int | None, seconds_per_turn: float | None, **flags: Any
        ) -> None:
            board = _open_board(source, squares, replaces_jumps)
            given = {rule: value for rule in RULE_NAMES if (value := flags.pop(rule)) is not None}
            if positions := flags.get("positions"):
                players = given.setdefault("players", min(len(positions), MAX_PLAYERS))
                if players != len(positions):
                    raise players_mismatch(players, len(positions))
            seconds = board.seconds_per_turn if seconds_per_turn is None else seconds_per_turn
            changed = replace(board, rules=replace(board.rules, **given), seconds_per_turn=seconds)
            function(board=board.keeping_game(changed), **flags)

        command = click.command(name)(run)
        for shared in _SHARED:
            shared(command)
        return command

    return decorate
