import click

from snl_desktop.cli.options import board_command, count_option, counts
from snl_desktop.cli.running import print_heading, print_json, warn
from snl_desktop.engine.simulation.replay import replay
from snl_desktop.engine.simulation.run import TURN_LIMIT
from snl_desktop.game.board import Board
from snl_desktop.game.formatting import counted
from snl_desktop.game.wording import length_unit, move_story


@board_command("replay")
@count_option("--seed", "The run's seed.")
@count_option("--game", "The game's number in that run, from 1.")
@click.option("--rolls", type=counts, metavar="ROLLS", help="Play these instead, such as 3,4,6.")
@count_option("--max-turns", "Give the game up after this many.", default=TURN_LIMIT)
def command(
    board: Board,
    as_json: bool,
    seed: int | None,
    game: int | None,
    rolls: list[int] | None,
    max_turns: int,
) -> None:
    """Show one game, move by move."""
    played = replay(board, seed=seed, game=game, rolls=rolls, max_turns=max_turns)
    warn(*board.warnings)
    if rolls and len(rolls) > len(played.moves):
        warn(f"The game was won with {counted(len(rolls) - len(played.moves), 'roll')} to spare.")
    if as_json:
        print_json(played)
        return
    print_heading(board)
    unit = length_unit(board.rules)
    for move in played.moves:
        who = f", player {move.player}" if board.rules.players > 1 else ""
        click.echo(f"{unit.title()} {move.turn}{who} {move_story(move, board)}")
    outcome = "Nobody has won" if played.winner is None else f"Player {played.winner} wins"
    click.echo(f"\n{outcome} after {counted(played.turns, unit)}.")
