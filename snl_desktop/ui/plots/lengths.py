"""The histogram, the cumulative curve and the running mean of a game's length."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, Qt

from snl_desktop.art.chart import (
    DASHED,
    DOTTED,
    Area,
    Axis,
    Bars,
    Chart,
    Curve,
    Frame,
    LegendKey,
    Measured,
    Readout,
    Series,
    Zoom,
    as_percent,
    as_steps,
    in_a_row,
    level,
    round_step,
    under,
    upright,
)
from snl_desktop.engine.distribution import Distribution, Survival
from snl_desktop.engine.simulation.tally import CountedSurvival, Tally
from snl_desktop.game.checks import Array
from snl_desktop.i18n import tr
from snl_desktop.text.numbers import compact, number, percent
from snl_desktop.text.statistics import about, answer_title, mean_figure
from snl_desktop.text.wording import Unit, counted, mean_title, pace_text
from snl_desktop.ui.plots.length_data import FURTHEST, LengthData, caption, shares
from snl_desktop.ui.plots.plot import Plot
from snl_desktop.ui.state.run import MeanSoFar

MOST_SINGLE_BARS, MOST_GROUPED_BARS = 600, 250
FEW_BARS = 45  # with fewer, curves are drawn as steps, since slopes between turns would mislead
FINISHED_TITLES = {
    Unit.TURN: tr("Games finished by each turn"),
    Unit.ROUND: tr("Games finished by each round"),
    Unit.MINUTE: tr("Games finished by each minute"),
}
GOING_TITLES = {
    Unit.TURN: tr("Games still going after each turn"),
    Unit.ROUND: tr("Games still going after each round"),
    Unit.MINUTE: tr("Games still going after each minute"),
}


def bin_edges(low: float, high: float) -> Array:
    """Bin i holds the lengths above edge i, up to and including edge i + 1."""
    width = 1.0 if high - low <= MOST_SINGLE_BARS else round_step((high - low) / MOST_GROUPED_BARS)
    first = max(0, math.floor(low / width - 1))
    return width * (float(first) + np.arange(max(2, math.ceil(high / width) + 1 - first)))


class _Layout:
    """What the two charts share: their bins, their x axis, and their marks."""

    def __init__(self, data: LengthData, frame: Frame) -> None:
        self.data, self.theme = data, frame.theme
        self.span = frame.zoomed[0] if frame.zoomed else (0.0, data.reach)
        self.edges = bin_edges(*self.span)
        self.width = float(self.edges[1] - self.edges[0])
        self.middles = self.edges[:-1] + (self.width + 1) / 2
        self.base = 0.0
        if data.logarithmic:
            self.base = min(-7.0, -math.log10(data.run.games) - 0.5 if data.run else 0)

    def scaled(self, heights: Array) -> Array:
        if not self.data.logarithmic:
            return heights
        logarithms: Array = np.log10(np.maximum(heights, 10 ** (self.base - 0.5)))
        return logarithms

    def bin_at(self, x: float) -> tuple[int, int]:
        """Return the least and greatest length in the bin that is drawn at x."""
        index = int(np.clip(np.searchsorted(self.edges + 0.5, x), 1, len(self.edges) - 1))
        return int(self.edges[index - 1]) + 1, int(self.edges[index])

    def chart(
        self,
        title: str,
        titles: tuple[str, str],
        highest: float,
        simulated: list[Series],
        curve: Callable[[Survival], tuple[Array, Array]],
    ) -> Chart:
        data, theme = self.data, self.theme
        top = max(math.log10(highest) + 0.25, self.base + 1) if data.logarithmic else 1.04 * highest
        up = self.base, top
        series = simulated + [
            Curve(*curve(side), theme.pins[pin.colour]) for pin, side in data.pinned
        ]
        if data.answer is not None:
            answer = curve(data.lengths_of(data.answer))
            if data.run is None:
                series.insert(0, under(*answer, self.base, theme.accent, 38))
            series.append(Curve(*answer, theme.exact))
        if data.leading is not None:
            marks = (
                (data.mean_of(data.leading), DASHED),
                (data.lengths_of(data.leading).median, DOTTED),
            )
            series += [upright(at, up, theme.text, 1.2, style) for at, style in marks if at]
        if data.watched_length is not None:
            series.append(upright(data.watched_length, up, theme.danger, 2.5))
        zoom = Zoom(0, FURTHEST, narrowest=4)
        x = Axis(
            titles[0], self.span, whole=not data.in_minutes, per_unit=data.per_length, zoom=zoom
        )
        widest = "0.0001%" if data.logarithmic or data.reach > 1000 else "0.25%"
        y = Axis(titles[1], up, words=as_percent, logarithmic=data.logarithmic, widest=widest)
        about_it = [caption(data.board, data.run, data.answer)]
        about_it += [pace_text(data.board)] if data.in_minutes else []
        stops = partial(in_a_row, self.middles, sum(up) / 2)
        chart = Chart(title, x, y, series, caption="; ".join(about_it), stops=stops)
        return replace(chart, measure=self._measure) if data.leading else chart

    def _measure(self, low: float, high: float) -> Measured:
        (fewest, _), (_, most) = self.bin_at(low), self.bin_at(high)
        return Measured((fewest - 0.5, most + 0.5), self.data.one_bar(fewest, most))

    def own_keys(self) -> list[LegendKey]:
        data, theme, leading = self.data, self.theme, self.data.leading
        keys = [LegendKey(tr("Simulated"), theme.accent, None)] if data.run else []
        if data.answer is not None:
            keys.append(LegendKey(answer_title(data.board.rules), theme.exact))
        exact = data.answer is None or data.answer.exact
        if leading and (mean := data.mean_words(leading)):
            keys.append(LegendKey(tr("Mean {mean}", mean=about(mean, exact)), theme.text, DASHED))
        if leading and (middle := data.lengths_of(leading).median):
            median = about(data.figure(middle), exact)
            keys.append(LegendKey(tr("Median {median}", median=median), theme.text, DOTTED))
        if (watched := data.watched_length) is not None:
            length = data.span(watched, watched)
            keys.append(LegendKey(tr("This game: {length}", length=length), theme.danger))
        return keys

    def pinned_keys(self) -> list[LegendKey]:
        keys = []
        for pin, _ in self.data.pinned:
            name = (
                tr("{name} (estimate)", name=pin.name)
                if pin.board.rules.tokens_interact
                else pin.name
            )
            keys.append(LegendKey(name, self.theme.pins[pin.colour]))
        return keys


def _empty(title: str) -> Chart:
    axes = Axis(span=(0, 100)), Axis(words=as_percent)
    return Chart(title, *axes, hint=tr("No games have been played yet."))


def histogram(data: LengthData | None, frame: Frame) -> Chart:
    """A read-out's target is the least and greatest length of its bar."""
    title = tr("How long a game takes")
    if data is None:
        return _empty(title)
    layout = _Layout(data, frame)
    edges, played = layout.edges, data.played

    def curve(side: Survival) -> tuple[Array, Array]:
        heights = layout.scaled(shares(side, edges))
        if len(heights) < FEW_BARS:
            return as_steps(edges + 0.5, heights)
        return (layout.middles, heights)

    def read(at: QPointF) -> Readout:
        fewest, most = layout.bin_at(at.x())
        text = f"{data.one_bar(fewest, most)}\n{data.or_more(fewest)}" if data.leading else ""
        return Readout(text, (fewest, most) if played else None)

    sides = [side for _, side in data.pinned]
    sides += [data.lengths_of(data.answer)] if data.answer else []
    expected = max((float(shares(side, edges).max()) for side in sides), default=0.0)
    heights = played.between(edges) if played else np.zeros(len(edges) - 1)
    # The axis holds still once the bars have nearly settled.
    highest = min(1.0, max(1.08 * expected, float(heights.max()))) or 0.04
    bars = Bars(edges + 0.5, layout.scaled(heights), frame.theme.accent, base=layout.base)
    across = data.unit.title if frame.alone or data.side_by_side else ""
    if layout.width > 1:
        unit, width = data.unit.title, compact(float(f"{layout.width * data.per_length:.3g}"))
        across = tr("{unit}, {width} to a bar", unit=unit, width=width)
    return replace(
        layout.chart(title, (across, tr("Probability")), highest, [bars] if played else [], curve),
        keys=layout.own_keys() + (layout.pinned_keys() if frame.alone else []),
        hint=_why_blank(data, is_blank=not (expected or frame.zoomed)),
        summary=_tallest_bar(layout),
        read=read,
    )


