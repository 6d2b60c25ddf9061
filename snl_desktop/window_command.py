"""The command line of `snl-desktop [BOARD]`, which opens the window."""

import contextlib
import io
import sys
from typing import Any

import click

from snl_desktop import __version__
from snl_desktop.system_check import avoid_stale_wayland, obstacle


class WindowCommand(click.Command):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        # On Windows, click would take board[1].snl for a pattern, and find board1.snl.
        return super().main(*args, windows_expand_args=False, **kwargs)

    def make_context(self, *args: Any, **kwargs: Any) -> click.Context:
        """Where there is no console, as on Windows, a mistake or the help is shown in a box."""
        if sys.stdout is not None:
            return super().make_context(*args, **kwargs)
        with contextlib.redirect_stdout(io.StringIO()) as said:
            try:
                return super().make_context(*args, **kwargs)
            except click.UsageError as error:
                error.show(said)
                code = error.exit_code
            except click.exceptions.Exit as ending:
                code = ending.exit_code
        from snl_desktop.ui.app import tell_without_window

        tell_without_window(said.getvalue().strip())
        sys.exit(code)


@click.command(cls=WindowCommand, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
@click.argument("board", required=False)
@click.option("--self-test", is_flag=True, hidden=True)
def main(board: str | None, self_test: bool) -> None:
    """Open the Snakes and Ladders Lab on BOARD: a file, or a preset's name."""
    avoid_stale_wayland()
    if problem := obstacle():
        sys.exit(problem)
    from snl_desktop.ui.language import choose_language

    choose_language()
    from snl_desktop.ui.app import run

    sys.exit(run(board, self_test))
