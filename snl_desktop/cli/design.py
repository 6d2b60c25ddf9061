from pathlib import Path
from typing import Any

import click

from snl_desktop.cli.options import board_command, count_option, counts, number_option, seed_option
from snl_desktop.cli.output import STANDARD_OUTPUT, print_heading, print_json, print_table, warn
from snl_desktop.cli.running import drain, require_output, wait_for
from snl_desktop.engine.distribution import minutes
from snl_desktop.engine.exact.distribution import without_capturing
from snl_desktop.files.board_file import save
from snl_desktop.files.tables import jumps_text
from snl_desktop.game.board import Board
from snl_desktop.game.checks import InputError
from snl_desktop.studies.design import run as design
from snl_desktop.studies.design.order import (
    SHARE,
    TIME_LIMIT,
    TOLERANCE,
    DesignRequest,
    design_request,
    one_goal,
)
from snl_desktop.studies.quota import LADDERS, SNAKES, JumpQuota
from snl_desktop.text.numbers import MISSING, duration, number, percent
from snl_desktop.text.wording import capturing_note, length_text


@board_command("design")
@number_option("--mean", "Aim for this many turns on average.")
@number_option("--minutes", "Aim for this many minutes on average.")
@number_option("--within", "Most games are to end in this time.", metavar="MINUTES")
@number_option("--share", "How many.", default=SHARE)
@click.option("--fastest", is_flag=True, help="Look for the fastest board.")
@click.option("--slowest", is_flag=True, help="Look for the slowest board that surely ends.")
@count_option("--snakes", "Kept ones included.", default=SNAKES)
@count_option("--ladders", "Kept ones included.", default=LADDERS)
@count_option("--max-offset", "The greatest offset, up or down; no limit if not given.")
@number_option("--tolerance", "In the goal's unit.", default=TOLERANCE)
@number_option("--time-limit", "In seconds.", default=TIME_LIMIT)
@click.option("--keep", type=counts, default="", metavar="SQUARES", help="BOARD's jumps to keep.")
@seed_option
@click.option("--any-shape", is_flag=True, help="Ask only that no two jumps share a square.")
@click.option("--out", metavar="FILE", help="Save the board.")
def command(board: Board, as_json: bool, out: str | None, **flags: Any) -> None:
    """Search for a board of BOARD's size and rules that meets one goal."""
    goal, target = one_goal(
        mean=flags.pop("mean"),
        minutes=flags.pop("minutes"),
        fastest=flags.pop("fastest"),
        slowest=flags.pop("slowest"),
        within=flags["within"],
    )
    quota = JumpQuota.checked(flags.pop("snakes"), flags.pop("ladders"), flags.pop("max_offset"))
    order = design_request(board, goal, target, quota, **flags)
    require_output(out)
    if out == STANDARD_OUTPUT:
        raise InputError("--out needs a file's name. To print the board, give --json.")
    if out is not None and Path(out).suffix.lower() in (".csv", ".png", ".svg", ".pdf"):
        raise InputError(
            f"--out saves a board file. For {out}, save it as .snl and use snl export."
        )
    warn(capturing_note(board.rules))
    wait_for(design.DESIGN_CODE)
    steps = design.design_steps(order)
    found = design.Design.of(drain(steps, "Searching", lambda now: now.seconds / order.time_limit))
    if not found.reached:
        warn("The search fell short of its target; this is the nearest board that it found.")
    if as_json:
        print_json(found)
    else:
        print_heading(found.board)
        print_table(_figures(found, order))
    if out is not None:
        save(found.board, out)


def _figures(found: design.Design, order: DesignRequest) -> list[tuple[str, str]]:
    board = found.board
    slow = minutes(board, without_capturing(board).total_turns.percentile(90))
    rows = [
        ("Mean", length_text(board.rules, 2.0, number(found.mean, 7))),
        ("At the table", duration(found.minutes) if found.minutes else MISSING),
        ("Nine in ten within", duration(slow) if slow else MISSING),
    ]
    if order.within is not None:
        rows.append((f"Within {order.within:g} minutes", percent(found.within, 2)))
    return [*rows, ("Offset", number(board.offset)), ("Jumps", jumps_text(board.jumps.items()))]
