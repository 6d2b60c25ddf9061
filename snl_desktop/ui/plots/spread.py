"""How the minutes of a designed board's games are spread."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF

from snl_desktop.art.theme import color
from snl_desktop.engine.distribution import complement, turns_in
from snl_desktop.engine.exact.distribution import without_capturing
from snl_desktop.game.board import Board
from snl_desktop.game.frozen import Array
from snl_desktop.text.numbers import duration, percent
from snl_desktop.text.wording import rules_summary
from snl_desktop.ui.plots.axis import as_percent
from snl_desktop.ui.plots.items import DASHED, Bars, line_pen
from snl_desktop.ui.plots.lettering import Key
from snl_desktop.ui.plots.plot import Plot

MOST_BARS = 48


@dataclass(frozen=True, eq=False)
class Spread:
    """In minutes, with capturing left out."""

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
    def of(cls, board: Board, deadline: float | None) -> "Spread | None":
        """None if its games are too long to count."""
        totals, per_turn = without_capturing(board).total_turns, board.seconds_per_turn / 60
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
        return (
            f"Half of its games are over in {duration(self.median)}, nine in ten in "
            f"{duration(self.slow)}, and 99 in 100 in {duration(self.slowest)}."
        )


class SpreadPlot(Plot[Spread]):
    def __init__(self) -> None:
        super().__init__("design_spread", "How long its games take")
        self.y_axis.words = as_percent
        self.box.setMouseEnabled(x=False, y=False)
        self._in_time, self._late = self.add(Bars()), self.add(Bars())
        self._deadline = self.add_curve(depth=1)

    def redraw(self, data: Spread | None) -> None:
        for item in (self._in_time, self._late, self._deadline):
            item.hide()
        self.keys = []
        self.set_titles("Minutes", "Probability")
        self.hint = "" if data else "Its short and long games will show here."
        if data is None:
            self.frame((0, 30), (0, 0.1))
            return
        theme, split, top = self.theme, data.bars_in_time, 1.25 * data.shares.max()
        self._in_time.show_bars(
            data.edges[: split + 1], data.shares[:split], 0, color(theme.accent)
        )
        self._late.show_bars(data.edges[split:], data.shares[split:], 0, color(theme.muted, 150))
        if data.deadline is not None and data.deadline <= data.edges[-1]:
            pen = line_pen(theme.exact, 1.3, DASHED)
            self._deadline.show_line(np.full(2, data.deadline), np.array([0, top]), pen)
            self.keys = [Key("Time limit", theme.exact, DASHED)]
        self.frame((0, data.edges[-1]), (0, top))
        self.caption = f"{data.board.name}; {rules_summary(data.board.without_capturing().rules)}"

    def summary(self, data: Spread) -> str:
        return data.in_words()

    def stops(self) -> list[QPointF]:
        if self.data is None:
            return []
        middles = (self.data.edges[:-1] + self.data.edges[1:]) / 2
        return list(map(QPointF, middles.tolist(), self.data.shares.tolist()))

    def describe(self, x: float, y: float) -> str:
        data = self.data
        if data is None:
            return ""
        bar = int(np.clip(np.searchsorted(data.edges, x) - 1, 0, len(data.shares) - 1))
        start, end = duration(data.edges[bar]), duration(data.edges[bar + 1])
        own, so_far = percent(data.shares[bar]), percent(data.over[bar + 1])
        return f"{start} to {end}: {own}\n{so_far} are over by {end}"
