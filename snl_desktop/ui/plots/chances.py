"""How a game swung, roll by roll."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor

from snl_desktop.game.rules import MAX_PLAYERS
from snl_desktop.text.numbers import number, percent
from snl_desktop.text.wording import counted
from snl_desktop.ui.plots.axis import as_percent, tick_text
from snl_desktop.ui.plots.items import line_pen
from snl_desktop.ui.plots.plot import Plot

LEAST_ROLLS = 10


@dataclass(frozen=True)
class Line:
    name: str
    colour: int  # among the theme's tokens
    values: tuple[float, ...]


@dataclass(frozen=True)
class Swings:
    """Each player's chance of winning; or, for one alone, the turns to go."""

    rolls: tuple[int, ...]
    lines: tuple[Line, ...]
    estimated: bool
    caption: str

    @property
    def alone(self) -> bool:
        return len(self.lines) == 1


class ChancesPlot(Plot[Swings]):
    widest_tick = "100%"

    def __init__(self) -> None:
        super().__init__("play_chart", "How the game has swung")
        self.x_axis.whole = True
        self.box.setMouseEnabled(x=False, y=False)
        self._curves = [self.add_curve() for _ in range(MAX_PLAYERS)]

    def redraw(self, data: Swings | None) -> None:
        for curve in self._curves:
            curve.hide()
        alone = data is not None and data.alone
        self.y_axis.words = tick_text if alone else as_percent
        chance = "Estimate" if data is not None and data.estimated else "Chance"
        self.set_titles("Rolls", "Turns left" if alone else chance)
        begun = data is not None and len(data.rolls) > 1
        self.hint = "" if begun else "Roll, and see how the game swings."
        if data is None or not data.rolls:
            self.frame((0, LEAST_ROLLS), (0, 1))
            return
        for curve, line in zip(self._curves, data.lines, strict=False):
            colour = QColor(self.theme.tokens[line.colour]).lighter(140 if self.theme.dark else 100)
            pen = line_pen(colour.name(), 2.4)
            curve.show_line(np.array(data.rolls), np.array(line.values), pen)
        values = np.array([line.values for line in data.lines])
        highest = values[np.isfinite(values)].max(initial=0)
        top = max(1.1 * highest, 1) if alone else min(1.02, max(1.2 * highest, 2 / len(values)))
        self.frame((0, max(1.03 * data.rolls[-1], LEAST_ROLLS)), (-0.02 * top, top))
        self.caption = data.caption

    def summary(self, data: Swings) -> str:
        rolls = counted(data.rolls[-1], "roll")
        if data.alone:
            return f"After {rolls}, {number(data.lines[0].values[-1], 1)} turns are left"
        chances = ", ".join(f"{line.name} {percent(line.values[-1])}" for line in data.lines)
        return f"The {'estimated ' if data.estimated else ''}chances after {rolls}: {chances}"

    def stops(self) -> list[QPointF]:
        """Whoever led after each roll."""
        if self.data is None:
            return []
        highest = np.nan_to_num(np.max([line.values for line in self.data.lines], axis=0))
        return list(map(QPointF, self.data.rolls, highest.tolist()))

    def describe(self, x: float, y: float) -> str:
        data = self.data
        if data is None or len(data.rolls) < 2:
            return ""
        index = int(np.abs(np.array(data.rolls) - x).argmin())
        when = f"After roll {data.rolls[index]:,}" if data.rolls[index] else "At the start"
        if data.alone:
            return f"{when}: {number(data.lines[0].values[index], 1)} turns left"
        line = min(data.lines, key=lambda line: abs(line.values[index] - y))
        about = "about " if data.estimated else ""
        return f"{when}: {line.name} {about}{percent(line.values[index])}"
