"""How the minutes of a designed board's games are spread."""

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
    Frame,
    LegendKey,
    Readout,
    Series,
    as_percent,
    in_a_row,
    upright,
)
from snl_desktop.engine.distribution import complement, turns_in
from snl_desktop.engine.exact.distribution import without_capturing
from snl_desktop.game.board import Board
from snl_desktop.game.frozen import Array
from snl_desktop.i18n import tr
from snl_desktop.text.numbers import duration, percent
from snl_desktop.text.wording import board_caption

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
        caption=board_caption(data.board.without_capturing()),
        summary=data.in_words(),
        read=read,
        stops=partial(in_a_row, (edges[:-1] + edges[1:]) / 2, data.shares),
    )
