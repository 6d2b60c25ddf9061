"""`snl survey` and `snl design`, which make boards of their own."""

from pathlib import Path
from typing import Any

import click

from snl_desktop.cli.options import (
    board_command,
    count_option,
    counts,
    number_option,
    seed_option,
    threads_option,
)
from snl_desktop.cli.running import (
    STANDARD_OUTPUT,
    drain,
    echo,
    print_heading,
    print_json,
    print_table,
    require_output,
    wait_for,
    warn,
    write_table,
)
from snl_desktop.engine.distribution import minutes
from snl_desktop.files.board_file import save
from snl_desktop.files.exports import jumps_text, survey_rows
from snl_desktop.game.board import Board
from snl_desktop.game.checks import InputError
from snl_desktop.studies.design import run as design
from snl_desktop.studies.design.request import (
    SHARE,
    TIME_LIMIT,
    TOLERANCE,
    DesignRequest,
    design_request,
    one_goal,
)
from snl_desktop.studies.quota import MAX_OFFSET, JumpQuota
from snl_desktop.studies.survey.run import BOARDS, SURVEY_CODE, Survey, plan_survey, survey_steps
from snl_desktop.studies.survey.summary import capturing_note, equation, findings
from snl_desktop.text.numbers import MISSING, duration, number, percent
from snl_desktop.text.statistics import mean_figure
from snl_desktop.text.wording import length_text, rules_summary


@board_command("survey", replaces_jumps=True)
@count_option("--boards", "Up to 10 million.", default=BOARDS)
@count_option("--snakes", "On each board: 10, or fewer on a small one.")
@count_option("--ladders", "On each board: 9, or fewer on a small one.")
@count_option("--max-offset", "The greatest offset, up or down.", default=MAX_OFFSET)
@count_option("--games", "Also simulate this many games a board.")
@seed_option
@threads_option
@click.option("--csv", metavar="FILE", help="Write every board.")
def survey_command(
    board: Board,
    as_json: bool,
    boards: int,
    snakes: int | None,
    ladders: int | None,
    max_offset: int,
    games: int | None,
    seed: int | None,
    threads: int | None,
    csv: str | None,
) -> None:
    """Solve random boards of BOARD's size and rules, and fit their means against their offsets."""
    quota = JumpQuota.for_board(board, snakes, ladders, max_offset)
    plan = plan_survey(board, quota, boards, games, seed)
    require_output(csv)
    warn(capturing_note(board.rules))
    wait_for(SURVEY_CODE)
    done = drain(survey_steps(plan, threads), "Boards", lambda now: now.boards / boards)
    if as_json:
        print_json(Survey.of(done))
    else:
        echo(f"{board.squares} squares, {plan.quota}; {rules_summary(board.rules)}\n")
        fit = ("Boards", number(done.boards)), ("Fitted mean", equation(done.by_offset.line()))
        print_table(
            [*fit, *findings(done), ("Seed", str(plan.seed)), ("Seconds", f"{done.seconds:.2f}")]
        )
    if csv is not None and done.boards:
        write_table(csv, survey_rows(done))


@board_command("design", replaces_jumps=True)
@number_option("--mean", "Aim for this many turns on average.")
@number_option("--minutes", "Aim for this many minutes on average.")
@number_option("--within", "Most games are to end in this time.", metavar="MINUTES")
@number_option("--share", "How many.", default=SHARE)
@click.option("--fastest", is_flag=True, help="Look for the fastest board.")
@click.option("--slowest", is_flag=True, help="Look for the slowest board that surely ends.")
@count_option("--snakes", "Kept ones included: 10, or fewer on a small board.")
@count_option("--ladders", "Kept ones included: 9, or fewer on a small board.")
@count_option("--max-offset", "The greatest offset, up or down; no limit if not given.")
@number_option("--tolerance", "In the goal's unit.", default=TOLERANCE)
@number_option("--time-limit", "In seconds.", default=TIME_LIMIT)
@click.option("--keep", type=counts, default="", metavar="SQUARES", help="BOARD's jumps to keep.")
@seed_option
@click.option("--any-shape", is_flag=True, help="Ask only that no two jumps share a square.")
@click.option("--out", metavar="FILE", help="Save the board.")
def design_command(board: Board, as_json: bool, out: str | None, **flags: Any) -> None:
    """Search for a board of BOARD's size and rules that meets one goal."""
    goal, target = one_goal(
        mean=flags.pop("mean"),
        minutes=flags.pop("minutes"),
        fastest=flags.pop("fastest"),
        slowest=flags.pop("slowest"),
        within=flags["within"],
    )
    quota = JumpQuota.for_board(
        board, flags.pop("snakes"), flags.pop("ladders"), flags.pop("max_offset")
    )
    request = design_request(board, goal, target, quota, **flags)
    require_output(out)
    if out == STANDARD_OUTPUT:
        raise InputError("--out needs a file's name. To print the board, give --json.")
    if out is not None and Path(out).suffix.lower() in (".csv", ".png", ".svg", ".pdf"):
        raise InputError(
            f"--out saves a board file. For {out}, save it as .snl and use snl export."
        )
    wait_for(design.DESIGN_CODE)
    steps = design.design_steps(request)
    found = design.Design.of(
        drain(steps, "Searching", lambda now: now.seconds / request.time_limit)
    )
    if not found.reached:
        warn("The search fell short of its target; this is the nearest board that it found.")
    if as_json:
        print_json(found)
    else:
        print_heading(found.board)
        print_table(_design_figures(found, request))
    if out is not None:
        save(found.board, out)


def _design_figures(found: design.Design, request: DesignRequest) -> list[tuple[str, str]]:
    board = found.board
    slow = minutes(board, found.lengths.total_turns.percentile(90))
    rows = [
        (
            "Mean",
            length_text(
                board.rules, 2.0, mean_figure(found.lengths, 7 if found.lengths.exact else 2).text
            ),
        ),
        ("At the table", duration(found.minutes) if found.minutes else MISSING),
        ("Nine in ten within", duration(slow) if slow else MISSING),
    ]
    if request.within is not None:
        rows.append((f"Within {request.within:g} minutes", percent(found.within, 2)))
    return [*rows, ("Offset", number(board.offset)), ("Jumps", jumps_text(board.jumps.items()))]
