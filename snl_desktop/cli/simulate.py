import os

import click

from snl_desktop.cli.options import (
    board_command,
    count_option,
    positions_option,
    seed_option,
    threads_option,
)
from snl_desktop.cli.output import echo, print_heading, print_json, print_table, warn, write_table
from snl_desktop.cli.running import drain, require_output
from snl_desktop.engine.exact.distribution import ExactDistribution
from snl_desktop.engine.simulation import run as simulation
from snl_desktop.files.tables import distribution_rows, game_rows, game_rows_note
from snl_desktop.game.board import Board
from snl_desktop.game.checks import InputError
from snl_desktop.game.setup import GameSetup
from snl_desktop.text.statistics import (
    ending_warnings,
    slow_run_warning,
    statistics_rows,
    unfinished_note,
)
from snl_desktop.text.wording import counted


@board_command("simulate")
@count_option("--games", "Up to 1e12.", default=simulation.DEFAULT_GAMES)
@seed_option
@threads_option
@count_option("--max-turns", "Give a game up after this many.", default=simulation.TURN_LIMIT)
@click.option("--csv", metavar="FILE", help="Write the lengths, simulated beside exact.")
@click.option("--games-csv", metavar="FILE", help="Write a row for each game, up to a million.")
@positions_option
def command(
    board: Board,
    as_json: bool,
    games: int,
    seed: int | None,
    threads: int | None,
    max_turns: int,
    csv: str | None,
    games_csv: str | None,
    positions: list[int] | None,
) -> None:
    """Play many games."""
    setup = GameSetup.of(board, positions)
    run = simulation.new_run(setup, games, seed, max_turns)
    require_output(csv)
    require_output(games_csv)
    if csv and games_csv and os.path.realpath(csv) == os.path.realpath(games_csv):
        raise InputError(f"--csv and --games-csv are two tables, and cannot both be {csv}.")
    # Tokens that meet have no exact figures, but those without capturing tell if it will be slow.
    apart = ExactDistribution(GameSetup(board.without_capturing(), setup.starts))
    exact = apart if setup.captures is None else None
    warn(*board.warnings, *(ending_warnings(exact) if exact else ()))
    warn(slow_run_warning(run, apart, threads))
    run = drain(simulation.simulation_steps(run, threads), "Games", lambda now: now.games / games)
    warn(unfinished_note(run))
    if as_json:
        print_json(simulation.Simulation.of(run))
    else:
        print_heading(board, positions)
        print_table(
            [("", "Simulated", "Exact" if exact else ""), *statistics_rows(board, run, exact)]
        )
        echo(f"\n{counted(run.games, 'game')} of seed {run.seed} in {run.seconds:.3f} s.")
        if run.finished:
            echo(f"The shortest is game {run.shortest_game}, the longest {run.longest_game}.")
    if csv is not None and run.games:
        write_table(csv, distribution_rows(setup, run))
    if games_csv is not None and run.games:
        warn(game_rows_note(run))
        write_table(games_csv, game_rows(run))
