"""The survey of random boards, with a list of the odd ones."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from snl_desktop.engine.estimate import distribution
from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.files.exports import jumps_text
from snl_desktop.files.loading import load
from snl_desktop.game.board import Board
from snl_desktop.game.checks import Array, InputError
from snl_desktop.game.setup import GameSetup
from snl_desktop.i18n import tr
from snl_desktop.studies.miller import GAMES_A_BOARD
from snl_desktop.studies.quota import MAX_OFFSET
from snl_desktop.studies.survey.fit import Predictor, high_snakes
from snl_desktop.studies.survey.run import BOARDS, SURVEY_CODE, Surveyed, plan_survey
from snl_desktop.studies.survey.summary import (
    ThinnedSurvey,
    capturing_note,
    explanation,
    findings,
    thinned_steps,
)
from snl_desktop.text.numbers import Cell, Figure, figure, number, short
from snl_desktop.text.wording import counted, size_and_rules
from snl_desktop.ui.pages.page import JobPage, Showing
from snl_desktop.ui.plots.plot import Plot, plot_card
from snl_desktop.ui.plots.survey import OwnBoard, Scatter, SurveyData, averages_chart
from snl_desktop.ui.state.results import Results, ResultsSource
from snl_desktop.ui.state.task import Task, once
from snl_desktop.ui.widgets.accessibility import announce, named
from snl_desktop.ui.widgets.buttons import Actions, Segments, button, outlined_button, tab_bar
from snl_desktop.ui.widgets.events import feed
from snl_desktop.ui.widgets.fields import CountEdit, NumberEdit, QuotaFields
from snl_desktop.ui.widgets.labels import LEFT, label
from snl_desktop.ui.widgets.layouts import SPRING, Stretched, card, form, hbox, vbox
from snl_desktop.ui.widgets.table import Table
from snl_desktop.ui.widgets.table_model import Column

MOST_JUMPS = 40  # in a row of the table
OUTLIERS_TAB, ENDLESS_TAB = range(2)
BOARD = Column(tr("Board"), fits="10,000,000")
JUMPS = Column(tr("Jumps"), align=LEFT, indent=12)
SUMMARY_COLUMNS = (Column(align=LEFT), Column(fits="10,000,000"))


@dataclass(frozen=True, eq=False, kw_only=True)
class FigureColumn(Column):
    values: Callable[[Surveyed], Array]  # one for each board; empty if the survey has none
    decimals: int = 0

    def cell(self, done: Surveyed, index: int) -> Figure:
        values = self.values(done)
        known = len(values) and np.isfinite(values[index])
        return figure(values[index].item() if known else None, self.decimals)


OFFSET = FigureColumn(tr("Offset"), fits="Offset ▾  ", values=lambda done: done.offsets)
MEAN = FigureColumn(tr("Mean"), fits="100,000,000", values=lambda done: done.means, decimals=2)
SIMULATED = (
    FigureColumn(
        tr("Simulated"),
        fits="Simulated ▾ ",
        values=lambda done: done.simulated["simulated_mean"],
        decimals=2,
    ),
    FigureColumn(tr("Min"), fits="100,000", values=lambda done: done.simulated["min"]),
    FigureColumn(tr("Max"), fits="100,000", values=lambda done: done.simulated["max"]),
    FigureColumn(
        tr("Unfinished"), fits="Unfinished ▾", values=lambda done: done.simulated["unfinished"]
    ),
)
FIGURES = (OFFSET, MEAN, *SIMULATED)
COLUMNS = (BOARD, *FIGURES, JUMPS)


@dataclass(frozen=True)
class Yardstick:
    """The mean that outliers are measured against."""

    is_classic: bool  # or else it is the empty board's
    mean: float


@lru_cache(maxsize=4)
def yardstick_for(blank: Board) -> Yardstick:
    """Return the classic board's mean, where that can be had."""
    classic = replace(load("classic"), rules=blank.rules)
    if blank.squares == classic.squares and (mean := distribution(GameSetup.of(classic)).mean):
        return Yardstick(True, mean)
    return Yardstick(False, distribution(GameSetup.of(blank)).mean or blank.estimate)


@dataclass(frozen=True, kw_only=True)
class Limits:
    """Beyond these multiples of the yardstick, a board is an outlier."""

    over: float = 2
    under: float = 0.5


