from pathlib import Path
from typing import Any

import click

from snl_desktop.cli.options import board_command, count_option, seed_option
from snl_desktop.cli.output import echo, print_json, warn, write_table
from snl_desktop.cli.page_options import draw, page_options, refuse_page_flags, with_print_flags
from snl_desktop.cli.running import drain, require_output, was_interrupted
from snl_desktop.engine.simulation.run import new_run, simulation_steps
from snl_desktop.files import tables
from snl_desktop.files.board_file import save
from snl_desktop.game.board import Board
from snl_desktop.game.checks import InputError
from snl_desktop.game.setup import GameSetup

SUFFIXES = {
    "board": (".snl", ".csv", ".png", ".svg", ".pdf"),
    "distribution": (".csv",),
    "matrix": (".csv",),
}


@board_command("export")
@click.option("--out", required=True, metavar="FILE", help=", ".join(SUFFIXES["board"]))
@click.option("--what", type=click.Choice(list(SUFFIXES)), default="board", show_default=True)
@page_options
@count_option("--games", "For the distribution: also simulate this many games.")
@seed_option
def command(
    board: Board,
    as_json: bool,
    out: str,
    what: str,
    games: int | None,
    seed: int | None,
    **page: Any,
) -> None:
    """Write the board as a file, picture or page to print, or a table as CSV."""
    suffix = Path(out).suffix.lower()
    if suffix not in SUFFIXES[what]:
        raise InputError(f"The {what} can be written as {', '.join(SUFFIXES[what])}, not as {out}.")
    if suffix in (".snl", ".csv"):
        refuse_page_flags(page)
    board = with_print_flags(board, page)
    require_output(out)
    warn(*board.warnings)
    if what == "distribution":
        run = None if games is None else new_run(GameSetup.of(board), games, seed)
        if run is not None:
            run = drain(simulation_steps(run), "Games", lambda now: now.games / now.wanted)
            if was_interrupted():
                raise InputError(f"The export was cancelled, and {out} is as it was.")
            echo(f"The seed was {run.seed}.", err=True)
        write_table(out, tables.distribution_rows(GameSetup.of(board), run))
    elif what == "matrix":
        write_table(out, tables.matrix_rows(board))
    elif suffix == ".csv":
        write_table(out, tables.jump_rows(board))
    elif suffix == ".snl":
        save(board, out)
    else:
        draw(board, out, page)
    if as_json:
        print_json({"out": out})
    else:
        echo(f"Wrote {out}")
