"""Boards made to order."""

from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QListWidget, QListWidgetItem, QWidget

from snl_desktop.game.board import Board
from snl_desktop.game.formatting import duration, number
from snl_desktop.game.wording import jump_counts, jump_name, length_unit
from snl_desktop.studies.design.order import TIME_LIMIT, TOLERANCE, Goal, Order, place_order
from snl_desktop.studies.design.run import Design, Progress, design, design_steps
from snl_desktop.ui.board.picture import BoardPicture
from snl_desktop.ui.pages.job_page import GETTING_READY, JobPage
from snl_desktop.ui.pages.page import Showing
from snl_desktop.ui.plots.search import SearchPlot, goal_unit
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.figures import FigureSource
from snl_desktop.ui.state.names import is_users_own
from snl_desktop.ui.state.worker import Worker, once
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.labels import label
from snl_desktop.ui.widgets.layouts import Stretched, card, form, hbox, titled_card, vbox
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.numbers import NumberEdit
from snl_desktop.ui.widgets.players import players_box
from snl_desktop.ui.widgets.quota import QuotaFields


@dataclass(frozen=True)
class GoalChoice:
    goal: Goal
    words: str
    first_target: float | None = None  # None for a goal that has none


GOALS = (
    GoalChoice("minutes", "Mean minutes", first_target=10),
    GoalChoice("mean", "Mean turns", first_target=30),
    GoalChoice("fastest", "The fastest board"),
    GoalChoice("slowest", "The slowest board"),
)


class KeptJumps(QListWidget):
    """The board's jumps, each with a box to tick."""

    def __init__(self) -> None:
        super().__init__()
        named(self, "design_keep", "Jumps of your board to keep")
        self.setMinimumHeight(40)
        self._items: dict[int, QListWidgetItem] = {}  # by the jump's start

    def starts(self) -> list[int]:
        ticked = Qt.CheckState.Checked
        return [start for start, item in self._items.items() if item.checkState() == ticked]

    def show_board(self, board: Board) -> None:
        kept = self.starts()
        self._items = {}
        self.clear()
        for start, end in board.jumps.items():
            item = self._items[start] = QListWidgetItem(jump_name(start, end).capitalize(), self)
            item.setCheckState(Qt.CheckState.Checked if start in kept else Qt.CheckState.Unchecked)


