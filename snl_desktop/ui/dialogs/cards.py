"""The board's question cards: typed, pasted or opened."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QSize
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from snl_desktop.files.tables.cells import Sheet, text_sheet
from snl_desktop.files.tables.words import WORDS
from snl_desktop.game.board import Board, Card
from snl_desktop.game.checks import InputError
from snl_desktop.game.rules import RULE_NAMES, RULES
from snl_desktop.i18n import tr
from snl_desktop.text.wording import counted
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.dialogs.table_chooser import choose_table
from snl_desktop.ui.dialogs.table_dialog import TableDialog
from snl_desktop.ui.widgets.accessibility import named
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.editable_table import NEW_ROW, EditableTable
from snl_desktop.ui.widgets.events import finish_typing
from snl_desktop.ui.widgets.fields import DropDown
from snl_desktop.ui.widgets.labels import LEFT, label, refusal_notice
from snl_desktop.ui.widgets.layouts import Stretched, form, hbox, padded, vbox
from snl_desktop.ui.widgets.table_model import Column

QUESTION = Column(tr("Question"), align=LEFT, editable=True)
ANSWER = Column(tr("Answer"), align=LEFT, editable=True)
HOW_TO_FILL = tr(
    "Type in the top row, then Enter. Or paste or open a table, or a flash-card export. Delete "
    "removes a card."
)


class QuestionsChoice(DropDown):
    """Chooses what a question decides."""

    def __init__(self, object_name: str, questions: str) -> None:
        rule = RULES[RULE_NAMES.index("questions")]
        self._values = rule.values.offered
        labels = (rule.values.words(value).label for value in self._values)
        super().__init__(object_name, tr(rule.label), labels)
        self.choose(questions)

    @property
    def chosen(self) -> str:
        return str(self._values[self.currentIndex()])

    def choose(self, questions: str) -> None:
        self.setCurrentIndex(self._values.index(questions))


class CardsDialog(QDialog):
    def __init__(self, parent: QWidget, board: Board) -> None:
        super().__init__(parent)
        named(self, "cards_dialog", tr("Question cards"))
        self.setWindowTitle(tr("Question cards"))
        self.board = self._before = board  # as the dialog would leave it
        self._next = NEW_ROW, QUESTION  # where the cursor goes when the typing ends
        self._table = EditableTable("cards_table", tr("Question cards"), (QUESTION, ANSWER))
        is_new = not board.cards and board.rules.questions == "none"
        self._rule = QuestionsChoice("cards_rule", "jumps" if is_new else board.rules.questions)
        self._count = named(label(tone="muted"), "cards_count", tr("How many"))
        self._refusal = refusal_notice("cards_refusal")
        opening = button(tr("Open…"), "cards_open", self._open)
        pasting = button(tr("Paste"), "cards_paste", self._paste)
        clearing = button(tr("Clear"), "cards_clear", lambda: self._take([]))
        cancel = button(tr("Cancel"), "cards_cancel", self.reject)
        use = button(tr("Use the cards"), "cards_use", self._use, primary=True)
        for each in (opening, pasting, clearing, cancel, use):
            each.setAutoDefault(False)  # Enter belongs to the table
        top = hbox(Stretched(label(HOW_TO_FILL, wrap=True)), opening, pasting, clearing)
        rule = form((self._rule.accessibleName(), self._rule))
        buttons = hbox(Stretched(self._count), cancel, use)
        self.setLayout(padded(vbox(top, Stretched(self._table), rule, self._refusal, buttons)))
        self.resize(QSize(760, 560).boundedTo(parent.size()))
        QShortcut(QKeySequence.StandardKey.Paste, self).activated.connect(self._paste)
        self._table.typed.connect(self._take_typed)
        self._table.typing_ended.connect(self._go_on)
        self._table.removal_wanted.connect(self._remove)
        self._go_on(to_next_cell=True)
        self._table.setFocus()

    def reject(self) -> None:
        question = tr("Close, and lose the changes to the cards?")
        if self.board.cards == self._before.cards or messages.ask(
            self, question, "", yes=tr("Close")
        ):
            super().reject()

    def _use(self) -> None:
        finish_typing()
        try:
            if self.board.cards or self._before.cards:
                self.board = replace(
                    self.board, rules=self.board.rules.changed("questions", self._rule.chosen)
                )
        except InputError as error:
            self._refusal.setText(error.reason)
        else:
            self.accept()

    def _open(self) -> None:
        if sheets := choose_table(self, tr("Open a list")):
            self._take_table(sheets)

    def _paste(self) -> None:
        try:
            self._take_table([text_sheet(QApplication.clipboard().text())])
        except InputError as error:
            self._refusal.setText(error.reason)

    def _take_table(self, sheets: Sequence[Sheet]) -> None:
        dialog = TableDialog(
            self, self.windowTitle(), WORDS, lambda cards: counted(len(cards), "card")
        )
        if cards := dialog.ask(sheets, self.board.cards):
            self._take(cards)

    def _take_typed(self, row: int, column: Column, text: str) -> None:
        cards = list(self.board.cards)
        if row == NEW_ROW:
            if not text.strip():
                return
            row, cards = 1, [Card(""), *cards]
        question, answer = cards[row - 1]
        cards[row - 1] = Card(text, answer) if column is QUESTION else Card(question, text)
        self._take(cards)
        is_taken = self._refusal.isHidden() and row <= len(self.board.cards)
        self._next = (row, ANSWER) if column is QUESTION and is_taken else (NEW_ROW, QUESTION)

    def _remove(self, row: int) -> None:
        self._take([*self.board.cards[: row - 1], *self.board.cards[row:]])

    def _take(self, cards: Sequence[Card]) -> None:
        self._refusal.clear()
        try:
            self.board = replace(self.board, cards=cards)
        except InputError as error:
            self._refusal.setText(error.reason)
        self._go_on(to_next_cell=False)

    def _go_on(self, to_next_cell: bool) -> None:
        if not self._table.is_typing:
            self._table.set_rows([["", ""], *map(list, self.board.cards)])
        self._count.setText(counted(len(self.board.cards), "card"))
        if to_next_cell:
            self._table.move_cursor(*self._next)
