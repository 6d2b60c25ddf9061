"""Boards made to order."""

import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QListWidget, QListWidgetItem

from snl_desktop.game.errors import InputError, shown
from snl_desktop.game.formatting import duration, number
from snl_desktop.game.wording import jump_counts, jump_name, length_unit
from snl_desktop.studies.design import run as design
from snl_desktop.studies.design.run import Design, Goal, Progress
from snl_desktop.ui.board.layer import BoardPicture
from snl_desktop.ui.pages.job_page import GETTING_READY, JobPage, QuotaFields
from snl_desktop.ui.pages.page import Showing
from snl_desktop.ui.plots.progress import SearchPlot
from snl_desktop.ui.state.lab import Lab
from snl_desktop.ui.state.worker import Worker, once
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.labels import label
from snl_desktop.ui.widgets.layouts import card, form, hbox, titled_card, vbox
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.players import players_box

# Each goal's words, and the target that it starts with.
GOALS: dict[Goal, tuple[str, str]] = {
    "minutes": ("Mean minutes", "10"),
    "mean": ("Mean turns", "30"),
    "fastest": ("The fastest board", ""),
    "slowest": ("The slowest board", ""),
}


def _decimal(field: QLineEdit) -> float:
    try:
        grouped = re.fullmatch(r"\s*[1-9]\d{0,2}(,000)+\s*|.*,.*[.,].*", field.text())
        return float(field.text().replace(",", "" if grouped else "."))
    except ValueError:
        raise InputError(
            f"{field.accessibleName()}: {shown(field.text())} is not a number."
        ) from None


class DesignPage(JobPage):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab, "design", "Design")
        self._latest: Progress | None = None
        self._checking = Worker(self)
        self._goal = named(QComboBox(), "design_goal", "Goal")
        self._goal.addItems([words for words, _ in GOALS.values()])
        self._goal.currentIndexChanged.connect(self._follow_goal)
        self._target = named(QLineEdit(), "design_target", "Target")
        self._tolerance = named(QLineEdit(f"{design.TOLERANCE:g}"), "design_tolerance", "To within")
        self._limit = named(QLineEdit(f"{design.TIME_LIMIT:g}"), "design_time_limit", "Time limit")
        self._quota = QuotaFields("design", None, lab.document)
        self._any_shape = named(
            QCheckBox("Any shape, however tangled"), "design_any_shape", "Any shape"
        )
        self._keep = named(QListWidget(), "design_keep", "Jumps of your board to keep")
        self._keep.setMinimumHeight(40)
        settings = form(
            ("Goal", self._goal),
            ("Target", self._target),
            ("To within", self._tolerance),
            ("Players", players_box(lab.document, "design_players")),
            *self._quota.rows(),
            ("Search seconds", self._limit),
            ("", self._any_shape),
            gap=3,
        )
        keeping = vbox(label("Keep from your board", "muted"), (self._keep, 1), gap=2)
        purpose = "Say how long a game should take, and get a board that does."
        side = self.side_column("Design", purpose, settings, (keeping, 1), self.controls())
        self._picture = named(
            BoardPicture("Your new board will appear here."), "design_board", "Best board"
        )
        self._plot = SearchPlot()
        self._result = named(label(wrap=True, scale=1.5), "design_result", "Result")
        self._details = named(label(wrap=True), "design_details", "About the board")
        self._use = button("Use this board", "design_use", self._use_board, primary=True)
        verdict = card(vbox(self._result, self._details, self._use), 12, 10)
        right = vbox(verdict, (titled_card(self._plot.title, self._plot), 1))
        self.setLayout(hbox(side, (self._picture, 8), (right, 5), gap=12))
        lab.document.game_changed.connect(self._list_jumps)
        self._list_jumps()
        self._follow_goal()
        self._take(None)
        self.warm_up(lambda: design.design(fastest=True, snakes=0, ladders=0))

    def submit(self) -> None:
        goal = list(GOALS)[self._goal.currentIndex()]
        aimed = self._target.isEnabled()
        order = design.place_order(
            self.lab.board,
            goal,
            _decimal(self._target) if aimed else None,
            self._quota.quota(),
            _decimal(self._tolerance) if aimed else design.TOLERANCE,
            _decimal(self._limit),
            self._kept(),
            None,
            self._any_shape.isChecked(),
        )
        self._checking.drop()
        self.worker.submit(design.design_steps(order), self._take, self.ended)
        self._take(None)

    def showing(self) -> Showing:
        designed = self._latest.board if self._latest else None
        return Showing(designed) if designed else super().showing()

    def ended(self) -> None:
        super().ended()
        self._take(self._latest)
        if (latest := self._latest) is not None and latest.board is not None:
            self.progress.set_share(1)
            self.status.setText(f"Searched for {latest.seconds:.1f} s.")
            self._checking.submit(once(lambda: Design.of(latest)), self._conclude, wait_ms=15)

    def _kept(self) -> list[int]:
        items = map(self._keep.item, range(self._keep.count()))
        return [
            i.data(Qt.ItemDataRole.UserRole)
            for i in items
            if i.checkState() == Qt.CheckState.Checked
        ]

    def _list_jumps(self) -> None:
        kept = self._kept()
        self._keep.clear()
        for start, end in self.lab.board.jumps.items():
            item = QListWidgetItem(jump_name(start, end).capitalize(), self._keep)
            item.setData(Qt.ItemDataRole.UserRole, start)
            item.setCheckState(Qt.CheckState.Checked if start in kept else Qt.CheckState.Unchecked)

    def _follow_goal(self) -> None:
        _, target = list(GOALS.values())[self._goal.currentIndex()]
        self._target.setText(target)
        for field in (self._target, self._tolerance):
            field.setEnabled(bool(target))

    def _take(self, progress: Progress | None) -> None:
        self._latest, board = progress, progress.board if progress else None
        self._picture.show_board(board)
        self._plot.show_data(progress)
        self._use.setEnabled(board is not None)
        if progress is None or board is None:
            busy = self.worker.busy
            self._result.setText("Searching…" if busy else "No board yet")
            self._details.setText(GETTING_READY if busy else "Set a goal, then press Design.")
            return
        order = progress.order
        unit = "minutes" if order.goal == "minutes" else f"{length_unit(board.rules)}s"
        self._result.setText(f"{number(progress.history[-1][1], _decimals(order))} {unit}")
        self._details.setText("The best so far.")
        self.progress.set_share(progress.seconds / order.time_limit)
        self.status.setText(f"Searching for {progress.seconds:.1f} s…")

    def _conclude(self, found: Design) -> None:
        if self._latest is None:
            return
        if self._latest.order.target is None:
            verdict = "The best found; a better one may exist."
        else:
            verdict = (
                "On target." if found.reached else "The search fell short. This is its nearest."
            )
        board, time = found.board, duration(found.minutes) if found.minutes else "too long"
        self._details.setText(
            f"{verdict}\n{number(found.mean, 2)} {length_unit(board.rules)}s on average: "
            f"{time} at {board.seconds_per_turn:g} s a turn.\n"
            f"{jump_counts(board)}; offset {number(board.offset)}."
        )

    def _use_board(self) -> None:
        if self._latest is not None and self._latest.board is not None:
            self.lab.open_in_editor(self._latest.board, "use the designed board")


def _decimals(order: design.Order) -> int:
    if order.target is None:
        return 5 if order.goal == "fastest" else 1
    return next((d for d in range(2, 9) if 10**-d <= order.tolerance), 9)