class DesignPage(JobPage):
    def __init__(self, document: Document, figures: FigureSource) -> None:
        super().__init__("design", "Design")
        self._document = document
        self._figures = figures
        self._latest: Progress | None = None
        self._checker = Worker(self)  # solves the board that the search ends with

        self._goal = named(QComboBox(), "design_goal", "Goal")
        self._goal.addItems([choice.words for choice in GOALS])
        self._goal.currentIndexChanged.connect(self._follow_goal)
        self._target = NumberEdit("design_target", "Target")
        self._tolerance = NumberEdit("design_tolerance", "To within", TOLERANCE)
        self._limit = NumberEdit("design_time_limit", "Time limit", TIME_LIMIT)
        self._quota = QuotaFields("design", max_offset=None)
        self._any_shape = QCheckBox("Any shape, however tangled")
        named(self._any_shape, "design_any_shape", "Any shape")
        self._kept = KeptJumps()

        self._picture = BoardPicture("Your new board will appear here.")
        named(self._picture, "design_board", "Best board")
        self._plot = SearchPlot()
        self._result = named(label(wrap=True, scale=1.5), "design_result", "Result")
        self._details = named(label(wrap=True), "design_details", "About the board")
        self._use = button("Use this board", "design_use", self._use_board, primary=True)
        verdict = card(vbox(self._result, self._details, self._use), 12, 10)
        right = vbox(verdict, Stretched(titled_card(self._plot.title, self._plot)))
        self.setLayout(hbox(self._side(), Stretched(self._picture, 8), Stretched(right, 5), gap=12))

        document.changed.connect(self._follow_board)
        self._follow_board()
        self._follow_goal()
        self._take(None)
        self.warm_up(partial(design, fastest=True, snakes=0, ladders=0))

    def showing(self) -> Showing:
        if (designed := self._designed()) is not None:
            return Showing(designed)
        return Showing(self._document.board, self._figures.current.run)

    def hint(self) -> str:
        return "Using a designed board can be undone."

    def submit(self) -> None:
        choice = GOALS[self._goal.currentIndex()]
        order = place_order(
            self._document.board,
            choice.goal,
            self._target.number() if choice.first_target else None,
            self._quota.quota(),
            self._tolerance.number() if choice.first_target else TOLERANCE,
            self._limit.number(),
            self._kept.starts(),
            seed=None,
            any_shape=self._any_shape.isChecked(),
        )
        self._checker.drop()
        self.worker.submit(design_steps(order), self._take, self.ended)
        self._take(None)

    def ended(self) -> None:
        super().ended()
        latest = self._latest
        self._take(latest)
        if latest is not None and latest.board is not None:
            self.progress.set_share(1)
            self.status.setText(f"Searched for {latest.seconds:.1f} s.")
            conclude = partial(self._conclude, latest.order)
            self._checker.submit(once(partial(Design.of, latest)), conclude, wait_ms=15)

    def start_afresh(self) -> None:
        self.worker.drop()
        self._checker.drop()
        self._latest = None
        self.ended()
        self.status.clear()
        self.progress.set_share(0)

    def _side(self) -> QWidget:
        settings = form(
            ("Goal", self._goal),
            ("Target", self._target),
            ("To within", self._tolerance),
            ("Players", players_box(self._document, "design_players")),
            *self._quota.rows(),
            ("Search seconds", self._limit),
            ("", self._any_shape),
            gap=3,
        )
        keeping = vbox(label("Keep from your board", "muted"), Stretched(self._kept), gap=2)
        purpose = "Say how long a game should take, and get a board that does."
        return self.side_column("Design", purpose, settings, Stretched(keeping), self.controls())

    def _follow_board(self) -> None:
        board = self._document.board
        self.follow(board)
        self._quota.suit_size(board.squares)
        self._kept.show_board(board)

    def _follow_goal(self) -> None:
        target = GOALS[self._goal.currentIndex()].first_target
        self._target.show_number(target)
        for field in (self._target, self._tolerance):
            field.setEnabled(bool(target))

    def _take(self, progress: Progress | None) -> None:
        self._latest = progress
        board = progress.board if progress else None
        self._picture.show_board(board)
        self._plot.show_data(progress)
        self._use.setEnabled(board is not None)
        if progress is None or board is None:
            busy = self.worker.busy
            self._result.setText("Searching…" if busy else "No board yet")
            self._details.setText(GETTING_READY if busy else "Set a goal, then press Design.")
            return
        order, best = progress.order, progress.history[-1]
        self._result.setText(f"{number(best.value, _decimals(order))} {goal_unit(order)}")
        self._details.setText("The best so far.")
        self.progress.set_share(progress.seconds / order.time_limit)
        self.status.setText(f"Searching for {progress.seconds:.1f} s…")

    def _conclude(self, order: Order, found: Design) -> None:
        if order.target is None:
            verdict = "The best found; a better one may exist."
        elif found.reached:
            verdict = "On target."
        else:
            verdict = "The search fell short. This is its nearest."
        board = found.board
        if found.mean is None or found.minutes is None:
            length = "Its games are too long to count."
        else:
            length = (
                f"{number(found.mean, 2)} {length_unit(board.rules)}s on average: "
                f"{duration(found.minutes)} at {board.seconds_per_turn:g} s a turn."
            )
        self._details.setText(
            f"{verdict}\n{length}\n{jump_counts(board)}; offset {number(board.offset)}."
        )

    def _use_board(self) -> None:
        if (designed := self._designed()) is not None:
            self.board_chosen.emit(designed, "use the designed board")

    def _designed(self) -> Board | None:
        """The best so far, under the name that the user gave their board, if they gave one."""
        if self._latest is None or self._latest.board is None:
            return None
        name = self._document.board.name
        return replace(self._latest.board, name=name) if is_users_own(name) else self._latest.board


def _decimals(order: Order) -> int:
    """Enough to show the difference that the search is after."""
    if order.target is None:
        return 5 if order.goal == "fastest" else 1
    return next((places for places in range(2, 9) if 10**-places <= order.tolerance), 9)
