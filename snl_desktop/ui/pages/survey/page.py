"""The survey of random boards."""

from PySide6.QtWidgets import QCheckBox, QWidget

from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.game.board import Board
from snl_desktop.i18n import tr
from snl_desktop.studies.miller import GAMES_A_BOARD
from snl_desktop.studies.quota import MAX_OFFSET
from snl_desktop.studies.survey.run import BOARDS, SURVEY_CODE, plan_survey
from snl_desktop.studies.survey.summary import findings
from snl_desktop.studies.survey.thinning import ThinnedSurvey, thinned_steps
from snl_desktop.text.numbers import number
from snl_desktop.text.wording import capturing_note, counted, size_and_rules
from snl_desktop.ui.pages.job_page import JobPage
from snl_desktop.ui.pages.page import Showing
from snl_desktop.ui.pages.survey.outliers import Outliers
from snl_desktop.ui.plots.plot import Plot, plot_card
from snl_desktop.ui.plots.survey import OwnBoard, Scatter, SurveyData, averages_chart
from snl_desktop.ui.state.results import Results, ResultsSource
from snl_desktop.ui.widgets.actions import Actions
from snl_desktop.ui.widgets.buttons import outlined_button
from snl_desktop.ui.widgets.events import feed
from snl_desktop.ui.widgets.labels import LEFT
from snl_desktop.ui.widgets.layouts import Stretched, card, form, hbox, vbox
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.numbers import CountEdit
from snl_desktop.ui.widgets.quota import QuotaFields
from snl_desktop.ui.widgets.speech import announce
from snl_desktop.ui.widgets.table import Table
from snl_desktop.ui.widgets.table_model import Column

SUMMARY_COLUMNS = (Column(align=LEFT), Column(fits="10,000,000"))


class SurveyPage(JobPage[ThinnedSurvey]):
    def __init__(self, results: ResultsSource, actions: Actions) -> None:
        super().__init__("survey", tr("Survey"), SURVEY_CODE)
        self._results = results

        self._boards = CountEdit("survey_boards", tr("Boards"), BOARDS)
        self._quota = QuotaFields("survey", MAX_OFFSET)
        self._seed = CountEdit("survey_seed", tr("Seed"), None, tr("any"))
        self._simulate = named(QCheckBox(tr("Also simulate each board")), "survey_simulate")
        self._games = CountEdit("survey_games", tr("Games a board"), GAMES_A_BOARD)
        self._games.setEnabled(False)
        self._simulate.toggled.connect(self._games.setEnabled)
        self._summary = Table("survey_summary", tr("Findings"), SUMMARY_COLUMNS)
        self._summary.horizontalHeader().hide()

        self._scatter = Scatter()
        self._averages = Plot("survey_averages", averages_chart)
        self._outliers = Outliers()
        self._scatter.chosen.connect(self._open)
        self._outliers.board_chosen.connect(self._open)
        self._outliers.said.connect(self.said)
        cards = (plot_card(plot) for plot in (self._scatter, self._averages))
        plots = hbox(*map(Stretched, cards))
        findings_side = vbox(Stretched(plots, 5), Stretched(card(hbox(self._outliers), up=3), 3))
        self.setLayout(hbox(self._side(actions), Stretched(findings_side)))
        feed(self, results, Results.without_run)
        self.show_results(results.current)

    def showing(self) -> Showing:
        now = self._results.current
        done = self.latest.done if self.latest else None
        return Showing(now.board, now.run, done)

    def hint(self) -> str:
        return tr("Point at a dot to see its board, and click to open it. Scroll to zoom.")

    def steps(self) -> Steps[ThinnedSurvey]:
        games = self._games.count() if self._simulate.isChecked() else None
        boards, seed = self._boards.count(), self._seed.optional_count()
        plan = plan_survey(self.showing().board, self._quota.quota(), boards, games, seed)
        return thinned_steps(plan)

    def ended(self) -> None:
        super().ended()
        if self.latest is not None:
            self.show_snapshot(self.latest)
            announce(self, self._averages.accessibleDescription())

    def _side(self, actions: Actions) -> QWidget:
        settings = form(
            (tr("Boards"), self._boards),
            *self._quota.rows(),
            (tr("Seed"), self._seed),
            ("", self._simulate),
            (tr("Games a board"), self._games),
        )
        purpose = tr("Can the offset predict how long a random board takes?")
        buttons = (outlined_button(actions[name]) for name in ("export_survey", "page_study"))
        below = Stretched(self._summary), vbox(*buttons, gap=4)
        return self.side_column(tr("Survey"), purpose, settings, *below)

    def _open(self, board: Board) -> None:
        self.board_chosen.emit(board, tr("open a surveyed board"))

    def show_results(self, results: Results) -> None:
        self.follow(results.board)
        self._quota.suit_size(results.board.squares)
        self._draw()

    def show_snapshot(self, thinned: ThinnedSurvey) -> None:
        done, plan = thinned.done, thinned.done.plan
        self.progress.set_share(done.boards / plan.boards)
        if done.boards:
            boards, seconds = counted(done.boards, "board"), number(done.seconds, 2)
            took = tr(
                "{boards} in {seconds} s, seed {seed}",
                boards=boards,
                seconds=seconds,
                seed=plan.seed,
            )
            lines = took, size_and_rules(plan.blank), capturing_note(plan.blank.rules)
            self.status.setText("\n".join(lines).strip())
        self._summary.set_rows(findings(done))
        self._outliers.show_survey(done)
        self._draw()

    def _draw(self) -> None:
        data = self._data()
        self._scatter.show_data(data)
        self._averages.show_data(data)

    def _data(self) -> SurveyData | None:
        if self.latest is None:
            return None
        board, answer = self._results.current.board, self._results.current.answer
        blank = self.latest.done.plan.blank
        comparable = (blank.squares, blank.rules) == (board.squares, board.rules)
        if comparable and answer is not None and answer.mean is not None:
            return SurveyData(self.latest, OwnBoard(board.offset, answer.mean, answer.margin))
        return SurveyData(self.latest)