def _tallest_bar(layout: _Layout) -> str:
    data = layout.data
    if data.leading is None:
        return ""
    heights = shares(data.lengths_of(data.leading), layout.edges)
    length = data.span(*layout.bin_at(layout.middles[heights.argmax()]))
    share = percent(heights.max())
    return tr(
        "The probability of each length, highest at {length}: {share}", length=length, share=share
    )


def _why_blank(data: LengthData, is_blank: bool) -> str:
    if data.answer is None:
        return "" if data.run else data.why_missing
    if data.answer.shortest is None:
        if data.answer.exact:
            return tr("No game on this board can end.")
        return tr("No game was seen to end.")
    return tr("Too few games end this soon to be seen.") if is_blank else ""


def cumulative(data: LengthData | None, frame: Frame) -> Chart:
    """On a log scale it shows the games still going, since that is where the tail can be seen."""
    if data is None:
        return _empty(FINISHED_TITLES[Unit.TURN])
    layout, accent = _Layout(data, frame), frame.theme.accent

    def curve(side: Survival) -> tuple[Array, Array]:
        edges = layout.edges
        if isinstance(side, CountedSurvival):  # nothing is known beyond the turn limit
            edges = np.unique(np.minimum(edges, side.max_turns if side.unfinished else np.inf))
        going = side.longer_than(edges)
        heights = layout.scaled(going) if data.logarithmic else 1 - going
        if layout.width > 1 or (len(edges) >= FEW_BARS and side is not data.played):
            return edges, heights
        return as_steps(np.r_[edges, edges[-1] + 1] - 0.5 * (len(edges) >= FEW_BARS), heights)

    def read(at: QPointF) -> Readout:
        length, _ = layout.bin_at(at.x())
        return Readout(f"{data.within(length)}\n{data.or_more(length)}".strip())

    simulated: list[Series] = []
    if data.played is not None:
        points = curve(data.played)
        simulated = [under(*points, layout.base, accent, 110), Curve(*points, accent, 1)]
    keys = (layout.own_keys() if frame.alone else []) + layout.pinned_keys()
    if data.watched_length is not None and (unusual := data.how_unusual(data.watched_length)):
        keys.append(LegendKey(unusual, frame.theme.danger))
    title, up, corner = FINISHED_TITLES[data.unit], tr("Finished"), Qt.Corner.BottomRightCorner
    if data.logarithmic:
        title, up, corner = GOING_TITLES[data.unit], tr("Still going"), Qt.Corner.TopRightCorner
    chart = layout.chart(title, (data.unit.title, up), 1.0, simulated, curve)
    return replace(chart, keys=keys, legend_corner=corner, summary=_quantiles(data), read=read)


def _quantiles(data: LengthData) -> str:
    if data.leading is None:
        return tr("No games have been played yet")
    ends = ((share, data.lengths_of(data.leading).percentile(share)) for share in (25, 50, 90))
    known = [tr("{share}% within {length}", share=q, length=data.span(n, n)) for q, n in ends if n]
    if known:
        return tr("Games end: {shares}", shares=", ".join(known))
    return tr("Few games end, or none")


def linked_plots() -> tuple[Plot[LengthData], Plot[LengthData]]:
    first, second = Plot("histogram", histogram, clickable=True), Plot("cdf", cumulative)
    first.zoomed_by_hand.connect(second.zoom_to)
    second.zoomed_by_hand.connect(first.zoom_to)
    return first, second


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
    keys = [LegendKey(tr("Mean so far, with its margin of error"), theme.accent)]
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
