"""The house rules, the board's size and its name, in plain words."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QLineEdit, QWidget

from snl_desktop.game.board import MAX_NAME_LENGTH, MAX_SECONDS_PER_TURN, Board
from snl_desktop.game.errors import InputError, shown
from snl_desktop.game.formatting import counted
from snl_desktop.game.numerals import parse_count
from snl_desktop.game.rules import Rules
from snl_desktop.game.wording import dice_name, jump_name
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.widgets.fields import set_quietly
from snl_desktop.ui.widgets.labels import label, set_or_hide
from snl_desktop.ui.widgets.layouts import form, hbox, vbox
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.players import players_box

NAMED_RULES = {
    "The 2016 study's": Rules(),
    "Exact finish": Rules(finish="exact"),
    "Bounce, and sixes roll again": Rules(finish="bounce", roll_again=True),
}
CHOICES: dict[str, dict[str, Any]] = {
    "finish": {"wins": "overshoot", "stays put": "exact", "bounces back": "bounce"},
    "start": {"off the board": 0, "on square 1": 1},
    "three_in_a_row": {
        "just play on": "allow",
        "cancel the turn": "cancel",
        "send you back to the start": "restart",
    },
}
ANY_ROLL = "any roll"
SIZES = ("3 × 3", "5 × 6", "6 × 6", "8 × 8", "10 × 10", "12 × 12", "20 × 20", "32 × 32")


def size_text(board: Board) -> str:
    if board.squares % board.columns:
        return f"{board.squares} in {board.columns} columns"
    return f"{board.columns} × {board.rows}"


def read_size(text: str) -> Board:
    """An empty board of a size such as "5 × 6", "37" or "37 in 8 columns"."""
    if grid := re.fullmatch(r"\s*(\d{1,5})\s*(?:[x×*]|by)\s*(\d{1,5})\s*", text.lower()):
        return Board(squares=int(grid[1]) * int(grid[2]), columns=int(grid[1]))
    pattern = r"\s*(\d{1,9})(?:\s*squares)?(?:\s+in\s+(\d{1,5})(?:\s*columns)?)?\s*"
    if count := re.fullmatch(pattern, text.lower()):
        board = Board(squares=int(count[1]))
        return replace(board, columns=int(count[2])) if count[2] else board
    raise InputError(f"Give a size like 5 × 6, or a number of squares, not {shown(text)}.")


class Choice(QComboBox):
    def __init__(
        self, object_name: str, title: str, items: Any, take: Callable[[str], None]
    ) -> None:
        super().__init__()
        named(self, object_name, title)
        self.addItems(list(items))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(8)
        self._take = take
        self.textActivated.connect(take)

    def typed_too(self, advice: str) -> "Choice":
        self.setEditable(True)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.setCompleter(None)  # type: ignore[arg-type]
        self.setToolTip(advice)
        if (line := self.lineEdit()) is not None:
            line.editingFinished.connect(lambda: self._take_typed(line))
        return self

    def show_text(self, text: str) -> None:
        self.setCurrentIndex(self.findText(text))
        self.setEditText(text)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling past a rule must not change it

    def _take_typed(self, line: QLineEdit) -> None:
        if line.isModified():
            line.setModified(False)
            self._take(line.text())


class RulesPanel(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._named = Choice("rule_set", "Named rules", NAMED_RULES, self._take_named)
        self._named.setPlaceholderText("House rules")
        self._dice = Choice(
            "rule_dice", "Dice", ("d6", "2d6", "d4", "d8", "d15", "d20"), self._take_dice
        )
        self._dice.typed_too("d6 is one ordinary die, 2d6 two of them. Or list the faces: 1,1,2,3")
        self._enter = Choice(
            "rule_enter_on", "Roll needed to enter", (ANY_ROLL, "6", "1, 6"), self._take_entry
        )
        self._enter.typed_too("Wait off the board for one of these rolls, which puts you on 1")
        self._size = Choice("board_size", "Size of the board", SIZES, self._take_size)
        self._size.typed_too("Columns × rows, or a number of squares from 4 to 1,024")
        self._choices = {rule: self._choice(rule) for rule in CHOICES}
        self._switches = {
            "chain": self._switch("chain", "One snake or ladder can lead on to another"),
            "roll_again": self._switch("roll_again", "The highest roll earns another"),
        }
        self._name = named(QLineEdit(maxLength=MAX_NAME_LENGTH), "board_name", "Name of the board")
        self._name.editingFinished.connect(self._take_name)
        self._seconds = named(QDoubleSpinBox(), "seconds_per_turn", "Seconds per turn")
        self._seconds.setRange(0.1, MAX_SECONDS_PER_TURN)
        self._seconds.setDecimals(1)
        self._seconds.setSuffix(" s (an assumption)")
        self._seconds.setKeyboardTracking(False)
        self._seconds.valueChanged.connect(self._take_seconds)
        self._refusal = named(label(tone="danger", wrap=True), "rules_refusal", "Why not")
        left = form(
            ("Name", self._name),
            ("Size", self._size),
            ("Rules", self._named),
            ("Players", players_box(document, "rule_players")),
            ("Dice", self._dice),
            ("A turn takes", self._seconds),
            gap=3,
        )
        right = form(
            ("Tokens begin", self._choices["start"]),
            ("To enter, roll", self._enter),
            ("A roll past the end", self._choices["finish"]),
            ("", self._switches["chain"]),
            ("", self._switches["roll_again"]),
            ("Three in a row", self._choices["three_in_a_row"]),
            gap=3,
        )
        self.setLayout(vbox(hbox((left, 1), (right, 1), gap=20), self._refusal, None, gap=3))
        document.changed.connect(self._refresh)
        self._refresh()

    def _choice(self, rule: str) -> Choice:
        def take(words: str) -> None:
            self._set_rules(lambda: {rule: CHOICES[rule][words]})

        return Choice(f"rule_{rule}", rule.replace("_", " ").capitalize(), CHOICES[rule], take)

    def _switch(self, rule: str, words: str) -> QCheckBox:
        box = named(QCheckBox(words), f"rule_{rule}", words)
        box.clicked.connect(lambda on: self._set_rules(lambda: {rule: on}))
        return box

    def _change(self, changed: Callable[[Board], Board], description: str) -> None:
        """What is refused changes nothing: the controls go back, and the reason shows."""
        try:
            self._document.edit(changed(self._document.board), description)
        except InputError as error:
            self._refresh(str(error))
        else:
            self._refresh()

    def _set_rules(self, changes: Callable[[], dict[str, Any]]) -> None:
        self._change(lambda b: replace(b, rules=replace(b.rules, **changes())), "change the rules")

    def _take_named(self, name: str) -> None:
        rules = replace(NAMED_RULES[name], players=self._document.board.rules.players)
        self._change(lambda board: replace(board, rules=rules), "change the rules")

    def _take_dice(self, text: str) -> None:
        self._set_rules(lambda: {"dice": text})

    def _take_entry(self, text: str) -> None:
        rolls = re.findall(r"[^,\s]+", re.sub(r"\b(any( roll)?|none|or)\b", " ", text.lower()))
        self._set_rules(lambda: {"enter_on": list(map(parse_count, rolls))})

    def _take_name(self) -> None:
        if self._name.isModified():
            self._change(lambda board: replace(board, name=self._name.text()), "rename the board")

    def _take_seconds(self, seconds: float) -> None:
        self._change(lambda board: replace(board, seconds_per_turn=seconds), "change the pace")

    def _take_size(self, text: str) -> None:
        def resized(board: Board) -> Board:
            size = read_size(text)
            kept = {a: b for a, b in board.jumps.items() if max(a, b) <= size.squares}
            lost = [jump_name(a, b) for a, b in board.jumps.items() if a not in kept]
            if lost:
                listed = ", ".join(lost[:40]) + (f" and {len(lost) - 40} more" if lost[40:] else "")
                question = f"{size.squares} squares leave no room for {counted(len(lost), 'jump')}:"
                if not messages.ask(self, question, listed, yes="Remove them"):
                    return board
            return replace(board, jumps=kept, squares=size.squares, columns=size.columns)

        self._change(resized, "resize the board")

    def _refresh(self, refusal: str = "") -> None:
        board, rules = self._document.board, self._document.board.rules
        alone = replace(rules, players=1)
        self._named.show_text(next((n for n, named in NAMED_RULES.items() if named == alone), ""))
        self._dice.show_text(dice_name(rules))
        self._enter.show_text(", ".join(map(str, rules.enter_on)) or ANY_ROLL)
        self._size.show_text(size_text(board))
        for rule, choice in self._choices.items():
            choice.setCurrentIndex(list(CHOICES[rule].values()).index(getattr(rules, rule)))
        for rule, switch in self._switches.items():
            switch.setChecked(getattr(rules, rule))
        self._switches["roll_again"].setText(f"Rolling {rules.odds.values[-1]} earns another roll")
        self._choices["three_in_a_row"].setEnabled(rules.roll_again)
        self._enter.setEnabled(rules.start == 0)
        self._name.setText(board.name)
        set_quietly(self._seconds, board.seconds_per_turn)
        set_or_hide(self._refusal, refusal[:1].upper() + refusal[1:])
