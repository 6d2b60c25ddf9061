"""The survey's plots: every board, and the average at each offset."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt, Signal

from snl_desktop.art.theme import color
from snl_desktop.game.frozen import Array
from snl_desktop.studies.miller import HIS_LINE, has_his_settings
from snl_desktop.studies.survey.fit import Line
from snl_desktop.studies.survey.run import Surveyed
from snl_desktop.studies.survey.summary import equation
from snl_desktop.studies.survey.thinning import ThinnedSurvey
from snl_desktop.text.numbers import number, plus_minus, short
from snl_desktop.text.wording import capturing_note, counted, length_unit, rules_summary
from snl_desktop.ui.board.picture import BoardPicture
from snl_desktop.ui.plots.items import DASHED, SOLID, Curve, Dots, line_pen
from snl_desktop.ui.plots.lettering import Key
from snl_desktop.ui.plots.plot import Plot

REACH = 9  # pixels from a dot that count as pointing at it
THUMBNAIL = 170


@dataclass(frozen=True)
class OwnBoard:
    """The board being edited, as a point among the surveyed ones."""

    offset: int
    mean: float
    margin: float | None = None  # if the mean is an estimate, with capturing


@dataclass(frozen=True)
class SurveyData:
    thinned: ThinnedSurvey
    own: OwnBoard | None = None


def _caption(done: Surveyed) -> str:
    plan = done.plan
    games = f", {counted(plan.games, 'game')} on each" if plan.games else ""
    left_out = capturing_note(plan.blank.rules)
    return (
        f"Exact means of {counted(done.boards, 'board')}{games}, seed {plan.seed}; "
        f"{plan.blank.squares} squares, {plan.quota}; {rules_summary(plan.blank.rules)}{left_out}"
    )


class SurveyPlot(Plot[SurveyData]):
    widest_tick = "10,000"

    def __init__(self, object_name: str, title: str, logarithmic: bool) -> None:
        super().__init__(object_name, title)
        self.x_axis.whole = True
        self.y_axis.logarithmic = logarithmic
        self.box.setLimits(xMin=-1e6, xMax=1e6, minXRange=2, minYRange=1e-3)
        self.dots = self.add(Dots())
        self._fit = self.add_curve(depth=1)
        self._his = self.add_curve(depth=1)
        self._gap = self.add_curve(depth=1)
        self._own = self.add(Dots(), depth=2)

    def draw_dots(self, thinned: ThinnedSurvey) -> tuple[Array, Key]:
        """Returns their heights, and their entry in the legend."""
        raise NotImplementedError

    def stops(self) -> list[QPointF]:
        order = np.lexsort((self.dots.up, self.dots.across))
        return list(map(QPointF, self.dots.across[order].tolist(), self.dots.up[order].tolist()))

    def heights(self, means: Array) -> Array:
        return np.log10(np.where(means > 0, means, np.nan)) if self.y_axis.logarithmic else means

    def redraw(self, data: SurveyData | None) -> None:
        for item in (self._fit, self._his, self._gap, self._own, self.dots):
            item.hide()
        unit = length_unit(data.thinned.done.plan.blank.rules) if data else "turn"
        self.set_titles("Offset: squares gained less squares lost", f"Mean {unit}s")
        if data is None or not len(data.thinned.indices):
            self.keys = []
            self.hint = "No boards have been surveyed yet."
            if data is not None and data.thinned.done.boards:
                self.hint = "None of these boards is sure to end."
            self.frame((-50, 50), (1, 3) if self.y_axis.logarithmic else (25, 45))
            return
        done, theme = data.thinned.done, self.theme
        line = done.by_offset.line()
        up, key = self.draw_dots(data.thinned)
        keys, span = [key], done.by_offset.offsets[[0, -1]]
        if line is not None:
            keys.append(self._draw_line(self._fit, line, span, Key(equation(line), theme.exact)))
        if has_his_settings(done.plan):
            his = Key("The 2016 study's line", theme.pins[1], DASHED)
            keys.append(self._draw_line(self._his, HIS_LINE, span, his))
        if data.own is not None and line is not None:
            offset, mean = data.own.offset, data.own.mean
            keys.append(self._mark_own(data.own, line.at(offset)))
            span, up = np.r_[span, offset], np.r_[up, self.heights(np.array([mean]))]
        low, high = float(up.min()), float(up.max())
        spare, headroom = (high - low) or 1, 0.1 if self.y_axis.logarithmic else 0.35
        self.frame((span.min() - 2, span.max() + 2), (low - 0.05 * spare, high + headroom * spare))
        self.keys = keys if self.for_export or not self.y_axis.logarithmic else keys[:1]
        self.hint = ""
        self.caption = _caption(done)

    def summary(self, data: SurveyData) -> str:
        done = data.thinned.done
        lowest, highest = done.by_offset.offsets[[0, -1]]
        boards = f"{counted(done.boards, 'board')}, offsets {number(lowest)} to {number(highest)}"
        if (line := done.by_offset.line()) is None:
            return boards
        ends = f"from {short(line.at(lowest))} to {short(line.at(highest))}"
        return f"{boards}. Along the fitted line, the mean goes {ends}"

    def _draw_line(self, item: Curve, line: Line, span: Array, key: Key) -> Key:
        across = np.linspace(span.min(), span.max(), 12 if self.y_axis.logarithmic else 2)
        pen = line_pen(key.colour, 2, key.style or SOLID)
        item.show_line(across, self.heights(line.intercept + line.slope * across), pen)
        return key

    def _mark_own(self, own: OwnBoard, predicted: float) -> Key:
        offset, mean = own.offset, own.mean
        colour, ends = self.theme.pins[0], self.heights(np.array([mean, predicted]))
        self._gap.show_line(np.full(2, float(offset)), ends, line_pen(colour))
        self._own.show_dots(np.array([offset]), ends[:1], np.zeros(1, int), [color(colour)], 6)
        if own.margin is not None:  # the line is no prediction for it
            estimate = f"≈ {short(mean)} {plus_minus(own.margin)}"
            return Key(f"Your board, with capturing: {estimate}", colour, None)
        return Key(f"Your board: {short(mean)}; the line says {short(predicted)}", colour, None)


class Scatter(SurveyPlot):
    board_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__("survey_scatter", "Each board's mean against its offset", logarithmic=True)
        self.thumbnail = BoardPicture()
        self.thumbnail.setParent(self)
        self.thumbnail.setAutoFillBackground(True)
        self.thumbnail.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.thumbnail.resize(THUMBNAIL, THUMBNAIL)
        self.thumbnail.hide()

    def draw_dots(self, thinned: ThinnedSurvey) -> tuple[Array, Key]:
        theme, done = self.theme, thinned.done
        up = self.heights(done.means[thinned.indices])
        crowding = np.log(thinned.counts) / math.log(thinned.counts.max() + 1)
        shades, colours = (crowding * len(theme.crowds)).astype(int), list(map(color, theme.crowds))
        self.dots.show_dots(done.offsets[thinned.indices], up, shades, colours, 2.1)
        crowded = "brighter" if theme.dark else "darker"
        return up, Key(f"Boards, {crowded} where crowded", theme.crowds[2], None)

    def describe(self, x: float, y: float) -> str:
        if self.data is None or not len(self.data.thinned.indices):
            return ""
        indices, done = self.data.thinned.indices, self.data.thinned.done
        offsets, means = done.offsets[indices], done.means[indices]
        wide, high = self.box.viewPixelSize()
        apart = np.hypot((offsets - x) / wide, (self.heights(means) - y) / high)
        at = apart.argmin()
        if apart[at] > REACH:
            return ""
        area = self.box.sceneBoundingRect()  # the thumbnail keeps to the side away from the pointer
        on_right = x > self.box.viewRect().center().x()
        side = area.left() + 6 if on_right else area.right() - THUMBNAIL
        self.thumbnail.move(QPoint(int(side), int(area.top())))
        board = int(indices[at]) + 1
        self.thumbnail.show_board(done.plan.board(board))
        return f"Board {board:,}: mean {short(float(means[at]))}, offset {number(offsets[at])}"

    def pointed(self, at_something: bool) -> None:
        self.thumbnail.setVisible(at_something)
        self.offer_click(at_something)

    def click(self, x: float, y: float) -> None:
        if self.describe(x, y):
            self.board_chosen.emit(self.thumbnail.board)


class Averages(SurveyPlot):
    def __init__(self) -> None:
        super().__init__("survey_averages", "The average at each offset", logarithmic=False)

    def draw_dots(self, thinned: ThinnedSurvey) -> tuple[Array, Key]:
        by_offset, accent = thinned.done.by_offset, self.theme.accent
        points = by_offset.offsets, by_offset.averages
        self.dots.show_dots(*points, np.zeros(len(points[0]), int), [color(accent)], 3)
        return by_offset.averages, Key("Average at this offset", accent, None)

    def describe(self, x: float, y: float) -> str:
        if self.data is None or not len(self.data.thinned.indices):
            return ""
        by_offset = self.data.thinned.done.by_offset
        at = np.abs(by_offset.offsets - x).argmin()
        boards, average = counted(int(by_offset.boards[at]), "board"), by_offset.averages[at]
        return f"Offset {number(by_offset.offsets[at])}: {short(average)} over {boards}"
