"""The histogram and the cumulative curve of a game's length."""

import math

import numpy as np
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QPen

from snl_desktop.art.theme import color
from snl_desktop.engine.distribution import Survival
from snl_desktop.engine.simulation.tally import CountedSurvival
from snl_desktop.game.board import MAX_PINS
from snl_desktop.game.frozen import Array
from snl_desktop.text.numbers import percent
from snl_desktop.ui.plots.axis import as_percent, round_step, tick_text
from snl_desktop.ui.plots.items import DASHED, DOTTED, Area, Bars, Curve, as_steps, line_pen
from snl_desktop.ui.plots.length_data import FURTHEST, LengthData, caption, shares
from snl_desktop.ui.plots.lettering import Key
from snl_desktop.ui.plots.plot import Plot

MOST_SINGLE_BARS, MOST_GROUPED_BARS = 600, 250
FEW_BARS = 45  # with fewer, curves are drawn as steps, since slopes between turns would mislead


def bin_edges(low: float, high: float) -> Array:
    """Bin i holds the lengths above edge i, up to and including edge i + 1."""
    width = 1.0 if high - low <= MOST_SINGLE_BARS else round_step((high - low) / MOST_GROUPED_BARS)
    first = max(0, math.floor(low / width - 1))
    return width * (float(first) + np.arange(max(2, math.ceil(high / width) + 1 - first)))


class LengthPlot(Plot[LengthData]):
    zoom_changed = Signal(float, float)

    def __init__(self, object_name: str, title: str) -> None:
        super().__init__(object_name, title)
        self.edges = np.arange(2.0)
        self.y_axis.words = as_percent
        self.box.setMouseEnabled(y=False)
        self.box.setLimits(xMin=0, xMax=FURTHEST, minXRange=4)
        self._answer = self.add_curve(depth=3)
        self._pins = [self.add_curve(depth=2) for _ in range(MAX_PINS)]
        self.area = self.add(Area(), depth=1)
        self._mean = self.add_curve(depth=4)
        self._median = self.add_curve(depth=4)
        self._watched = self.add_curve(depth=5)

    @property
    def bin_width(self) -> float:
        return float(self.edges[1] - self.edges[0])

    @property
    def bin_middles(self) -> Array:
        return self.edges[:-1] + (self.bin_width + 1) / 2

    def follow_zoom(self, low: float, high: float) -> None:
        self.zoomed = True
        self.box.setXRange(low, high, padding=0)
        self.show_data(self.data)

    def curve(self, side: Survival, floor: float | None) -> tuple[Array, Array]:
        """Points for a distribution; logarithms, if a `floor` for them is given."""
        raise NotImplementedError

    def draw_run(self, data: LengthData, floor: float | None) -> None:
        raise NotImplementedError

    def highest(self, data: LengthData) -> float:
        return 1.0

    def stops(self) -> list[QPointF]:
        middle = sum(self.y_range) / 2
        return [QPointF(x, middle) for x in self.bin_middles.tolist()]

    def redraw(self, data: LengthData | None) -> None:
        if data is None:
            self.hint = "No games have been played yet."
            self.frame((0, 100), (0, 1))
            return
        self.hint = ""
        # Alike for both plots, so that they line up.
        self.make_room_for("0.0001%" if data.logarithmic or data.reach > 1000 else "0.25%")
        self.x_axis.whole = not data.in_minutes
        if self.x_axis.per_unit != data.per_length:
            self.x_axis.per_unit = data.per_length
            self.x_axis.redraw()
        if not self.zoomed:
            self.box.setXRange(0, data.reach, padding=0)
        self.edges = bin_edges(*self.x_range)
        floor = None
        top = self.highest(data)
        if data.logarithmic:
            floor = min(-7.0, -math.log10(data.run.games) - 0.5 if data.run else 0)
            top = max(math.log10(top) + 0.25, floor + 1)
        self.y_axis.logarithmic = data.logarithmic
        self.box.setYRange(floor or 0, top if data.logarithmic else top * 1.04, padding=0)
        self.area.hide()
        self.draw_run(data, floor)
        self._draw_answers(data, floor)
        leading, ink = data.leading, self.theme.text
        self._mark(
            self._mean, data.mean_of(leading) if leading else None, line_pen(ink, 1.2, DASHED)
        )
        median = data.lengths_of(leading).median if leading else None
        self._mark(self._median, median, line_pen(ink, 1.2, DOTTED))
        self._mark(self._watched, data.watched_length, line_pen(self.theme.danger, 2.5))
        self.caption = caption(data.board, data.run, data.answer)
        if data.in_minutes:
            self.caption += f"; assuming {data.board.seconds_per_turn:g} s a turn"

    def _draw_answers(self, data: LengthData, floor: float | None) -> None:
        theme = self.theme
        for item in (self._answer, *self._pins):
            item.hide()
        for item, (pin, lengths) in zip(self._pins, data.pinned, strict=False):
            item.show_line(*self.curve(lengths, floor), line_pen(theme.pins[pin.colour]))
        if data.answer is not None:
            curve = self.curve(data.lengths_of(data.answer), floor)
            self._answer.show_line(*curve, line_pen(theme.exact))
            if data.run is None:
                self.area.fill(*curve, color(theme.accent, 38), floor or 0)

    def _mark(self, item: Curve, turns: float | None, pen: QPen) -> None:
        item.hide()
        if turns is not None:
            item.show_line(np.full(2, float(turns)), np.array(self.y_range), pen)

    def all_keys(self, data: LengthData) -> tuple[list[Key], list[Key]]:
        """Those of this board, and those of the pinned ones."""
        theme, leading = self.theme, data.leading
        keys = [Key("Simulated", theme.accent, None)] if data.run else []
        estimated = data.answer is not None and not data.answer.exact
        if data.answer is not None:
            keys.append(Key("Estimate" if estimated else "Exact", theme.exact))
        about = "≈ " if estimated else ""
        if leading and (mean := data.mean_words(leading)):
            keys.append(Key(f"Mean {about}{mean}", theme.text, DASHED))
        if leading and (median := data.lengths_of(leading).median):
            keys.append(Key(f"Median {about}{data.figure(median)}", theme.text, DOTTED))
        if (watched := data.watched_length) is not None:
            keys.append(Key(f"This game: {data.span(watched, watched)}", theme.danger))
        pinned = []
        for pin, _ in data.pinned:
            mark = " (estimate)" if pin.board.rules.tokens_interact else ""
            pinned.append(Key(pin.name + mark, theme.pins[pin.colour]))
        return keys, pinned

    def bin_at(self, x: float) -> tuple[int, int]:
        """The least and greatest length in the bin that is drawn at x."""
        index = int(np.clip(np.searchsorted(self.edges + 0.5, x), 1, len(self.edges) - 1))
        return int(self.edges[index - 1]) + 1, int(self.edges[index])

    def _zoomed_by_hand(self) -> None:
        super()._zoomed_by_hand()
        self.zoom_changed.emit(*self.x_range)


