"""The run so far, live: its games, their mean, and the shortest and longest to watch."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from snl_desktop.engine.distribution import minutes
from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.game.board import Board
from snl_desktop.i18n import tr
from snl_desktop.text.numbers import duration, number
from snl_desktop.text.wording import counted, length_text
from snl_desktop.ui.state.options import ViewOptions
from snl_desktop.ui.state.run import Run
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.events import follow_font
from snl_desktop.ui.widgets.icons import icon
from snl_desktop.ui.widgets.labels import ElidedLabel, FittedLabel
from snl_desktop.ui.widgets.layouts import Stretched, hbox, padded
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.progress import ProgressLine
from snl_desktop.ui.widgets.speech import Announcer, sentences
from snl_desktop.ui.widgets.theme import theme_manager

HINT = tr("Simulate some games, and watch them settle on these curves.")


class RunLine(QFrame):
    game_chosen = Signal(object, object)  # the run, and the game's number, which may pass 32 bits

    def __init__(self, run: Run, options: ViewOptions) -> None:
        super().__init__()
        self.setProperty("card", True)
        self._run = run
        self._options = options
        self._hint = ElidedLabel("muted")
        self._hint.setText(HINT)
        self._words = named(FittedLabel(scale=1.1), "run_status", tr("The simulated games"))
        self._progress = ProgressLine("run_progress", tr("Progress"))
        self._progress.setFixedWidth(60)
        self._shortest = button(tr("Shortest"), "run_shortest", partial(self._watch, longest=False))
        self._shortest.setToolTip(tr("Watch the shortest game"))
        self._longest = button(tr("Longest"), "run_longest", partial(self._watch, longest=True))
        self._longest.setToolTip(tr("Watch the longest game"))
        self._announcer = Announcer(self)
        words = Stretched(self._hint), Stretched(self._words)
        self.setLayout(padded(hbox(*words, self._progress, self._shortest, self._longest), 9, 0))
        follow_font(self, lambda: self.setFixedHeight(self.fontMetrics().height() + 20))
        run.changed.connect(self._refresh)
        options.changed.connect(self._refresh)
        theme_manager().changed.connect(self._draw_icons)
        self._draw_icons()
        self._refresh()

    def _watch(self, longest: bool) -> None:
        if (tally := self._run.played) is not None:
            lengths = tally.total_turns if self._options.in_minutes else tally
            self.game_chosen.emit(tally, lengths.longest_game if longest else lengths.shortest_game)

    def _draw_icons(self) -> None:
        for watch in (self._shortest, self._longest):
            watch.setIcon(icon("watch"))

    def _refresh(self) -> None:
        run, tally = self._run, self._run.played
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
        in_minutes = self._options.in_minutes
        self._words.setText(
            _in_words(run, tally, in_minutes) if tally else tr("Starting…") * run.running
        )
        self._progress.set_share(tally.games / tally.wanted if tally else 0)
        if tally is not None:
            shortest, longest = _ends(run.board, tally, in_minutes)
            self._shortest.setText(tr("Shortest {shortest}", shortest=shortest))
            self._longest.setText(tr("Longest {longest}", longest=longest))
        result = self._words.text(), self._shortest.text(), self._longest.text()
        self._announcer.follow("" if run.running else sentences(*result[: 3 if has_ends else 1]))


def _ends(board: Board, tally: Tally, in_minutes: bool) -> list[str]:
    if not in_minutes:
        return [number(tally.shortest), number(tally.longest)]
    ends = tally.total_turns.shortest, tally.total_turns.longest
    return [duration(minutes(board, turns) or 0) for turns in ends]


def _in_words(run: Run, tally: Tally, in_minutes: bool) -> str:
    games = counted(tally.games, "game")
    if tally.games < tally.wanted and not run.moving:
        games = (
            tr("Paused at {games}", games=games)
            if run.paused
            else tr("Stopped at {games}", games=games)
        )
    if tally.mean is None:
        return tr(
            "{games}: {unfinished} unfinished, so no mean",
            games=games,
            unfinished=number(tally.unfinished),
        )
    mean = length_text(tally.board.rules, tally.mean, number(tally.mean, 2))
    if in_minutes:
        mean = duration(minutes(run.board, tally.mean_total_turns) or 0)
    return tr("{games}: mean {mean}", games=games, mean=mean)
