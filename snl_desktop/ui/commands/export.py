"""The Export menu: pictures and tables of what the page on show is showing."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QApplication, QWidget

from snl_desktop.art import pictures
from snl_desktop.art.printing.job import Pages, PrintJob
from snl_desktop.art.printing.output import export_pages
from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.engine.simulation.run import Simulation
from snl_desktop.files import tables
from snl_desktop.files.atomic import write_bytes
from snl_desktop.game.checks import InputError
from snl_desktop.game.print_settings import Layout
from snl_desktop.game.setup import GameSetup
from snl_desktop.studies.analysis import analyze
from snl_desktop.ui.commands.command import Command, Context, Menu
from snl_desktop.ui.commands.saving import suggested_path
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.dialogs.pickers import FileKind, file_to_write
from snl_desktop.ui.dialogs.print_choices import PrintChoices
from snl_desktop.ui.dialogs.progress import run_with_progress
from snl_desktop.ui.plots.picture import PICTURE, drawing_of
from snl_desktop.ui.plots.plot import Plot
from snl_desktop.ui.state.settings import update_settings
from snl_desktop.ui.state.worker import once

CSV = FileKind("CSV table", ".csv")
JSON = FileKind("JSON", ".json")
PICTURES = (FileKind("PNG picture", ".png"), FileKind("SVG drawing", ".svg"))
PDF = FileKind("PDF to print", ".pdf")


def print_or_save(ctx: Context, *, saving: bool) -> None:
    """The look and the words that are chosen stay with the board, printed or not."""
    from snl_desktop.ui.dialogs.print_board import PrintDialog  # slow to import

    board, figures = ctx.pages.current.showing().board, ctx.lab.figures.current
    heat_map = figures.overlay.heat_map if board.plays_like(figures.board) else None
    choices = PrintChoices(board, heat_map, answers_hidden=figures.hidden)
    dialog = PrintDialog(ctx.window, choices, partial(_save_pages, ctx), saving=saving)
    messages.run_once(dialog)
    update_settings(paper=dialog.job.paper)
    if (settings := dialog.job.board.print_settings) != board.print_settings:
        ctx.lab.document.edit(replace(ctx.lab.board, print_settings=settings), "change the look")


def _save_pages(ctx: Context, dialog: QWidget, job: PrintJob, pages: Pages) -> bool:
    unusual = {Layout.POSTER: [PDF], Layout.PICTURE: [*PICTURES, PDF]}
    kinds = unusual.get(job.layout, [PDF, *PICTURES])
    chosen = file_to_write(dialog, "Save the board", suggested_path(ctx.lab.document), kinds)
    if chosen is None:
        return False
    steps = once(partial(export_pages, job, pages, chosen.path))
    return _write(replace(ctx, window=dialog), chosen.path, steps)


def _answers_shown(ctx: Context) -> bool:
    return not ctx.lab.figures.current.hidden


def _ask_for_results(ctx: Context, kind: FileKind) -> Path | None:
    if not _answers_shown(ctx) and ctx.pages.current.showing().run is None:
        advice = "Simulate some games first, or reveal the answers in the View menu."
        messages.tell(ctx.window, "While answers are hidden, only games are exported.", advice)
        return None
    return _ask(ctx, "Export the results", " results", [kind])


def _results_csv(ctx: Context) -> None:
    def steps(path: Path) -> Steps[int]:
        rows = tables.distribution_rows(GameSetup.of(showing.board), showing.run, answers=answers)
        yield from tables.csv_steps(path, rows)

    if path := _ask_for_results(ctx, CSV):
        showing, answers = ctx.pages.current.showing(), _answers_shown(ctx)
        _write(ctx, path, steps(path))


def _results_json(ctx: Context) -> None:
    def write(path: Path) -> None:
        results = {
            "exact": analyze(showing.board, jumps=True) if answers else None,
            "simulated": Simulation.of(showing.run) if showing.run else None,
        }
        write_bytes(path, tables.json_text(results, indent=1).encode())

    if path := _ask_for_results(ctx, JSON):
        showing, answers = ctx.pages.current.showing(), _answers_shown(ctx)
        _write(ctx, path, once(partial(write, path)))


def _games(ctx: Context) -> None:
    run = ctx.pages.current.showing().run
    if run is None or not run.games:
        advice = "Simulate or collect some games, and export from their page."
        messages.tell(ctx.window, "This page shows no games.", advice)
    elif path := _ask(ctx, "Export every game", " games", [CSV]):
        if note := tables.game_rows_note(run):
            messages.tell(ctx.window, note, "A spreadsheet holds few more rows than that.")
        rows = min(run.games, tables.MAX_GAME_ROWS)
        _write(ctx, path, tables.csv_steps(path, tables.game_rows(run)), rows=rows)


def _matrix(ctx: Context) -> None:
    if path := _ask(ctx, "Export the transition matrix", " matrix", [CSV]):
        board = ctx.pages.current.showing().board
        _write(ctx, path, tables.csv_steps(path, tables.matrix_rows(board)), rows=board.squares)


def _survey(ctx: Context) -> None:
    done = ctx.pages.current.showing().survey
    if done is None or not done.boards:
        advice = "Run a survey or the 2016 study, and export from its page."
        messages.tell(ctx.window, "This page shows no surveyed boards.", advice)
    elif path := _ask(ctx, "Export the survey", " survey", [CSV]):
        _write(ctx, path, tables.csv_steps(path, tables.survey_rows(done)), rows=done.boards)


def save_plot(ctx: Context, plot: Plot[Any]) -> None:
    if path := _ask(ctx, "Export the plot", f" - {plot.title}", PICTURES):
        try:
            with drawing_of(plot) as (draw, title):
                pictures.export_drawing(draw, PICTURE, title, path)
        except InputError as error:
            messages.tell(ctx.window, "Nothing was exported.", str(error))
        else:
            ctx.say(f"Wrote {path}")


def copy_plot(ctx: Context, plot: Plot[Any]) -> None:
    with drawing_of(plot) as (draw, _):
        QApplication.clipboard().setImage(pictures.image_of(draw, PICTURE))
    ctx.say("Copied the plot as a picture.")


def _ask(ctx: Context, title: str, ending: str, kinds: Sequence[FileKind]) -> Path | None:
    chosen = file_to_write(ctx.window, title, suggested_path(ctx.lab.document, ending), kinds)
    return chosen.path if chosen else None


def _write(ctx: Context, path: Path, steps: Steps[Any], rows: int = 0) -> bool:
    """Whether the file was written."""
    before = _version_of(path)
    try:
        completed = run_with_progress(ctx.window, "Exporting…", steps, rows)
    except InputError as error:
        messages.tell(ctx.window, "Nothing was exported.", str(error))
        return False
    written = completed or _version_of(path) != before  # Cancel can come a moment too late
    if written:
        ctx.say(f"Wrote {path}")
    else:
        ctx.say("The export was cancelled, and changed no file.")
    return written


def _version_of(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns


MENU = Menu(
    "export",
    "&Export",
    [
        Command(
            "export_board",
            "&Board as PDF, PNG or SVG…",
            partial(print_or_save, saving=True),
            keys="Ctrl+E",
        ),
        Command("export_results_csv", "&Results as CSV…", _results_csv),
        Command("export_results_json", "Results as &JSON…", _results_json),
        Command("export_games", "Every &game as CSV…", _games),
        Command("export_matrix", "Transition &matrix as CSV…", _matrix, enabled=_answers_shown),
        Command(
            "export_survey",
            "&Survey's boards as CSV…",
            _survey,
            button_text="Export every board as CSV…",
        ),
    ],
)
