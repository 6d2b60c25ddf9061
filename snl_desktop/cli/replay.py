from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

import click

from snl_desktop.cli.options import board_command, count_option, listed, positions_option
from snl_desktop.cli.output import echo, output_error, print_heading, print_json, warn
from snl_desktop.engine.simulation.replay import Replay, replayed_moves
from snl_desktop.engine.simulation.run import TURN_LIMIT
from snl_desktop.files.tables import json_text
from snl_desktop.game.board import Board
from snl_desktop.game.play import Move
from snl_desktop.game.setup import GameSetup
from snl_desktop.text.moves import move_story
from snl_desktop.text.wording import Unit, by_unit, counted

HELD_MOVES = 20_000  # a longer game is printed as it is played


@board_command("replay")
@count_option("--seed", "The run's seed.")
@count_option("--game", "The game's number in that run, from 1.")
@click.option("--rolls", type=listed, metavar="ROLLS", help="Play these instead: 3,4,6 or 3+3,2+5.")
@count_option("--max-turns", "Give the game up after this many.", default=TURN_LIMIT)
@positions_option
def command(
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
