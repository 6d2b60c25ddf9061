"""The histogram over the cumulative curve, on one axis of turns."""

from PySide6.QtWidgets import QWidget

from snl_desktop.game.formatting import number
from snl_desktop.ui.plots.lengths import LengthData, linked_plots
from snl_desktop.ui.state.lab import Lab
from snl_desktop.ui.widgets.buttons import outlined_button
from snl_desktop.ui.widgets.labels import ElidedLabel, label
from snl_desktop.ui.widgets.layouts import card, hbox, vbox


class LengthPlots(QWidget):
    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self._lab, actions = lab, lab.actions
        self.histogram, self.cdf = linked_plots()
        self._advice = ElidedLabel("muted")
        actions["board_pin"].setIconText("Pin")
        buttons = [outlined_button(actions[n]) for n in ("view_log", "view_reset", "board_pin")]
        heading = hbox(label(self.histogram.title, scale=1.02), (self._advice, 1), *buttons, gap=5)
        plots = vbox(heading, (self.histogram, 10), (self.cdf, 9), gap=0)
        self.setLayout(hbox(card(plots, up=3)))
        self.histogram.bar_clicked.connect(self._watch)
        actions.on("view_log", self._refresh)
        actions.on("board_pin", lab.answers.pin)
        actions.on("board_unpin", lambda: lab.answers.unpin(*lab.answers.pins))
        lab.document.game_changed.connect(self._forget_zoom)
        lab.figures_changed.connect(self._refresh)
        self._refresh()

    def _forget_zoom(self) -> None:
        self.histogram.zoomed = self.cdf.zoomed = False

    def _refresh(self) -> None:
        lab, answers = self._lab, self._lab.answers
        pins = () if answers.hidden else answers.pins
        logarithmic = lab.actions["view_log"].isChecked()
        data = LengthData(
            lab.board, answers.shown, lab.run.results, pins, logarithmic, not answers.hidden
        )
        self.histogram.show_data(data)
        self.cdf.show_data(data)
        self._advice.setText("Click a bar to watch such a game" if data.run else "")
        lab.actions["board_pin"].setEnabled(answers.can_pin)
        lab.actions["board_unpin"].setEnabled(bool(answers.pins))

    def _watch(self, fewest: float, most: float) -> None:
        if (run := self._lab.run.results) is not None:
            game = run.first_game(fewest, most)
            self._lab.watch_run_game(game)
            if game is None:
                length = number(fewest) + ("" if fewest == most else f" to {number(most)}")
                self._lab.said.emit(f"No game in this run has had a length of {length}.")
