"""The house rules in plain words, with a control made from each rule's declaration."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QFrame, QSizePolicy, QWidget

from snl_desktop.engine.runtime.batches import Steps, checkpoint
from snl_desktop.game.board import MAX_SECONDS_PER_TURN, Board
from snl_desktop.game.checks import InputError, require_positive
from snl_desktop.game.rule_spec import AnyDice, Count, Rolls, Rule, Stage, Switch
from snl_desktop.game.rules import RULES, Rules
from snl_desktop.i18n import tr
from snl_desktop.text.wording import fill, parse_rule, sentence_case
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.task import Task
from snl_desktop.ui.widgets.accessibility import named
from snl_desktop.ui.widgets.events import InSight, follow_font
from snl_desktop.ui.widgets.fields import DropDown, NumberEdit, set_quietly, spin_box
from snl_desktop.ui.widgets.labels import label, refusal_notice
from snl_desktop.ui.widgets.layouts import Scrolling, Stretched, form, hbox, holder, padded, vbox

NAMED_RULES = {
    tr("Standard"): Rules(),
    tr("Exact finish"): Rules(finish="exact"),
    tr("Bounce, and sixes roll again"): Rules(finish="bounce", roll_again=True),
}
RULE_SET = "set"  # stands for the named rules, among the names of the rules
Refusals = Mapping[str, Mapping[Any, str]]  # the reason, by rule and value
# It is given a way to read the new value, since reading what was typed can fail too.
Change = Callable[[Rule, Callable[[], object]], None]
MARGINS = 48  # pixels: around and between the columns, and for a scroll bar
IN_THE_TOOL_BAR = "players"  # every page needs that one


def with_rule(board: Board, name: str, value: object) -> Board:
    """A rule that has no effect has its control disabled, so it must never stand in the way."""
    try:
        return replace(board, rules=board.rules.changed(name, value))
    except InputError:
        return replace(board, rules=board.rules.in_force().changed(name, value))


def with_named_rules(board: Board, name: str) -> Board:
    return replace(board, rules=replace(NAMED_RULES[name], players=board.rules.players))


def refusals(board: Board) -> Steps[Refusals]:
    """Try every choice, which on a large board is too slow for the window's thread."""
    changes = {
        rule.name: (partial(with_rule, board, rule.name), rule.values.offered) for rule in RULES
    }
    changes[RULE_SET] = partial(with_named_rules, board), tuple(NAMED_RULES)
    found: dict[str, dict[Any, str]] = {name: {} for name in changes}
    for name, (change, values) in changes.items():
        for value in values:
            checkpoint()
            try:
                change(value)
            except InputError as error:
                found[name][value] = error.reason
    yield found


class RuleControl(ABC):
    def __init__(self, rule: Rule, widget: QWidget, caption: str) -> None:
        self.rule = rule
        self.widget = widget
        self._reason = named(
            label(tone="muted", wrap=True), f"rule_{rule.name}_reason", tr("Why not")
        )
        self.field = vbox(widget, self._reason, gap=0)
        self.caption = label(tr(caption)) if caption else None  # a switch shows its own

    def show_rules(self, rules: Rules, refused: Mapping[Any, str]) -> None:
        """`refused` gives the reason for each value that the board cannot take."""
        applies = self.rule.applies(rules)
        reason = self._obstacle(refused) if applies else tr(self.rule.applies_when)
        for widget in filter(None, (self.widget, self.caption)):
            widget.setEnabled(not reason)
            widget.setToolTip(tr(self.rule.help))
        self.widget.setVisible(applies or self.caption is None)  # the reason takes a list's place
        self._reason.setText(reason)
        self._reason.setVisible(bool(reason))
        self._show_value(rules, refused)

    def _obstacle(self, refused: Mapping[Any, str]) -> str:
        """Why the control cannot be used at all, or ""."""
        return ""

    @abstractmethod
    def _show_value(self, rules: Rules, refused: Mapping[Any, str]) -> None: ...


class _SwitchControl(RuleControl):
    def __init__(self, rule: Rule, change: Change) -> None:
        self._box = named(QCheckBox(), f"rule_{rule.name}")
        self._box.clicked.connect(lambda: change(rule, self._box.isChecked))
        super().__init__(rule, self._box, caption="")

    def _obstacle(self, refused: Mapping[Any, str]) -> str:
        return next(iter(refused.values()), "")

    def _show_value(self, rules: Rules, refused: Mapping[Any, str]) -> None:
        self._box.setText(fill(tr(self.rule.label), rules))
        self._box.setChecked(getattr(rules, self.rule.name))


class _CountControl(RuleControl):
    def __init__(self, rule: Rule, count: Count, change: Change) -> None:
        self._box = spin_box(
            f"rule_{rule.name}", tr(rule.label), count.least, count.most, rule.default
        )
        self._box.valueChanged.connect(lambda: change(rule, self._box.value))
        super().__init__(rule, self._box, rule.label)

    def _show_value(self, rules: Rules, refused: Mapping[Any, str]) -> None:
        set_quietly(self._box, getattr(rules, self.rule.name))


