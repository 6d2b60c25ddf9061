"""Shows how a table of the class's games was read, before they are taken."""

from collections.abc import Sequence

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialog, QWidget

from snl_desktop.files.tables.cells import Sheet
from snl_desktop.files.tables.lengths import LENGTHS
from snl_desktop.game.checks import InputError
from snl_desktop.game.lesson import ClassGame
from snl_desktop.i18n import some_of, tr, trn
from snl_desktop.text.numbers import number
from snl_desktop.ui.dialogs.table_chooser import TableChooser
from snl_desktop.ui.widgets.accessibility import named
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.labels import Notice, refusal_notice
from snl_desktop.ui.widgets.layouts import SPRING, Stretched, hbox, padded, vbox


class ClassGamesDialog(QDialog):
    def __init__(self, parent: QWidget, sheets: Sequence[Sheet], *, can_replace: bool) -> None:
        super().__init__(parent)
        named(self, "games_dialog", tr("The class's games"))
        self.setWindowTitle(tr("The class's games"))
        self.games: list[ClassGame] = []
        self.replaces = False
        self._chooser = TableChooser("games_table", LENGTHS)
        self._found = Notice("games_found", tr("What was read"))
        self._refusal = refusal_notice("games_refusal")
        self._add = button(tr("Add these games"), "games_add", self.accept, primary=True)
        self._add.setDefault(True)
        self._replace = button(tr("Replace the class's games"), "games_replace", self._use_alone)
        cancel = button(tr("Cancel"), "games_cancel", self.reject)
        buttons = hbox(SPRING, cancel, self._replace, self._add)
        self.setLayout(padded(vbox(Stretched(self._chooser), self._found, self._refusal, buttons)))
        self._replace.setVisible(can_replace)
        self.resize(QSize(720, 560).boundedTo(parent.window().size()))
        self._chooser.changed.connect(self._refresh)
        self._chooser.show_sheets(sheets)
        self._add.setFocus()

    def _use_alone(self) -> None:
        self.replaces = True
        self.accept()

    def _refresh(self) -> None:
        try:
            self.games, refusal = self._chooser.read(), ""
        except InputError as error:
            self.games, refusal = [], error.reason
        lengths = [number(game.length) for game in self.games if game.length is not None]
        found = trn(
            "{n} game: {lengths}",
            "{n} games: {lengths}",
            len(lengths),
            lengths=some_of(lengths, 12),
        )
        self._found.setText(found if lengths else "")
        self._refusal.setText(refusal)
        self._add.setEnabled(bool(self.games))
        self._replace.setEnabled(bool(self.games))
