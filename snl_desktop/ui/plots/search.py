"""A design search's best board, second by second."""

import math
from dataclasses import replace

import numpy as np

from snl_desktop.art.chart import (
    DASHED,
    Axis,
    Chart,
    Curve,
    Frame,
    LegendKey,
    Series,
    as_steps,
    level,
)
from snl_desktop.game.frozen import Array
from snl_desktop.i18n import tr
from snl_desktop.studies.design.order import DesignRequest
from snl_desktop.studies.design.run import Progress
from snl_desktop.text.numbers import number
from snl_desktop.text.wording import Unit, mean_title, rules_summary

LEAST_LATE = 1e-6  # percent; none at all has no place on a log scale


def goal_unit(order: DesignRequest) -> Unit:
    return Unit.MINUTE if order.in_minutes else Unit.of(order.kept.rules)


def _measure(progress: Progress) -> tuple[str, Array, float | None]:
    """Return the axis's title, each best board's height, and the height that would do, if any."""
    order, unit = progress.order, goal_unit(progress.order)
    values = np.array([found.value for found in progress.history])
    if order.target is not None:
        title = tr("{unit} off target", unit=unit.title)
        return title, np.abs(values - order.target), order.tolerance
    if order.within is None:
        return mean_title(unit), values, None
    late = np.array([100 * (1 - (found.within or 0)) for found in progress.history])
    return tr("Late games, %"), late, max(100 * (1 - order.share), LEAST_LATE)


def _three_figures(value: float) -> str:
    return f"{value:.3g}".replace("e+0", "e").replace("e-0", "e-")


def search_chart(data: Progress | None, frame: Frame) -> Chart:
    """For a target it shows the miss, which falls by factors of ten; for a time limit alone, the
    share of games that are late; else the mean itself.
    """
    title, theme = tr("The best board so far"), frame.theme
    y = Axis(tr("Best so far"), (0, 2), words=_three_figures, logarithmic=True)
    if data is None or not data.history:
        return Chart(
            title, Axis(tr("Seconds"), (0, 10)), y, hint=tr("The search's progress will show here.")
        )
    order, across = data.order, (0, max(data.seconds * 1.15, 0.1))
    measure, values, enough = _measure(data)
    series: list[Series] = []
    keys = [LegendKey(tr("Best board"), theme.accent)]
    in_view = heights = np.log10(np.maximum(values, (enough or 0) / 100))
    if enough is not None:
        in_view = np.r_[heights, math.log10(enough)]
        series.append(level(math.log10(enough), across, theme.exact))
        keys.append(LegendKey(tr("Near enough"), theme.exact, DASHED))
    times = np.array([*(found.seconds for found in data.history), across[1]])
    if drafts := sum(found.draft for found in data.history):  # they all come first
        series.append(Curve(*as_steps(times[: drafts + 1], heights[:drafts]), theme.muted, 1.2))
        keys.append(LegendKey(tr("Drafts, still too tangled"), theme.muted))
    if drafts < len(heights):
        series.append(Curve(*as_steps(times[drafts:], heights[drafts:]), theme.accent, 2.5))
    low, high = in_view.min(), in_view.max()
    up = low - 0.1 * (high - low) - 0.01, high + 0.3 * (high - low) + 0.01
    first = _three_figures(values[0])
    last = _three_figures(values[-1])
    seconds = number(data.seconds, 1)
    rules = rules_summary(order.kept.rules)
    return Chart(
        title,
        Axis(tr("Seconds"), across),
        replace(y, title=measure, span=up),
        series,
        keys=keys,
        caption=tr(
            "{quota} added; {rules}; seed {seed}", quota=order.quota, rules=rules, seed=order.seed
        ),
        summary=tr(
            "{measure}: from {first} to {last} in {seconds} seconds",
            measure=measure,
            first=first,
            last=last,
            seconds=seconds,
        ),
    )