class _ListControl(RuleControl):
    """A drop-down list. Unless it lists every value, others can be typed."""

    def __init__(self, rule: Rule, change: Change) -> None:
        self._listed = {rule.values.words(value).label: value for value in rule.values.offered}
        typed = isinstance(rule.values, AnyDice | Rolls)
        self._list = DropDown(f"rule_{rule.name}", tr(rule.label), self._listed, typed=typed)
        follow_font(self._list, self._list.fit_items)
        self._list.entered.connect(lambda text: change(rule, partial(self._read, text)))
        super().__init__(rule, self._list, rule.label)

    def _read(self, text: str) -> object:
        return self._listed[text] if text in self._listed else parse_rule(self.rule, text)

    def _show_value(self, rules: Rules, refused: Mapping[Any, str]) -> None:
        words = self.rule.values.words
        self._list.show_refusals({words(value).label: why for value, why in refused.items()})
        self._list.show_text(words(getattr(rules, self.rule.name)).label)


def control_for(rule: Rule, change: Change) -> RuleControl:
    if isinstance(rule.values, Switch):
        return _SwitchControl(rule, change)
    if isinstance(rule.values, Count):
        return _CountControl(rule, rule.values, change)
    return _ListControl(rule, change)


class RulesPanel(QFrame):
    """Its controls for the rules are made from their declarations."""

    dismissed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        named(self, "rules_panel", tr("Rules"))
        self.setProperty("card", True)
        self._document = document
        self._refusals = Task(
            self, lambda: document.board.game_only if self.isVisible() else None, refusals
        )
        self._refused: Refusals = {}
        self._named = DropDown("rule_set", tr("Named rules"), NAMED_RULES)
        self._named.setPlaceholderText(tr("House rules"))
        self._named.entered.connect(self._take_named)
        self._seconds = NumberEdit("seconds_per_turn", tr("Seconds per turn"))
        self._seconds.editingFinished.connect(self._take_seconds)
        self._refusal = refusal_notice("rules_refusal")
        in_order = sorted(RULES, key=lambda rule: rule.stage)
        self._controls = [
            control_for(rule, self._take_rule) for rule in in_order if rule.name != IN_THE_TOOL_BAR
        ]

        left, right = form((tr("Rules"), self._named), gap=4), form(gap=4)
        for control in self._controls:
            side = right if control.rule.stage is Stage.MOVE else left
            if control.caption:
                side.addRow(control.caption, control.field)
            else:
                side.addRow(control.field)
        unit = label(tr("seconds"), "muted")
        right.addRow(tr("A turn takes"), hbox(Stretched(self._seconds), unit, gap=5))
        self._sides = left, right
        self._columns = hbox(Stretched(left), Stretched(right), gap=12)
        scrolling = Scrolling(holder(self._columns))
        scrolling.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.setLayout(padded(vbox(scrolling, self._refusal, gap=4), 10, 8))
        self.setFocusProxy(self._named)
        InSight(self, self._refresh, document.changed)
        self._refusals.changed.connect(self._show_controls)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Put one column under the other where they do not fit side by side."""
        needed, ways = sum(side.minimumSize().width() for side in self._sides), QBoxLayout.Direction
        self._columns.setDirection(
            ways.LeftToRight if needed + MARGINS <= self.width() else ways.TopToBottom
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismissed.emit()
        else:
            super().keyPressEvent(event)

    def _take_rule(self, rule: Rule, read_value: Callable[[], Any]) -> None:
        self._change(
            lambda board: with_rule(board, rule.name, read_value()), tr("change the rules")
        )

    def _take_named(self, name: str) -> None:
        self._change(lambda board: with_named_rules(board, name), tr("change the rules"))

    def _take_seconds(self) -> None:
        def changed(board: Board) -> Board:
            seconds = require_positive(
                self._seconds.number(), tr("Seconds per turn"), MAX_SECONDS_PER_TURN
            )
            return replace(board, seconds_per_turn=seconds)

        if self._seconds.isModified():
            self._change(changed, tr("change the pace"))

    def _change(self, change: Callable[[Board], Board], description: str) -> None:
        self._refresh(self._document.try_edit(change, description))

    def _refresh(self, refusal: str = "") -> None:
        self._refusals.follow()
        board = self._document.board
        alone = replace(board.rules.in_force(), players=1)
        names = (name for name, rules in NAMED_RULES.items() if rules == alone)
        self._named.show_text(next(names, ""))
        self._seconds.show_number(board.seconds_per_turn)
        self._show_controls()
        self._refusal.setText(sentence_case(refusal))

    def _show_controls(self) -> None:
        """Keep the old refusals until the new are known, so that nothing flickers."""
        self._refused = self._refusals.result or self._refused
        self._named.show_refusals(self._refused.get(RULE_SET, {}))
        for control in self._controls:
            control.show_rules(self._document.board.rules, self._refused.get(control.rule.name, {}))
