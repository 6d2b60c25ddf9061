"""A run's mean, as its games accumulate."""

import math
from dataclasses import dataclass, replace

import numpy as np

from snl_desktop.art.chart import (
    DASHED,
    Area,
    Axis,
    Chart,
    Curve,
    Frame,
    LegendKey,
    Readout,
    Series,
    Zoom,
    level,
)
from snl_desktop.engine.distribution import Distribution
from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.i18n import tr
from snl_desktop.text.numbers import number
from snl_desktop.text.statistics import mean_figure
from snl_desktop.text.wording import Unit, counted, mean_title
from snl_desktop.ui.plots.length_data import caption
from snl_desktop.ui.state.run import MeanSoFar


@dataclass(frozen=True)
class MeanData:
    run: Tally
    means: tuple[MeanSoFar, ...]
    answer: Distribution | None


def running_mean_chart(data: MeanData | None, frame: Frame) -> Chart:
    title, theme = tr("The mean as games accumulate"), frame.theme
    x = Axis(tr("Games"), (0, 6), logarithmic=True, zoom=Zoom(0, 13, narrowest=0.05))
    if data is None or not data.means:
        hint = tr("Run a simulation to watch its mean settle.")
        if data is not None and data.run.unfinished:
            hint = tr("Some games did not finish, so the run has no mean.")
        return Chart(title, x, Axis(tr("Mean"), (0, 100)), hint=hint)
    x = replace(x, span=(math.log10(2), math.log10(max(data.run.wanted, 10))))
    games = np.log10([point.games for point in data.means])
    means = np.array([point.mean for point in data.means])
    margins = np.array([point.margin for point in data.means])
    band = np.r_[games, games[::-1]], np.r_[means + margins, (means - margins)[::-1]]
    series: list[Series] = [Area(*band, theme.accent, 60), Curve(games, means, theme.accent)]
    keys = [LegendKey(tr("Mean so far, with its 95% band"), theme.accent)]
    answer, middle = data.answer, data.means[-1].mean
    if answer is not None and answer.mean is not None:
        middle, mean = answer.mean, mean_figure(answer)
        series.append(level(middle, x.span, theme.exact))
        name = (
            tr("Exact mean {mean}", mean=mean)
            if answer.exact
            else tr("Estimated mean {mean}", mean=mean)
        )
        keys.append(LegendKey(name, theme.exact, DASHED))
    half = 0.75 * data.run.std if data.run.std else 1.0
    up = mean_title(Unit.of(data.run.board.rules))
    first, last = _reading(data.means[0]), _reading(data.means[-1])
    return Chart(
        title,
        x,
        Axis(up, (middle - half, middle + half), zoom=Zoom(None, None, narrowest=1e-4)),
        series,
        keys=keys,
        caption=caption(data.run.board, data.run, answer),
        summary=tr("From {first}. To {last}", first=first, last=last),
        read=lambda at: Readout(_reading(data.means[np.abs(games - at.x()).argmin()])),
    )


def _reading(point: MeanSoFar) -> str:
    return f"{counted(point.games, 'game')}: {number(point.mean, 3)} ± {number(point.margin, 3)}"
