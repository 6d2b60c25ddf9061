"""A design's charts: how the minutes of its games are spread, and the search second by second."""

import math
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF

from snl_desktop.art.chart import (
    DASHED,
    Axis,
    Bars,
    Chart,
    Curve,
    Frame,
    LegendKey,
    Readout,
    Series,
    as_percent,
    as_steps,
    in_a_row,
    level,
    upright,
)
from snl_desktop.engine.distribution import Distribution, complement, turns_in
from snl_desktop.game.board import Board
from snl_desktop.game.checks import Array
from snl_desktop.i18n import tr
from snl_desktop.studies.design.request import DesignRequest
from snl_desktop.studies.design.run import Progress
from snl_desktop.text.numbers import duration, number, percent, significant
from snl_desktop.text.wording import Unit, board_caption, mean_title, rules_summary

MOST_BARS = 48
LEAST_LATE = 1e-6  # percent; none at all has no place on a log scale


@dataclass(frozen=True, eq=False)
class Spread:
    """A board's games in minutes."""

    board: Board
    edges: Array
    shares: Array  # of the games that end between two edges
    over: tuple[float, ...]  # of those that have ended by each edge
    median: float
    slow: float  # the 90th percentile
    slowest: float  # the 99th
    deadline: float | None
    bars_in_time: int

    @classmethod
    def of(cls, board: Board, lengths: Distribution, deadline: float | None) -> "Spread | None":
        """Return None if its games are too long to count."""
        totals, per_turn = lengths.total_turns, board.seconds_per_turn / 60
        median, slow, slowest = (totals.percentile(q) for q in (50, 90, 99))
        if median is None or slow is None or slowest is None:
            return None
        # Whole rounds to a bar, or the seats' unequal chances would make a comb of them.
        reach, players = 1.2 * slowest, board.rules.players
        width = float(players * math.ceil(reach / MOST_BARS / players))
        allowed = math.inf if deadline is None else turns_in(deadline, board.seconds_per_turn)
        shift = allowed % width if allowed < reach else 0  # so that no bar straddles the deadline
        turns = np.unique(np.r_[0, shift + width * np.arange(math.ceil(reach / width) + 1)])
        return cls(
            board=board,
            edges=turns * per_turn,
            shares=totals.between(turns),
            over=tuple(complement(totals.at_least(int(edge) + 1)) for edge in turns),
            median=median * per_turn,
            slow=slow * per_turn,
            slowest=slowest * per_turn,
            deadline=deadline,
            bars_in_time=int((turns[1:] <= float(allowed)).sum()),
        )

    def in_words(self) -> str:
        return tr(
            "Half of its games are over in {median}, nine in ten in {slow}, and 99 in 100 "
            "in {slowest}.",
            median=duration(self.median),
            slow=duration(self.slow),
            slowest=duration(self.slowest),
        )


def spread_chart(data: Spread | None, frame: Frame) -> Chart:
    title, theme = tr("How long its games take"), frame.theme
    x, y = Axis(tr("Minutes"), (0, 30)), Axis(tr("Probability"), (0, 0.1), words=as_percent)
    if data is None:
        return Chart(title, x, y, hint=tr("Its short and long games will show here."))
    edges, split, up = data.edges, data.bars_in_time, (0, 1.25 * data.shares.max())
    series: list[Series] = [
        Bars(edges[: split + 1], data.shares[:split], theme.accent),
        Bars(edges[split:], data.shares[split:], theme.muted, 150),
    ]
    keys = []
    if data.deadline is not None and data.deadline <= edges[-1]:
        series.append(upright(data.deadline, up, theme.exact, 1.3, DASHED))
        keys.append(LegendKey(tr("Time limit"), theme.exact, DASHED))

    def read(at: QPointF) -> Readout:
        bar = int(np.clip(np.searchsorted(edges, at.x()) - 1, 0, len(data.shares) - 1))
        start, end = duration(edges[bar]), duration(edges[bar + 1])
        share, so_far = percent(data.shares[bar]), percent(data.over[bar + 1])
        return Readout(
            tr(
                "{start} to {end}: {share}\n{so_far} are over by {end}",
                start=start,
                end=end,
                share=share,
                so_far=so_far,
            )
        )

    return Chart(
        title,
        replace(x, span=(0, edges[-1])),
        replace(y, span=up),
        series,
        keys=keys,
        caption=board_caption(data.board),
        summary=data.in_words(),
        read=read,
        stops=partial(in_a_row, (edges[:-1] + edges[1:]) / 2, data.shares),
    )


def goal_unit(request: DesignRequest) -> Unit:
    return Unit.MINUTE if request.in_minutes else Unit.of(request.kept.rules)


def _measure(progress: Progress) -> tuple[str, Array, float | None]:
    """Return the axis's title, each best board's height, and the height that would do, if any."""
    request, unit = progress.request, goal_unit(progress.request)
    values = np.array([found.value for found in progress.history])
    if request.target is not None:
        title = tr("{unit} off target", unit=unit.title)
        return title, np.abs(values - request.target), request.tolerance
    if request.within is None:
        return mean_title(unit), values, None
    late = np.array([100 * (1 - (found.within or 0)) for found in progress.history])
    return tr("Late games, %"), late, max(100 * (1 - request.share), LEAST_LATE)


def _three_figures(value: float) -> str:
    return significant(value, 3).replace("e+0", "e").replace("e-0", "e-")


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
    request, across = data.request, (0, max(data.seconds * 1.15, 0.1))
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
    rules = rules_summary(request.kept.rules)
    return Chart(
        title,
        Axis(tr("Seconds"), across),
        replace(y, title=measure, span=up),
        series,
        keys=keys,
        caption=tr(
            "{quota} added; {rules}; seed {seed}",
            quota=request.quota,
            rules=rules,
            seed=request.seed,
        ),
        summary=tr(
            "{measure}: from {first} to {last} in {seconds} seconds",
            measure=measure,
            first=first,
            last=last,
            seconds=seconds,
        ),
    )
