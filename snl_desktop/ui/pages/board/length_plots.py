"""The histogram over the cumulative curve, on one axis of rounds or minutes."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from snl_desktop.game.wording import length_unit
from snl_desktop.ui.plots.length_data import LengthData
from snl_desktop.ui.plots.lengths import linked_plots
from snl_desktop.ui.state.figures import Figures
from snl_desktop.ui.state.options import ViewOptions
from snl_desktop.ui.widgets.actions import Actions
from snl_desktop.ui.widgets.buttons import outlined_button
from snl_desktop.ui.widgets.labels import ElidedLabel, label
from snl_desktop.ui.widgets.layouts import Stretched, card, hbox, vbox
from snl_desktop.ui.widgets.segments import Segments

LINES_FOR_ONE, LINES_FOR_BOTH = 8.5, 15.5  # the height that the plots need, in lines of text


class LengthPlots(QWidget):
    game_chosen = Signal(object, object)  # the run, and the game's number, which may pass 32 bits
    said = Signal(str)

    def __init__(self, options: ViewOptions, actions: Actions) -> None:
        super().__init__()
        self._options = options
        self._figures: Figures | None = None
        self._histogram, self._cumulative = linked_plots()
        self._advice = ElidedLabel("muted")
        title = label(self._histogram.title, scale=1.02)
        self._unit = Segments("plots_in", {"rounds": "Rounds", "minutes": "Minutes"})
        self._unit.chosen.connect(lambda unit: options.set_in_minutes(unit == "minutes"))
        self._reset = outlined_button(actions["view_reset"])
        self._reset.hide()
        buttons = [outlined_button(actions[name]) for name in ("view_log", "board_pin")]
        heading = hbox(title, Stretched(self._advice), self._reset, self._unit, *buttons, gap=10)
        plots = vbox(heading, Stretched(self._histogram, 10), Stretched(self._cumulative, 9), gap=0)
        self.setLayout(hbox(card(plots, up=3)))
        self.setMinimumHeight(round(LINES_FOR_ONE * self.fontMetrics().height()))
        for plot in (self._histogram, self._cumulative):
            plot.drawn.connect(self._offer_next_step)
        self._histogram.bar_clicked.connect(self._choose_game)
        options.changed.connect(self._draw)

    def show_figures(self, figures: Figures) -> None:
        self._figures = figures
        self._unit.buttons["rounds"].setText(f"{length_unit(figures.board.rules).title()}s")
        self._draw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """One plot that can be read is better than two that cannot."""
        alone = self.height() < LINES_FOR_BOTH * self.fontMetrics().height()
        if alone != self._histogram.alone:
            self._histogram.alone = alone
            self._cumulative.setVisible(not alone)
            self._histogram.show_data(self._histogram.data)

    def _draw(self) -> None:
        if (figures := self._figures) is None:
            return
        in_minutes, before = self._options.in_minutes, self._histogram.data
        self._unit.show_choice("minutes" if in_minutes else "rounds")
        data = LengthData(
            board=figures.board,
            answer=figures.answer if figures.timed or not in_minutes else None,
            run=figures.run,
            pins=tuple(pin for pin in figures.pins if pin.lengths is not None),
            logarithmic=self._options.logarithmic,
            working=not figures.hidden,
            in_minutes=in_minutes,
        )
        if before and (before.in_minutes != in_minutes or not before.board.plays_like(data.board)):
            self._histogram.zoomed = self._cumulative.zoomed = False
        if data != before:
            self._histogram.show_data(data)
            self._cumulative.show_data(data)

    def _offer_next_step(self) -> None:
        zoomed, data = self._histogram.zoomed, self._histogram.data
        if self._reset.isHidden() == zoomed:
            self._reset.setVisible(zoomed)
        self._advice.setText("Click a bar to watch it" if data and data.run and not zoomed else "")

    def _choose_game(self, fewest: float, most: float) -> None:
        data = self._histogram.data
        if data is None or data.played is None:
            return
        if (game := data.played.first_game(fewest, most)) is not None:
            self.game_chosen.emit(data.run, game)
        else:
            self.said.emit(f"No game in this run has taken {data.span(int(fewest), int(most))}.")
