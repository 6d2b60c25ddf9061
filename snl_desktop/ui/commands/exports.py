"""Pictures, tables and printing."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import shiboken6
from PySide6.QtCore import QObject, QPoint
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from snl_desktop.art import pictures
from snl_desktop.engine.analysis import analyze
from snl_desktop.engine.exact.distribution import ExactDistribution
from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.engine.simulation.run import Simulation
from snl_desktop.files import tables
from snl_desktop.files.atomic import write_bytes
from snl_desktop.game.errors import InputError
from snl_desktop.ui.commands.files import suggested_path
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.pages.page import Page, Showing
from snl_desktop.ui.plots.picture import PICTURE, drawing_of
from snl_desktop.ui.plots.plot import Plot
from snl_desktop.ui.state.lab import Lab
from snl_desktop.ui.state.worker import Worker, once

PICTURES = (("PNG picture", ".png"), ("SVG drawing", ".svg"))
PAGES = {f"PDF to print on {paper}": paper for paper in pictures.PAPERS}
CSV = (("CSV table", ".csv"),)


class Exports(QObject):
    """They export what the page on show is showing."""

    def __init__(self, lab: Lab, window: QWidget, page: Callable[[], Page]) -> None:
        super().__init__(window)
        self._lab, self._window, self._page = lab, window, page
        self._worker, self._plot_menu = Worker(self), QMenu(window)
        self._worker.refused.connect(self._report)
        actions = lab.actions
        actions.on("export_board", self._board)
        actions.on("export_results_csv", self._results_csv)
        actions.on("export_results_json", self._results_json)
        actions.on("export_matrix", self._matrix)
        actions.on("file_print", self._print)
        actions.on("export_survey", self._survey)
        actions.menus["plots"].aboutToShow.connect(self._list_plots)

    def _showing(self) -> Showing:
        return self._page().showing()

    def _survey(self) -> None:
        done = self._showing().survey
        if done is None or not done.boards:
            advice = "Run a survey or the 2016 study, and export from its page."
            messages.tell(self._window, "This page shows no surveyed boards.", advice)
        elif path := self._ask("Export the survey", " survey", CSV):
            self._write(path, tables.csv_steps(path, tables.survey_rows(done)), done.boards)

    def show_plot_menu(self, plot: Plot[Any], where: QPoint) -> None:
        menu = self._plot_menu
        menu.clear()
        menu.addAction("Save picture…", partial(self._save_plot, plot))
        menu.addAction("Copy picture", partial(self._copy_plot, plot))
        menu.addAction(self._lab.actions["view_reset"])
        menu.popup(where)

    def _list_plots(self) -> None:
        menu = self._lab.actions.menus["plots"]
        menu.clear()
        for verb, handler in (("save", self._save_plot), ("copy", self._copy_plot)):
            for plot in self._page().findChildren(Plot):
                text = f"{plot.title}…" if verb == "save" else f"Copy: {plot.title}"
                action = menu.addAction(text, partial(handler, plot))
                action.setObjectName(f"{verb}_plot_{plot.objectName()}")
                action.setEnabled(plot.data is not None)
            menu.addSeparator()

    def _save_plot(self, plot: Plot[Any]) -> None:
        if path := self._ask("Export the plot", f" - {plot.title}", PICTURES):
            try:
                with drawing_of(plot) as (draw, title):
                    pictures.export_drawing(draw, PICTURE, title, path)
            except InputError as error:
                self._report(str(error))
            else:
                self._lab.said.emit(f"Wrote {path}")

    def _copy_plot(self, plot: Plot[Any]) -> None:
        with drawing_of(plot) as (draw, _):
            QApplication.clipboard().setImage(pictures.image_of(draw, PICTURE))
        self._lab.said.emit("Copied the plot as a picture.")

    def _board(self) -> None:
        kinds, board = [*((page, ".pdf") for page in PAGES), *PICTURES], self._showing().board
        suggestion = suggested_path(self._lab, "")
        if chosen := messages.file_to_write(self._window, "Export the board", suggestion, kinds):
            path, paper = chosen[0], PAGES.get(chosen[1], "A4")
            self._write(path, once(lambda: pictures.export_board(board, path, paper)))

    def _results_csv(self) -> None:
        if path := self._ask("Export the results", " results", CSV):
            board, run, _ = self._showing()

            def steps() -> Steps[int]:
                yield from tables.csv_steps(
                    path, tables.distribution_rows(ExactDistribution(board), run)
                )

            self._write(path, steps())

    def _results_json(self) -> None:
        if path := self._ask("Export the results", " results", (("JSON", ".json"),)):
            board, run, _ = self._showing()

            def write() -> None:
                both = {
                    "exact": analyze(board, jumps=True),
                    "simulated": run and Simulation.of(run),
                }
                write_bytes(path, tables.json_text(both, indent=1).encode())

            self._write(path, once(write))

    def _matrix(self) -> None:
        if path := self._ask("Export the transition matrix", " matrix", CSV):
            board = self._showing().board
            self._write(path, tables.csv_steps(path, tables.matrix_rows(board)), board.squares)

    def _print(self) -> None:
        from snl_desktop.ui.dialogs.print_board import PrintDialog  # slow to import

        dialog = PrintDialog(self._window, self._showing().board)
        dialog.exec()
        shiboken6.delete(dialog)  # now, while its printer still exists

    def _ask(self, title: str, ending: str, kinds: Sequence[tuple[str, str]]) -> Path | None:
        chosen = messages.file_to_write(
            self._window, title, suggested_path(self._lab, ending), kinds
        )
        return chosen[0] if chosen else None

    def _write(self, path: Path, steps: Steps[Any], rows: int = 0) -> None:
        """Behind a progress dialog, which keeps the window from being closed half-way."""
        waiting = messages.Waiting(self._window, "Exporting…")

        def written() -> Steps[Any]:
            yield from steps
            yield path

        def show(step: Any) -> None:
            if step is path:
                self._lab.said.emit(f"Wrote {path}")
            elif rows:
                waiting.progress.set_share(step / rows)

        self._worker.submit(written(), show, waiting.accept, wait_ms=30)
        if self._worker.busy:
            waiting.exec()
            self._worker.drop()
        waiting.deleteLater()

    def _report(self, reason: str) -> None:
        messages.tell(self._window, "Nothing was exported.", reason)
