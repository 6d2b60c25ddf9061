"""The tabs that only report: Statistics, Players, Game log, Running mean and Pinned."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from snl_desktop.engine.distribution import Distribution, minutes
from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.game.board import Board
from snl_desktop.game.checks import InputError, require_int
from snl_desktop.game.play import Move, missed_turns
from snl_desktop.i18n import tr
from snl_desktop.studies.analysis import MAX_AT_LEAST
from snl_desktop.text.numbers import (
    MISSING,
    Cell,
    Figure,
    duration,
    figure,
    number,
    parse_counts,
    percent,
    short,
    signed,
)
from snl_desktop.text.statistics import (
    AT_LEAST,
    about,
    answer_title,
    mean_figure,
    share_figure,
    statistics_rows,
    unfinished_note,
)
from snl_desktop.text.wording import by_unit, player_name
from snl_desktop.ui.plots.lengths import MeanData, running_mean_chart
from snl_desktop.ui.plots.plot import Plot
from snl_desktop.ui.state.pins import Pin
from snl_desktop.ui.state.playback import Playback
from snl_desktop.ui.state.results import Results
from snl_desktop.ui.state.run import Run
from snl_desktop.ui.widgets.accessibility import named
from snl_desktop.ui.widgets.buttons import Actions, button, outlined_button
from snl_desktop.ui.widgets.events import InSight
from snl_desktop.ui.widgets.labels import LEFT, ElidedLabel, Notice, label
from snl_desktop.ui.widgets.layouts import SPRING, Stretched, hbox, vbox
from snl_desktop.ui.widgets.table import Table
from snl_desktop.ui.widgets.table_model import Cells, Column

LEFT_ROWS = 7
MOST_THRESHOLDS = 12
ABOUT_THE_MARGIN = tr(
    "± is the margin of error. After a hundred games or more, the true figure lies within it "
    "about 19 times in 20; after fewer, less often."
)
SIMULATED = Column(tr("Simulated"), tip=ABOUT_THE_MARGIN)
ANSWER = Column(tr("Exact"), fits="100.00%", tip=ABOUT_THE_MARGIN)
LEFT_COLUMNS = (Column(fits="Std deviation", align=LEFT), SIMULATED, ANSWER)
RIGHT_COLUMNS = (Column(fits="90th percentile", align=LEFT), SIMULATED, ANSWER)
SEAT_ANSWER = Column(tr("Exact"), fits="over 99.99%")
SEAT_WINS = Column(tr("Simulated wins"), fits="")
SEAT_COLUMNS = (Column(tr("Seat"), align=LEFT), SEAT_WINS, SEAT_ANSWER)
TURN = Column(tr("Round"), fits="100,000")
LOG_COLUMNS = (TURN, Column(tr("Move"), align=LEFT, indent=6))
FIGURE_COLUMNS = (
    Column(tr("Mean"), fits="100.00"),
    Column(tr("Median"), fits=""),
    Column(tr("1 in 10 over"), fits=""),
    Column(tr("Time"), fits="10.0 min"),
    Column(tr("Mean vs now"), fits=""),
)


class Statistics(QWidget):
    said = Signal(str)

    def __init__(self, run: Run) -> None:
        super().__init__()
        self._run = run
        self._results: Results | None = None
        self._thresholds = list(AT_LEAST)
        self._left = Table("statistics", tr("Statistics"), LEFT_COLUMNS)
        self._right = Table("percentiles", tr("Percentiles and chances"), RIGHT_COLUMNS)
        self._at_least = named(QLineEdit(", ".join(map(str, AT_LEAST))), "at_least", tr("At least"))
        self._at_least.setMaximumWidth(90)
        self._at_least.setToolTip(tr("The lengths whose chances the table gives, such as 50, 80"))
        self._at_least.editingFinished.connect(self._read_thresholds)
        self._about_run = named(ElidedLabel("muted"), "run_seed", tr("The run's seed and speed"))
        self._about_run.setToolTip(
            tr("The same seed gives the same games: see Simulate > Custom run")
        )
        self._note = Notice("unfinished_note", tr("Unfinished games"), "danger")
        tables = hbox(self._left, self._right, gap=18)
        below = hbox(Stretched(self._about_run), label(tr("At least")), self._at_least, gap=4)
        self.setLayout(vbox(Stretched(tables), self._note, below, gap=2))

    def show_results(self, results: Results) -> None:
        self._results = results
        board, run = results.board, results.run
        rows = statistics_rows(board, run, results.answer, self._thresholds)
        for table, part in ((self._left, rows[:LEFT_ROWS]), (self._right, rows[LEFT_ROWS:])):
            table.set_title(ANSWER, answer_title(board.rules))
            table.show_column(SIMULATED, run is not None)
            table.set_rows([row for row in part if row.simulated or row.answer])
        self._left.set_hint(results.why_missing)
        about_run = [tr("Seed {seed}", seed=run.seed)] if run else []
        if self._run.speed is not None:
            about_run.append(tr("{speed} games a second", speed=short(round(self._run.speed))))
        self._about_run.setText(" · ".join(about_run))
        self._note.setText(unfinished_note(run) if run else "")

    def _read_thresholds(self) -> None:
        try:
            typed = parse_counts(self._at_least.text())
            asked = {require_int(turns, tr("At least"), 0, MAX_AT_LEAST) for turns in typed}
            self._thresholds = sorted(asked)[:MOST_THRESHOLDS]
        except InputError as error:
            self.said.emit(error.reason)
        self._at_least.setText(", ".join(map(str, self._thresholds)))
        if self._results is not None:
            self.show_results(self._results)


class PlayersPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._table = Table("win_shares", tr("Win share by seat"), SEAT_COLUMNS)
        self._words = named(label(wrap=True), "table_time", tr("Fairness and time at the table"))
        self.setLayout(hbox(Stretched(self._table), Stretched(vbox(self._words, SPRING)), gap=20))

    def show_results(self, results: Results) -> None:
        rules, answer = results.board.rules, results.answer
        self._table.set_title(SEAT_ANSWER, answer_title(rules))
        self._table.show_column(SEAT_WINS, results.run is not None)
        self._table.set_rows(
            [
                (player_name(seat), _wins(results.run, seat), _wins(answer, seat, with_margin=True))
                for seat in range(1, rules.players + 1)
            ]
        )
        paragraphs = [_fairness(answer), *_time_at_the_table(results, answer)] if answer else []
        where = tr("To see who is ahead from a position, drag the tokens there on the Play page.")
        self._words.setText("\n\n".join([*paragraphs, where] if rules.players > 1 else paragraphs))


def _wins(lengths: Distribution | None, seat: int, with_margin: bool = False) -> Cell:
    if lengths is None:
        return ""
    share = lengths.win_share[seat - 1]
    if isinstance(lengths, Tally) and not lengths.knows(lengths.max_turns + 2):
        return tr("{share} or more", share=percent(share, 2))
    return share_figure(share, lengths if with_margin else None)


def _fairness(answer: Distribution) -> str:
    players = len(answer.win_share)
    if players == 1:
        return tr("Add players to see whether going first helps.")
    first, last = (_wins(answer, seat) for seat in (1, players))
    if None in answer.known_win_shares:
        return tr("Too many games were still going at the turn limit to tell who wins.")
    if answer.exact:
        return tr(
            "The first player wins {first} of games, and the last {last}.", first=first, last=last
        )
    return tr(
        "The first player wins an estimated {first} of games, and the last {last}.",
        first=first,
        last=last,
    )


def _time_at_the_table(results: Results, answer: Distribution) -> list[str]:
    if not results.timed:
        return []
    usual = minutes(results.board, answer.mean_total_turns)
    slow = minutes(results.board, answer.total_turns.percentile(90))
    if usual is None or slow is None:
        return []
    turns = about(number(answer.mean_total_turns, 2 if answer.exact else 1), answer.exact)
    return [
        tr(
            "A game has {turns} turns in all, on average: about {usual} at the table. 1 game "
            "in 10 takes over {slow}.",
            turns=turns,
            usual=duration(usual),
            slow=duration(slow),
        )
    ]


class Entry(NamedTuple):
    move: int  # the index of its move, or of the one that it follows
    turn: int
    missed_by: int | None = None


class GameLog(QWidget):
    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._playback = playback
        self._moves: list[Move] = []
        self._entries: list[Entry] = []
        self._title = named(ElidedLabel("muted"), "game_title", tr("Which game"))
        self._table = Table(
            "game_log", tr("Moves"), LOG_COLUMNS, tr("Watch a game to see its moves here.")
        )
        self.setLayout(vbox(Stretched(self._table), self._title, gap=2))
        InSight(self, self._refresh, playback.changed)

    def _refresh(self) -> None:
        playback = self._playback
        self._catch_up()
        self._table.set_title(TURN, by_unit(playback.board.rules, tr("Turn"), tr("Round")))
        self._table.set_lazy_rows(len(self._entries), self._row)
        self._table.scrollToBottom()
        self._title.setText(". ".join(filter(None, (playback.title, playback.outcome))))

    def _catch_up(self) -> None:
        """Catch up only with what has changed, since a game may have any number of moves."""
        playback, entries = self._playback, self._entries
        if self._moves is not playback.moves:
            self._moves = playback.moves
            entries.clear()
        while entries and entries[-1].move >= playback.done:
            entries.pop()
        for index in range(entries[-1].move + 1 if entries else 0, playback.done):
            move = self._moves[index]
            entries.append(Entry(index, move.turn))
            for turn, seat in missed_turns(move, playback.board):
                entries.append(Entry(index, turn, missed_by=seat))

    def _row(self, index: int) -> tuple[Figure, str]:
        entry, playback = self._entries[index], self._playback
        if entry.missed_by is not None:
            who = playback.subject(entry.missed_by)
            story = tr("{who} misses a turn", who=who) if who else tr("Misses a turn")
            return figure(entry.turn), story
        return figure(entry.turn), playback.story(self._moves[entry.move], with_missed=False)


class RunningMeanPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._plot = Plot("running_mean", running_mean_chart)
        self.setLayout(hbox(self._plot))

    def show_results(self, results: Results) -> None:
        run = results.run
        if run is None:
            self._plot.show_data(None)
        else:
            means = () if run.unfinished else results.running_mean
            self._plot.show_data(MeanData(run, means, results.answer))


class PinsPanel(QWidget):
    unpinned = Signal(str)  # the pin's name

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self._pin_in_row: dict[int | None, Pin] = {}
        columns = Column(tr("Board"), align=LEFT), *FIGURE_COLUMNS
        self._table = Table("pins", tr("Pinned boards"), columns)
        self._unpin = button(tr("Unpin"), "unpin", self._unpin_selected)
        advice = label(
            tr("Pin up to four boards, then edit on: their curves stay in the plots."),
            "muted",
            wrap=True,
        )
        pin = outlined_button(actions["board_pin"])
        pin.setObjectName("pin")
        below = hbox(Stretched(advice), pin, self._unpin)
        self.setLayout(vbox(Stretched(self._table), below, gap=2))

    def show_results(self, results: Results) -> None:
        now = results.answer
        rows: list[Cells] = [(tr("On the board now"), *_cells(results.board, now, now))]
        self._pin_in_row = {}
        for pin in results.pins:
            self._pin_in_row[len(rows)] = pin
            rows.append((pin.name, *_cells(pin.board, pin.lengths, now)))
        self._table.set_rows(rows)
        self._unpin.setEnabled(bool(results.pins))

    def _unpin_selected(self) -> None:
        *_, newest = self._pin_in_row.values()
        self.unpinned.emit(self._pin_in_row.get(self._table.selected_row(), newest).name)


def _cells(board: Board, lengths: Distribution | None, now: Distribution | None) -> list[Cell]:
    if lengths is None:
        return ["?"] * len(FIGURE_COLUMNS)

    def cell(value: float | None, write: Callable[[float], str], exact: bool) -> Figure:
        return Figure(value, MISSING if value is None else about(write(value), exact))

    mean, exact = mean_figure(lengths, 2), lengths.exact
    change = lengths.mean - now.mean if lengths.mean and now and now.mean else None
    both_exact = exact and now is not None and now.exact
    return [
        replace(mean, text=about(mean.text, exact or mean.value is None)),
        *(cell(lengths.percentile(share), number, exact) for share in (50, 90)),
        cell(minutes(board, lengths.mean_total_turns), duration, exact),
        "" if lengths is now else cell(change, partial(signed, decimals=2), both_exact),
    ]
