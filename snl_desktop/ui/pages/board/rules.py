"""The house rules, in plain words."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from snl_desktop.game.board import MAX_SECONDS_PER_TURN, Board
from snl_desktop.game.checks import require_positive
from snl_desktop.game.rule_spec import Rule, Stage
from snl_desktop.game.rules import RULES
from snl_desktop.i18n import tr
from snl_desktop.text.wording import sentence_case
from snl_desktop.ui.pages.board.rule_choices import (
    NAMED_RULES,
    RULE_SET,
    Refusals,
    refusals,
    with_named_rules,
    with_rule,
)
from snl_desktop.ui.pages.board.rule_controls import control_for
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.task import Task
from snl_desktop.ui.widgets.drop_down import DropDown
from snl_desktop.ui.widgets.events import InSight
from snl_desktop.ui.widgets.labels import label
from snl_desktop.ui.widgets.layouts import Scrolling, Stretched, form, hbox, holder, padded, vbox
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.notices import refusal_notice
from snl_desktop.ui.widgets.numbers import NumberEdit

IN_THE_TOOL_BAR = "players"  # every page needs that one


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
        columns = hbox(Stretched(left), Stretched(right), gap=20)
        self.setLayout(padded(vbox(Scrolling(holder(columns)), self._refusal, gap=4), 10, 8))
        self.setFocusProxy(self._named)
        InSight(self, self._refresh, document.changed)
        self._refusals.changed.connect(self._show_controls)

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
        """Until the new refusals are known the old stay, so that nothing flickers."""
        self._refused = self._refusals.result or self._refused
        self._named.show_refusals(self._refused.get(RULE_SET, {}))
        for control in self._controls:
            control.show_rules(self._document.board.rules, self._refused.get(control.rule.name, {}))
