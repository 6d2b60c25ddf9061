"""The histogram and the cumulative curve, which are both always in sight."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from snl_desktop.i18n import tr
from snl_desktop.text.wording import Unit
from snl_desktop.ui.plots.length_data import LengthData
from snl_desktop.ui.plots.lengths import linked_plots
from snl_desktop.ui.state.controls import ViewOptions
from snl_desktop.ui.state.playback import Playback
from snl_desktop.ui.state.results import Results
from snl_desktop.ui.widgets.buttons import Actions, Segments, outlined_button
from snl_desktop.ui.widgets.labels import Aside, label
from snl_desktop.ui.widgets.layouts import Stretched, card, hbox, vbox

LEAST_HEIGHT = 120  # pixels, for each plot
FLATTEST = 6  # a plot's width, as a multiple of its height


class _PlotPair(QWidget):
    """Shows one plot over the other or, where that would leave them too flat, side by side."""

    turned = Signal()

    def __init__(self, histogram: QWidget, cumulative: QWidget) -> None:
        super().__init__()
        self.stacked = True
        self._box = vbox(Stretched(histogram), Stretched(cumulative), gap=0)
        self.setLayout(self._box)
        self.setMinimumHeight(LEAST_HEIGHT)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def resizeEvent(self, event: QResizeEvent) -> None:
        stacked = self.height() // 2 >= max(LEAST_HEIGHT, self.width() / FLATTEST)
        if stacked != self.stacked:
            directions = QBoxLayout.Direction
            self._box.setDirection(directions.TopToBottom if stacked else directions.LeftToRight)
            self.stacked = stacked
            self.turned.emit()


class LengthPlots(QWidget):
    game_chosen = Signal(object, object)  # the run, and the game's number, which may pass 32 bits
    said = Signal(str)

    def __init__(self, options: ViewOptions, playback: Playback, actions: Actions) -> None:
        super().__init__()
        self._options = options
        self._playback = playback
        self._results: Results | None = None
        self._histogram, self._cumulative = linked_plots()
        self._advice = Aside("muted")
        title = label(self._histogram.chart.title, scale=1.02)
        title.setMinimumWidth(1)  # it gives way to the buttons
        self._unit = Segments("plots_in", {"rounds": tr("Rounds"), "minutes": tr("Minutes")})
        self._unit.chosen.connect(lambda unit: options.set_in_minutes(unit == "minutes"))
        self._reset = outlined_button(actions["view_reset"])
        self._reset.hide()
        buttons = [outlined_button(actions[name]) for name in ("view_log", "board_pin")]
        heading = hbox(title, Stretched(self._advice), self._reset, self._unit, *buttons, gap=10)
        self._pair = _PlotPair(self._histogram, self._cumulative)
        self._pair.turned.connect(self._draw)
        self.setLayout(hbox(card(vbox(heading, Stretched(self._pair), gap=0), up=3)))
        for plot in (self._histogram, self._cumulative):
            plot.drawn.connect(self._offer_next_step)
        self._histogram.chosen.connect(self._choose_game)
        options.changed.connect(self._draw)
        playback.changed.connect(self._draw)

    def show_results(self, results: Results) -> None:
        self._results = results
        self._unit.buttons["rounds"].setText(Unit.of(results.board.rules).title)
        self._draw()

    def _draw(self) -> None:
        if (results := self._results) is None:
            return
        in_minutes, before = self._options.in_minutes, self._histogram.data
        self._unit.show_choice("minutes" if in_minutes else "rounds")
        data = LengthData(
            board=results.board,
            answer=results.answer if results.timed or not in_minutes else None,
            run=results.run,
            pins=tuple(pin for pin in results.pins if pin.lengths is not None),
            logarithmic=self._options.logarithmic,
            why_missing=results.why_missing,
            in_minutes=in_minutes,
            side_by_side=not self._pair.stacked,
            watched=self._playback.length,
        )
        if before and (before.in_minutes != in_minutes or not before.board.plays_like(data.board)):
            for plot in (self._histogram, self._cumulative):
                plot.zoomed = plot.chosen_span = None
        if data != before:
            self._histogram.show_data(data)
            self._cumulative.show_data(data)

    def _offer_next_step(self) -> None:
        zoomed, data = bool(self._histogram.zoomed), self._histogram.data
        if self._reset.isHidden() == zoomed:
            self._reset.setVisible(zoomed)
        self._advice.setText(
            tr("Click a bar to watch it") if data and data.run and not zoomed else ""
        )

    def _choose_game(self, bar: tuple[int, int]) -> None:
        data = self._histogram.data
        if data is None or data.played is None:
            return
        if (game := data.played.first_game(*bar)) is not None:
            self.game_chosen.emit(data.run, game)
        else:
            self.said.emit(tr("No game in this run has taken {length}.", length=data.span(*bar)))
