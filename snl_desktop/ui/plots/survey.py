"""The survey's plots: every board, and the average at each offset."""

import math
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt

from snl_desktop.art.chart import (
    DASHED,
    SOLID,
    Axis,
    Chart,
    Curve,
    Dots,
    Frame,
    LegendKey,
    Readout,
    Series,
    Zoom,
    in_a_row,
)
from snl_desktop.art.theme import Theme
from snl_desktop.game.board import Board
from snl_desktop.game.checks import Array
from snl_desktop.i18n import tr, trn
from snl_desktop.studies.miller import HIS_LINE, has_his_settings
from snl_desktop.studies.survey.fit import Predictor
from snl_desktop.studies.survey.run import Surveyed
from snl_desktop.studies.survey.summary import (
    ABREAST,
    ThinnedSurvey,
    capturing_note,
    equation,
    explanation,
)
from snl_desktop.text.numbers import number, plus_minus, short
from snl_desktop.text.wording import Unit, counted, mean_title, sentence_case, size_and_rules
from snl_desktop.ui.board.canvas import BoardPicture
from snl_desktop.ui.plots.plot import Plot
from snl_desktop.ui.widgets.accessibility import sentences

REACH = 9  # pixels from a dot that count as pointing at it
THUMBNAIL = 170


@dataclass(frozen=True)
class OwnBoard:
    """The board being edited, as a point among the surveyed ones."""

    place: int  # along the axis
    mean: float
    margin: float | None = None  # if the mean is an estimate, with capturing


@dataclass(frozen=True)
class SurveyData:
    thinned: ThinnedSurvey
    own: OwnBoard | None = None
    predictor: Predictor = Predictor.OFFSET

    @property
    def by_offset(self) -> bool:
        return self.predictor is Predictor.OFFSET

    def where(self, place: float) -> str:
        if self.by_offset:
            return tr("offset {offset}", offset=number(place))
        return trn("{n} high snake", "{n} high snakes", int(place))


def _caption(done: Surveyed) -> str:
    plan, boards = done.plan, counted(done.boards, "board")
    parts = [
        tr("The means of {boards}, seed {seed}", boards=boards, seed=plan.seed),
        str(plan.quota),
        size_and_rules(plan.blank),
    ]
    if plan.games:
        parts.append(trn("{n} game on each", "{n} games on each", plan.games))
    return sentences("; ".join(parts), capturing_note(plan.blank.rules))


def _chart(title: str, data: SurveyData | None, logarithmic: bool) -> Chart:
    """Return a chart with no boards in it yet."""
    unit = Unit.of(data.thinned.done.plan.blank.rules) if data else Unit.TURN
    across = tr("Offset: squares gained less squares lost")
    if data is not None and not data.by_offset:
        across = tr("Snakes' heads above the highest ladder's top")
    x = Axis(across, (-50, 50), whole=True, zoom=Zoom(-1e6, 1e6, narrowest=2))
    y = Axis(
        mean_title(unit),
        (1, 3) if logarithmic else (25, 45),
        logarithmic=logarithmic,
        zoom=Zoom(None, None, narrowest=1e-3),
        widest="10,000",
    )
    if data is not None and data.thinned.done.boards:
        return Chart(title, x, y, hint=tr("None of these boards is sure to end."))
    return Chart(title, x, y, hint=tr("No boards have been surveyed yet."))


def _with_dots(
    chart: Chart, data: SurveyData, dots: list[Dots], key: LegendKey, theme: Theme
) -> Chart:
    """Add them, with the fitted line, the study's line and the user's own board."""
    assert chart.x is not None
    assert chart.y is not None
    done, logarithmic = data.thinned.done, chart.y.logarithmic

    def heights(means: Array) -> Array:
        return np.log10(np.where(means > 0, means, np.nan)) if logarithmic else means

    across, up = (np.concatenate(part) for part in zip(*((d.x, d.y) for d in dots), strict=True))
    span, fit = done.sums(data.predictor).places[[0, -1]], done.line(data.predictor)
    stops = partial(_from_left_to_right, across, up)
    lines = [(fit, LegendKey(equation(fit, data.predictor), theme.exact))] if fit else []
    if data.by_offset and has_his_settings(done.plan):
        lines.append((HIS_LINE, LegendKey(tr("The 2016 study's line"), theme.pins[1], DASHED)))
    series: list[Series] = [*dots]
    offsets = np.linspace(span.min(), span.max(), 12)
    for line, own in lines:
        means = heights(line.intercept + line.slope * offsets)
        series.append(Curve(offsets, means, own.colour, 2, own.style or SOLID))
    keys = [key, *(own for _, own in lines)]
    if data.own is not None and fit is not None:
        offset, colour = data.own.place, theme.pins[0]
        ends = heights(np.array([data.own.mean, fit.at(offset)]))
        series += [
            Curve(np.full(2, offset), ends, colour),
            Dots(np.array([offset]), ends[:1], colour, 6),
        ]
        keys.append(LegendKey(_own_words(data.own, fit.at(offset)), colour, None))
        span, up = np.r_[span, offset], np.r_[up, ends[:1]]
    margin = 2 if data.by_offset else 0.6
    spare, headroom = float(np.ptp(up)) or 1, 0.1 if logarithmic else 0.35
    return replace(
        chart,
        x=replace(chart.x, span=(span.min() - margin, span.max() + margin)),
        y=replace(chart.y, span=(up.min() - 0.05 * spare, up.max() + headroom * spare)),
        series=series,
        keys=keys,
        hint="",
        caption=_caption(done),
        summary=_summary(done) if data.by_offset else explanation(done, data.predictor),
        stops=stops,
    )