def _scaled(heights: Array, floor: float | None) -> Array:
    return heights if floor is None else np.log10(np.maximum(heights, 10 ** (floor - 0.5)))


class Histogram(LengthPlot):
    bar_clicked = Signal(float, float)

    def __init__(self) -> None:
        super().__init__("histogram", "How long a game takes")
        self.shares_axis = True  # with the cumulative curve under it
        self.bars = self.add(Bars(), depth=1)

    def curve(self, side: Survival, floor: float | None) -> tuple[Array, Array]:
        heights = _scaled(shares(side, self.edges), floor)
        if len(heights) < FEW_BARS:
            return as_steps(self.edges + 0.5, heights)
        return self.bin_middles, heights

    def highest(self, data: LengthData) -> float:
        sides = [lengths for _, lengths in data.pinned]
        sides += [data.lengths_of(data.answer)] if data.answer else []
        answers = max((shares(side, self.edges).max() for side in sides), default=0.0)
        simulated = data.played.between(self.edges).max() if data.played else 0.0
        # The axis holds still once the bars have nearly settled.
        return min(1.0, max(1.08 * float(answers), float(simulated))) or 0.04

    def draw_run(self, data: LengthData, floor: float | None) -> None:
        self.bars.setVisible(data.played is not None)
        if data.played is not None:
            heights = _scaled(data.played.between(self.edges), floor)
            self.bars.show_bars(self.edges + 0.5, heights, floor or 0, color(self.theme.accent))
        across, grouped = f"{data.unit.title()}s", self.bin_width > 1
        if grouped:
            across += f", {tick_text(float(f'{self.bin_width * data.per_length:.3g}'))} to a bar"
        titled = self.alone or grouped or not self.shares_axis
        self.set_titles(across if titled else "", "Probability")
        keys, pinned = self.all_keys(data)
        self.keys = keys + pinned if self.alone else keys
        self.hint = self._hint_for(data)

    def summary(self, data: LengthData) -> str:
        if data.leading is None:
            return ""
        heights = shares(data.lengths_of(data.leading), self.edges)
        tallest = data.span(*self.bin_at(self.bin_middles[heights.argmax()]))
        return f"The probability of each length, highest at {tallest}: {percent(heights.max())}"

    def _hint_for(self, data: LengthData) -> str:
        answer = data.answer
        if answer is None:
            return "" if data.run else data.why_missing
        if answer.shortest is None:
            return "No game on this board can end." if answer.exact else "No game was seen to end."
        if not self.zoomed and not shares(data.lengths_of(answer), self.edges).any():
            return "Too few games end this soon to be seen."
        return ""

    def describe(self, x: float, y: float) -> str:
        if self.data is None or self.data.leading is None:
            return ""
        fewest, most = self.bin_at(x)
        return f"{self.data.one_bar(fewest, most)}\n{self.data.or_more(fewest)}"

    def pointed(self, at_something: bool) -> None:
        self.offer_click(at_something and self.data is not None and self.data.run is not None)

    def click(self, x: float, y: float) -> None:
        self.bar_clicked.emit(*map(float, self.bin_at(x)))


