"""The 2016 study, run again."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QBoxLayout

from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.files.loading import load
from snl_desktop.game.board import Board
from snl_desktop.i18n import tr
from snl_desktop.studies.miller import Reproduction, reproduction_steps
from snl_desktop.studies.survey.run import SURVEY_CODE
from snl_desktop.text.numbers import number
from snl_desktop.text.wording import counted
from snl_desktop.ui.pages.page import JobPage, Showing
from snl_desktop.ui.plots.length_data import LengthData
from snl_desktop.ui.plots.lengths import linked_plots
from snl_desktop.ui.plots.plot import Plot, plot_card
from snl_desktop.ui.plots.survey import Scatter, SurveyData, averages_chart
from snl_desktop.ui.widgets.events import keep_digits_wide
from snl_desktop.ui.widgets.labels import LEFT, Notice, label
from snl_desktop.ui.widgets.layouts import Stretched, card, hbox, vbox
from snl_desktop.ui.widgets.table import Table
from snl_desktop.ui.widgets.table_model import Column

PURPOSE = tr(
    "In 2016 Vernon Miller played a million games on the classic board, then 10,000 games "
    "on each of 10,000 random boards. This runs both again, with his settings."
)
REMARKS = tr(
    "The longest, slowest and fastest vary widely from run to run. His 28.6 is an "
    "estimate, and his count of boards leaves out how the squares are paired."
)
COLUMNS = (
    Column(align=LEFT),
    Column(tr("Miller"), fits="about 20%"),
    Column(tr("Simulated"), fits="100,000.0"),
    Column(tr("Exact"), fits="100,000.0"),
)
SIDE_COLUMN = 58  # digits wide


def _side_by_side(*plots: Plot[Any]) -> QBoxLayout:
    for plot in plots:
        plot.setObjectName(f"study_{plot.objectName()}")
        plot.alone = True
    return hbox(*(Stretched(plot_card(plot)) for plot in plots))


class ReproductionPage(JobPage[Reproduction]):
    def __init__(self) -> None:
        super().__init__("study", tr("Run it again"), SURVEY_CODE)
        hint = tr("His figures will stand here, beside those just computed.")
        self._claims = Table("study_claims", tr("The study's claims"), COLUMNS, hint)
        self._claims.embolden_headings()
        self._verdict = Notice("study_verdict", tr("Whether it agrees"), scale=1.02)
        remarks = label(REMARKS, "muted", wrap=True)
        heading = label(tr("The 2016 study"), scale=1.3), label(PURPOSE, wrap=True)
        findings = self._verdict, Stretched(self._claims), remarks
        words = vbox(*heading, self.controls(), *findings, gap=5)
        side = card(words, 12, 10)
        keep_digits_wide(side, SIDE_COLUMN)

        self._length_plots = linked_plots()
        scatter = Scatter()
        scatter.chosen.connect(self._open)
        self._survey_plots = scatter, Plot("survey_averages", averages_chart)
        plots = vbox(
            Stretched(_side_by_side(*self._length_plots)),
            Stretched(_side_by_side(*self._survey_plots)),
        )
        self.setLayout(hbox(side, Stretched(plots)))

    def showing(self) -> Showing:
        now = self.latest
        if now is None:
            return Showing(load("classic"))
        return Showing(now.run.board, now.run, now.thinned.done if now.thinned else None)

    def hint(self) -> str:
        return tr("Point at a dot to see its board, and click to open it.")

    def steps(self) -> Steps[Reproduction]:
        return reproduction_steps(load("classic"), None)

    def start_afresh(self) -> None:
        """Keep the study, which is of the classic board whatever the user's."""

    def _open(self, board: Board) -> None:
        self.board_chosen.emit(board, tr("open a surveyed board"))

    def show_snapshot(self, now: Reproduction | None) -> None:
        if now is None:
            return
        self.progress.set_share(now.share_done)
        self._claims.set_rows(now.claims)
        self._verdict.setText(now.verdict)
        if now.thinned is not None and (done := now.thinned.done).boards:
            boards = counted(done.boards, "board")
            seconds = number(now.run.seconds + done.seconds, 1)
            self.status.setText(
                tr(
                    "Both experiments, {boards}: {seconds} s, seed {seed}",
                    boards=boards,
                    seconds=seconds,
                    seed=now.run.seed,
                )
            )
        lengths = LengthData(now.run.board, now.exact, now.run if now.run.games else None)
        surveyed = SurveyData(now.thinned) if now.thinned else None
        self.draw_in_turn(
            *(
                partial(plot.show_data, lengths)
                for plot in self._length_plots
                if plot.data != lengths
            ),
            *(partial(plot.show_data, surveyed) for plot in self._survey_plots),
        )
