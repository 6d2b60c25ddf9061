from typing import get_args

import click

from snl_desktop.cli.options import board_command, number_option
from snl_desktop.cli.output import echo, print_heading, print_json, print_table, warn, write_table
from snl_desktop.cli.running import drain, require_output
from snl_desktop.files.tables import comparison_rows
from snl_desktop.game.board import Board
from snl_desktop.studies.compare import Row, Vary, comparison_steps
from snl_desktop.text.numbers import MISSING, duration, number, percent
from snl_desktop.text.wording import by_unit


@board_command("compare")
@click.option("--vary", type=click.Choice(get_args(Vary)), default="changes", show_default=True)
@number_option("--within", "The chance of ending in this time.", metavar="MINUTES")
@click.option("--csv", metavar="FILE", help="Write the table.")
def command(board: Board, as_json: bool, vary: Vary, within: float | None, csv: str | None) -> None:
    """Show what single changes, other dice or more players would do to the game."""
    require_output(csv)
    warn(*board.warnings)
    found = drain(comparison_steps(board, vary, within), "Boards", lambda now: now.share_done)
    if as_json:
        print_json(found)
    elif found.rows:
        print_heading(board)
        in_time = "" if within is None else f"Within {within:g} min"
        heading = "Change", by_unit(board.rules, "Mean turns", "Mean rounds"), "Time", in_time, ""
        print_table([heading, *(_cells(row, found.rows[0]) for row in found.rows)])
        if not all(row.exact for row in found.rows):
            echo("\nRows with ≈ are estimates from simulated games; ± gives the 95% interval.")
    if csv is not None and found.rows:
        write_table(csv, comparison_rows(found))


def _cells(row: Row, unchanged: Row) -> tuple[str, ...]:
    about = "" if row.exact else "≈ "
    margin = "" if row.margin is None else f" ± {number(row.margin, 2)}"
    return (
        row.change,
        about + (row.no_mean_reason or number(row.mean, 2) + margin),
        MISSING if row.minutes is None else about + duration(row.minutes),
        "" if row.within is None else about + percent(row.within),
        row.effect(unchanged) if row.minutes else "",
    )
