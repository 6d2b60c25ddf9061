"""The house rules, the board's size and its name, in plain words."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QLineEdit, QWidget

from snl_desktop.game.board import MAX_NAME_LENGTH, MAX_SECONDS_PER_TURN, Board, Jump
from snl_desktop.game.checks import positive
from snl_desktop.game.declaring import Rule, Stage
from snl_desktop.game.errors import InputError
from snl_desktop.game.formatting import counted
from snl_desktop.game.rules import RULES, Rules
from snl_desktop.game.wording import jump_name
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.pages.board.rule_controls import control_for
from snl_desktop.ui.pages.board.sizes import USUAL_SIZES, read_size, size_text
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.widgets.drop_down import DropDown
from snl_desktop.ui.widgets.labels import label, set_or_hide
from snl_desktop.ui.widgets.layouts import SPRING, Stretched, form, hbox, vbox
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.numbers import NumberEdit

NAMED_RULES = {
    "The 2016 study's": Rules(),
    "Exact finish": Rules(finish="exact"),
    "Bounce, and sixes roll again": Rules(finish="bounce", roll_again=True),
}
MOST_JUMPS_NAMED = 40


class RulesPanel(QWidget):
    """Its controls for the rules are made from their declarations."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._name = named(QLineEdit(maxLength=MAX_NAME_LENGTH), "board_name", "Name of the board")
        self._name.editingFinished.connect(self._take_name)
        self._size = DropDown("board_size", "Size of the board", USUAL_SIZES, typed=True)
        self._size.setToolTip("Columns × rows, or a number of squares from 4 to 1,024")
        self._size.entered.connect(self._take_size)
        self._named = DropDown("rule_set", "Named rules", NAMED_RULES)
        self._named.setPlaceholderText("House rules")
        self._named.entered.connect(self._take_named)
        self._seconds = NumberEdit("seconds_per_turn", "Seconds per turn")
        self._seconds.editingFinished.connect(self._take_seconds)
        self._refusal = named(label(tone="danger", wrap=True), "rules_refusal", "Why not")
        in_order = sorted(RULES, key=lambda rule: rule.stage)
        self._controls = [control_for(rule, self._take_rule) for rule in in_order]

        left = form(("Name", self._name), ("Size", self._size), ("Rules", self._named), gap=3)
        right = form(gap=3)
        for control in self._controls:
            side = left if control.rule.stage is Stage.TABLE else right
            if control.caption:
                side.addRow(control.caption, control.widget)
            else:
                side.addRow(control.widget)
        unit = label("seconds, we assume", "muted")
        left.addRow("A turn takes", hbox(Stretched(self._seconds), unit, gap=5))
        columns = hbox(Stretched(left), Stretched(right), gap=20)
        self.setLayout(vbox(columns, self._refusal, SPRING, gap=3))
        document.changed.connect(self._refresh)
        self._refresh()

    def _change(self, changed: Callable[[Board], Board], description: str) -> None:
        """What is refused changes nothing: the controls go back, and the reason shows."""
        try:
            self._document.edit(changed(self._document.board), description)
        except InputError as error:
            self._refresh(str(error))
        else:
            self._refresh()

    def _take_rule(self, rule: Rule, read_value: Callable[[], Any]) -> None:
        def changed(board: Board) -> Board:
            return replace(board, rules=replace(board.rules, **{rule.name: read_value()}))

        self._change(changed, "change the rules")

    def _take_named(self, name: str) -> None:
        rules = replace(NAMED_RULES[name], players=self._document.board.rules.players)
        self._change(lambda board: replace(board, rules=rules), "change the rules")

    def _take_name(self) -> None:
        if self._name.isModified():
            self._change(lambda board: replace(board, name=self._name.text()), "rename the board")

    def _take_seconds(self) -> None:
        def changed(board: Board) -> Board:
            seconds = positive(self._seconds.number(), "Seconds per turn", MAX_SECONDS_PER_TURN)
            return replace(board, seconds_per_turn=seconds)

        if self._seconds.isModified():
            self._change(changed, "change the pace")

    def _take_size(self, text: str) -> None:
        def resized(board: Board) -> Board:
            size = read_size(text)
            lost = [jump for jump in board.jumps.items() if max(jump) > size.squares]
            if lost and not self._may_remove(lost, size.squares):
                return board
            kept = dict(board.jumps.items() - lost)
            return replace(board, jumps=kept, squares=size.squares, columns=size.columns)

        self._change(resized, "resize the board")

    def _may_remove(self, jumps: list[Jump], squares: int) -> bool:
        listed = ", ".join(jump_name(*jump) for jump in jumps[:MOST_JUMPS_NAMED])
        if len(jumps) > MOST_JUMPS_NAMED:
            listed += f" and {len(jumps) - MOST_JUMPS_NAMED} more"
        question = f"{squares} squares leave no room for {counted(len(jumps), 'jump')}:"
        return bool(messages.ask(self, question, listed, yes="Remove them"))

    def _refresh(self, refusal: str = "") -> None:
        board = self._document.board
        alone = replace(board.rules, players=1)
        names = (name for name, rules in NAMED_RULES.items() if rules == alone)
        self._named.show_text(next(names, ""))
        self._name.setText(board.name)
        self._size.show_text(size_text(board))
        self._seconds.show_number(board.seconds_per_turn)
        for control in self._controls:
            control.show_rules(board.rules)
        set_or_hide(self._refusal, refusal[:1].upper() + refusal[1:])