def _from_left_to_right(across: Array, up: Array) -> list[QPointF]:
    order = np.lexsort((up, across))
    return in_a_row(across[order], up[order])


def _own_words(own: OwnBoard, predicted: float) -> str:
    mean, line = short(own.mean), short(predicted)
    mean = mean if own.margin is None else f"≈ {mean} {plus_minus(own.margin)}"
    return tr("Your board: {mean}; the line says {line}", mean=mean, line=line)


def _summary(done: Surveyed) -> str:
    boards, (lowest, highest) = counted(done.boards, "board"), done.by_offset.places[[0, -1]]
    summary = tr(
        "{boards}, offsets {lowest} to {highest}",
        boards=boards,
        lowest=number(lowest),
        highest=number(highest),
    )
    if (line := done.by_offset.line()) is None:
        return summary
    first, last = short(line.at(lowest)), short(line.at(highest))
    return sentences(
        summary,
        tr("Along the fitted line, the mean goes from {first} to {last}", first=first, last=last),
    )


def scatter_chart(data: SurveyData | None, frame: Frame) -> Chart:
    """A read-out's target is a board."""
    chart = _chart(tr("Each board's mean"), data, logarithmic=True)
    theme = frame.theme
    if data is None or not len((cloud := data.thinned.cloud(data.predictor)).indices):
        return chart
    done, indices, counts = data.thinned.done, cloud.indices, cloud.counts
    offsets, up = done.values(data.predictor)[indices].astype(float), np.log10(done.means[indices])
    if not data.by_offset:
        offsets += 0.6 * (indices % ABREAST - ABREAST // 2) / ABREAST
    shades = (np.log(counts) / math.log(counts.max() + 1) * len(theme.crowds)).astype(int)
    dots = [
        Dots(offsets[shades == n], up[shades == n], ink, 2.1) for n, ink in enumerate(theme.crowds)
    ]
    crowded = (
        tr("Boards, brighter where crowded") if theme.dark else tr("Boards, darker where crowded")
    )
    chart = _with_dots(chart, data, dots, LegendKey(crowded, theme.crowds[2], None), theme)
    assert chart.x is not None
    assert chart.y is not None
    wide, high = map(np.ptp, frame.zoomed or (chart.x.span, chart.y.span))

    def read(at: QPointF) -> Readout:
        across = (offsets - at.x()) / wide * frame.size.width()
        apart = np.hypot(across, (up - at.y()) / high * frame.size.height())
        if apart.min() > REACH:
            return Readout()
        index = int(indices[apart.argmin()])
        which = index + 1
        mean = short(float(done.means[index]))
        return Readout(
            tr(
                "Board {which}: mean {mean}, {place}",
                which=number(which),
                mean=mean,
                place=data.where(done.values(data.predictor)[index]),
            ),
            done.plan.board(which),
        )

    return replace(chart, keys=chart.keys if frame.alone else chart.keys[:1], read=read)


def averages_chart(data: SurveyData | None, frame: Frame) -> Chart:
    chart = _chart(tr("The averages"), data, logarithmic=False)
    accent = frame.theme.accent
    if data is None or not len((sums := data.thinned.done.sums(data.predictor)).places):
        return chart

    def read(at: QPointF) -> Readout:
        near = np.abs(sums.places - at.x()).argmin()
        place, boards = (
            sentence_case(data.where(sums.places[near])),
            counted(int(sums.boards[near]), "board"),
        )
        return Readout(
            tr(
                "{place}: {average} over {boards}",
                place=place,
                average=short(sums.averages[near]),
                boards=boards,
            )
        )

    dots = Dots(sums.places.astype(float), sums.averages, accent, 3)
    key = LegendKey(tr("Average of the boards here"), accent, None)
    return replace(_with_dots(chart, data, [dots], key, frame.theme), read=read)


class Scatter(Plot[SurveyData]):
    """Shows the board that is pointed at, on the side away from the pointer."""

    def __init__(self) -> None:
        super().__init__("survey_scatter", scatter_chart, clickable=True)
        self.thumbnail = BoardPicture()
        self.thumbnail.setParent(self)
        self.thumbnail.setAutoFillBackground(True)
        self.thumbnail.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.thumbnail.resize(THUMBNAIL, THUMBNAIL)
        self.thumbnail.hide()
        self.pointed.connect(self._show_board)

    def _show_board(self, board: Board | None) -> None:
        self.thumbnail.setVisible(board is not None)
        self.thumbnail.show_board(board)
        if board is not None and self._pointer is not None:
            on_right = self._pointer.x() > self.area.center().x()
            side = self.area.left() + 6 if on_right else self.area.right() - THUMBNAIL
            self.thumbnail.move(QPoint(int(side), int(self.area.top())))
