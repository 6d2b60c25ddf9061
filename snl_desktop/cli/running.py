"""What every command does alike: errors, progress, Ctrl-C and printing."""

import io
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click

from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.files.atomic import require_writable
from snl_desktop.files.tables import json_text
from snl_desktop.game.board import Board
from snl_desktop.game.errors import InputError
from snl_desktop.game.wording import jump_counts, rules_summary

Snapshot = TypeVar("Snapshot")
BAD_INPUT, INTERRUPTED = 2, 130


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):  # old consoles have no arrows
                stream.reconfigure(errors="replace")
        try:
            super().invoke(ctx)
        except InputError as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(INTERRUPTED if ctx.meta.get("interrupted") else BAD_INPUT)
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)
        if ctx.meta.get("interrupted"):
            ctx.exit(INTERRUPTED)


def require_output(path: str | None) -> None:
    """Refuse before the work what could not be written after it, or would destroy an import."""
    if path is None:
        return
    require_writable(path)
    source = Path(click.get_current_context().params["source"])
    resaving = Path(path).suffix.lower() == ".snl" and click.get_current_context().meta["native"]
    if Path(path).exists() and source.exists() and source.samefile(path) and not resaving:
        raise InputError(f"{path} is where the board came from; choose another name.")


def warn(*warnings: str) -> None:
    for warning in filter(None, warnings):
        click.echo(f"Warning: {warning}", err=True)


def drain(steps: Steps[Snapshot], label: str, share: Callable[[Snapshot], float]) -> Snapshot:
    """The last snapshot, behind a progress bar. Ctrl-C gives the result so far, and exit 130."""
    latest = next(steps)
    bar = click.progressbar(
        length=1000, label=label, file=sys.stderr, hidden=not sys.stderr.isatty()
    )
    with closing(steps), bar, _interruption() as interrupted:
        for latest in steps:
            bar.update(int(1000 * min(share(latest), 1)) - bar.pos)
            if interrupted.is_set():
                break
    if interrupted.is_set():
        click.get_current_context().meta["interrupted"] = True
        warn("Stopped early; this is the result so far.")
    return latest


@contextmanager
def _interruption() -> Iterator[threading.Event]:
    # The event as well as the exception, which numba swallows if it arrives while compiling.
    interrupted = threading.Event()

    def interrupt(*_: object) -> None:
        interrupted.set()
        raise KeyboardInterrupt

    usual = signal.signal(signal.SIGINT, interrupt)
    try:
        yield interrupted
    except BaseException:
        if not interrupted.is_set():
            raise
    finally:
        signal.signal(signal.SIGINT, usual)


def print_json(result: object) -> None:
    click.echo(json_text(result))


def print_heading(board: Board) -> None:
    click.echo(f"{board.name or 'Board'}: {board.squares} squares, {jump_counts(board)}")
    click.echo(f"Rules: {rules_summary(board.rules)}\n")


def print_table(rows: Iterable[tuple[str, ...]]) -> None:
    table = list(rows)
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())
