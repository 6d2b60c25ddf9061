"""The sentence that says which rules a page's figures are for, beside the way to change them."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from snl_desktop.game.board import Board
from snl_desktop.game.rules import Rules
from snl_desktop.i18n import tr
from snl_desktop.text.wording import pace_text, rule_phrases
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.labels import label
from snl_desktop.ui.widgets.layouts import Stretched, hbox, vbox
from snl_desktop.ui.widgets.naming import named

CHANGE = tr("Change rules")


def sentence(board: Board) -> str:
    phrases = rule_phrases(board.rules)
    standard = [tr("standard rules")] if phrases.keys() == rule_phrases(Rules()).keys() else []
    return " · ".join([*phrases.values(), *standard, pace_text(board)])


class RulesSentence(QWidget):
    """`narrow` puts the button under the words, for a side column."""

    def __init__(
        self, page: str, document: Document, change: Callable[[], object], *, narrow: bool = False
    ) -> None:
        super().__init__()
        self._document = document
        self._words = named(label(wrap=True), f"{page}_rules_sentence", tr("The rules"))
        self.button = button(CHANGE, f"{page}_change_rules", change)
        self.button.setMinimumWidth(self.button.sizeHint().width())
        layout = (vbox if narrow else hbox)(Stretched(self._words), self.button, gap=6)
        layout.setAlignment(self.button, Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout)
        document.changed.connect(self._refresh)
        self._refresh()

    def show_open(self, is_open: bool) -> None:
        """For a page where the same button folds the rules away again."""
        self.button.setText(tr("Done") if is_open else CHANGE)

    def _refresh(self) -> None:
        self._words.setText(sentence(self._document.board))