@dataclass(frozen=True, kw_only=True)
class Query:
    limits: Limits
    endless: bool  # list those that may never end, instead of the outliers
    sorted_by: Column
    descending: bool


@dataclass(frozen=True, eq=False)
class Listing:
    done: Surveyed
    indices: Array  # of the boards listed, in order
    outliers: int
    yardstick: Yardstick

    @classmethod
    def of(cls, done: Surveyed, query: Query) -> "Listing":
        yardstick = yardstick_for(done.plan.blank)
        ends = np.isfinite(done.means)
        slow = done.means > query.limits.over * yardstick.mean
        fast = done.means < query.limits.under * yardstick.mean
        odd = ends & (slow | fast)
        indices = np.flatnonzero(~ends if query.endless else odd)
        column = query.sorted_by
        if isinstance(column, FigureColumn) and len(values := column.values(done)):
            indices = indices[np.argsort(values[indices], kind="stable")]
        return cls(done, indices[::-1] if query.descending else indices, int(odd.sum()), yardstick)

    def board_number(self, row: int) -> int:
        return int(self.indices[row]) + 1

    def cells(self, row: int) -> list[Cell]:
        board = self.board_number(row)
        (jumps,) = self.done.plan.jumps(board, 1).tolist()
        results = (column.cell(self.done, self.indices[row]) for column in FIGURES)
        return [figure(board), *results, jumps_text(jumps[:MOST_JUMPS])]


