"""The Export menu: pictures and tables of what the page on show is showing."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QApplication

from snl_desktop.art.chart_painting import PICTURE, PICTURE_FRAME, paint_picture
from snl_desktop.art.pictures import export_drawing, image_of
from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.engine.simulation.run import Simulation
from snl_desktop.files import exports
from snl_desktop.files.atomic import write_bytes
from snl_desktop.game.checks import InputError
from snl_desktop.game.setup import GameSetup
from snl_desktop.i18n import tr
from snl_desktop.studies.analysis import analyze
from snl_desktop.ui.commands.command import Command, Context
from snl_desktop.ui.commands.documents import suggested_path
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.dialogs.messages import FileKind, file_to_write, run_with_progress, silently
from snl_desktop.ui.plots.plot import Plot
from snl_desktop.ui.widgets.table_model import decimal_mark

CSV = FileKind(tr("CSV table"), ".csv")
JSON = FileKind("JSON", ".json")
PICTURES = (FileKind(tr("PNG picture"), ".png"), FileKind(tr("SVG drawing"), ".svg"))


def _ask_for_results(ctx: Context, kind: FileKind) -> Path | None:
    if not ctx.with_answers and ctx.pages.current.showing().run is None:
        advice = tr("Simulate some games first, or reveal the answers in the View menu.")
        messages.tell(ctx.window, tr("While answers are hidden, only games are exported."), advice)
        return None
    return ask_where(ctx, tr("Export the results"), tr("results"), [kind])


def _csv_steps(path: Path, parts: Iterable[exports.Rows]) -> Steps[int]:
    return exports.csv_steps(path, parts, decimal_mark())


def _results_csv(ctx: Context) -> None:
    def steps(path: Path) -> Steps[int]:
        rows = exports.distribution_rows(GameSetup.of(showing.board), showing.run, answers=answers)
        yield from _csv_steps(path, rows)

    if path := _ask_for_results(ctx, CSV):
        showing, answers = ctx.pages.current.showing(), ctx.with_answers
        write_file(ctx, path, steps(path))


def _results_json(ctx: Context) -> None:
    def write(path: Path) -> None:
        results = {
            "exact": analyze(showing.board, jumps=True) if answers else None,
            "simulated": Simulation.of(showing.run) if showing.run else None,
        }
        write_bytes(path, exports.json_text(results, indent=1).encode())

    if path := _ask_for_results(ctx, JSON):
        showing, answers = ctx.pages.current.showing(), ctx.with_answers
        write_file(ctx, path, silently(write, path))


def _games(ctx: Context) -> None:
    run = ctx.pages.current.showing().run
    if run is None or not run.games:
        advice = tr("Simulate or collect some games, and export from their page.")
        messages.tell(ctx.window, tr("This page shows no games."), advice)
    elif path := ask_where(ctx, tr("Export every game"), tr("games"), [CSV]):
        if note := exports.game_rows_note(run):
            messages.tell(ctx.window, note, tr("A spreadsheet holds few more rows than that."))
        rows = min(run.games, exports.MAX_GAME_ROWS)
        write_file(ctx, path, _csv_steps(path, exports.game_rows(run)), rows=rows)


def _matrix(ctx: Context) -> None:
    if path := ask_where(ctx, tr("Export the transition matrix"), tr("matrix"), [CSV]):
        board = ctx.pages.current.showing().board
        write_file(ctx, path, _csv_steps(path, exports.matrix_rows(board)), rows=board.squares)


def _survey(ctx: Context) -> None:
    done = ctx.pages.current.showing().survey
    if done is None or not done.boards:
        advice = tr("Run a survey or the 2016 study, and export from its page.")
        messages.tell(ctx.window, tr("This page shows no surveyed boards."), advice)
    elif path := ask_where(ctx, tr("Export the survey"), tr("survey"), [CSV]):
        write_file(ctx, path, _csv_steps(path, exports.survey_rows(done)), rows=done.boards)


def save_plot(ctx: Context, plot: Plot[Any]) -> None:
    chart = plot.chart_for(PICTURE_FRAME)
    if path := ask_where(ctx, tr("Export the plot"), f"- {chart.title}", PICTURES):
        draw = partial(paint_picture, chart=chart)
        write_file(ctx, path, silently(export_drawing, draw, PICTURE, chart.title, path))


def copy_plot(ctx: Context, plot: Plot[Any]) -> None:
    draw = partial(paint_picture, chart=plot.chart_for(PICTURE_FRAME))
    QApplication.clipboard().setImage(image_of(draw, PICTURE))
    ctx.say(tr("Copied the plot as a picture."))


def ask_where(ctx: Context, title: str, about: str, kinds: Sequence[FileKind]) -> Path | None:
    """Suggest the board's name, followed by what the file is `about`."""
    suggestion = suggested_path(ctx.lab.document, f" {about}".rstrip())
    path = file_to_write(ctx.window, title, suggestion, kinds)
    origin = ctx.lab.document.origin
    if path and (source := origin.path or origin.imported) and path.resolve() == source.resolve():
        messages.tell(
            ctx.window, tr("That is the file that the board came from. Choose another name.")
        )
        return None
    return path


def write_file(ctx: Context, path: Path, steps: Steps[int], rows: int = 0) -> bool:
    """Say whether the file was written."""
    try:
        written = run_with_progress(ctx.window, tr("Exporting…"), steps, rows)
    except InputError as error:
        messages.tell(ctx.window, tr("Nothing was exported."), error.reason)
        return False
    cancelled = tr("The export was cancelled, and changed no file.")
    ctx.say(tr("Wrote {path}", path=path) if written else cancelled)
    return written


COMMANDS = [
    Command("export_results_csv", tr("&Results as CSV…"), _results_csv),
    Command("export_results_json", tr("Results as &JSON…"), _results_json),
    Command("export_games", tr("Every &game as CSV…"), _games),
    Command(
        "export_matrix",
        tr("Transition &matrix as CSV…"),
        _matrix,
        enabled=lambda ctx: ctx.with_answers,
    ),
    Command(
        "export_survey",
        tr("&Survey's boards as CSV…"),
        _survey,
        button_text=tr("Export every board as CSV…"),
    ),
]
