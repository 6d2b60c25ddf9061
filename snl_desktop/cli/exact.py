"""`snl analyze` and `snl compare`."""

from typing import get_args

import click

from snl_desktop.cli.options import board_command, count_option, number_option, positions_option
from snl_desktop.cli.running import (
    drain,
    echo,
    print_heading,
    print_json,
    print_table,
    require_output,
    warn,
    write_table,
)
from snl_desktop.engine import estimate
from snl_desktop.engine.distribution import Distribution
from snl_desktop.engine.estimate import jump_effect_steps
from snl_desktop.engine.exact.squares import JumpEffect
from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.files.exports import comparison_rows, record
from snl_desktop.game.board import Board
from snl_desktop.game.setup import GameSetup
from snl_desktop.studies.analysis import Analysis, checked_thresholds, checked_times
from snl_desktop.studies.compare import Row, Vary, comparison_steps
from snl_desktop.text.numbers import MISSING, Cell, duration, number, percent
from snl_desktop.text.statistics import (
    AT_LEAST,
    effect_figure,
    mean_figure,
    share_figure,
    surprise_note,
)
from snl_desktop.text.wording import Unit, by_unit, jump_name, pace_text


@board_command("analyze")
@count_option(
    "--at-least",
    "The chance of N turns or more; repeat for several.",
    multiple=True,
    default=AT_LEAST,
)
@number_option(
    "--within",
    "The chance of finishing in this time; repeat for several.",
    metavar="MINUTES",
    multiple=True,
)
@positions_option
@click.option("--jumps", is_flag=True, help="Also each snake's and ladder's uses and effect.")
def analyze_command(
    board: Board,
    as_json: bool,
    at_least: tuple[int, ...],
    within: tuple[float, ...],
    positions: list[int] | None,
    jumps: bool,
) -> None:
    """Work out a board's figures: exact ones, unless tokens capture each other."""
    setup = GameSetup.of(board, positions)
    thresholds, times = checked_thresholds(at_least), checked_times(within)
    lengths = drain(_whole_distribution(setup), "Working", lambda done: done is not None)
    if lengths is None:
        return
    found = Analysis.of(board, lengths, thresholds, times)
    warn(*found.warnings)
    effects = None
    if jumps:
        count = max(len(board.jumps), 1)
        effects = drain(jump_effect_steps(setup), "Jumps", lambda rows: len(rows) / count)
    if as_json:
        figures = {key: value for key, value in record(found).items() if key != "jumps"}
        print_json(figures if effects is None else figures | {"jumps": effects})
        return
    print_heading(board, positions)
    if isinstance(lengths, Tally):
        echo(f"Estimates from {lengths.games:,} simulated games; ± gives the 95% interval.\n")
    print_table(_figures(found))
    if effects:
        echo()
        print_table([("Jump", "Uses", "Effect", ""), *map(_jump_row, effects)])


def _whole_distribution(setup: GameSetup) -> Steps[Distribution | None]:
    yield None  # `drain` takes the first snapshot itself, where Ctrl-C could not stop the work
    yield estimate.distribution(setup)


def _figures(found: Analysis) -> list[tuple[str, Cell]]:
    board, lengths, unit = found.board, found.lengths, Unit.of(found.board.rules)
    mean = mean_figure(lengths, 4, in_full=True).text
    rows: list[tuple[str, Cell]] = [
        ("Mean", unit.amount(found.mean, mean) if found.mean else mean),
        ("Standard deviation", number(found.std, 4)),
        ("Shortest", number(found.shortest)),
        ("Mode", number(found.mode)),
        ("Median", number(found.median)),
        *((f"{q}th percentile", number(turns)) for q, turns in found.percentiles.items()),
        *(
            (f"At least {unit.amount(n)}", share_figure(p, lengths))
            for n, p in found.at_least.items()
        ),
        *((f"Within {m:g} minutes", share_figure(p, lengths)) for m, p in found.within.items()),
        ("Chance of ending", share_figure(found.finish_probability, lengths)),
        ("Offset; its estimate", f"{number(found.offset)}; {number(found.estimate, 1)}"),
    ]
    if board.rules.players > 1:
        shares = (share_figure(share, lengths).text for share in found.win_share)
        rows.append(("Wins by seat", ", ".join(shares)))
        rows.append(("Total turns", number(found.mean_total_turns, 2)))
    if found.minutes is not None:
        rows.append(("At the table", f"{duration(found.minutes)}, {pace_text(board)}"))
    return rows


def _jump_row(jump: JumpEffect) -> tuple[str, ...]:
    name = jump_name(jump.start, jump.end)
    return name, number(jump.uses, 4), effect_figure(jump, 4).text, surprise_note(jump)


@board_command("compare")
@click.option("--vary", type=click.Choice(get_args(Vary)), default="changes", show_default=True)
@number_option("--within", "The chance of ending in this time.", metavar="MINUTES")
@click.option("--csv", metavar="FILE", help="Write the table.")
def compare_command(
    board: Board, as_json: bool, vary: Vary, within: float | None, csv: str | None
) -> None:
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
