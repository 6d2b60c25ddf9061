"""`snl COMMAND [BOARD]`: the window's work, without the window."""

import click

from snl_desktop.cli import analyze, compare, design, export, replay, simulate, survey
from snl_desktop.cli.running import Commands


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="snl-desktop")
def main() -> None:
    """Exact answers and simulations for Snakes and Ladders.

    BOARD is a file, - for standard input, or a preset: classic (the default), classic-47, empty,
    fastest, slowest, norris or good-day.
    """


for module in (analyze, simulate, replay, compare, survey, design, export):
    main.add_command(module.command)
