"""`snl simulate` and `snl replay`."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

import click

from snl_desktop.cli.options import (
    board_command,
    count_option,
    listed,
    positions_option,
    seed_option,
    threads_option,
)
from snl_desktop.cli.running import (
    drain,
    echo,
    output_error,
    print_heading,
    print_json,
    print_table,
    require_output,
    warn,
    write_table,
)
from snl_desktop.engine.exact.distribution import ExactDistribution
from snl_desktop.engine.simulation import run as simulation
from snl_desktop.engine.simulation.replay import Replay, replayed_moves
from snl_desktop.engine.simulation.run import TURN_LIMIT
from snl_desktop.files.exports import distribution_rows, game_rows, game_rows_note, json_text
from snl_desktop.game.board import Board
from snl_desktop.game.checks import InputError
from snl_desktop.game.play import Move
from snl_desktop.game.setup import GameSetup
from snl_desktop.text.statistics import (
    ending_warnings,
    slow_run_warning,
    statistics_rows,
    unfinished_note,
)
from snl_desktop.text.wording import Unit, by_unit, counted, move_story

HELD_MOVES = 20_000  # a longer game is printed as it is played


@board_command("simulate")
@count_option("--games", "Up to 1e12.", default=simulation.DEFAULT_GAMES)
@seed_option
@threads_option
@count_option("--max-turns", "Give a game up after this many.", default=simulation.TURN_LIMIT)
@click.option("--csv", metavar="FILE", help="Write the lengths, simulated beside exact.")
@click.option("--games-csv", metavar="FILE", help="Write a row for each game, up to a million.")
@positions_option
def simulate_command(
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


@board_command("replay")
@count_option("--seed", "The run's seed.")
@count_option("--game", "The game's number in that run, from 1.")
@click.option(
    "--rolls",
    type=listed,
    metavar="ROLLS",
    help="Play these instead: 3,4,6 or 3+3,2+5. 4x answers wrongly.",
)
@count_option("--max-turns", "Give the game up after this many.", default=TURN_LIMIT)
@positions_option
def replay_command(
    board: Board,
    as_json: bool,
    seed: int | None,
    game: int | None,
    rolls: list[str] | None,
    max_turns: int,
    positions: list[int] | None,
) -> None:
    """Show one game, move by move."""
    setup = GameSetup.of(board, positions)
    moves = replayed_moves(setup, seed=seed, game=game, rolls=rolls, max_turns=max_turns)
    held = list(moves if rolls else islice(moves, HELD_MOVES))
    warn(*board.warnings)
    if rolls and len(rolls) > len(held):
        warn(f"The game was won with {counted(len(rolls) - len(held), 'roll')} to spare.")
    if not as_json:
        ending = _print_story(board, chain(held, moves))
    elif rolls or len(held) < HELD_MOVES:
        ending = Replay.of(held)
        print_json(ending)
    else:
        ending = _stream_json(chain(held, moves))
    goes_on = bool(ending.moves) and ending.moves[-1].next_player is not None
    if rolls is None and goes_on and ending.turns == max_turns:
        warn("The game was given up at the turn limit, which --max-turns sets.")


def _print_story(board: Board, moves: Iterator[Move]) -> Replay:
    """Returns the last move's replay."""
    print_heading(board)
    unit, ending = Unit.of(board.rules), Replay.of([])
    for move in moves:
        who = by_unit(board.rules, f"Turn {move.turn}", f"Round {move.turn}, player {move.player}")
        echo(move_story(move, board, who))
        ending = Replay.of([move])
        if output_error():
            break
    outcome = "Nobody has won" if ending.winner is None else f"Player {ending.winner} wins"
    if board.rules.plays_on and ending.winner is not None:
        outcome = f"Player {ending.winner} was home first. Play ended"
    echo(f"\n{outcome} after {unit.amount(ending.turns)}.")
    return ending


def _stream_json(moves: Iterator[Move]) -> Replay:
    """Returns the last move's replay. Ctrl-C still leaves one whole object."""
    opening, ending = '{"moves": [', Replay.of([])
    with suppress(KeyboardInterrupt):
        while not output_error() and (some := list(islice(moves, 1000))):
            text, opening, ending = opening + json_text(some)[1:-1], ", ", Replay.of(some[-1:])
            echo(text, nl=False)
    echo(f'], "turns": {ending.turns}, "winner": {json_text(ending.winner)}}}')
    return ending
