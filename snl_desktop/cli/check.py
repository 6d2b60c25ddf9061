"""`snl check`."""

import click

from snl_desktop.cli.options import board_command, column_option, read_table
from snl_desktop.cli.running import echo, print_heading, print_json, print_table, warn
from snl_desktop.engine.estimate import distribution
from snl_desktop.files.tables.lengths import LENGTHS
from snl_desktop.game.board import Board
from snl_desktop.game.checks import InputError
from snl_desktop.game.setup import GameSetup
from snl_desktop.studies.verdicts import Verdict, figure_rows
from snl_desktop.text.statistics import answer_title
from snl_desktop.text.wording import Unit


@board_command("check")
@click.option("--data", required=True, metavar="FILE", help="A table of games, or - for stdin.")
@column_option
def check_command(board: Board, as_json: bool, data: str, column: tuple[str, ...]) -> None:
    """Test whether some games' lengths fit the board."""
    games = read_table(LENGTHS, data, column)
    lengths = [game.length for game in games if game.length is not None]
    if not lengths:
        raise InputError(f"{data}: {LENGTHS.nothing_found}")
    verdict = Verdict.of(lengths, board, distribution(GameSetup.of(board)))
    warn(*board.warnings, verdict.doubt())
    if as_json:
        keys = "from", "to", "observed", "expected"
        found = {
            "lengths": lengths,
            "mean": verdict.mean,
            "p_mean": verdict.surprise and verdict.surprise.p_value,
            "p_fit": verdict.fit.p_value,
            "bins": [dict(zip(keys, each, strict=True)) for each in verdict.fit.bins],
        }
        print_json(found)
        return
    print_heading(board)
    print_table(
        [("", "These games", answer_title(board.rules)), *figure_rows(lengths, verdict.truth)]
    )
    echo(f"\n{verdict.on_the_mean()}\n")
    if verdict.fit.p_value is not None:
        print_table([(Unit.of(board.rules).title, "Observed", "Expected"), *verdict.bin_rows()])
        echo(f"\n{verdict.test_figures()}")
    echo(verdict.on_the_fit())
