"""The classroom's charts: values piled up as dots or bars, and the samples' intervals."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
from PySide6.QtCore import QPointF

from snl_desktop.art.chart import (
    DASHED,
    DOTTED,
    Axis,
    Bars,
    Chart,
    Curve,
    Dots,
    Frame,
    LegendKey,
    Measured,
    Readout,
    Series,
    as_percent,
    in_a_row,
    under,
    upright,
)
from snl_desktop.engine.distribution import Distribution
from snl_desktop.game.checks import Array
from snl_desktop.i18n import some_of, tr, trn
from snl_desktop.studies.class_games import Samples
from snl_desktop.text.numbers import number, percent
from snl_desktop.text.statistics import about
from snl_desktop.text.wording import counted
from snl_desktop.ui.widgets.accessibility import sentences

MOST_DOTS, TALLEST_PILE = 300, 30
HEADROOM = 1.25  # times the tallest pile
CLEAR_OF_LEGEND = 0.3  # of the width, from the left
LOWEST_TOP = 3  # dots
LARGEST_RADIUS, TALLEST_ROW = 30, 110  # pixels
MOST_ROWS, FEWEST_ROWS = 50, 10
ROOM_FOR_LEGEND = 0.17  # of the rows


@dataclass(frozen=True)
class Mark:
    text: str
    at: float


@dataclass(frozen=True, eq=False)
class Shape:
    """What the pile should come to look like, as the share of all values that a bin would hold."""

    name: str
    across: Array
    shares: Array
    to_scale: bool = True  # if not, it is a backdrop as tall as the plot


@dataclass(frozen=True, eq=False, kw_only=True)
class Pile:
    title: str
    across: str
    values: Array  # NaN for one that counts but has no place
    edges: Array
    first_number: int = 1
    names: Sequence[str] = ()  # of those who gave the values; any may be empty
    shape: Shape | None = None
    guess: Mark | None = None
    own_mean: Mark | None = None
    true_mean: Mark | None = None
    of_samples: bool = False
    of_guesses: bool = False  # or else of games
    as_shares: bool = False
    watchable: bool = False
    colour: int | None = None  # among the theme's pins; None for its accent
    lengths: Distribution | None = None  # if the values are games: all games'
    hint: str = ""
    caption: str = ""

    @cached_property
    def bins(self) -> Array:
        """Return the bin of each value; NaN sorts past the last."""
        return np.searchsorted(self.edges, self.values) - 1

    @cached_property
    def counts(self) -> Array:
        return np.bincount(self.bins, minlength=len(self.edges))[: len(self.edges) - 1]

    @property
    def as_dots(self) -> bool:
        return len(self.values) <= MOST_DOTS and self.counts.max() <= TALLEST_PILE

    @property
    def unit(self) -> float:
        """The height of one value."""
        return 1 / max(len(self.values), 1) if self.as_shares or self.is_only_a_shape else 1

    @property
    def is_only_a_shape(self) -> bool:
        return not len(self.values) and self.shape is not None and self.shape.to_scale

    def counted(self, values: int) -> str:
        if self.of_guesses:
            return trn("{n} guess", "{n} guesses", values)
        return counted(values, "sample" if self.of_samples else "game")

    def middle(self, place: int | Array) -> Array:
        middle: Array = (self.edges[place] + self.edges[place + 1]) / 2
        return middle

    def members(self, place: int) -> Array:
        """The values in a bin, by index, from the bottom of its pile."""
        return np.flatnonzero(self.bins == place)


def pile_chart(data: Pile | None, frame: Frame) -> Chart:
    """A read-out's target is the number of a game that can be watched."""
    if data is None:
        return Chart(tr("Games"), Axis(), Axis())
    theme, up = frame.theme, (0.0, _top(data, frame))
    in_shares = data.as_shares or data.is_only_a_shape
    series = [_values(data, frame, up[1])]
    keys = []
    if (shape := data.shape) is not None:
        heights = shape.shares * max(len(data.values), 1) * data.unit
        if not shape.to_scale:
            heights = shape.shares / (shape.shares.max() or 1) * 0.9 * up[1]
        series.insert(0, under(shape.across, heights, 0, theme.muted, 28))
        series.append(Curve(shape.across, heights, theme.exact, 2))
        keys.append(LegendKey(shape.name, theme.exact))
    for mark, ink, style in (
        (data.true_mean, theme.exact, DASHED),
        (data.own_mean, theme.pins[2], DOTTED),
        (data.guess, theme.pins[0], DASHED),
    ):
        if mark is not None:
            series.append(upright(mark.at, up, ink, 2, style))
            keys.append(LegendKey(mark.text, ink, style))
    things = tr("Samples") if data.of_samples else tr("Guesses") if data.of_guesses else tr("Games")
    y = Axis(things, up, whole=True, widest="100.5%")
    return Chart(
        data.title,
        Axis(
            data.across, (data.edges[0], data.edges[-1]), whole=data.edges[1] - data.edges[0] >= 1
        ),
        replace(y, title=tr("Share"), words=as_percent, whole=False) if in_shares else y,
        series,
        keys=keys,
        hint=data.hint,
        caption=data.caption,
        summary=_pile_summary(data),
        read=partial(_read, data),
        measure=partial(_measure, data) if not data.of_samples else None,
        stops=partial(_stops, data),
    )


