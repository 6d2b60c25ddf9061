"""The survey's plots: every board, and the average at each offset."""

import math
from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPoint, Qt, Signal

from snl_desktop.art.theme import color
from snl_desktop.game.values import Array
from snl_desktop.game.wording import counted, length_unit, number, rules_summary, short
from snl_desktop.studies.cloud import Cloud
from snl_desktop.studies.miller import HIS_LINE, has_his_settings
from snl_desktop.studies.survey_summary import equation
from snl_desktop.ui.board.layer import BoardPicture
from snl_desktop.ui.plots.plot import DASHED, Key, Plot, line_pen

DENSITIES = 5  # shades of dot, by how many boards each stands for
REACH = 9  # pixels
THUMBNAIL = 170


@dataclass(frozen=True)
class SurveyData:
    cloud: Cloud
    current: tuple[int, float] | None = None  # the edited board's offset and mean


class SurveyPlot(Plot[SurveyData]):
    def __init__(self, object_name: str, title: str, logarithmic: bool) -> None:
        super().__init__(object_name, title)
        self.x_axis.whole, self.y_axis.logarithmic = True, logarithmic
        self.box.setLimits(xMin=-1e6, xMax=1e6, minXRange=2, minYRange=1e-3)
        self._fit, self._his, self._gap = (self.add_curve(10) for _ in range(3))
        self._current = self.add(pg.ScatterPlotItem(), 11)
        self.dots = [self.add(pg.ScatterPlotItem(), depth) for depth in range(DENSITIES)]

    def draw_dots(self, cloud: Cloud) -> tuple[Array, list[Key]]:
        """Returns the heights to keep in view, and the dots' legend."""
        raise NotImplementedError

    def heights(self, means: Array) -> Array:
        return np.log10(np.where(means > 0, means, np.nan)) if self.y_axis.logarithmic else means

    def redraw(self, data: SurveyData | None) -> None:
        drawn = data is not None and len(data.cloud.indices) > 0
        for item in (self._fit, self._his, self._gap, self._current, *self.dots):
            item.setVisible(False)
        unit = length_unit(data.cloud.done.plan.blank.rules) if data else "turn"
        self.set_titles("Offset: squares gained on ladders, less those lost", f"Mean {unit}s")
        if data is None or not drawn:
            self.keys, self.hint = (), self.title
            if data is not None and data.cloud.done.boards:
                self.hint = "None of these boards is sure to end."
            self.frame((-50, 50), (1, 3) if self.y_axis.logarithmic else (25, 45))
            return
        done, theme = data.cloud.done, self.theme
        plan, line = done.plan, done.by_offset.line()
        in_view, keys = self.draw_dots(data.cloud)
        left, right = done.by_offset.offsets[[0, -1]] + (-1, 1)
        across = np.linspace(left, right, 40)
        for item, shown, words, pen in (
            (self._fit, line, equation(line), line_pen(theme.exact, 2)),
            (
                self._his,
                has_his_settings(plan) and HIS_LINE,
                "The 2016 study's line",
                line_pen(theme.pins[1], 2, DASHED),
            ),
        ):
            if shown:
                item.setVisible(True)
                item.setData(across, self.heights(shown.intercept + shown.slope * across), pen=pen)
                keys.append(Key(words, pen.color().name(), pen.style()))
        if data.current is not None and line is not None:
            offset, mean = data.current
            ends = self.heights(np.array([mean, line.at(offset)]))
            self._gap.setData(np.full(2, float(offset)), ends, pen=line_pen(theme.pins[0]))
            self._current.setData(
                [offset], ends[:1], symbol="d", size=14, brush=theme.pins[0], pen=theme.card
            )
            self._gap.setVisible(True)
            self._current.setVisible(True)
            words = f"Your board: {short(mean)}; the line says {short(line.at(offset))}"
            keys.append(Key(words, theme.pins[0], None))
            left, right = min(left, offset - 2), max(right, offset + 2)
            in_view = np.r_[in_view, ends[:1]]
        low, high = float(in_view.min()), float(in_view.max())
        spare = (high - low) or 1
        self.keys = keys if self.for_export or not self.y_axis.logarithmic else keys[:1]
        headroom = 0.1 if self.y_axis.logarithmic else 0.35
        self.frame((left, right), (low - 0.05 * spare, high + headroom * spare))
        games = f", {counted(plan.games, 'game')} each" if plan.games else ""
        self.hint = ""
        self.caption = (
            f"Exact means of {counted(done.boards, 'board')}{games}, seed {plan.seed}; "
            f"{plan.blank.squares} squares, {plan.mix}; {rules_summary(plan.blank.rules)}"
        )


