from pathlib import Path
from typing import Any

import click

from snl_desktop.cli.options import board_command, count_option, counts, decimal, seed_option
from snl_desktop.cli.output import print_heading, print_json, print_table, warn
from snl_desktop.cli.running import drain, require_output
from snl_desktop.files.board_file import save
from snl_desktop.files.tables import jumps_text
from snl_desktop.game.board import Board
from snl_desktop.game.errors import InputError
from snl_desktop.game.formatting import MISSING, duration, number
from snl_desktop.game.wording import capturing_left_out, length_unit
from snl_desktop.studies.design import run as design
from snl_desktop.studies.quota import LADDERS, SNAKES, JumpQuota


@board_command("design")
@click.option("--mean", type=decimal, metavar="NUMBER", help="Aim for this many turns on average.")
@click.option(
    "--minutes", type=decimal, metavar="NUMBER", help="Aim for this many minutes on average."
)
@click.option("--fastest", is_flag=True, help="Look for the fastest board.")
@click.option("--slowest", is_flag=True, help="Look for the slowest board that surely ends.")
@count_option("--snakes", "Kept ones included.", default=SNAKES)
@count_option("--ladders", "Kept ones included.", default=LADDERS)
@count_option("--max-offset", "The greatest offset, up or down; no limit if not given.")
@click.option(
    "--tolerance",
    type=decimal,
    metavar="NUMBER",
    default=design.TOLERANCE,
    show_default=True,
    help="In the goal's unit.",
)
@click.option(
    "--time-limit",
    type=decimal,
    metavar="NUMBER",
    default=design.TIME_LIMIT,
    show_default=True,
    help="In seconds.",
)
@click.option("--keep", type=counts, default="", metavar="SQUARES", help="BOARD's jumps to keep.")
@seed_option
@click.option("--any-shape", is_flag=True, help="Ask only that no two jumps share a square.")
@click.option("--out", metavar="FILE", help="Save the board.")
def command(board: Board, as_json: bool, out: str | None, **flags: Any) -> None:
    """Search for a board of BOARD's size and rules that meets one goal."""
    goal, target = design.one_goal(*map(flags.pop, ("mean", "minutes", "fastest", "slowest")))
    quota = JumpQuota.checked(*map(flags.pop, ("snakes", "ladders", "max_offset")))
    order = design.place_order(board, goal, target, quota, **flags)
    require_output(out)
    if out is not None and Path(out).suffix.lower() in (".csv", ".png", ".svg", ".pdf"):
        raise InputError(
            f"--out saves a board file. For {out}, save it as .snl and use snl export."
        )
    warn(capturing_left_out(board.rules, "Designs"))
    steps = design.design_steps(order)
    found = design.Design.of(drain(steps, "Searching", lambda now: now.seconds / order.time_limit))
    if not found.reached:
        warn("The search fell short of its target; this is the nearest board that it found.")
    if as_json:
        print_json(found)
    else:
        print_heading(found.board)
        print_table(
            [
                ("Mean", f"{number(found.mean, 7)} {length_unit(board.rules)}s"),
                ("At the table", duration(found.minutes) if found.minutes else MISSING),
                ("Offset", number(found.board.offset)),
                ("Jumps", jumps_text(found.board.jumps.items())),
            ]
        )
    if out is not None:
        save(found.board, out)
