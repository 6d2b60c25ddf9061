import click

from snl_desktop.cli.options import board_command, count_option, number_option, positions_option
from snl_desktop.cli.output import echo, print_heading, print_json, print_table, warn
from snl_desktop.cli.running import drain
from snl_desktop.engine import estimate
from snl_desktop.engine.distribution import Distribution
from snl_desktop.engine.exact.jump_effects import JumpEffect, jump_effect_steps
from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.files.tables import record
from snl_desktop.game.board import Board
from snl_desktop.game.setup import GameSetup
from snl_desktop.studies.analysis import Analysis, checked_thresholds, checked_times
from snl_desktop.text.numbers import Cell, duration, number, signed
from snl_desktop.text.statistics import AT_LEAST, mean_figure, share_figure, surprise_note
from snl_desktop.text.wording import Unit, capturing_note, jump_name, pace_text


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
def command(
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
        warn(capturing_note(board.rules))
        count = max(len(board.jumps), 1)
        effects = drain(jump_effect_steps(setup), "Jumps", lambda rows: len(rows) / count)
    if as_json:
        figures = {key: value for key, value in record(found).items() if key != "jumps"}
        print_json(figures if effects is None else figures | {"jumps": effects})
        return
    print_heading(board, positions)
    if not found.exact:
        echo(f"Estimates from {estimate.GAMES:,} simulated games; ± gives the 95% interval.\n")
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
    return name, number(jump.uses, 4), signed(jump.effect, 4), surprise_note(jump)
