"""The Simulate menu."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from snl_desktop.engine.comparison import slow_run_warning
from snl_desktop.engine.simulation.run import DEFAULT_GAMES, TURN_LIMIT, new_run
from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.game.errors import InputError
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.state.lab import Lab
from snl_desktop.ui.widgets.actions import RUN_SIZES
from snl_desktop.ui.widgets.fields import CountEdit
from snl_desktop.ui.widgets.labels import label, set_or_hide
from snl_desktop.ui.widgets.layouts import form, padded, vbox
from snl_desktop.ui.widgets.naming import named


class CustomRunDialog(QDialog):
    def __init__(self, parent: QWidget, lab: Lab) -> None:
        super().__init__(parent)
        named(self, "custom_run", "Custom run")
        self.setWindowTitle("Custom run")
        self.run: Tally | None = None
        self._lab, last = lab, lab.run.tally
        self._games = CountEdit("custom_games", "Games", last.wanted if last else DEFAULT_GAMES)
        self._seed = CountEdit("custom_seed", "Seed", None, "any")
        self._limit = CountEdit(
            "custom_max_turns", "Turn limit", last.max_turns if last else TURN_LIMIT
        )
        self._refusal = named(label(tone="danger", wrap=True), "custom_refusal", "Why not")
        self._refusal.hide()
        advice = (
            "Up to 1e12 games, written as 2,500 or 5M or 1e9. The same seed gives the same games."
        )
        advice += f" The last run's was {last.seed}." if last else ""
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton("Simulate", QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        buttons.accepted.connect(self._check)
        buttons.rejected.connect(self.reject)
        fields = form(("Games", self._games), ("Seed", self._seed), ("Turn limit", self._limit))
        self.setLayout(
            padded(vbox(fields, label(advice, "muted", wrap=True), self._refusal, buttons))
        )
        self.setMinimumWidth(380)
        self._games.setFocus()
        self._games.selectAll()

    def _check(self) -> None:
        try:
            games, seed = self._games.count(), self._seed.optional_count()
            self.run = new_run(self._lab.board, games, seed, self._limit.count())
        except InputError as error:
            set_or_hide(self._refusal, str(error))
        else:
            self.accept()


class SimulateCommands(QObject):
    def __init__(self, lab: Lab, window: QWidget) -> None:
        super().__init__(window)
        self._lab, self._window, actions, run = lab, window, lab.actions, lab.run
        self._waiting: Tally | None = None  # for the exact answer, which says if it will be slow
        for name, games in RUN_SIZES.items():
            actions.on(name, partial(self._start_games, games))
        actions.on("simulate_custom", self._start_custom)
        actions.on("simulate_stop", run.stop)
        actions["simulate_pause"].triggered.connect(run.set_paused)
        actions["simulate_full_speed"].toggled.connect(self._set_full_speed)
        actions.on(
            "game_longest",
            lambda: lab.watch_run_game(run.tally.longest_game if run.tally else None),
        )
        actions.on(
            "game_shortest",
            lambda: lab.watch_run_game(run.tally.shortest_game if run.tally else None),
        )
        lab.answers.changed.connect(self._start_waiting)
        lab.figures_changed.connect(self._refresh)
        self._refresh()

    def _set_full_speed(self, wanted: bool) -> None:
        self._lab.run.pace.full_speed = wanted

    def _start_games(self, games: int) -> None:
        self._waiting = new_run(self._lab.board, games, None)
        self._start_waiting()

    def _start_custom(self) -> None:
        dialog = CustomRunDialog(self._window, self._lab)
        if messages.run_once(dialog):
            self._waiting = dialog.run
            self._start_waiting()

    def _start_waiting(self) -> None:
        lab, run = self._lab, self._waiting
        if run is None or lab.answers.current is None:
            return
        self._waiting = None
        if not run.board.plays_like(lab.board):
            return
        warning = slow_run_warning(run, lab.answers.current.lengths)
        more = "You can stop at any time, and keep the results so far."
        if not warning or messages.ask(self._window, warning, more, yes="Simulate anyway"):
            lab.page_wanted.emit("board")
            lab.run.start(run)

    def _refresh(self) -> None:
        actions, run, exact = self._lab.actions, self._lab.run, self._lab.answers.shown
        for name in ("simulate_pause", "simulate_stop"):
            actions[name].setEnabled(run.running)
        actions["simulate_pause"].setChecked(run.paused)
        for name in ("game_longest", "game_shortest"):
            actions[name].setEnabled(bool(run.tally and run.tally.finished))
        actions["game_shortest_possible"].setEnabled(bool(exact and exact.shortest))
