"""The page on which boards are designed, and what it says of them."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QStackedWidget, QWidget

from snl_desktop.engine.distribution import minutes as minutes_of
from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.game.board import Board
from snl_desktop.i18n import N_, all_of, tr
from snl_desktop.studies.design.request import DesignRequest
from snl_desktop.studies.design.run import DESIGN_CODE, Design, Improvement, Progress, design_steps
from snl_desktop.studies.fitting import is_near, squares_for
from snl_desktop.text.numbers import duration, number, percent, plain, rough_percent
from snl_desktop.text.statistics import about, mean_figure
from snl_desktop.text.wording import jump_counts, length_text
from snl_desktop.ui.board.canvas import BoardPicture
from snl_desktop.ui.pages.design_form import RequestForm, share_of_games
from snl_desktop.ui.pages.page import JobPage, RulesSentence, Showing
from snl_desktop.ui.plots.design import Spread, goal_unit, search_chart, spread_chart
from snl_desktop.ui.plots.plot import Plot
from snl_desktop.ui.state.document import Document, is_users_own
from snl_desktop.ui.state.results import ResultsSource
from snl_desktop.ui.state.task import Task, once
from snl_desktop.ui.widgets.accessibility import named, sentences
from snl_desktop.ui.widgets.buttons import Actions, button, tab_bar
from snl_desktop.ui.widgets.labels import Notice
from snl_desktop.ui.widgets.layouts import SPRING, Stretched, card, hbox, holder, vbox

SPREAD_TAB, SEARCH_TAB = 0, 1


def _examine(progress: Progress) -> tuple[Design, Spread | None, str]:
    """Solve the board that the search has ended with."""
    found = Design.of(progress)
    spread = Spread.of(found.board, found.lengths, progress.request.within)
    return found, spread, "" if found.reached else remedy(progress.request, found)


class DesignPage(JobPage[Progress]):
    def __init__(self, document: Document, results: ResultsSource, actions: Actions) -> None:
        super().__init__("design", tr("Design"), DESIGN_CODE)
        self._document = document
        self._results = results
        self._used: Mapping[int, int] | None = None  # the last design that was on the board
        self._checker = Task(self, self._final, partial(once, _examine))
        self._checker.changed.connect(self._conclude)
        self._form = RequestForm()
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

    def made_board(self) -> Board | None:
        found = self.job.result
        made = found.board if isinstance(found, Progress) else None
        return None if made is None or made.jumps == self._used else self._designed() or made

    def hint(self) -> str:
        return tr("Using a designed board can be undone.")

    def steps(self) -> Steps[Progress]:
        request = self._form.request(self._document.board)
        self._tabs.setCurrentIndex(SEARCH_TAB)
        return design_steps(request)

    def show_latest(self) -> None:
        super().show_latest()
        self._checker.follow()
        self._conclude()
        if (final := self._final()) is not None:
            self.progress.set_share(1)
            self.status.setText(tr("Searched for {seconds} s.", seconds=number(final.seconds, 1)))

    def _final(self) -> Progress | None:
        latest = self.latest
        return latest if latest and latest.board and not self.job.busy else None

    def _side(self, actions: Actions) -> QWidget:
        purpose = tr("Say how long a game should take, and get a board that does.")
        rules = RulesSentence("design", self._document, actions["board_rules"].trigger, narrow=True)
        rules.button.setText(tr("Change players or rules"))
        return self.side_column(tr("Design"), purpose, self._form, SPRING, rules=rules)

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
        if (designed := self._designed()) is not None and designed.jumps == board.jumps:
            self._used = board.jumps
        self.follow(board)
        self._form.show_board(board)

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
        self._result.setText(headline(progress.request, progress.history[-1]))
        self._verdict.setText(tr("The best so far."))
        self.progress.set_share(progress.seconds / progress.request.time_limit)
        self.status.setText(tr("Searching for {seconds} s…", seconds=number(progress.seconds, 1)))

    def _conclude(self) -> None:
        if self._checker.result is None or self.latest is None:
            return
        found, spread, advice = self._checker.result
        request = self.latest.request
        if value := found.minutes if request.in_minutes else found.mean:
            self._result.setText(headline(request, Improvement(0, value, False, found.within)))
        words = verdict(request, found)
        is_good = found.reached or _is_about_right(request, found)
        self._verdict.setText(words if is_good else "")
        self._shortfall.setText("" if is_good else sentences(words, advice))
        self._details.setText(details(found, spread))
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


def headline(request: DesignRequest, best: Improvement) -> str:
    lines, exact = [], not request.kept.rules.tokens_interact
    if request.goal != "within":
        length = goal_unit(request).amount(best.value, number(best.value, _decimals(request)))
        lines.append(tr("{length} on average", length=about(length, exact)))
    if request.within is not None:
        lines.append(_share_within(request, about(_in_time(request, best.within), exact)))
    return "\n".join(lines)


def verdict(request: DesignRequest, found: Design) -> str:
    if request.is_open_ended:
        return tr("The best found; a better one may exist.")
    if found.reached:
        return tr("On target.")
    if request.target is not None and _is_about_right(request, found):
        length = goal_unit(request).amount(float(request.target), plain(request.target))
        return tr("About {length}.", length=length)
    missed = []
    mean = found.minutes if request.in_minutes else found.mean
    if request.target is not None and (
        mean is None or abs(mean - request.target) > request.tolerance
    ):
        length = goal_unit(request).amount(float(request.target), plain(request.target))
        missed.append(tr("an average of {length}", length=length))
    if request.within is not None and (found.within or 0) < request.share:
        missed.append(_share_within(request, share_of_games(request.share)))
    return tr("Not reached: {goals}. This is the nearest board found.", goals=all_of(missed))


def remedy(request: DesignRequest, found: Design) -> str:
    """Say what would meet a goal that was missed."""
    mean, board = found.minutes if request.in_minutes else found.mean, found.board
    if request.target is not None and not is_near(mean or math.inf, request.target):
        squares = squares_for(board, request.target, in_minutes=request.in_minutes)
        if squares is not None and squares != board.squares:
            return tr(
                "An empty board of {squares} squares takes about that long, so try that size.",
                squares=squares,
            )
        return tr("Try other numbers of snakes and ladders, under More settings.")
    limit = minutes_of(board, found.lengths.total_turns.percentile(100 * request.share))
    return tr("A limit of {minutes} min would be met.", minutes=math.ceil(limit)) if limit else ""


def _is_about_right(request: DesignRequest, found: Design) -> bool:
    """Nobody at a table can tell 9.7 minutes from 10."""
    is_in_time = request.within is None or (found.within or 0) >= request.share
    is_timed = request.goal == "minutes" and is_in_time
    return is_timed and is_near(found.minutes or math.inf, request.target or 0)


def details(found: Design, spread: Spread | None) -> str:
    board = found.board
    if found.mean is None or found.minutes is None or spread is None:
        lines = [tr("Its games are too long to count.")]
    else:
        length = length_text(board.rules, found.mean, mean_figure(found.lengths, 2).text)
        time, seconds = duration(found.minutes), plain(board.seconds_per_turn)
        average = N_("{length} on average: {time} at {seconds} s a turn.")
        lines = [spread.in_words(), tr(average, length=length, time=time, seconds=seconds)]
    jumps, offset = jump_counts(board), number(board.offset)
    lines.append(tr("{jumps}; offset {offset}.", jumps=jumps, offset=offset))
    return "\n".join(lines)


def _share_within(request: DesignRequest, share: str) -> str:
    return tr("{share} within {limit} min", share=share, limit=plain(request.within or 0))


def _in_time(request: DesignRequest, share: float | None) -> str:
    """A share that falls short is never rounded up to the one that was asked for."""
    if share is None or share >= request.share:
        return percent(share)
    if share < 0.001:
        return rough_percent(share)
    enough = (d for d in range(1, 7) if percent(share, d) != percent(request.share, d))
    return percent(share, next(enough, 1))


def _decimals(request: DesignRequest) -> int:
    """Enough to show the difference that the search is after."""
    if request.kept.rules.tokens_interact:
        return 1
    if request.target is None:
        return 5 if request.goal == "fastest" else 1
    return next((places for places in range(2, 9) if 10**-places <= request.tolerance), 9)
