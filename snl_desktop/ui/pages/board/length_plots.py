"""The histogram over the cumulative curve, on one axis of turns."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from snl_desktop.game.formatting import number
from snl_desktop.ui.plots.lengths import LengthData, linked_plots
from snl_desktop.ui.state.figures import Figures
from snl_desktop.ui.state.options import ViewOptions
from snl_desktop.ui.widgets.actions import Actions
from snl_desktop.ui.widgets.buttons import outlined_button
from snl_desktop.ui.widgets.labels import ElidedLabel, label
from snl_desktop.ui.widgets.layouts import Stretched, card, hbox, vbox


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
        buttons = [outlined_button(actions[n]) for n in ("view_log", "view_reset", "board_pin")]
        heading = hbox(title, Stretched(self._advice), *buttons, gap=5)
        plots = vbox(heading, Stretched(self._histogram, 10), Stretched(self._cumulative, 9), gap=0)
        self.setLayout(hbox(card(plots, up=3)))
        self._histogram.bar_clicked.connect(self._choose_game)
        options.changed.connect(self._draw)

    def show_figures(self, figures: Figures) -> None:
        if self._figures is not None and not self._figures.board.plays_like(figures.board):
            self._histogram.zoomed = self._cumulative.zoomed = False
        self._figures = figures
        self._advice.setText("Click a bar to watch such a game" if figures.run else "")
        self._draw()

    def _draw(self) -> None:
        if (figures := self._figures) is None:
            return
        data = LengthData(
            board=figures.board,
            exact=figures.answer,
            run=figures.run,
            pins=tuple(pin for pin in figures.pins if pin.lengths is not None),
            logarithmic=self._options.logarithmic,
            working=not figures.hidden,
        )
        if data != self._histogram.data:
            self._histogram.show_data(data)
            self._cumulative.show_data(data)

    def _choose_game(self, fewest: float, most: float) -> None:
        run = self._figures.run if self._figures else None
        if run is None:
            return
        if (game := run.first_game(fewest, most)) is not None:
            self.game_chosen.emit(run, game)
        else:
            length = number(fewest) + ("" if fewest == most else f" to {number(most)}")
            self.said.emit(f"No game in this run has had a length of {length}.")
