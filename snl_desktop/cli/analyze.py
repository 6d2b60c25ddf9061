import click

from snl_desktop.cli.options import board_command, count_option
from snl_desktop.cli.output import echo, print_heading, print_json, print_table, warn
from snl_desktop.cli.running import drain
from snl_desktop.engine.analysis import AT_LEAST, Analysis, analyze, no_mean_reason
from snl_desktop.engine.exact.jump_effects import JumpEffect, jump_effect_steps
from snl_desktop.files.tables import record
from snl_desktop.game import wording
from snl_desktop.game.board import Board
from snl_desktop.game.formatting import duration, number, percent, signed


@board_command("analyze")
@count_option(
    "--at-least",
    "The chance of N turns or more; repeat for several.",
    multiple=True,
    default=AT_LEAST,
)
@click.option("--jumps", is_flag=True, help="Also what each snake and ladder is worth.")
def command(board: Board, as_json: bool, at_least: tuple[int, ...], jumps: bool) -> None:
    """Work out a board's exact figures."""
    found = analyze(board, at_least=at_least)
    warn(*found.warnings)
    worth = None
    if jumps:
        worth = drain(jump_effect_steps(board), "Jumps", lambda rows: len(rows) / len(board.jumps))
    if as_json:
        figures = {key: value for key, value in record(found).items() if key != "jumps"}
        print_json(figures if worth is None else figures | {"jumps": worth})
        return
    print_heading(board)
    print_table(_figures(found))
    if worth:
        echo()
        print_table([("Jump", "Uses", "Effect", ""), *map(_jump_row, worth)])


def _figures(found: Analysis) -> list[tuple[str, str]]:
    board, unit = found.board, wording.length_unit(found.board.rules)
    mean = f"{number(found.mean, 4)} {unit}s" if found.mean else no_mean_reason(found.lengths)
    rows = [
        ("Mean", mean),
        ("Standard deviation", number(found.std, 4)),
        ("Shortest", number(found.shortest)),
        ("Mode", number(found.mode)),
        ("Median", number(found.median)),
        *((f"{q}th percentile", number(turns)) for q, turns in found.percentiles.items()),
        *((f"At least {n:,} {unit}s", percent(p, 2)) for n, p in found.at_least.items()),
        ("Chance of ending", percent(found.finish_probability, 2)),
        ("Offset; its estimate", f"{number(found.offset)}; {number(found.estimate, 1)}"),
    ]
    if board.rules.players > 1:
        rows.append(("Wins by seat", ", ".join(percent(share, 2) for share in found.win_share)))
        rows.append(("Total turns", number(found.mean_total_turns, 2)))
    if found.minutes is not None:
        pace = f"assuming {board.seconds_per_turn:g} s a turn"
        rows.append(("At the table", f"{duration(found.minutes)}, {pace}"))
    return rows


def _jump_row(jump: JumpEffect) -> tuple[str, ...]:
    name = wording.jump_name(jump.start, jump.end)
    return name, number(jump.uses, 4), signed(jump.effect, 4), jump.surprise
