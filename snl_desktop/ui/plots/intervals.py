"""The latest samples' 95% intervals, one above another."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF

from snl_desktop.art.chart import (
    DASHED,
    Axis,
    Chart,
    Curve,
    Dots,
    Frame,
    LegendKey,
    Readout,
    Series,
    in_a_row,
    upright,
)
from snl_desktop.game.frozen import Array
from snl_desktop.i18n import tr, trn
from snl_desktop.studies.classroom.samples import Samples
from snl_desktop.text.numbers import number
from snl_desktop.ui.plots.pile import Mark
from snl_desktop.ui.widgets.speech import sentences

MOST_ROWS, FEWEST_ROWS = 50, 10
ROOM_FOR_LEGEND = 0.17  # of the rows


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
