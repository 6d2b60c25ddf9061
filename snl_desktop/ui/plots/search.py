"""A design search's best board, second by second."""

import math

import numpy as np

from snl_desktop.game.frozen import Array
from snl_desktop.studies.design.order import DesignRequest
from snl_desktop.studies.design.run import Progress
from snl_desktop.text.wording import Unit, rules_summary
from snl_desktop.ui.plots.items import DASHED, as_steps, line_pen
from snl_desktop.ui.plots.lettering import Key
from snl_desktop.ui.plots.plot import Plot

LEAST_LATE = 1e-6  # percent; none at all has no place on a log scale


def goal_unit(order: DesignRequest) -> Unit:
    return Unit.MINUTE if order.in_minutes else Unit.of(order.kept.rules)


def _measure(progress: Progress) -> tuple[str, Array, float | None]:
    """The axis's title, each best board's height, and the height that would do, if any."""
    order, unit = progress.order, goal_unit(progress.order)
    values = np.array([found.value for found in progress.history])
    if order.target is not None:
        return f"Off target by, in {unit}", np.abs(values - order.target), order.tolerance
    if order.within is None:
        return f"Mean {unit}", values, None
    late = np.array([100 * (1 - (found.within or 0)) for found in progress.history])
    return "Late games, %", late, max(100 * (1 - order.share), LEAST_LATE)


class SearchPlot(Plot[Progress]):
    """For a target it shows the miss, which falls by factors of ten; for a time limit alone, the
    share of games that are late; else the mean itself.
    """

    def __init__(self) -> None:
        super().__init__("design_progress", "The best board so far")
        self.y_axis.logarithmic = True
        self.y_axis.words = lambda value: f"{value:.3g}".replace("e+0", "e").replace("e-0", "e-")
        self.box.setMouseEnabled(x=False, y=False)
        self._goal = self.add_curve()
        self._drafts = self.add_curve(depth=1)
        self._best = self.add_curve(depth=2)

    def redraw(self, data: Progress | None) -> None:
        for item in (self._goal, self._drafts, self._best):
            item.hide()
        if data is None or not data.history:
            self.keys = []
            self.hint = "The search's progress will show here."
            self.set_titles("Seconds", "Best so far")
            self.frame((0, 10), (0, 2))
            return
        order, theme, end = data.order, self.theme, max(data.seconds * 1.15, 0.1)
        self.keys = [Key("Best board", theme.accent)]
        measure, values, enough = _measure(data)
        if enough is None:
            in_view = heights = np.log10(values)
        else:
            heights = np.log10(np.maximum(values, enough / 100))
            near_enough = math.log10(enough)
            in_view = np.r_[heights, near_enough]
            self._goal.show_level(near_enough, end, line_pen(theme.exact, 1.3, DASHED))
            self.keys.append(Key("Near enough", theme.exact, DASHED))

        times = np.array([*(found.seconds for found in data.history), end])
        drafts = sum(found.draft for found in data.history)  # they all come first
        if drafts < len(heights):
            best = as_steps(times[drafts:], heights[drafts:])
            self._best.show_line(*best, line_pen(theme.accent, 2.5))
        if drafts:
            tangled = as_steps(times[: drafts + 1], heights[:drafts])
            self._drafts.show_line(*tangled, line_pen(theme.muted, 1.2))
            self.keys.append(Key("Drafts, still too tangled", theme.muted))

        low, high = in_view.min(), in_view.max()
        self.frame((0, end), (low - 0.1 * (high - low) - 0.01, high + 0.3 * (high - low) + 0.01))
        self.set_titles("Seconds", measure)
        self.hint = ""
        self.caption = f"{order.quota} added; {rules_summary(order.kept.rules)}; seed {order.seed}"

    def summary(self, data: Progress) -> str:
        measure, values, _ = _measure(data)
        return f"{measure}: from {values[0]:.3g} to {values[-1]:.3g} in {data.seconds:.1f} seconds"
