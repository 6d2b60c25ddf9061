"""How long a game takes with each die, or with each number of players."""

from functools import partial
from statistics import median

import numpy as np
from PySide6.QtCore import QPointF, Qt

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
from snl_desktop.text.numbers import MISSING, duration, number, plus_minus
from snl_desktop.text.statistics import about
from snl_desktop.text.wording import (
    board_caption,
    length_text,
    pace_text,
    rule_phrases,
    sentence_case,
)
from snl_desktop.ui.state.results import WhatIf

MOST_SIDES = 30
OTHER_DICE = {"2d6": MOST_SIDES + 2.0}  # where they stand, apart from the single dice
DICE_NAMES = {2.0: tr("coin"), **{float(n): str(n) for n in (4, 6, 8, 10, 12, 15, 20, 25, 30)}}
TALLEST = 4  # times the middle bar; one that is taller runs off the top


def row_name(row: Row, vary: Vary) -> str:
    if vary == "changes":
        return row.change
    return sentence_case(rule_phrases(row.board.rules)[vary])


def mean_words(row: Row) -> str:
    if row.exact or row.mean is None:
        return number(row.mean, 2)
    return f"≈ {number(row.mean, 2)} {plus_minus(row.margin or 0)}"


def time_words(row: Row) -> str:
    if row.minutes is None:
        return row.no_mean_reason or MISSING
    return about(duration(row.minutes), row.exact)


def _place(board: Board, vary: Vary) -> float | None:
    """Along the axis. The board's own dice may have no place."""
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
    timed = {place: row.minutes for place, row in rows.items() if row.minutes}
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
    is_exact = all(row.exact for row in rows.values())

    def read(at: QPointF) -> Readout:
        if (row := rows.get(round(at.x()))) is None:
            return Readout()
        length = length_text(row.board.rules, row.mean, mean_words(row)) if row.mean else ""
        return Readout(f"{row_name(row, vary)}: {time_words(row)}\n{length}".strip(), row)

    return Chart(
        title,
        Axis(across, (min(names) - 0.7, max(names) + 0.9), names=names),
        Axis(tr("Mean minutes") if is_exact else tr("Minutes (estimates)"), (0, 1.35 * top)),
        series,
        keys=keys,
        legend_corner=Qt.Corner.TopRightCorner if vary == "dice" else Qt.Corner.TopLeftCorner,
        caption=f"{board_caption(board)}; {pace_text(board)}",
        summary="; ".join(f"{row_name(row, vary)}: {time_words(row)}" for row in rows.values()),
        read=read,
        stops=partial(in_a_row, np.array(list(rows), float), top / 2),
    )
