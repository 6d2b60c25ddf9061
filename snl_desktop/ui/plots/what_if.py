"""How long a game takes with each die, or with each number of players."""

from statistics import median

import numpy as np
from PySide6.QtCore import QPointF, Qt, Signal

from snl_desktop.art.theme import color
from snl_desktop.game.board import Board
from snl_desktop.game.rules import MAX_PLAYERS
from snl_desktop.studies.compare import Row, Vary
from snl_desktop.text.numbers import MISSING, duration, number, plus_minus
from snl_desktop.text.wording import length_unit, rule_phrases, rules_summary
from snl_desktop.ui.plots.items import Bars, Dots
from snl_desktop.ui.plots.lettering import Key
from snl_desktop.ui.plots.plot import Plot
from snl_desktop.ui.state.results import WhatIf

MOST_SIDES = 30
OTHER_DICE = {"2d6": MOST_SIDES + 2.0}  # where they stand, apart from the single dice
DICE_NAMES = {2.0: "coin", **{float(n): str(n) for n in (4, 6, 8, 10, 12, 15, 20, 25, 30)}}
TALLEST = 4  # times the middle bar; one that is taller runs off the top


def row_name(row: Row, vary: Vary) -> str:
    if vary == "changes":
        return row.change
    name = rule_phrases(row.board.rules)[vary]
    return name[0].upper() + name[1:]


def mean_words(row: Row) -> str:
    if row.exact or row.mean is None:
        return number(row.mean, 2)
    return f"≈ {number(row.mean, 2)} {plus_minus(row.margin or 0)}"


def time_words(row: Row) -> str:
    if row.minutes is None:
        return row.no_mean_reason or MISSING
    return ("" if row.exact else "≈ ") + duration(row.minutes)


def _place(board: Board, vary: Vary) -> float | None:
    """Along the axis. The board's own dice may have no place."""
    if vary == "players":
        return board.rules.players
    dice = board.rules.dice
    if not isinstance(dice, str):
        return None
    single = dice.startswith("d") and 2 <= int(dice[1:]) <= MOST_SIDES
    return int(dice[1:]) if single else OTHER_DICE.get(dice)


class WhatIfPlot(Plot[WhatIf]):
    row_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__("what_if_plot", "What if")
        self.box.setMouseEnabled(x=False, y=False)
        self._rows: dict[float, Row] = {}  # by their places
        self.bars = self.add(Bars())
        self._own = self.add(Bars(), depth=1)
        self._quickest = self.add(Bars(), depth=2)
        self._endless = self.add(Dots(), depth=3)

    def redraw(self, data: WhatIf | None) -> None:
        for item in (self.bars, self._own, self._quickest, self._endless):
            item.hide()
        self._rows, self.keys = {}, []
        if data is None or not data.comparison.rows:
            return
        rows, vary, theme = data.comparison.rows, data.vary, self.theme
        places = ((_place(row.board, vary), row) for row in rows)
        self._rows = {place: row for place, row in places if place is not None}
        self._label(rows[0].board, vary)
        timed = {place: row.minutes for place, row in self._rows.items() if row.minutes}
        top = min(max(timed.values()), TALLEST * median(timed.values())) if timed else 1.0
        last = max(self.x_axis.names)
        self.frame((min(self.x_axis.names) - 0.7, last + 0.9), (0, 1.35 * top))

        edges = np.arange(last + 2) - 0.5
        heights = np.array([timed.get(place, 0.0) for place in range(int(last) + 1)])
        self.bars.show_bars(edges, heights, 0, color(theme.accent, 90))
        self._pick_out(self._own, _place(rows[0].board, vary), Key("As it is", theme.accent, None))
        if vary == "dice" and timed:
            quickest = min(timed, key=timed.__getitem__)
            self._pick_out(self._quickest, quickest, Key("Quickest", theme.pins[1], None))
        if endless := sorted(self._rows.keys() - timed.keys()):
            up, shades = np.full(len(endless), 0.04 * top), np.zeros(len(endless), int)
            self._endless.show_dots(np.array(endless), up, shades, [color(theme.danger)], 3)
            self.keys.append(Key("May never end", theme.danger, None))
        if not all(row.exact for row in rows):
            self.set_titles(self._titles[0], "Minutes (estimates)")
            self.caption += "; estimates from simulated games"

    def _label(self, board: Board, vary: Vary) -> None:
        if vary == "dice":
            names = DICE_NAMES | dict.fromkeys(OTHER_DICE.values(), "2 dice")
            self.title, across = "How long a game takes with each die", "Sides of the die"
        else:
            names = {float(players): str(players) for players in range(1, MAX_PLAYERS + 1)}
            self.title, across = "How long a game takes with more players", "Players"
        self.legend_corner = Qt.Corner.TopRightCorner if vary == "dice" else Qt.Corner.TopLeftCorner
        self.x_axis.names = names
        self.x_axis.redraw()
        self.set_titles(across, "Mean minutes")
        self.caption = (
            f"{board.name or 'Board'}, as it is: {rules_summary(board.rules)}; "
            f"assuming {board.seconds_per_turn:g} s a turn"
        )

    def _pick_out(self, bar: Bars, place: float | None, key: Key) -> None:
        if place is not None and (minutes := self._rows[place].minutes):
            edges = np.array([place - 0.5, place + 0.5])
            bar.show_bars(edges, np.array([minutes]), 0, color(key.colour))
            self.keys.append(key)

    def summary(self, data: WhatIf) -> str:
        rows = (row for _, row in sorted(self._rows.items()))
        return "; ".join(f"{row_name(row, data.vary)}: {time_words(row)}" for row in rows)

    def stops(self) -> list[QPointF]:
        return [QPointF(place, self.y_range[1] / 2) for place in sorted(self._rows)]

    def describe(self, x: float, y: float) -> str:
        row = self._rows.get(round(x))
        if row is None or self.data is None:
            return ""
        words = f"{row_name(row, self.data.vary)}: {time_words(row)}"
        if row.mean is None:
            return words
        return f"{words}\n{mean_words(row)} {length_unit(row.board.rules)}s"

    def pointed(self, at_something: bool) -> None:
        self.offer_click(at_something)

    def click(self, x: float, y: float) -> None:
        if (row := self._rows.get(round(x))) is not None:
            self.row_chosen.emit(row)
