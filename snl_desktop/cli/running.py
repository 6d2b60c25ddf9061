"""What every command does alike: errors, progress, Ctrl-C and printing.

A stream that fails is given up, and the command goes on to write its files.
"""

import io
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import click

from snl_desktop.engine.runtime.batches import (
    AbandonedError,
    Steps,
    Stop,
    abandoned_on,
    checkpoint,
    run_to_end,
)
from snl_desktop.engine.runtime.compiled_code import CompiledCode
from snl_desktop.files.atomic import require_writable
from snl_desktop.files.exports import Rows, csv_steps, csv_text, json_text
from snl_desktop.files.loading import PRESETS
from snl_desktop.game.board import Board
from snl_desktop.game.checks import InputError
from snl_desktop.text.numbers import Cell
from snl_desktop.text.wording import jump_counts, rules_summary

Snapshot = TypeVar("Snapshot")
FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130
PROGRESS_SECONDS = 0.05
STANDARD_OUTPUT = "-"


class Commands(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                # An old console may have no arrows, but a file or a pipe can take them all.
                encoding = stream.encoding if stream.isatty() else "utf-8"
                stream.reconfigure(encoding=encoding, errors="replace")
        try:
            # On Windows, click would take board[1].snl for a pattern, and find board1.snl.
            return super().main(*args, windows_expand_args=False, **kwargs)
        except OSError as error:  # from click's own printing too, such as the help
            silence()
            echo(f"Error: Could not write the output: {error.strerror or error}.", err=True)
            sys.exit(FAILED)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with _noting_ctrl_c(ctx):
                super().invoke(ctx)
        except InputError as error:
            echo(f"Error: {error}", err=True)
            ctx.exit(INTERRUPTED if was_interrupted() else BAD_INPUT)
        if was_interrupted():
            ctx.exit(INTERRUPTED)
        if failure := output_error():
            raise failure


def was_interrupted() -> bool:
    return bool(click.get_current_context().meta.get("interrupted"))


@contextmanager
def _noting_ctrl_c(ctx: click.Context) -> Iterator[None]:
    """A library that is interrupted as it loads may raise anything, so a note is kept."""

    def interrupt(*_: object) -> None:
        ctx.meta["interrupted"] = True
        raise KeyboardInterrupt

    usual = signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    except InputError:
        raise
    except BaseException:
        if not was_interrupted():
            raise
    finally:
        signal.signal(signal.SIGINT, usual)


def require_output(path: str | None) -> None:
    """Refuse before the work what could not be written after it, or would destroy its input."""
    if path is None or path == STANDARD_OUTPUT:
        return
    if Path(path).is_relative_to("/dev") and not Path(path).is_relative_to("/dev/shm"):
        raise InputError(f"{path} is not an ordinary file. For a table on standard output, give -.")
    require_writable(path)
    given = click.get_current_context().params
    for name in ("source", "words", "cards"):
        if (source := given.get(name)) is None or (name == "source" and source in PRESETS):
            continue
        with suppress(OSError):  # either may be no file at all
            read = os.fstat(sys.stdin.fileno()) if source == "-" else Path(source).stat()
            if os.path.samestat(read, Path(path).stat()):
                what = "board" if name == "source" else name
                raise InputError(f"{path} is where the {what} came from; choose another name.")


@contextmanager
def _progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    hidden = sys.stderr is None or not sys.stderr.isatty()
    with click.progressbar(length=1000, label=label, file=sys.stderr, hidden=hidden) as bar:
        yield lambda share: bar.update(int(1000 * min(share, 1)) - bar.pos)


def wait_for(code: CompiledCode) -> None:
    if not code.is_ready():
        warn("Compiling. This takes some seconds, and only the first time.")
        with _progress_bar("Compiling") as show:
            for now in code.wait_steps():
                show(now.share_done)


def drain(steps: Steps[Snapshot], label: str, share: Callable[[Snapshot], float]) -> Snapshot:
    """The last snapshot, behind a progress bar. Ctrl-C gives the result so far.

    The work has a thread of its own, since a kernel cannot take a signal.
    """
    latest, stop = next(steps), Stop()
    ended: Future[None] = Future()

    def work() -> None:
        nonlocal latest
        try:
            with suppress(AbandonedError), abandoned_on(stop), closing(steps):
                for snapshot in steps:
                    checkpoint()
                    latest = snapshot
        except Exception as error:
            ended.set_exception(error)
        else:
            ended.set_result(None)

    try:
        with _progress_bar(label) as show:
            threading.Thread(target=work, name="command").start()
            while not wait([ended], PROGRESS_SECONDS).done:
                show(share(latest))
    except KeyboardInterrupt:
        stop.set()
        warn("Stopped early; this is the result so far.")
    finally:
        stop.set()
    ended.result()
    return latest


def echo(text: str = "", *, err: bool = False, nl: bool = True) -> None:
    try:
        click.echo(text, err=err, nl=nl)
    except OSError as error:
        silence(err=err)
        if not err:
            click.get_current_context().meta["output_error"] = error


def silence(*, err: bool = False) -> None:
    """Send the rest nowhere, or Python would fail again as it flushes the stream at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), (sys.stderr if err else sys.stdout).fileno())


def output_error() -> OSError | None:
    error: OSError | None = click.get_current_context().meta.get("output_error")
    return error


def warn(*warnings: str) -> None:
    for warning in filter(None, warnings):
        echo(f"Warning: {warning}", err=True)


def print_json(result: object) -> None:
    echo(json_text(result))


def print_heading(board: Board, positions: list[int] | None = None) -> None:
    echo(f"{board.name or 'Board'}: {board.squares} squares, {jump_counts(board)}")
    if positions:
        echo(f"The rest of the game from {', '.join(map(str, positions))}")
    echo(f"Rules: {rules_summary(board.rules)}\n")


def print_table(rows: Iterable[Sequence[Cell]]) -> None:
    table = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        echo("  ".join(map(str.ljust, row, widths)).rstrip())


def write_table(path: str, parts: Iterable[Rows]) -> None:
    if path != STANDARD_OUTPUT:
        run_to_end(csv_steps(path, parts))
        return
    for rows in parts:
        echo(csv_text(rows).replace("\r\n", "\n"), nl=False)
