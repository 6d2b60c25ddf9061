"""Boards made to order."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QStackedWidget, QWidget

from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.game.board import Board
from snl_desktop.i18n import tr
from snl_desktop.studies.design.run import DESIGN_CODE, Design, Progress, design_steps
from snl_desktop.text.numbers import number
from snl_desktop.text.wording import capturing_note
from snl_desktop.ui.board.picture import BoardPicture
from snl_desktop.ui.pages.design import verdict
from snl_desktop.ui.pages.design.form import RequestForm
from snl_desktop.ui.pages.job_page import JobPage
from snl_desktop.ui.pages.page import Showing
from snl_desktop.ui.plots.plot import Plot
from snl_desktop.ui.plots.search import search_chart
from snl_desktop.ui.plots.spread import Spread, spread_chart
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.names import is_users_own
from snl_desktop.ui.state.results import ResultsSource
from snl_desktop.ui.state.task import Task, once
from snl_desktop.ui.widgets.actions import Actions
from snl_desktop.ui.widgets.buttons import button, tab_bar
from snl_desktop.ui.widgets.layouts import SPRING, Stretched, card, hbox, holder, vbox
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.notices import Notice
from snl_desktop.ui.widgets.rules_sentence import RulesSentence

SPREAD_TAB, SEARCH_TAB = 0, 1


def _examine(progress: Progress) -> tuple[Design, Spread | None]:
    """Solve the board that the search has ended with."""
    found = Design.of(progress)
    return found, Spread.of(found.board, progress.order.within)


class DesignPage(JobPage[Progress]):
    def __init__(self, document: Document, results: ResultsSource, actions: Actions) -> None:
        super().__init__("design", tr("Design"), DESIGN_CODE)
        self._document = document
        self._results = results
        self._checker = Task(self, self._final, partial(once, _examine))
        self._checker.changed.connect(self._conclude)
        self._form = RequestForm()
        self._left_out = Notice("design_left_out", tr("Capturing"), "muted")
        self._picture = BoardPicture(tr("Your new board will appear here."))
        named(self._picture, "design_board", tr("Best board"))
        self._result = Notice("design_result", tr("Result"), scale=1.5)
        self._verdict = Notice("design_verdict", tr("Whether the goal was reached"))
        self._shortfall = Notice("design_shortfall", tr("Not reached"), "danger")
        self._details = Notice("design_details", tr("About the board"), "muted")
        self._use = button(tr("Use this board"), "design_use", self._use_board, primary=True)
        self._spread = Plot("design_spread", spread_chart)
        self._search = Plot("design_progress", search_chart)
        self._tabs = tab_bar(
            "design_plots", tr("Plots"), self._spread.chart.title, tr("The search")
        )

        side, outcome = self._side(actions), self._outcome()
        self.setLayout(hbox(side, Stretched(self._picture, 8), Stretched(outcome, 6), gap=12))
        document.changed.connect(self._follow_board)
        self._follow_board()
        self.show_snapshot(None)

    def showing(self) -> Showing:
        if (designed := self._designed()) is not None:
            return Showing(designed)
        return Showing(self._document.board, self._results.current.run)

    def unused_board(self) -> Board | None:
        designed = self._designed()
        return None if designed is None or designed.plays_like(self._document.board) else designed

    def hint(self) -> str:
        return tr("Using a designed board can be undone.")

    def steps(self) -> Steps[Progress]:
        order = self._form.order(self._document.board)
        self._tabs.setCurrentIndex(SEARCH_TAB)
        return design_steps(order)

    def ended(self) -> None:
        super().ended()
        self.show_snapshot(self.latest)
        self._checker.follow()
        if (final := self._final()) is not None:
            self.progress.set_share(1)
            self.status.setText(tr("Searched for {seconds} s.", seconds=number(final.seconds, 1)))

    def start_afresh(self) -> None:
        self.job.start(None)
        self.ended()
        self.status.clear()
        self.progress.set_share(0)

    def _final(self) -> Progress | None:
        latest = self.latest
        return latest if latest and latest.board and not self.job.busy else None

    def _side(self, actions: Actions) -> QWidget:
        purpose = tr("Say how long a game should take, and get a board that does.")
        rules = RulesSentence("design", self._document, actions["board_rules"].trigger, narrow=True)
        rules.button.setText(tr("Change players or rules"))
        settings = vbox(self._left_out, self._form)
        return self.side_column(tr("Design"), purpose, settings, SPRING, rules=rules)

    def _outcome(self) -> QWidget:
        plots = QStackedWidget()
        for plot in (self._spread, self._search):
            plots.addWidget(plot)
        self._tabs.currentChanged.connect(plots.setCurrentIndex)
        words = self._result, self._verdict, self._shortfall, self._details
        plots_card = card(vbox(self._tabs, Stretched(plots), gap=2), up=3)
        return holder(vbox(card(vbox(*words, self._use, gap=6), 12, 10), Stretched(plots_card)))

    def _follow_board(self) -> None:
        board = self._document.board
        self.forget_refusal()
        self._form.show_board(board)
        self._left_out.setText(capturing_note(board.rules))

    def show_snapshot(self, progress: Progress | None) -> None:
        board = progress.board if progress else None
        self._picture.show_board(board)
        self._search.show_data(progress)
        self._spread.show_data(None)
        self._use.setEnabled(board is not None)
        for words in (self._shortfall, self._details):
            words.setText("")
        if progress is None or board is None:
            busy = self.job.busy
            self._result.setText(tr("Searching…") if busy else tr("No board yet"))
            self._verdict.setText("" if busy else tr("Set a goal, then press Design."))
            return
        self._result.setText(verdict.headline(progress.order, progress.history[-1]))
        self._verdict.setText(tr("The best so far."))
        self.progress.set_share(progress.seconds / progress.order.time_limit)
        self.status.setText(tr("Searching for {seconds} s…", seconds=number(progress.seconds, 1)))

    def _conclude(self) -> None:
        if self._checker.result is None or self.latest is None:
            return
        found, spread = self._checker.result
        words = verdict.verdict(self.latest.order, found)
        self._verdict.setText(words if found.reached else "")
        self._shortfall.setText("" if found.reached else words)
        self._details.setText(verdict.details(found, spread))
        self._spread.show_data(spread)
        if spread is not None:
            self._tabs.setCurrentIndex(SPREAD_TAB)

    def _use_board(self) -> None:
        if (designed := self._designed()) is not None:
            self.board_chosen.emit(designed, tr("use the designed board"))

    def _designed(self) -> Board | None:
        """The best so far, with the user's own words, look and name."""
        if self.latest is None or self.latest.board is None:
            return None
        own = self._document.board
        designed = self.latest.board.with_look_of(own)
        return replace(designed, name=own.name) if is_users_own(own.name) else designed
