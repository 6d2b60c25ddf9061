import click

from snl_desktop.cli.options import board_command, count_option, seed_option, threads_option
from snl_desktop.cli.output import echo, print_json, print_table, warn, write_table
from snl_desktop.cli.running import drain, require_output, wait_for
from snl_desktop.files.tables import survey_rows
from snl_desktop.game.board import Board
from snl_desktop.studies.quota import LADDERS, MAX_OFFSET, SNAKES, JumpQuota
from snl_desktop.studies.survey.run import BOARDS, SURVEY_CODE, Survey, plan_survey, survey_steps
from snl_desktop.studies.survey.summary import equation, findings
from snl_desktop.text.numbers import number
from snl_desktop.text.wording import capturing_note, rules_summary


@board_command("survey")
@count_option("--boards", "Up to 10 million.", default=BOARDS)
@count_option("--snakes", "On each board.", default=SNAKES)
@count_option("--ladders", "On each board.", default=LADDERS)
@count_option("--max-offset", "The greatest offset, up or down.", default=MAX_OFFSET)
@count_option("--games", "Also simulate this many games a board.")
@seed_option
@threads_option
@click.option("--csv", metavar="FILE", help="Write every board.")
def command(
    board: Board,
    as_json: bool,
    boards: int,
    snakes: int,
    ladders: int,
    max_offset: int,
    games: int | None,
    seed: int | None,
    threads: int | None,
    csv: str | None,
) -> None:
    """Solve random boards of BOARD's size and rules, and fit their means against their offsets."""
    plan = plan_survey(board, JumpQuota.checked(snakes, ladders, max_offset), boards, games, seed)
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