class Cumulative(LengthPlot):
    """On a log scale it shows the games still going, since that is where the tail can be seen."""

    legend_corner = Qt.Corner.BottomRightCorner

    def __init__(self) -> None:
        super().__init__("cdf", "Games finished by each turn")
        self._run = self.add_curve(depth=1)

    def curve(self, side: Survival, floor: float | None) -> tuple[Array, Array]:
        edges = self.edges
        if isinstance(side, CountedSurvival):  # nothing is known beyond the turn limit
            edges = np.unique(np.minimum(edges, side.max_turns if side.unfinished else np.inf))
        going = side.longer_than(edges)
        heights = 1 - going if floor is None else _scaled(going, floor)
        is_run = self.data is not None and side is self.data.played
        if self.bin_width > 1 or (len(edges) >= FEW_BARS and not is_run):
            return edges, heights
        return as_steps(np.r_[edges, edges[-1] + 1] - 0.5 * (len(edges) >= FEW_BARS), heights)

    def draw_run(self, data: LengthData, floor: float | None) -> None:
        self._run.setVisible(data.played is not None)
        if data.played is not None:
            curve, accent = self.curve(data.played, floor), self.theme.accent
            self._run.show_line(*curve, line_pen(accent, 1))
            self.area.fill(*curve, color(accent, 110), floor or 0)
        self.title = f"Games {'still going after' if floor else 'finished by'} each {data.unit}"
        self.set_titles(f"{data.unit.title()}s", "Still going" if floor else "Finished")
        self.legend_corner = Qt.Corner.TopRightCorner if floor else Qt.Corner.BottomRightCorner
        keys, pinned = self.all_keys(data)
        self.keys = keys + pinned if self.alone else pinned
        if data.watched_length is not None and (unusual := data.how_unusual(data.watched_length)):
            self.keys.append(Key(unusual, self.theme.danger))

    def summary(self, data: LengthData) -> str:
        if data.leading is None:
            return "No games have been played yet"
        lengths = data.lengths_of(data.leading)
        ends = ((share, lengths.percentile(share)) for share in (25, 50, 90))
        known = [f"{share}% within {data.span(end, end)}" for share, end in ends if end]
        return f"Games end: {', '.join(known)}" if known else "Few games end, or none"

    def describe(self, x: float, y: float) -> str:
        if self.data is None:
            return ""
        length, _ = self.bin_at(x)
        return f"{self.data.within(length)}\n{self.data.or_more(length)}".strip()


def linked_plots() -> tuple[Histogram, Cumulative]:
    histogram, cdf = Histogram(), Cumulative()
    histogram.zoom_changed.connect(cdf.follow_zoom)
    cdf.zoom_changed.connect(histogram.follow_zoom)
    return histogram, cdf
