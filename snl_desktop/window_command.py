"""The command line of `snl-desktop [BOARD]`, which opens the window."""

import sys

import click

from snl_desktop.system_check import obstacle


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="snl-desktop")
@click.argument("board", required=False)
@click.option("--self-test", is_flag=True, hidden=True)
def main(board: str | None, self_test: bool) -> None:
    """Open the Snakes and Ladders Lab on BOARD: a file, or a preset's name."""
    if problem := obstacle():
        sys.exit(problem)
    from snl_desktop.ui.app import run

    sys.exit(run(board, self_test))
