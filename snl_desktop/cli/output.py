"""Printing. A stream that fails is given up, and the command goes on to write its files."""

import os
import sys
from collections.abc import Iterable, Sequence

import click

from snl_desktop.engine.runtime.batches import run_to_end
from snl_desktop.files.tables import Rows, csv_steps, csv_text, json_text
from snl_desktop.game.board import Board
from snl_desktop.text.numbers import Cell
from snl_desktop.text.wording import jump_counts, rules_summary

STANDARD_OUTPUT = "-"


def echo(text: str = "", *, err: bool = False, nl: bool = True) -> None:
    try:
        click.echo(text, err=err, nl=nl)
    except OSError as error:
        silence(err=err)
        if not err:
            click.get_current_context().meta["output_error"] = error


def silence(*, err: bool = False) -> None:
    """Send the rest nowhere, or Python would fail again as it flushes the stream at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), (sys.stderr if err else sys.stdout).fileno())


def output_error() -> OSError | None:
    error: OSError | None = click.get_current_context().meta.get("output_error")
    return error


def warn(*warnings: str) -> None:
    for warning in filter(None, warnings):
        echo(f"Warning: {warning}", err=True)


def print_json(result: object) -> None:
    echo(json_text(result))


def print_heading(board: Board, positions: list[int] | None = None) -> None:
    echo(f"{board.name or 'Board'}: {board.squares} squares, {jump_counts(board)}")
    if positions:
        echo(f"The rest of the game from {', '.join(map(str, positions))}")
    echo(f"Rules: {rules_summary(board.rules)}\n")


def print_table(rows: Iterable[Sequence[Cell]]) -> None:
    table = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        echo("  ".join(map(str.ljust, row, widths)).rstrip())


def write_table(path: str, parts: Iterable[Rows]) -> None:
    if path != STANDARD_OUTPUT:
        run_to_end(csv_steps(path, parts))
        return
    for rows in parts:
        echo(csv_text(rows).replace("\r\n", "\n"), nl=False)
