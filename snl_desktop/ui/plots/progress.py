"""Plots of something settling: a run's mean, and a design search's best board."""

import math
from dataclasses import dataclass

import numpy as np

from snl_desktop.art.theme import color
from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.game.formatting import counted, number
from snl_desktop.game.wording import length_unit, rules_summary
from snl_desktop.studies.design.run import Progress
from snl_desktop.ui.plots.items import Area
from snl_desktop.ui.plots.lengths import caption
from snl_desktop.ui.plots.plot import DASHED, Key, Plot, line_pen
from snl_desktop.ui.state.run import History


@dataclass(frozen=True)
class MeanData:
    run: Tally
    history: History
    exact: float | None


class RunningMean(Plot[MeanData]):
    def __init__(self) -> None:
        super().__init__("running_mean", "The mean as games accumulate")
        self.x_axis.logarithmic = True
        self.box.setLimits(xMin=0, xMax=13, minXRange=0.05, minYRange=1e-4)
        self._band, self._mean, self._exact = self.add(Area()), self.add_curve(1), self.add_curve(2)

    def redraw(self, data: MeanData | None) -> None:
        theme, drawn = self.theme, data is not None and len(data.history) > 0
        for item in (self._band, self._mean, self._exact):
            item.setVisible(drawn)
        self.keys, self.hint = (), "Run a simulation to watch its mean settle."
        self.set_titles("Games", f"Mean {length_unit(data.run.board.rules)}s" if data else "Mean")
        if data is None or not drawn:
            self.frame((0, 6), (0, 100))
            if data is not None and data.run.unfinished:
                self.hint = "Some games did not finish, so the run has no mean."
            return
        games, means, margins = np.array(data.history).T
        across, end = np.log10(games), math.log10(max(data.run.wanted, 10))
        outline = np.r_[across, across[::-1]], np.r_[means + margins, (means - margins)[::-1]]
        self._band.fill(*outline, color(theme.accent, 60))
        self._mean.show_line(across, means, line_pen(theme.accent))
        self.keys = [Key("Mean so far, with its 95% band", theme.accent)]
        self._exact.setVisible(data.exact is not None)
        if data.exact is not None:
            level = np.full(2, data.exact)
            self._exact.show_line(np.array([0, end]), level, line_pen(theme.exact, 1.3, DASHED))
            self.keys = [
                *self.keys,
                Key(f"Exact mean {number(data.exact, 3)}", theme.exact, DASHED),
            ]
        middle, half = data.exact or means[-1], 0.75 * (data.run.std or 0) or 1.0
        self.frame((math.log10(2), end), (middle - half, middle + half))
        self.hint, self.caption = "", caption(data.run.board, data.run)

    def describe(self, x: float, y: float) -> str:
        if self.data is None or not self.data.history:
            return ""
        games, mean, margin = min(self.data.history, key=lambda at: abs(math.log10(at[0]) - x))
        return f"{counted(games, 'game')}: {number(mean, 3)} ± {number(margin, 3)}"


class SearchPlot(Plot[Progress]):
    """For a target it shows the miss, which falls by factors of ten; else the mean itself."""

    def __init__(self) -> None:
        super().__init__("design_progress", "The best board so far")
        self.y_axis.logarithmic = True
        self.y_axis.words = lambda value: f"{value:.3g}".replace("e+0", "e").replace("e-0", "e-")
        self.box.setMouseEnabled(x=False, y=False)
        self._goal, self._drafts, self._best = (self.add_curve(depth) for depth in range(3))

    def redraw(self, data: Progress | None) -> None:
        for item in (self._goal, self._drafts, self._best):
            item.hide()
        if data is None or not data.history:
            self.keys, self.hint = (), "The search's progress will show here."
            self.set_titles("Seconds", "Best so far")
            self.frame((0, 10), (0, 2))
            return
        order, theme = data.order, self.theme
        unit = "minutes" if order.goal == "minutes" else f"{length_unit(order.kept.rules)}s"
        seconds, values, drafts = np.array(data.history).T
        self.keys, shown = [Key("Best board", theme.accent)], np.zeros(0)
        if order.target is not None:
            values = np.maximum(np.abs(values - order.target), order.tolerance / 100)
            shown = np.full(2, math.log10(order.tolerance))
            self._goal.show_line(
                np.array([0, data.seconds + 1]), shown, line_pen(theme.exact, 1.3, DASHED)
            )
            self.keys = [*self.keys, Key("Near enough", theme.exact, DASHED)]
        logs, end = np.log10(values), max(data.seconds * 1.15, 0.1)
        steps = np.repeat(np.r_[seconds, end], 2)[1:-1], np.repeat(logs, 2)
        split = 2 * int(drafts.sum())
        self._best.show_line(steps[0][split:], steps[1][split:], line_pen(theme.accent, 2.5))
        if split:
            self._drafts.show_line(steps[0][:split], steps[1][:split], line_pen(theme.muted, 1.2))
            self.keys = [*self.keys, Key("Drafts, still too tangled", theme.muted)]
        low, high = min(np.r_[logs, shown]), max(np.r_[logs, shown])
        self.frame((0, end), (low - 0.1 * (high - low) - 0.01, high + 0.3 * (high - low) + 0.01))
        self.set_titles("Seconds", f"Off target by, in {unit}" if order.target else f"Mean {unit}")
        self.hint = ""
        self.caption = f"{order.quota} added; {rules_summary(order.kept.rules)}; seed {order.seed}"
