"""The survey of random boards."""

from PySide6.QtWidgets import QCheckBox

from snl_desktop.game.board import Board
from snl_desktop.game.formatting import counted
from snl_desktop.game.wording import rules_summary
from snl_desktop.studies.miller import GAMES_A_BOARD
from snl_desktop.studies.quota import MAX_OFFSET
from snl_desktop.studies.survey.run import BOARDS, plan_survey, survey
from snl_desktop.studies.survey.summary import summary
from snl_desktop.studies.survey.thinning import ThinnedSurvey, thinned_steps
from snl_desktop.ui.pages.job_page import JobPage, QuotaFields
from snl_desktop.ui.pages.page import Showing
from snl_desktop.ui.pages.survey.outliers import Outliers
from snl_desktop.ui.plots.survey import Averages, Scatter, SurveyData
from snl_desktop.ui.state.lab import Lab
from snl_desktop.ui.widgets.buttons import outlined_button
from snl_desktop.ui.widgets.fields import CountEdit
from snl_desktop.ui.widgets.layouts import card, form, hbox, titled_card, vbox
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.table import TextTable


class SurveyPage(JobPage):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab, "survey", "Survey")
        self.thinned: ThinnedSurvey | None = None
        self._frames = 0
        self._boards = CountEdit("survey_boards", "Boards", BOARDS)
        self._quota = QuotaFields("survey", MAX_OFFSET, lab.document)
        self._seed = CountEdit("survey_seed", "Seed", None, "any")
        self._simulate = named(QCheckBox("Also simulate each board"), "survey_simulate", "Simulate")
        self._games = CountEdit("survey_games", "Games a board", GAMES_A_BOARD)
        self._games.setEnabled(False)
        self._simulate.toggled.connect(self._games.setEnabled)
        settings = form(
            ("Boards", self._boards),
            *self._quota.rows(),
            ("Seed", self._seed),
            ("", self._simulate),
            ("Games a board", self._games),
        )
        self._summary = TextTable("survey_summary", "Findings", {"": "<", " ": ">10,000,000"})
        self._summary.horizontalHeader().hide()
        lab.actions["export_survey"].setIconText("Export every board as CSV…")
        save = outlined_button(lab.actions["export_survey"])
        purpose = "Can the offset predict how long a random board takes?"
        side = self.side_column(
            "Survey", purpose, settings, self.controls(), (self._summary, 1), save
        )
        self._scatter, self._averages, self._outliers = Scatter(), Averages(), Outliers(lab)
        self._scatter.board_chosen.connect(self._open)
        plots = hbox(*((titled_card(p.title, p), 1) for p in (self._scatter, self._averages)))
        self.setLayout(hbox(side, (vbox((plots, 5), (card(hbox(self._outliers), up=3), 3)), 1)))
        lab.answers.changed.connect(self._draw)
        self.warm_up(lambda: survey(boards=1))
        self._draw()

    def submit(self) -> None:
        games = self._games.count() if self._simulate.isChecked() else None
        boards, seed = self._boards.count(), self._seed.optional_count()
        plan = plan_survey(self.lab.board, self._quota.quota(), boards, games, seed)
        self.worker.submit(thinned_steps(plan), self._take, self.ended)

    def showing(self) -> Showing:
        return super().showing()._replace(survey=self.thinned.done if self.thinned else None)

    def _open(self, board: Board) -> None:
        self.lab.open_in_editor(board, "open a surveyed board")

    def _take(self, thinned: ThinnedSurvey) -> None:
        self.thinned, done = thinned, thinned.done
        self.progress.set_share(done.boards / done.plan.boards)
        if done.boards:
            boards = counted(done.boards, "board")
            played = f"{done.plan.blank.squares} squares, {rules_summary(done.plan.blank.rules)}"
            self.status.setText(
                f"{boards} in {done.seconds:.2f} s, seed {done.plan.seed}\n{played}"
            )
        self._summary.set_rows(
            [row for row in summary(done) if row[0] not in ("Boards", "Fitted mean")]
        )
        self._frames += 1
        # While boards stream in, the three views take turns, so that no frame is a long one.
        turn = self._frames % 3 if self.worker.busy and done.boards else None
        if turn in (0, None):
            self._outliers.show_survey(done)
        for index, plot in enumerate((self._scatter, self._averages), 1):
            if turn in (index, None):
                plot.show_data(self._data())

    def ended(self) -> None:
        super().ended()
        if self.thinned is not None:
            self._take(self.thinned)

    def _draw(self) -> None:
        self._scatter.show_data(self._data())
        self._averages.show_data(self._data())

    def _data(self) -> SurveyData | None:
        data, board, exact = None, self.lab.board, self.lab.answers.shown
        if self.thinned is not None:
            blank = self.thinned.done.plan.blank
            comparable = (blank.squares, blank.rules) == (board.squares, board.rules)
            current = (board.offset, exact.mean) if comparable and exact and exact.mean else None
            data = SurveyData(self.thinned, current)
        return data
