"""The figures that answer "how long will it take?" at a glance, and the run so far."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QSizePolicy, QStackedWidget, QWidget

from snl_desktop.engine import estimate
from snl_desktop.engine.distribution import Distribution, minutes
from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.game.board import Board
from snl_desktop.game.checks import InputError, require_positive
from snl_desktop.i18n import tr
from snl_desktop.studies.analysis import MAX_MINUTES
from snl_desktop.text.numbers import (
    MISSING,
    duration,
    number,
    percent,
    plain,
    plus_minus,
    rough_percent,
    short,
)
from snl_desktop.text.statistics import about, no_mean_reason
from snl_desktop.text.wording import counted, length_text
from snl_desktop.ui.state.controls import ViewOptions
from snl_desktop.ui.state.results import Results
from snl_desktop.ui.state.run import Run
from snl_desktop.ui.widgets.accessibility import Announcer, named, sentences
from snl_desktop.ui.widgets.buttons import button, icon
from snl_desktop.ui.widgets.events import follow_font
from snl_desktop.ui.widgets.fields import NumberEdit
from snl_desktop.ui.widgets.labels import ElidedLabel, FittedLabel, Notice, ProgressLine, label
from snl_desktop.ui.widgets.layouts import SPRING, Stretched, hbox, padded, vbox
from snl_desktop.ui.widgets.theme import theme_manager

FIGURE_SCALE = 1.4
HINT = tr("Simulate some games, and watch them settle on these curves.")


@dataclass(frozen=True)
class TileText:
    figure: str
    time: str = ""  # as large as the figure, since it is what a family asks about
    note: str = ""  # in the time's place
    margin: float | None = None  # in the figure's own units


def _about(results: Results, text: str) -> str:
    return about(text, exact=results.answer is None or results.answer.exact)


def _mean(results: Results, lengths: Distribution) -> TileText:
    time = minutes(results.board, lengths.mean_total_turns)
    if lengths.mean is not None and time is not None:
        length = _about(results, length_text(results.board.rules, lengths.mean))
        return TileText(length, _about(results, duration(time)), margin=lengths.margin)
    if lengths.exact:
        share = rough_percent(lengths.finish_probability)
        return TileText(no_mean_reason(lengths), note=tr("{share} of games end", share=share))
    return TileText(tr("no mean"), note=tr("some did not finish"))


def _percentile(share: int, results: Results, lengths: Distribution) -> TileText:
    turns = lengths.percentile(share)
    if turns is None:
        return TileText(MISSING, note=tr("too few games end"))
    length = _about(results, length_text(results.board.rules, turns, short(turns)))
    if lengths is results.answer and not results.timed:
        return TileText(length)
    time = minutes(results.board, lengths.total_turns.percentile(share))
    return TileText(length, _about(results, duration(time)) if time else "")


def _in_time(results: Results, lengths: Distribution) -> TileText:
    if lengths is results.answer and not results.timed:
        return TileText(results.placeholder)
    share = lengths.within(results.time_limit, results.board.seconds_per_turn)
    if share is None:
        return TileText(tr("not known"))
    margin = lengths.share_margin(share)
    is_a_bound = 0 < share < 0.001 or 0.9995 < share < 1
    text = rough_percent(share) if is_a_bound else _about(results, percent(share))
    return TileText(text, margin=None if margin is None else 100 * margin)


class Tile(QFrame):
    def __init__(
        self,
        name: str,
        title: str,
        describe: Callable[[Results, Distribution], TileText],
        last_line: QWidget | None = None,
    ) -> None:
        super().__init__()
        self._describe = describe
        self._title = FittedLabel("muted")
        self._title.setText(title)
        self._figure = named(FittedLabel(scale=FIGURE_SCALE), f"headline_{name}", title)
        self._margin = named(label(tone="muted"), f"headline_{name}_margin", title)
        self._time = named(FittedLabel(scale=FIGURE_SCALE), f"headline_{name}_time", title)
        self._note = named(FittedLabel("muted"), f"headline_{name}_note", title)
        self._last_line = QStackedWidget()
        for line in [last_line] if last_line else [self._time, self._note]:
            self._last_line.addWidget(line)
        self.setProperty("card", True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        heading = hbox(Stretched(self._title), self._margin, gap=3)
        self.setLayout(padded(vbox(heading, self._figure, self._last_line, SPRING, gap=0), 9, 3))

    def show_results(self, results: Results) -> None:
        text = self._text(results)
        self._figure.setText(text.figure)
        self._time.setText(text.time)
        self._note.setText(text.note)
        self._last_line.setCurrentIndex(bool(text.note))
        margin = None if results.answer is None else text.margin
        self._margin.setText("" if margin is None else plus_minus(margin))

    def in_words(self) -> str:
        figure = f"{self._figure.text()} {self._margin.text()}".strip()
        lines = figure, self._time.text(), self._note.text()
        return f"{self._title.text()}: {', '.join(filter(None, lines))}"

    def _text(self, results: Results) -> TileText:
        if results.headline is not None:
            return self._describe(results, results.headline)
        return TileText(results.placeholder)


class Headline(QWidget):
    time_limit_typed = Signal(float)
    said = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._time_limit = 0.0
        self._limit = NumberEdit("time_limit", tr("Minutes"))
        self._limit.setToolTip(tr("How many minutes do you have?"))
        self._limit.editingFinished.connect(self._take_time_limit)
        within = QWidget()
        words = label(tr("within"), "muted"), self._limit, label(tr("min"), "muted")
        within.setLayout(hbox(*words, SPRING, gap=4))
        self._tiles = (
            Tile("mean", tr("On average"), _mean),
            Tile("median", tr("Half end within"), partial(_percentile, 50)),
            Tile("slow", tr("1 in 10 takes over"), partial(_percentile, 90)),
            Tile("within", tr("Games that end"), _in_time, within),
        )
        self._warnings = Notice("board_warnings", tr("Warnings"), "danger")
        self._note = Notice("figures_note", tr("About the figures"), "muted")
        self._announcer = Announcer(self)
        self.setLayout(vbox(hbox(*map(Stretched, self._tiles)), self._warnings, self._note, gap=4))

    def show_results(self, results: Results) -> None:
        for tile in self._tiles:
            tile.show_results(results)
        if results.time_limit != self._time_limit:
            self._time_limit = results.time_limit
            self._limit.show_number(results.time_limit)
        marks = [tr("× marks no way home.")] if results.no_way_home else []
        self._warnings.setText(" ".join([*results.warnings, *marks]))
        self._note.setText(_note(results))
        self._announcer.follow(self._in_words() if results.timed else "")

    def _in_words(self) -> str:
        *lengths, in_time = (tile.in_words() for tile in self._tiles)
        limit = plain(self._time_limit)
        return sentences(*lengths, tr("{share} within {limit} minutes", share=in_time, limit=limit))

    def _take_time_limit(self) -> None:
        try:
            self.time_limit_typed.emit(
                require_positive(self._limit.number(), tr("Minutes"), MAX_MINUTES)
            )
        except InputError as error:
            self.said.emit(error.reason)
        self._limit.show_number(self._time_limit)


def _note(results: Results) -> str:
    if results.hidden_note:
        return results.hidden_note
    if not results.board.rules.tokens_interact:
        return ""
    answer = results.answer
    games = counted(answer.games if isinstance(answer, Tally) else estimate.GAMES, "game")
    return tr(
        "With capturing these are estimates (≈), from {games}. ± is the 95% margin of error.",
        games=games,
    )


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
