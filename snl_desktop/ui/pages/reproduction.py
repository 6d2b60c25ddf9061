"""The 2016 study, run again."""

from snl_desktop.files.loading import load
from snl_desktop.game.board import Board
from snl_desktop.studies.miller import Reproduction, reproduction_steps
from snl_desktop.studies.survey.run import survey
from snl_desktop.ui.pages.job_page import JobPage
from snl_desktop.ui.pages.page import Showing
from snl_desktop.ui.plots.lengths import LengthData, linked_plots
from snl_desktop.ui.plots.survey import Averages, Scatter, SurveyData
from snl_desktop.ui.state.lab import Lab
from snl_desktop.ui.widgets.labels import label
from snl_desktop.ui.widgets.layouts import card, hbox, titled_card, vbox
from snl_desktop.ui.widgets.table import TextTable

PURPOSE = (
    "In 2016 Vernon Miller played a million games on the classic board, then 10,000 games on each "
    "of 10,000 random boards. This runs both again, with his settings."
)
REMARKS = (
    "His 28.6 is an estimate. His count of boards leaves out how the squares are paired. "
    "Right-click a plot to save it."
)


class ReproductionPage(JobPage):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab, "study", "Reproduce the study")
        columns = {
            "": "<",
            "Miller": ">about 20%",
            "Simulated": ">100,000.0",
            "Exact": ">100,000.0",
        }
        hint = "His figures will stand here, beside those just computed."
        self._claims = TextTable("study_claims", "The study's claims", columns, hint)
        heading = label("The 2016 study", scale=1.3), label(PURPOSE, wrap=True)
        self._latest: Reproduction | None = None
        self._claims.embolden_headings()
        remarks = self._remarks = label(REMARKS, "muted", wrap=True)
        remarks.hide()
        side = card(vbox(*heading, self.controls(), (self._claims, 1), remarks, gap=5), 12, 10)
        side.setFixedWidth(58 * self.fontMetrics().horizontalAdvance("0"))
        self._lengths, self._boards = linked_plots(), (Scatter(), Averages())
        self._boards[0].board_chosen.connect(self._open)
        rows = []
        for plots in (self._lengths, self._boards):
            for plot in plots:
                plot.setObjectName(f"study_{plot.objectName()}")
                plot.alone = True
            rows.append((hbox(*((titled_card(plot.title, plot), 1) for plot in plots)), 1))
        self.setLayout(hbox(side, (vbox(*rows), 1)))
        for plot in (*self._lengths, *self._boards):
            plot.show_data(None)
        self.warm_up(lambda: survey(boards=1, games=1))

    def submit(self) -> None:
        self.worker.submit(reproduction_steps(load("classic"), None), self._take, self.ended)

    def showing(self) -> Showing:
        now = self._latest
        if now is None:
            return Showing(load("classic"))
        return Showing(now.run.board, now.run, now.thinned.done if now.thinned else None)

    def _open(self, board: Board) -> None:
        self.lab.open_in_editor(board, "open a surveyed board")

    def _take(self, now: Reproduction) -> None:
        self._latest = now
        self._remarks.setVisible(bool(now.claims))
        self.progress.set_share(now.share_done)
        self._claims.set_rows(now.claims)
        if now.thinned is not None and now.thinned.done.boards:
            seconds, boards = now.run.seconds + now.thinned.done.seconds, now.thinned.done.boards
            self.status.setText(
                f"Both experiments, {boards:,} boards: {seconds:.1f} s, seed {now.run.seed}"
            )
        run = now.run if now.run.games else None
        for length_plot in self._lengths:
            if length_plot.data is None or length_plot.data.run is not run:
                length_plot.show_data(LengthData(now.run.board, now.exact, run))
        for plot in self._boards:
            plot.show_data(SurveyData(now.thinned) if now.thinned else None)