class Outliers(QWidget):
    board_chosen = Signal(object)
    said = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._done: Surveyed | None = None  # the boards being listed
        self._newest: Surveyed | None = None
        self._task = Task(self, self._key, lambda key: once(Listing.of, *key))
        self._task.changed.connect(self._take)
        self._task.ended.connect(self._relist)
        self._listing: Listing | None = None
        self._tabs = tab_bar("survey_tabs", tr("Odd boards"), tr("Outliers"), tr("May never end"))
        self._tabs.currentChanged.connect(self._relist)
        self._tabs.setUsesScrollButtons(False)
        self._limits = Limits()
        self._over = NumberEdit("outliers_over", tr("Over this many times"), self._limits.over)
        self._under = NumberEdit("outliers_under", tr("Under this many times"), self._limits.under)
        for field in (self._over, self._under):
            field.editingFinished.connect(self._read_limits)
        self._times = label(tr("times the classic mean"), wrap=True)
        self._table = Table("outliers", tr("Odd boards"), COLUMNS)
        self._table.sort_by_clicks(MEAN)
        self._table.sorting_changed.connect(self._relist)
        self._table.activated.connect(self._open)
        limits = label(tr("Over")), self._over, label(tr("or under")), self._under, self._times
        opener = button(tr("Open board"), "outliers_open", self._open)
        self.setLayout(vbox(hbox(self._tabs, SPRING, *limits, opener, gap=6), self._table, gap=2))
        self.show_survey(None)

    def show_survey(self, done: Surveyed | None) -> None:
        """While boards stream in, a list that is being made is finished first."""
        same = done is not None and self._done is not None and done.plan is self._done.plan
        self._newest = done
        if same and self._task.busy:
            return
        if not same:
            self._listing = None
            self._tabs.setTabText(OUTLIERS_TAB, tr("Outliers"))
            self._tabs.setTabText(ENDLESS_TAB, tr("May never end"))
            self._table.set_rows([])
            self._table.set_hint(tr("Unusually slow and fast boards will be listed here."))
            for column in SIMULATED:
                self._table.show_column(column, bool(done and done.plan.games))
        self._relist()

    def _read_limits(self) -> None:
        try:
            self._limits = Limits(over=self._over.number(), under=self._under.number())
        except InputError as error:
            self.said.emit(error.reason)
        self._over.show_number(self._limits.over)
        self._under.show_number(self._limits.under)
        self._relist()

    def _key(self) -> tuple[Surveyed, Query] | None:
        query = Query(
            limits=self._limits,
            endless=self._tabs.currentIndex() == ENDLESS_TAB,
            sorted_by=COLUMNS[self._table.sort_column],
            descending=self._table.descending,
        )
        return None if self._done is None else (self._done, query)

    def _relist(self) -> None:
        self._done = self._newest
        self._task.follow()

    def _take(self) -> None:
        if (listing := self._task.result) is None:
            return
        chosen, row = None, self._table.selected_row()
        if self._listing is not None and row is not None:
            chosen = self._listing.indices[row]
        self._listing = listing
        self._tabs.setTabText(
            OUTLIERS_TAB, tr("Outliers ({outliers})", outliers=number(listing.outliers))
        )
        self._tabs.setTabText(
            ENDLESS_TAB, tr("May never end ({endless})", endless=number(listing.done.endless))
        )
        mean = short(listing.yardstick.mean)
        if listing.yardstick.is_classic:
            self._times.setText(tr("times the classic mean, {mean}", mean=mean))
        else:
            self._times.setText(tr("times the empty board's mean, {mean}", mean=mean))
        self._table.set_hint(tr("There are none so far."))
        self._table.set_lazy_rows(len(listing.indices), listing.cells)
        if chosen is not None:  # the selection stays with its board
            self._table.clearSelection()
            for place in np.flatnonzero(listing.indices == chosen).tolist():
                self._table.selectRow(place)

    def _open(self) -> None:
        if (listing := self._listing) is not None and len(listing.indices):
            board = listing.board_number(self._table.selected_row() or 0)
            self.board_chosen.emit(listing.done.plan.board(board))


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

        self._predictor = Predictor.OFFSET
        self._against = Segments(
            "survey_against",
            {"offset": tr("Offset"), "high_snakes": tr("Snakes above every ladder")},
        )
        self._against.show_choice("offset")
        self._against.chosen.connect(self._set_predictor)
        self._explanation = named(label(wrap=True), "survey_explanation", tr("What the line means"))
        self._scatter = Scatter()
        self._averages = Plot("survey_averages", averages_chart)
        self._outliers = Outliers()
        self._scatter.chosen.connect(self._open)
        self._outliers.board_chosen.connect(self._open)
        self._outliers.said.connect(self.said)
        cards = (plot_card(plot) for plot in (self._scatter, self._averages))
        plots = hbox(*map(Stretched, cards))
        against = hbox(self._against, Stretched(self._explanation), gap=14)
        findings_side = vbox(
            against, Stretched(plots, 5), Stretched(card(hbox(self._outliers), up=3), 3)
        )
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
            announce(self, self._averages.accessibleDescription())

    def _side(self, actions: Actions) -> QWidget:
        settings = form(
            (tr("Boards"), self._boards),
            *self._quota.rows(),
            (tr("Seed"), self._seed),
            ("", self._simulate),
            (tr("Games a board"), self._games),
        )
        purpose = tr("What predicts how long a random board takes?")
        buttons = (outlined_button(actions[name]) for name in ("export_survey", "page_study"))
        below = Stretched(self._summary), vbox(*buttons, gap=4)
        return self.side_column(tr("Survey"), purpose, settings, *below)

    def _open(self, board: Board) -> None:
        self.board_chosen.emit(board, tr("open a surveyed board"))

    def show_results(self, results: Results) -> None:
        self.follow(results.board.game_only)
        self._quota.suit_size(results.board.squares)
        self._draw()

    def show_snapshot(self, thinned: ThinnedSurvey | None) -> None:
        if thinned is None:
            self._summary.set_rows([])
            self._outliers.show_survey(None)
            self._draw()
            return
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
        self._explain()
        self.draw_in_turn(
            lambda: self._outliers.show_survey(done),
            lambda: self._scatter.show_data(self._data()),
            lambda: self._averages.show_data(self._data()),
        )

    def _set_predictor(self, name: str) -> None:
        self._predictor = Predictor[name.upper()]
        self._scatter.zoomed = self._averages.zoomed = None
        self._draw()

    def _explain(self) -> None:
        is_over = self.latest is not None and not self.job.busy  # or the plots would jump about
        done = self.latest.done if self.latest and is_over else None
        self._explanation.setText(explanation(done, self._predictor) if done else "")

    def _draw(self) -> None:
        self._explain()
        data = self._data()
        self._scatter.show_data(data)
        self._averages.show_data(data)

    def _data(self) -> SurveyData | None:
        if self.latest is None:
            return None
        board, answer = self._results.current.board, self._results.current.answer
        place, own = board.offset, None
        if self._predictor is Predictor.HIGH_SNAKES:
            place = int(high_snakes(np.array(list(board.jumps.items()), int).reshape(-1, 2)))
        if answer is not None and answer.mean is not None:
            own = OwnBoard(place, answer.mean, answer.margin)
        return SurveyData(self.latest, own, self._predictor)
