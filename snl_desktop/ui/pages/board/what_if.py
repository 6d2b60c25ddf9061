"""What would shorten the game, which die is best, and what do more players do?"""

import math
from functools import partial
from statistics import median

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QStackedWidget, QWidget

from snl_desktop.art.chart import (
    Axis,
    Bars,
    Chart,
    Dots,
    Frame,
    LegendKey,
    Readout,
    Series,
    in_a_row,
)
from snl_desktop.game.board import Board
from snl_desktop.game.rules import MAX_PLAYERS
from snl_desktop.i18n import tr
from snl_desktop.studies.compare import Row, Vary
from snl_desktop.text.numbers import (
    MISSING,
    Cell,
    Figure,
    duration,
    number,
    plain,
    plus_minus,
    rough_percent,
)
from snl_desktop.text.statistics import about
from snl_desktop.text.wording import (
    Unit,
    board_caption,
    length_text,
    mean_title,
    pace_text,
    rule_phrase,
    sentence_case,
)
from snl_desktop.ui.plots.plot import Plot
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.results import Results, WhatIf
from snl_desktop.ui.widgets.accessibility import Announcer, named
from snl_desktop.ui.widgets.buttons import Segments, button
from snl_desktop.ui.widgets.labels import LEFT, ElidedLabel, FittedLabel
from snl_desktop.ui.widgets.layouts import SPRING, Stretched, hbox, vbox
from snl_desktop.ui.widgets.table import ButtonTable
from snl_desktop.ui.widgets.table_model import Column

QUESTIONS = {
    "changes": tr("What would help most?"),
    "dice": tr("Which die is best?"),
    "players": tr("What do more players do?"),
}
VARIED = {"changes": tr("Change"), "dice": tr("Dice"), "players": tr("Players")}
NAME = Column(tr("Change"), align=LEFT)
MEAN = Column(tr("Rounds"), fits="100.00")
TIME = Column(tr("On average"), fits="10.0 minutes shorter")
WITHIN = Column(tr("Within"), fits="Within 20 min ▾")
COLUMNS = (NAME, MEAN, TIME, WITHIN, Column(fits="  Apply  "))
MOST_SIDES = 30
OTHER_DICE = {"2d6": MOST_SIDES + 2.0}  # where they stand, apart from the single dice
DICE_NAMES = {2.0: tr("coin"), **{float(n): str(n) for n in (4, 6, 8, 10, 12, 15, 20, 25, 30)}}
TALLEST = 4  # times the middle bar; one that is taller runs off the top


