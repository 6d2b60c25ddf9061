"""A control for each kind of value that a rule can be declared with."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QWidget

from snl_desktop.game.rule_spec import Choice, Count, Rule, Switch
from snl_desktop.game.rules import Rules
from snl_desktop.i18n import tr
from snl_desktop.text.wording import fill, parse_rule
from snl_desktop.ui.widgets.drop_down import DropDown
from snl_desktop.ui.widgets.fields import set_quietly, spin_box
from snl_desktop.ui.widgets.labels import label
from snl_desktop.ui.widgets.layouts import vbox
from snl_desktop.ui.widgets.naming import named

# It is given a way to read the new value, since reading what was typed can fail too.
Change = Callable[[Rule, Callable[[], object]], None]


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
    """Unless it lists every value, others can be typed."""

    def __init__(self, rule: Rule, change: Change) -> None:
        self._listed = {rule.values.words(value).label: value for value in rule.values.offered}
        typed = not isinstance(rule.values, Choice)
        self._list = DropDown(f"rule_{rule.name}", tr(rule.label), self._listed, typed=typed)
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
