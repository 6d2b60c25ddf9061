"""A run's mean, as its games accumulate."""

import math
from dataclasses import dataclass

import numpy as np

from snl_desktop.art.theme import color
from snl_desktop.engine.distribution import Distribution
from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.text.numbers import number
from snl_desktop.text.statistics import mean_figure
from snl_desktop.text.wording import counted, length_unit
from snl_desktop.ui.plots.items import DASHED, Area, line_pen
from snl_desktop.ui.plots.length_data import caption
from snl_desktop.ui.plots.lettering import Key
from snl_desktop.ui.plots.plot import Plot
from snl_desktop.ui.state.run import MeanSoFar


@dataclass(frozen=True)
class MeanData:
    run: Tally
    means: tuple[MeanSoFar, ...]
    answer: Distribution | None


class RunningMean(Plot[MeanData]):
    def __init__(self) -> None:
        super().__init__("running_mean", "The mean as games accumulate")
        self.x_axis.logarithmic = True
        self.box.setLimits(xMin=0, xMax=13, minXRange=0.05, minYRange=1e-4)
        self._band = self.add(Area())
        self._mean = self.add_curve(depth=1)
        self._answer = self.add_curve(depth=2)

    def redraw(self, data: MeanData | None) -> None:
        for item in (self._band, self._mean, self._answer):
            item.hide()
        self.set_titles("Games", f"Mean {length_unit(data.run.board.rules)}s" if data else "Mean")
        if data is None or not data.means:
            self.keys = []
            self.hint = "Run a simulation to watch its mean settle."
            if data is not None and data.run.unfinished:
                self.hint = "Some games did not finish, so the run has no mean."
            self.frame((0, 6), (0, 100))
            return
        theme, end = self.theme, math.log10(max(data.run.wanted, 10))
        across = np.log10([point.games for point in data.means])
        means = np.array([point.mean for point in data.means])
        margins = np.array([point.margin for point in data.means])
        upper, lower = means + margins, means - margins
        band = color(theme.accent, 60)
        self._band.fill(np.r_[across, across[::-1]], np.r_[upper, lower[::-1]], band)
        self._mean.show_line(across, means, line_pen(theme.accent))
        self.keys = [Key("Mean so far, with its 95% band", theme.accent)]
        answer, middle = data.answer, data.means[-1].mean
        if answer is not None and answer.mean is not None:
            middle, kind = answer.mean, "Exact" if answer.exact else "Estimated"
            self._answer.show_level(middle, end, line_pen(theme.exact, 1.3, DASHED))
            self.keys.append(Key(f"{kind} mean {mean_figure(answer)}", theme.exact, DASHED))
        half = 0.75 * data.run.std if data.run.std else 1.0
        self.frame((math.log10(2), end), (middle - half, middle + half))
        self.hint = ""
        self.caption = caption(data.run.board, data.run, answer)

    def summary(self, data: MeanData) -> str:
        return f"From {_reading(data.means[0])}. To {_reading(data.means[-1])}"

    def describe(self, x: float, y: float) -> str:
        if self.data is None or not self.data.means:
            return ""
        near = min(self.data.means, key=lambda point: abs(math.log10(point.games) - x))
        return _reading(near)


def _reading(point: MeanSoFar) -> str:
    return f"{counted(point.games, 'game')}: {number(point.mean, 3)} ± {number(point.margin, 3)}"