class WhatIfPanel(QWidget):
    wanted = Signal(object)  # what to vary; None while it is out of sight

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._vary: Vary = "changes"
        self._results = Results(document.board)
        self._listed: list[Row] = []
        self._applied: tuple[Board, str] | None = None  # the board that it made, and its words
        self._questions = Segments("what_if", QUESTIONS)
        self._questions.show_choice(self._vary)
        self._questions.chosen.connect(self._ask)
        self._plot = Plot("what_if_plot", what_if_chart, clickable=True)
        self._plot.chosen.connect(self._show_row)
        self._table = ButtonTable("what_if_table", tr("What if"), COLUMNS)
        self._table.sort_by_clicks(TIME, descending=False)
        self._table.sorting_changed.connect(self._table.scrollToTop)
        self._table.pin_rows(1)
        self._table.button_pressed.connect(self._apply)
        self._finding = named(ElidedLabel(scale=1.02), "what_if_finding", tr("Finding"))
        self._announcer = Announcer(self)
        self._note = named(FittedLabel("muted"), "what_if_note", tr("About the comparison"))
        self._undo = button(tr("Undo"), "what_if_undo", document.history.undo)
        self._undo.setFixedHeight(self._questions.sizeHint().height())
        self._undo.hide()
        self._as_chart = named(QCheckBox(tr("Chart")), "what_if_chart")
        self._as_chart.toggled.connect(lambda: self._refresh())
        self._views = QStackedWidget()
        self._views.addWidget(self._table)
        self._views.addWidget(self._plot)
        heading = hbox(self._questions, SPRING, self._undo)
        finding = hbox(Stretched(self._finding), self._as_chart)
        self.setLayout(vbox(heading, finding, Stretched(self._views), self._note, gap=3))

    def show_results(self, results: Results) -> None:
        self._results = results
        self._refresh(hold_still=self._table.underMouse())

    def set_in_sight(self, in_sight: bool) -> None:
        self.wanted.emit(self._vary if in_sight else None)

    def leaveEvent(self, event: QEvent) -> None:
        self._refresh()

    def _ask(self, vary: Vary) -> None:
        self._vary = vary
        self._table.pin_rows(0 if vary == "players" else 1)  # the board as it is
        self._table.sort_by(NAME if vary == "players" else TIME, descending=False)
        self.wanted.emit(vary)
        self._refresh()

    def _refresh(self, hold_still: bool = False) -> None:
        """Refresh. With `hold_still`, better estimates move no row from under the pointer."""
        results, table, vary = self._results, self._table, self._vary
        found = results.what_if
        if found is not None and found.vary != vary:
            found = None
        rows = found.comparison.rows if found else ()
        selected = table.selected_row()
        chosen = None if selected is None else self._listed[selected].change
        before, self._listed = self._listed, [*rows[:1], *sorted(rows[1:], key=lambda r: r.change)]
        hold_still &= [row.change for row in before] == [row.change for row in self._listed]
        table.set_title(NAME, VARIED[vary])
        unit = Unit.of(results.board.rules) if vary == "dice" else Unit.ROUND
        table.set_title(MEAN, unit.title)
        table.set_title(WITHIN, tr("Within {limit} min", limit=plain(results.time_limit)))
        table.show_column(MEAN, vary != "changes")
        table.set_rows([_cells(row, rows[0], vary) for row in self._listed], keep_order=hold_still)
        self._select(next((row for row in rows if row.change == chosen), None))
        has_chart = vary != "changes"
        self._as_chart.setVisible(has_chart)
        self._views.setCurrentIndex(has_chart and self._as_chart.isChecked())
        self._plot.show_data(found if vary != "changes" else None)
        self._finding.setText(_finding(found) or results.why_missing)
        self._announcer.follow(self._finding.text())
        applied = self._applied[1] if self._applied and self._applied[0] is results.board else ""
        self._undo.setVisible(bool(applied))
        self._undo.setToolTip(tr("Take back “{applied}”", applied=applied))
        self._note.setText(_note(found, applied))
        self._note.setVisible(bool(self._note.text()))

    def _select(self, row: Row | None) -> None:
        if row is None:
            self._table.clearSelection()
        elif (index := self._listed.index(row)) != self._table.selected_row():
            self._table.setCurrentIndex(self._table.cell_index(index, NAME))

    def _show_row(self, row: Row) -> None:
        self._as_chart.setChecked(False)
        self._select(row)

    def _apply(self, index: int) -> None:
        row = self._listed[index]
        self._applied = row.board, row.change
        self._document.edit(row.board, f"“{row.change}”")


def _cells(row: Row, unchanged: Row, vary: Vary) -> list[Cell]:
    name, time = row_name(row, vary), time_words(row)
    if row is unchanged and vary != "changes":
        name = tr("{name} (as it is)", name=name)
    elif row is not unchanged and vary == "changes":
        time = _effect(row, unchanged)
    within = rough_percent(row.within)
    if row.within_margin is not None:
        within = f"≈ {within} {plus_minus(100 * row.within_margin)}"
    return [
        name,
        Figure(row.mean, mean_words(row), row.margin),
        Figure(row.minutes, time),
        Figure(row.within, within, row.within_margin, is_share=True),
        "" if row is unchanged else tr("Apply"),
    ]


def _effect(row: Row, unchanged: Row) -> str:
    if unchanged.minutes is None and row.minutes is not None:
        return tr("ends, in {time}", time=time_words(row))
    is_estimate = row.differs_from(unchanged) and not (row.exact and unchanged.exact)
    return about(row.effect(unchanged), exact=not is_estimate)


def _finding(found: WhatIf | None) -> str:
    if found is None or not found.comparison.is_whole:
        return ""
    rows, vary = found.comparison.rows, found.vary
    timed = [row for row in rows if row.minutes is not None]
    if not timed:
        return tr("None of these is sure to end.")
    if vary == "players":
        ends = sorted(timed, key=lambda row: row.board.rules.players)
        time, other_time = time_words(ends[0]), time_words(ends[-1])
        players, other_players = row_name(ends[0], vary), row_name(ends[-1], vary)
        return tr(
            "From {time} for {players} to {other_time} for {other_players}",
            time=time,
            players=players,
            other_time=other_time,
            other_players=other_players,
        )
    best = min(timed, key=lambda row: row.minutes or 0)
    if vary == "dice":
        dice, length = row_name(best, vary), length_text(best.board.rules, 2.0, mean_words(best))
        return tr(
            "{dice} is quickest: {length}, {time}", dice=dice, length=length, time=time_words(best)
        )
    if best is rows[0]:
        return tr("No single change makes this game shorter.")
    return f"{best.change}: {_effect(best, rows[0])}"


