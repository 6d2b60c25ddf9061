"""The histogram and the cumulative curve of a game's length."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import Qt, Signal

from snl_desktop.art.theme import color
from snl_desktop.engine.distribution import Distribution
from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.game.arrays import Array
from snl_desktop.game.board import Board
from snl_desktop.game.formatting import counted, number, percent, short
from snl_desktop.game.lesson import MAX_PINS
from snl_desktop.game.wording import length_unit, rules_summary
from snl_desktop.ui.plots.axis import as_percent, round_step
from snl_desktop.ui.plots.items import Area, Bars, Curve, as_steps
from snl_desktop.ui.plots.plot import DASHED, DOTTED, Key, Plot, line_pen
from snl_desktop.ui.state.pins import Pin

MOST_SINGLE_BARS, MOST_GROUPED_BARS = 600, 250
FEW_BARS = 45  # with fewer, curves are drawn as steps, since slopes between turns would mislead
FURTHEST = 1e30
ROUNDING = 1e-11  # the relative error that a sum over a million turns may have
PAST_THE_LIMIT = "not known past the turn limit"


def caption(board: Board, run: Tally | None) -> str:
    games = f"{counted(run.games, 'game')}, seed {run.seed}" if run else "exact figures, no games"
    return (
        f"{board.name or 'Board'}, {board.squares} squares; {rules_summary(board.rules)}; {games}"
    )


@dataclass(frozen=True)
class LengthData:
    board: Board
    exact: Distribution | None
    run: Tally | None
    pins: tuple[Pin, ...] = ()
    logarithmic: bool = False
    working: bool = False  # the exact figures are on their way

    @property
    def leading(self) -> Distribution | None:
        """Whose figures the markers and the read-out give."""
        return self.exact or self.run

    @cached_property
    def reach(self) -> float:
        """How many turns to show unless zoomed."""
        left_out = 1e-6 if self.logarithmic else 0.005
        sides = [side for side in (self.leading, *(pin.lengths for pin in self.pins)) if side]
        ends = [side.percentile(100 * side.finish_probability * (1 - left_out)) for side in sides]
        if self.run and (self.logarithmic or (self.exact is None and self.run.games < 200)):
            ends.append(self.run.longest)
        reach = min(max([float(end or 0) for end in ends], default=0), FURTHEST)
        if reach <= 1:
            return 10.0 if any(side.shortest for side in sides) else 100.0
        step = round_step(reach / 20)  # so that the axis does not twitch during a run
        return max(6.0, step * math.ceil(reach * 1.03 / step))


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
        self.x_axis.whole = True
        self.y_axis.words = as_percent
        self.box.setMouseEnabled(y=False)
        self.box.setLimits(xMin=0, xMax=FURTHEST, minXRange=4)
        self._exact = self.add_curve(depth=3)
        self._pins = [self.add_curve(depth=2) for _ in range(MAX_PINS)]
        self.area = self.add(Area(), depth=1)
        self._mean = self.add_curve(depth=4)
        self._median = self.add_curve(depth=4)

    @property
    def bin_width(self) -> float:
        return float(self.edges[1] - self.edges[0])

    def follow_zoom(self, low: float, high: float) -> None:
        self.zoomed = True
        self.box.setXRange(low, high, padding=0)
        self.show_data(self.data)

    def curve(self, side: Distribution, floor: float | None) -> tuple[Array, Array]:
        """Points for a distribution; logarithms, if a `floor` for them is given."""
        raise NotImplementedError

    def draw_run(self, data: LengthData, floor: float | None) -> None:
        raise NotImplementedError

    def highest(self, data: LengthData) -> float:
        return 1.0

    def redraw(self, data: LengthData | None) -> None:
        if data is None:
            self.hint = "No games have been played yet."
            self.frame((0, 100), (0, 1))
            return
        self.hint = ""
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
        self._draw_exact(data, floor)
        leading = data.leading
        self._mark(self._mean, leading.mean if leading else None, DASHED)
        self._mark(self._median, leading.median if leading else None, DOTTED)
        self.caption = caption(data.board, data.run)

    def _draw_exact(self, data: LengthData, floor: float | None) -> None:
        theme = self.theme
        for item in (self._exact, *self._pins):
            item.hide()
        for item, pin in zip(self._pins, data.pins, strict=False):
            if pin.lengths is not None:
                item.show_line(*self.curve(pin.lengths, floor), line_pen(theme.pins[pin.colour]))
        if data.exact is not None:
            curve = self.curve(data.exact, floor)
            self._exact.show_line(*curve, line_pen(theme.exact))
            if data.run is None:
                self.area.fill(*curve, color(theme.accent, 38), floor or 0)

    def _mark(self, item: Curve, turns: float | None, style: Qt.PenStyle) -> None:
        item.hide()
        if turns is not None:
            pen = line_pen(self.theme.text, 1.2, style)
            item.show_line(np.full(2, float(turns)), np.array(self.y_range), pen)

    def all_keys(self, data: LengthData) -> tuple[list[Key], list[Key]]:
        """Those of this board, and those of the pinned ones."""
        theme, leading = self.theme, data.leading
        keys = [Key("Simulated", theme.accent, None)] if data.run else []
        keys += [Key("Exact", theme.exact)] if data.exact else []
        if leading and leading.mean:
            keys.append(Key(f"Mean {short(leading.mean)}", theme.text, DASHED))
        if leading and (median := leading.median):
            keys.append(Key(f"Median {short(median)}", theme.text, DOTTED))
        return keys, [Key(pin.name, theme.pins[pin.colour]) for pin in data.pins]

    def bin_at(self, x: float) -> tuple[int, int]:
        """The least and greatest length in the bin that is drawn at x."""
        index = int(np.clip(np.searchsorted(self.edges + 0.5, x), 1, len(self.edges) - 1))
        return int(self.edges[index - 1]) + 1, int(self.edges[index])

    def or_more(self, data: LengthData, turns: int) -> str:
        if data.leading is None:
            return ""
        length = counted(turns, length_unit(data.board.rules))
        words = f"{length} or more: {_at_least(data.leading, turns)}"
        if data.exact is not None and data.run is not None:
            words += f" (simulated {_at_least(data.run, turns)})"
        return words

    def _zoomed_by_hand(self) -> None:
        super()._zoomed_by_hand()
        self.zoom_changed.emit(*self.x_range)


def _at_least(lengths: Distribution, turns: int) -> str:
    return percent(lengths.at_least(turns)) if lengths.knows(turns) else PAST_THE_LIMIT


def _shares(lengths: Distribution, edges: Array) -> Array:
    """Of the games in each bin. Each is a difference, dropped if rounding could be all of it."""
    shares = lengths.between(edges)
    if isinstance(lengths, Tally):  # counted, so exact however small
        return shares
    return np.where(shares > ROUNDING * lengths.longer_than(edges[:-1]), shares, 0)


def _scaled(shares: Array, floor: float | None) -> Array:
    return shares if floor is None else np.log10(np.maximum(shares, 10 ** (floor - 0.5)))


class Histogram(LengthPlot):
    bar_clicked = Signal(float, float)

    def __init__(self) -> None:
        super().__init__("histogram", "How long a game takes")
        self.bars = self.add(Bars(), depth=1)

    def curve(self, side: Distribution, floor: float | None) -> tuple[Array, Array]:
        heights = _scaled(_shares(side, self.edges), floor)
        if len(heights) < FEW_BARS:
            return as_steps(self.edges + 0.5, heights)
        return (self.edges[:-1] + self.edges[1:] + 1) / 2, heights

    def highest(self, data: LengthData) -> float:
        sides = data.exact, *(pin.lengths for pin in data.pins)
        exact = max((_shares(side, self.edges).max() for side in sides if side), default=0.0)
        simulated = data.run.between(self.edges).max() if data.run else 0.0
        # The axis holds still once the bars have nearly settled.
        return min(1.0, max(1.08 * float(exact), float(simulated))) or 0.04

    def draw_run(self, data: LengthData, floor: float | None) -> None:
        width = self.bin_width
        self.bars.setVisible(data.run is not None)
        if data.run is not None:
            heights = _scaled(data.run.between(self.edges), floor)
            self.bars.show_bars(self.edges + 0.5, heights, floor or 0, color(self.theme.accent))
        unit = f"{length_unit(data.board.rules)}s"
        across = unit.title() + (f", {number(width)} to a bar" if width > 1 else "")
        self.set_titles(
            across if self.alone or width > 1 else "", "Share of games" if self.alone else "Share"
        )
        keys, pinned = self.all_keys(data)
        self.keys = keys + pinned if self.alone else keys
        if data.exact is not None and data.exact.shortest is None:
            self.hint = "No game on this board can end."
        elif (
            data.exact is not None and not self.zoomed and not _shares(data.exact, self.edges).any()
        ):
            self.hint = "Too few games end this soon to be seen."
        else:
            waiting = "Working it out…" if data.working else "Simulate to see how long games take."
            self.hint = "" if data.leading else waiting

    def describe(self, x: float, y: float) -> str:
        fewest, _ = self.bin_at(x)
        return self.or_more(self.data, fewest) if self.data else ""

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

    def curve(self, side: Distribution, floor: float | None) -> tuple[Array, Array]:
        edges = self.edges
        if isinstance(side, Tally):  # nothing is known beyond the turn limit
            edges = np.unique(np.minimum(edges, side.max_turns if side.unfinished else np.inf))
        going = side.longer_than(edges)
        heights = 1 - going if floor is None else _scaled(going, floor)
        if self.bin_width > 1 or (len(edges) >= FEW_BARS and not isinstance(side, Tally)):
            return edges, heights
        return as_steps(np.r_[edges, edges[-1] + 1] - 0.5 * (len(edges) >= FEW_BARS), heights)

    def draw_run(self, data: LengthData, floor: float | None) -> None:
        self._run.setVisible(data.run is not None)
        if data.run is not None:
            curve, accent = self.curve(data.run, floor), self.theme.accent
            self._run.show_line(*curve, line_pen(accent, 1))
            self.area.fill(*curve, color(accent, 110), floor or 0)
        unit = length_unit(data.board.rules)
        self.title = f"Games {'still going after' if floor else 'finished by'} each {unit}"
        self.set_titles(f"{unit.title()}s", "Still going" if floor else "Finished")
        self.legend_corner = Qt.Corner.TopRightCorner if floor else Qt.Corner.BottomRightCorner
        keys, pinned = self.all_keys(data)
        self.keys = keys + pinned if self.alone else pinned

    def describe(self, x: float, y: float) -> str:
        data = self.data
        if data is None or data.leading is None:
            return ""
        turns, _ = self.bin_at(x)
        if not data.leading.knows(turns + 1):
            return self.or_more(data, turns)
        done = percent(float(_shares(data.leading, np.array([0.0, turns])).sum()))
        return f"{done} finish within {turns:,}\n{self.or_more(data, turns)}"


def linked_plots() -> tuple[Histogram, Cumulative]:
    histogram, cdf = Histogram(), Cumulative()
    histogram.zoom_changed.connect(cdf.follow_zoom)
    cdf.zoom_changed.connect(histogram.follow_zoom)
    return histogram, cdf