def _top(data: Pile, frame: Frame) -> float:
    shape = data.shape
    expected = float(shape.shares.max()) if shape and shape.to_scale else 0
    if data.is_only_a_shape:
        return 1.25 * expected or 1
    tallest = int(data.counts.max())  # not the curve's, or revealing that would move the dots
    least = max(LOWEST_TOP, frame.size.height() / TALLEST_ROW)  # so that dots rest on each other
    if data.as_shares:
        least = min(least, len(data.values) or 1)
    headroom = HEADROOM
    if data.counts.argmax() >= CLEAR_OF_LEGEND * len(data.counts):  # as a pile of means is
        headroom /= 1 - min(3 * frame.line / frame.size.height(), 0.4)
    return max(headroom * tallest, least) * data.unit


def _values(data: Pile, frame: Frame, top: float) -> Series:
    colour = frame.theme.accent if data.colour is None else frame.theme.pins[data.colour]
    if not data.as_dots:
        return Bars(data.edges, data.counts * data.unit, colour)
    places = np.repeat(np.arange(len(data.counts)), data.counts)
    levels = np.arange(len(places)) - np.searchsorted(places, places)
    cell = min(frame.size.width() / len(data.counts), frame.size.height() * data.unit / top)
    radius = float(np.clip(0.46 * cell, 2, LARGEST_RADIUS))
    return Dots(data.middle(places), (levels + 0.5) * data.unit, colour, radius)


def _pile_summary(data: Pile) -> str:
    many = data.counted(len(data.values))
    if not data.counts.any():
        return many
    span = _span(data.values[~np.isnan(data.values)])
    tallest = _span(data.values[data.members(int(data.counts.argmax()))])
    return tr(
        "{many}: {span}. The pile is tallest at {tallest}", many=many, span=span, tallest=tallest
    )


def _read(data: Pile, at: QPointF) -> Readout:
    """Read the dot there or, anywhere over a bar, the bar and its first value."""
    place = int(np.searchsorted(data.edges, at.x())) - 1
    height = int(at.y() / data.unit) if data.as_dots else 0
    if not 0 <= place < len(data.counts) or height >= data.counts[place]:
        return Readout()
    index, held = int(data.members(place)[height]), data.values[data.members(place)]
    which, value = index + data.first_number, _value(data.values[index])
    if not data.as_dots:
        text = f"{_span(held)}: {data.counted(len(held))}, {percent(len(held) / len(data.values))}"
        if names := [
            data.names[each] for each in data.members(place) if data.names and data.names[each]
        ]:
            text += f"\n{some_of(names, 4)}"
    elif data.names and data.names[index]:
        text = f"{data.names[index]}: {value}"
    elif data.of_guesses:
        text = tr("Guess {guess}", guess=value)
    else:
        text = (
            tr("Sample {which}: {value}", which=number(which), value=value)
            if data.of_samples
            else tr("Game {which}: {value}", which=number(which), value=value)
        )
    if not data.watchable:
        return Readout(text)
    advice = tr("Click to watch it") if data.as_dots else tr("Click to watch one")
    return Readout(f"{text}\n{advice}", which)