def _note(found: WhatIf | None, applied: str) -> str:
    parts = [tr("Applied “{applied}”.", applied=applied)] if applied else []
    if found is None:
        return " ".join(parts)
    if found.vary == "changes" and not applied:
        parts.append(tr("Changes that lengthen the game are listed too."))
    if estimated := [row for row in found.comparison.rows if not row.exact]:
        seconds = math.ceil(60 * max(row.minutes_margin for row in estimated))
        margin = duration(seconds / 60)
        with_margin = tr("≈ marks an estimate, with times good to ± {margin}.", margin=margin)
        parts.append(with_margin if seconds else tr("≈ marks an estimate."))
    return " ".join(parts)


def row_name(row: Row, vary: Vary) -> str:
    if vary == "changes":
        return row.change
    return sentence_case(rule_phrase(row.board.rules, vary))


def mean_words(row: Row) -> str:
    if row.exact or row.mean is None:
        return number(row.mean, 2)
    return f"≈ {number(row.mean, 2)} {plus_minus(row.margin or 0)}"


def time_words(row: Row) -> str:
    if row.minutes is None:
        return row.no_mean_reason or MISSING
    return about(duration(row.minutes), row.exact)


def _place(board: Board, vary: Vary) -> float | None:
    """Place a board along the axis. The board's own dice may have no place."""
    if vary == "players":
        return board.rules.players
    dice = board.rules.dice
    if not isinstance(dice, str):
        return None
    single = dice.startswith("d") and 2 <= int(dice[1:]) <= MOST_SIDES
    return int(dice[1:]) if single else OTHER_DICE.get(dice)


def what_if_chart(data: WhatIf | None, frame: Frame) -> Chart:
    """A read-out's target is a row of the comparison."""
    if data is None or not data.comparison.rows:
        return Chart(tr("What if"), Axis(), Axis())
    vary, theme, board = data.vary, frame.theme, data.comparison.rows[0].board
    places = ((_place(row.board, vary), row) for row in data.comparison.rows)
    rows = {place: row for place, row in places if place is not None}
    rows = {place: rows[place] for place in sorted(rows)}
    lengths = {place: row.mean if vary == "dice" else row.minutes for place, row in rows.items()}
    timed = {place: length for place, length in lengths.items() if length}
    top = min(max(timed.values()), TALLEST * median(timed.values())) if timed else 1.0
    title, across = tr("How long a game takes with more players"), tr("Players")
    names = {float(players): str(players) for players in range(1, MAX_PLAYERS + 1)}
    picked = [(_place(board, vary), LegendKey(tr("As it is"), theme.accent, None))]
    if vary == "dice":
        title, across = tr("How long a game takes with each die"), tr("Sides of the die")
        names = DICE_NAMES | dict.fromkeys(OTHER_DICE.values(), tr("2 dice"))
        quickest = min(timed, key=timed.__getitem__, default=None)
        picked.append((quickest, LegendKey(tr("Quickest"), theme.pins[1], None)))
    heights = np.array([timed.get(place, 0.0) for place in range(int(max(names)) + 1)])
    series: list[Series] = [Bars(np.arange(len(heights) + 1) - 0.5, heights, theme.accent, 90)]
    keys = []
    for place, key in picked:
        if place is not None and place in timed:
            series.append(Bars(place + np.array([-0.5, 0.5]), np.array([timed[place]]), key.colour))
            keys.append(key)
    if endless := sorted(rows.keys() - timed.keys()):
        series.append(Dots(np.array(endless), np.full(len(endless), 0.04 * top), theme.danger, 3))
        keys.append(LegendKey(tr("May never end"), theme.danger, None))
    up = mean_title(Unit.of(board.rules) if vary == "dice" else Unit.MINUTE)
    if not all(row.exact for row in rows.values()):
        up = tr("{name} (estimate)", name=up)

    def read(at: QPointF) -> Readout:
        if (row := rows.get(round(at.x()))) is None:
            return Readout()
        length = length_text(row.board.rules, row.mean, mean_words(row)) if row.mean else ""
        return Readout(f"{row_name(row, vary)}: {time_words(row)}\n{length}".strip(), row)

    return Chart(
        title,
        Axis(across, (min(names) - 0.7, max(names) + 0.9), names=names),
        Axis(up, (0, 1.35 * top)),
        series,
        keys=keys,
        legend_corner=Qt.Corner.TopRightCorner if vary == "dice" else Qt.Corner.TopLeftCorner,
        caption=f"{board_caption(board)}; {pace_text(board)}",
        summary="; ".join(f"{row_name(row, vary)}: {time_words(row)}" for row in rows.values()),
        read=read,
        stops=partial(in_a_row, np.array(list(rows), float), top / 2),
    )
