"""What to design: the few fields that most people need, and the rest folded away."""

from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QListWidget,
    QListWidgetItem,
    QToolButton,
    QWidget,
)

from snl_desktop.game.board import Board
from snl_desktop.game.checks import InputError, require_positive
from snl_desktop.game.rules import Rules
from snl_desktop.i18n import tr
from snl_desktop.studies.design.request import (
    SHARE,
    TIME_LIMIT,
    TOLERANCE,
    DesignRequest,
    Goal,
    design_request,
)
from snl_desktop.text.numbers import plain
from snl_desktop.text.wording import by_unit, jump_name, sentence_case
from snl_desktop.ui.widgets.accessibility import named
from snl_desktop.ui.widgets.fields import NumberEdit, QuotaFields
from snl_desktop.ui.widgets.labels import label
from snl_desktop.ui.widgets.layouts import SPRING, Stretched, form, hbox, holder, vbox

FIRST_DEADLINE = 14  # minutes


@dataclass(frozen=True)
class GoalChoice:
    goal: Goal
    words: str
    first_target: float | None = None  # None for a goal that has none
    takes_deadline: bool = True


GOALS = (
    GoalChoice("minutes", tr("An average time"), first_target=10),
    GoalChoice("within", tr("Only a time limit")),
    GoalChoice("mean", tr("An average number of turns"), first_target=30),
    GoalChoice("fastest", tr("The fastest board"), takes_deadline=False),
    GoalChoice("slowest", tr("The slowest board"), takes_deadline=False),
)


class KeptJumps(QListWidget):
    """The board's jumps, each with a box to tick."""

    def __init__(self) -> None:
        super().__init__()
        named(self, "design_keep", tr("Jumps of your board to keep"))
        self.setFixedHeight(6 * self.fontMetrics().height())
        self._items: dict[int, QListWidgetItem] = {}  # by the jump's start

    def starts(self) -> list[int]:
        ticked = Qt.CheckState.Checked
        return [start for start, item in self._items.items() if item.checkState() == ticked]

    def show_board(self, board: Board) -> None:
        kept = self.starts()
        self._items = {}
        self.clear()
        for start, end in board.jumps.items():
            item = self._items[start] = QListWidgetItem(sentence_case(jump_name(start, end)), self)
            item.setCheckState(Qt.CheckState.Checked if start in kept else Qt.CheckState.Unchecked)


class GoalFields(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._rules = Rules()
        self._goal = named(QComboBox(), "design_goal", tr("Goal"))
        self._goal.addItems([choice.words for choice in GOALS])
        self._goal.currentIndexChanged.connect(self._follow_goal)
        self._target = NumberEdit("design_target", tr("Target"))
        self._unit = label()
        self._target_row = holder(
            hbox(label(tr("Around")), self._target, Stretched(self._unit), gap=5)
        )
        self._wants_deadline = named(QCheckBox(), "design_deadline")
        self._within = NumberEdit("design_within", tr("Time limit"), FIRST_DEADLINE)
        self._within.textEdited.connect(lambda: self._wants_deadline.setChecked(True))
        self._share_words = label()  # in place of the box, where the limit is the whole goal
        minutes = hbox(self._within, Stretched(label(tr("minutes"))), gap=5)
        self._deadline_row = holder(vbox(self._wants_deadline, self._share_words, minutes, gap=3))
        goal = form((tr("Goal"), self._goal))
        self.setLayout(vbox(goal, self._target_row, self._deadline_row))
        self.show_share(SHARE)
        self._follow_goal()

    @property
    def choice(self) -> GoalChoice:
        return GOALS[self._goal.currentIndex()]

    def target(self) -> float | None:
        if self.choice.first_target is None:
            return None
        return require_positive(self._target.number(), tr("The target"), 1e100)

    def within(self) -> float | None:
        ticked = self.choice.takes_deadline and self._wants_deadline.isChecked()
        if not ticked and self.choice.goal != "within":
            return None
        return require_positive(self._within.number(), tr("The time limit"), 1e15)

    def show_board(self, board: Board) -> None:
        self._rules = board.rules
        self._name_unit()

    def show_share(self, share: float) -> None:
        words = sentence_case(tr("{share} end within", share=share_of_games(share)))
        self._wants_deadline.setText(words)
        self._share_words.setText(words)

    def _follow_goal(self) -> None:
        choice = self.choice
        self._target.show_number(choice.first_target)
        self._target_row.setVisible(choice.first_target is not None)
        self._deadline_row.setVisible(choice.takes_deadline)
        self._wants_deadline.setVisible(choice.goal != "within")
        self._share_words.setVisible(choice.goal == "within")
        self._name_unit()

    def _name_unit(self) -> None:
        in_turns = by_unit(self._rules, tr("turns on average"), tr("rounds on average"))
        self._unit.setText(tr("minutes on average") if self.choice.goal == "minutes" else in_turns)


class RequestForm(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._goal = GoalFields()
        self._tolerance = NumberEdit("design_tolerance", tr("To within"), TOLERANCE)
        self._tolerance.setToolTip(tr("How near to the target the average must come"))
        self._share = NumberEdit("design_share", tr("Games in time"), 100 * SHARE)
        self._share.textChanged.connect(self._follow_share)
        self._limit = NumberEdit("design_time_limit", tr("Search seconds"), TIME_LIMIT)
        self._quota = QuotaFields("design", max_offset=None)
        self._any_shape = named(QCheckBox(tr("Any shape, however tangled")), "design_any_shape")
        self._kept = KeptJumps()
        self._more = self._folded_fields()
        self._handle = named(QToolButton(), "design_more")
        self._handle.setProperty("outlined", True)
        self._handle.clicked.connect(lambda: self._unfold(self._more.isHidden()))
        handle = hbox(self._handle, SPRING)
        self.setLayout(vbox(self._goal, handle, self._more))
        self._unfold(False)

    def show_board(self, board: Board) -> None:
        self._goal.show_board(board)
        self._quota.suit_size(board.squares)
        self._kept.show_board(board)

    def request(self, board: Board) -> DesignRequest:
        target, within = self._goal.target(), self._goal.within()
        try:
            return design_request(
                board,
                self._goal.choice.goal,
                target,
                self._quota.quota(),
                tolerance=TOLERANCE if target is None else self._tolerance.number(),
                time_limit=self._limit.number(),
                keep=self._kept.starts(),
                seed=None,
                any_shape=self._any_shape.isChecked(),
                within=within,
                share=SHARE if within is None else self._read_share(),
            )
        except InputError:
            self._unfold(True)  # what is to be put right is in there
            raise

    def _read_share(self) -> float:
        return (
            require_positive(self._share.number(), tr("The percentage of games in time"), 100) / 100
        )

    def _follow_share(self) -> None:
        try:
            self._goal.show_share(self._read_share())
        except InputError:
            self._goal.show_share(SHARE)

    def _folded_fields(self) -> QWidget:
        fields = form(
            *self._quota.rows(),
            (tr("Average to within"), self._tolerance),
            (tr("Games in time, %"), self._share),
            (tr("Search seconds"), self._limit),
            ("", self._any_shape),
            gap=3,
        )
        keeping = label(tr("Keep from your board"), "muted")
        return holder(vbox(fields, keeping, self._kept, gap=3))

    def _unfold(self, wanted: bool) -> None:
        self._more.setVisible(wanted)
        self._handle.setText(tr("Fewer settings ▴") if wanted else tr("More settings ▾"))


def share_of_games(share: float) -> str:
    if share == 0.9:
        return tr("nine games in ten")
    return tr("{share}% of games", share=plain(100 * share))