def _measure(data: Pile, low: float, high: float) -> Measured:
    first, last = np.clip(np.searchsorted(data.edges, [low, high]), 1, len(data.counts)).tolist()
    span = float(data.edges[first - 1]), float(data.edges[last])
    lines = [_span(np.array([max(span[0] + 0.5, 0), span[1] - 0.5]))]
    if data.lengths is not None:
        chance = float(data.lengths.between(np.maximum(np.array(span) - 0.5, 0))[0])
        lines.append(tr("probability {share}", share=about(percent(chance), data.lengths.exact)))
    if games := len(data.values):
        count = int(data.counts[first - 1 : last].sum())
        lines.append(
            tr(
                "{count} of {games} ({share})",
                count=number(count),
                games=number(games),
                share=percent(count / games),
            )
        )
    return Measured(span, "\n".join(lines))


def _stops(data: Pile) -> list[QPointF]:
    """Return every dot, or every bar."""
    return [
        QPointF(float(data.middle(place)), (height + 0.5) * data.unit)
        for place, count in enumerate(data.counts.tolist())
        for height in range(count if data.as_dots else min(count, 1))
    ]


def _span(values: Array) -> str:
    low, high = _value(values.min()), _value(values.max())
    return low if low == high else tr("{low} to {high}", low=low, high=high)


def _value(value: float) -> str:
    return number(float(value), 0 if value % 1 == 0 else 2)


@dataclass(frozen=True, eq=False)
class IntervalData:
    samples: Samples
    true_mean: Mark | None
    across: str
    caption: str

    @property
    def shown(self) -> Array:
        return np.arange(len(self.samples))[-MOST_ROWS:]


def intervals_chart(data: IntervalData | None, frame: Frame) -> Chart:
    title, theme = tr("Each sample's 95% interval"), frame.theme
    x = Axis(data.across if data else "", (0, 100))
    y = Axis(tr("Sample"), (0.4, FEWEST_ROWS), whole=True, widest="20,000")
    if data is None or not len(data.samples):
        return Chart(title, x, y, hint=tr("Each sample will be a line."))
    rows, truth = data.shown, data.true_mean
    means, margins = data.samples.means[rows], data.samples.margins[rows]
    covers = data.samples.covering(truth.at)[rows] if truth else np.full(len(rows), True)
    ends = np.r_[means - margins, means + margins, [truth.at] if truth else []]
    spare = 0.05 * float(np.ptp(ends)) or 1
    up = rows[0] + 0.2, rows[0] + 1 + max(len(rows), FEWEST_ROWS) * (1 + ROOM_FOR_LEGEND)
    series: list[Series] = []
    for which, colour, width in ((covers, theme.accent, 1.6), (~covers, theme.danger, 3)):
        # One curve for them all, broken after each.
        across = (means[which, None] + margins[which, None] * [-1, 1, 1]).ravel()
        heights = (rows[which, None] + [1, 1, np.nan]).ravel()
        series.append(Curve(across, heights, colour, width))
        series.append(Dots(means[which], rows[which] + 1.0, colour, width + 1))
    summary = trn(
        "The latest {n} interval", "The latest {n} intervals, one above another", len(rows)
    )
    keys = []
    if truth is not None:
        series.append(upright(truth.at, up, theme.exact, 2, DASHED))
        keys = [
            LegendKey(truth.text, theme.exact, DASHED),
            LegendKey(tr("Misses it"), theme.danger),
        ]
        misses = int((~covers).sum())
        summary = sentences(summary, trn("{n} misses the mean", "{n} miss the mean", misses))

    def read(at: QPointF) -> Readout:
        if (row := round(at.y()) - 1) not in rows:
            return Readout()
        mean, margin = data.samples.means[row], data.samples.margins[row]
        sample, low, high = number(row + 1), number(mean - margin, 1), number(mean + margin, 1)
        return Readout(tr("Sample {sample}: {low} to {high}", sample=sample, low=low, high=high))

    return Chart(
        title,
        replace(x, span=(ends.min() - spare, ends.max() + spare)),
        replace(y, span=up),
        series,
        keys=keys,
        caption=data.caption,
        summary=summary,
        read=read,
        stops=partial(in_a_row, means, rows + 1.0),
    )