class Scatter(SurveyPlot):
    board_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__("survey_scatter", "Each board's mean against its offset", logarithmic=True)
        self._pointed: int | None = None
        self.thumbnail = BoardPicture()
        self.thumbnail.setParent(self)
        self.thumbnail.setAutoFillBackground(True)
        self.thumbnail.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.thumbnail.resize(THUMBNAIL, THUMBNAIL)
        self.thumbnail.hide()

    def draw_dots(self, cloud: Cloud) -> tuple[Array, list[Key]]:
        across, up = (
            cloud.done.offsets[cloud.indices],
            self.heights(cloud.done.means[cloud.indices]),
        )
        crowding = np.log(cloud.counts) / math.log(max(cloud.counts.max(), 2) + 1)
        shades, accent = (crowding * DENSITIES).astype(int), color(self.theme.accent)
        for shade, dots in enumerate(self.dots):
            tint = (
                accent.lighter(100 + 10 * shade)
                if self.theme.dark
                else accent.darker(100 + 20 * shade)
            )
            tint.setAlpha(120 + 30 * shade)
            dots.setData(
                across[shades == shade], up[shades == shade], size=4.5, brush=tint, pen=None
            )
            dots.setVisible(True)
        crowded = "brighter" if self.theme.dark else "darker"
        return up, [Key(f"Boards, {crowded} where crowded", self.theme.accent, None)]

    def describe(self, x: float, y: float) -> str:
        self._pointed = None
        if self.data is None or not len(self.data.cloud.indices):
            return ""
        indices, done = self.data.cloud.indices, self.data.cloud.done
        wide, high = self.box.viewPixelSize()
        apart = np.hypot(
            (done.offsets[indices] - x) / wide, (self.heights(done.means[indices]) - y) / high
        )
        if apart.min() > REACH:
            return ""
        index = self._pointed = int(indices[apart.argmin()])
        low, right = self.box.viewRange()[0]
        area = self.box.sceneBoundingRect()  # the thumbnail keeps to the side away from the pointer
        side = area.left() + 6 if x > (low + right) / 2 else area.right() - THUMBNAIL
        self.thumbnail.move(QPoint(int(side), int(area.top())))
        self.thumbnail.show_board(done.plan.board(index + 1))
        return f"Board {index + 1:,}: mean {short(float(done.means[index]))}, offset {number(done.offsets[index])}"

    def pointed(self, at_something: bool) -> None:
        self.thumbnail.setVisible(at_something)
        shapes = Qt.CursorShape
        self.viewport().setCursor(shapes.PointingHandCursor if at_something else shapes.ArrowCursor)

    def click(self, x: float, y: float) -> None:
        if self.describe(x, y):
            self.board_chosen.emit(self.thumbnail.board)


class Averages(SurveyPlot):
    def __init__(self) -> None:
        super().__init__("survey_averages", "The average mean at each offset", logarithmic=False)

    def draw_dots(self, cloud: Cloud) -> tuple[Array, list[Key]]:
        by_offset, dots = cloud.done.by_offset, self.dots[0]
        dots.setData(
            by_offset.offsets, by_offset.averages, size=6, brush=self.theme.accent, pen=None
        )
        dots.setVisible(True)
        return by_offset.averages, [Key("Average at this offset", self.theme.accent, None)]

    def describe(self, x: float, y: float) -> str:
        if self.data is None or not len(self.data.cloud.indices):
            return ""
        by_offset = self.data.cloud.done.by_offset
        at = np.abs(by_offset.offsets - x).argmin()
        boards = counted(int(by_offset.sums[0, at]), "board")
        return f"Offset {number(by_offset.offsets[at])}: {boards} average {short(by_offset.averages[at])}"
