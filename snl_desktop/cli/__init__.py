"""`snl COMMAND [BOARD]`: the window's work, without the window."""

import click

from snl_desktop import __version__
from snl_desktop.cli.boards import design_command, survey_command
from snl_desktop.cli.check import check_command
from snl_desktop.cli.exact import analyze_command, compare_command
from snl_desktop.cli.export import export_command
from snl_desktop.cli.games import replay_command, simulate_command
from snl_desktop.cli.running import Commands


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """Exact answers and simulations for Snakes and Ladders.

    BOARD is a file, - for standard input, or a preset: classic (the default), classic-47, empty,
    fastest, slowest, norris or good-day.
    """


main.add_command(analyze_command)
main.add_command(simulate_command)
main.add_command(replay_command)
main.add_command(compare_command)
main.add_command(check_command)
main.add_command(survey_command)
main.add_command(design_command)
main.add_command(export_command)
