"""The run so far, live: its games, their mean, and the shortest and longest to watch."""

from PySide6.QtWidgets import QFrame

from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.game.formatting import counted, number
from snl_desktop.game.wording import length_unit
from snl_desktop.ui.state.run import Run
from snl_desktop.ui.widgets.actions import Actions
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.icons import icon
from snl_desktop.ui.widgets.labels import ElidedLabel, FittedLabel
from snl_desktop.ui.widgets.layouts import Stretched, hbox, padded
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.progress import ProgressLine
from snl_desktop.ui.widgets.speech import Announcer, sentences
from snl_desktop.ui.widgets.text_size import follow_font
from snl_desktop.ui.widgets.theme import theme_manager

HINT = "Simulate some games, and watch them settle on these curves."


class RunLine(QFrame):
    def __init__(self, run: Run, actions: Actions) -> None:
        super().__init__()
        self.setProperty("card", True)
        self._run = run
        self._hint = ElidedLabel("muted")
        self._hint.setText(HINT)
        self._words = named(FittedLabel(scale=1.1), "run_status", "The simulated games")
        self._progress = ProgressLine("run_progress", "Progress")
        self._progress.setFixedWidth(60)
        self._shortest = button("Shortest", "run_shortest", actions["game_shortest"].trigger)
        self._shortest.setToolTip("Watch the shortest game")
        self._longest = button("Longest", "run_longest", actions["game_longest"].trigger)
        self._longest.setToolTip("Watch the longest game")
        self._announcer = Announcer(self)
        words = Stretched(self._hint), Stretched(self._words)
        self.setLayout(padded(hbox(*words, self._progress, self._shortest, self._longest), 9, 0))
        follow_font(self, lambda: self.setFixedHeight(self.fontMetrics().height() + 20))
        run.changed.connect(self._refresh)
        theme_manager().changed.connect(self._draw_icons)
        self._draw_icons()
        self._refresh()

    def _draw_icons(self) -> None:
        for watch in (self._shortest, self._longest):
            watch.setIcon(icon("watch"))

    def _refresh(self) -> None:
        run, tally = self._run, self._run.results
        has_run, has_ends = run.running or tally is not None, bool(tally and tally.finished)
        for widget, shown in (
            (self._hint, not has_run),
            (self._words, has_run),
            (self._progress, run.running),
            (self._shortest, has_ends),
            (self._longest, has_ends),
        ):
            if widget.isHidden() == shown:  # even showing it again would lay the window out again
                widget.setVisible(shown)
        self._words.setText(_in_words(run, tally) if tally else "Starting…" * run.running)
        self._progress.set_share(tally.games / tally.wanted if tally else 0)
        if tally is not None:
            self._shortest.setText(f"Shortest {number(tally.shortest)}")
            self._longest.setText(f"Longest {number(tally.longest)}")
        result = self._words.text(), self._shortest.text(), self._longest.text()
        self._announcer.follow("" if run.running else sentences(*result[: 3 if has_ends else 1]))


def _in_words(run: Run, tally: Tally) -> str:
    games = counted(tally.games, "game")
    if tally.games < tally.wanted and not run.moving:
        games = f"{'Paused' if run.paused else 'Stopped'} at {games}"
    if tally.mean is None:
        return f"{games}: {tally.unfinished:,} unfinished, so no mean"
    return f"{games}: mean {number(tally.mean, 2)} {length_unit(tally.board.rules)}s"
