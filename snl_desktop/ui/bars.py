"""The tool bar and the status bar."""

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSizePolicy, QSpinBox, QStatusBar, QToolBar, QWidget

from snl_desktop.game.formatting import counted, short
from snl_desktop.game.rules import MAX_PLAYERS
from snl_desktop.ui.pages.catalogue import BAR_PAGES
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.run import Run
from snl_desktop.ui.widgets.actions import Actions
from snl_desktop.ui.widgets.buttons import tool_button
from snl_desktop.ui.widgets.fields import spin_box
from snl_desktop.ui.widgets.labels import ElidedLabel, label
from snl_desktop.ui.widgets.layouts import Stretched, hbox, holder, padded
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.progress import ProgressLine
from snl_desktop.ui.widgets.speech import Announcer, announce, sentences
from snl_desktop.ui.widgets.text_size import keep_usual_size

MESSAGE_MS = 6000


def tool_bar(actions: Actions, document: Document) -> QToolBar:
    bar = named(QToolBar("Tools"), "tool_bar", "Tools")
    bar.setMovable(False)
    keep_usual_size(bar)
    bar.ensurePolished()  # so that it measures by that size
    bar.setIconSize(QSize(18, 18))
    bar.toggleViewAction().setVisible(False)
    for group in (("file_open", "file_save", "file_print"), ("edit_undo", "edit_redo")):
        bar.addActions([actions[name] for name in group])
        bar.addSeparator()
    bar.addWidget(label("Players "))
    bar.addWidget(_players_box(document))
    board_only = _add_board_buttons(bar, actions)
    actions["page_board"].toggled.connect(board_only.setVisible)
    spring = QWidget()
    spring.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    bar.addWidget(spring)
    bar.addActions([actions[f"page_{page.name}"] for page in BAR_PAGES])
    return bar


def _add_board_buttons(bar: QToolBar, actions: Actions) -> QAction:
    """They lead to the Board page, so on any other they would only be in the way."""
    watch = tool_button(actions["game_play"], words=True)
    watch.setObjectName("watch_button")
    watch.setMinimumWidth(bar.fontMetrics().horizontalAdvance("Pause the game") + 46)
    simulate = tool_button(actions["simulate_million"])
    simulate.setProperty("primary", True)
    pause, stop = (tool_button(actions[name]) for name in ("simulate_pause", "simulate_stop"))
    return bar.addWidget(holder(padded(hbox(watch, simulate, pause, stop, gap=3), 14, 0)))


def _players_box(document: Document) -> QSpinBox:
    box = spin_box("players", "Players", 1, MAX_PLAYERS, document.board.rules.players)
    box.valueChanged.connect(document.set_players)
    document.changed.connect(lambda: box.setValue(document.board.rules.players))
    return box


class StatusBar(QStatusBar):
    """On the left, what a click will do now, or a passing message; on the right, the run."""

    def __init__(self, run: Run) -> None:
        super().__init__()
        self._run = run
        self._hint = ""
        self._left = named(ElidedLabel("muted"), "status_hint", "Hint")
        self._right = named(label(), "run_status", "Progress of the run")
        self._right.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._progress = ProgressLine("run_progress", "Progress")
        self._progress.setFixedWidth(110)
        self._message = QTimer(self, interval=MESSAGE_MS, singleShot=True)
        self._message.timeout.connect(lambda: self.set_hint(self._hint))
        self._announcer = Announcer(self)
        self.setSizeGripEnabled(False)
        parts = hbox(Stretched(self._left), self._progress, self._right)
        self.addPermanentWidget(holder(padded(parts, 8, 0)), stretch=1)
        run.changed.connect(self._show_run)
        self._show_run()

    def set_hint(self, hint: str) -> None:
        self._hint = hint
        if not self._message.isActive():
            self._left.setText(hint)

    def say(self, message: str) -> None:
        self._left.setText(message)
        self._message.start()
        announce(self, message)

    def _show_run(self) -> None:
        run, tally = self._run, self._run.results
        if self._progress.isHidden() == run.running:
            self._progress.setVisible(run.running)
        if tally is None:
            self._right.setText("Getting ready…" if run.running else "")
            self._progress.set_share(0)
            self._announcer.follow("")
            return
        self._progress.set_share(tally.games / tally.wanted)
        games = counted(tally.games, "game")
        if tally.games < tally.wanted and run.paused:
            games = f"Paused at {games}"
        elif tally.games < tally.wanted and not run.running:
            games = f"Stopped at {games}"
        parts = [games, f"seed {tally.seed}"]
        if run.speed is not None:
            parts.insert(1, f"{short(round(run.speed))} a second")
        elif run.running and not run.full_speed:
            parts.insert(1, "slowed down to watch")
        self._right.setText("  ·  ".join(parts))
        mean = "" if tally.mean is None else f"Their mean is {short(tally.mean)}"
        self._announcer.follow("" if run.running else sentences(f"Simulated: {games}", mean))
