"""Asks for a run's games, seed and turn limit."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from snl_desktop.engine.simulation.run import DEFAULT_GAMES, TURN_LIMIT, new_run
from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.game.board import Board
from snl_desktop.game.checks import InputError
from snl_desktop.game.setup import GameSetup
from snl_desktop.i18n import tr
from snl_desktop.ui.widgets.accessibility import named, sentences
from snl_desktop.ui.widgets.fields import CountEdit
from snl_desktop.ui.widgets.labels import label, refusal_notice
from snl_desktop.ui.widgets.layouts import form, padded, vbox

ADVICE = tr("Up to 1e12 games, written as 2,500 or 5M or 1e9. The same seed gives the same games.")


class CustomRunDialog(QDialog):
    def __init__(self, parent: QWidget, board: Board, last: Tally | None) -> None:
        super().__init__(parent)
        named(self, "custom_run", tr("Custom run"))
        self.setWindowTitle(tr("Custom run"))
        self.run: Tally | None = None
        self._board = board
        games, limit = (last.wanted, last.max_turns) if last else (DEFAULT_GAMES, TURN_LIMIT)
        self._games = CountEdit("custom_games", tr("Games"), games)
        self._seed = CountEdit("custom_seed", tr("Seed"), None, tr("any"))
        self._limit = CountEdit("custom_max_turns", tr("Turn limit"), limit)
        self._refusal = refusal_notice("custom_refusal")
        advice = sentences(ADVICE, tr("The last run's was {seed}.", seed=last.seed) if last else "")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton(tr("Simulate"), QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        buttons.accepted.connect(self._check)
        buttons.rejected.connect(self.reject)
        fields = form(
            (tr("Games"), self._games), (tr("Seed"), self._seed), (tr("Turn limit"), self._limit)
        )
        content = vbox(fields, label(advice, "muted", wrap=True), self._refusal, buttons)
        self.setLayout(padded(content))
        self.setMinimumWidth(380)
        self._games.setFocus()
        self._games.selectAll()

    def _check(self) -> None:
        try:
            games, seed = self._games.count(), self._seed.optional_count()
            self.run = new_run(GameSetup.of(self._board), games, seed, self._limit.count())
        except InputError as error:
            self._refusal.setText(str(error))
        else:
            self.accept()
