"""The histogram over the cumulative curve, on one axis of turns."""

from PySide6.QtWidgets import QWidget

from snl_desktop.game.formatting import number
from snl_desktop.ui import widgets as w
from snl_desktop.ui.lab import Lab
from snl_desktop.ui.plots.lengths import Cumulative, Histogram, LengthData


def linked_plots() -> tuple[Histogram, Cumulative]:
    histogram, cdf = Histogram(), Cumulative()
    histogram.zoom_changed.connect(cdf.follow_zoom)
    cdf.zoom_changed.connect(histogram.follow_zoom)
    return histogram, cdf


class LengthPlots(QWidget):
    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self._lab, actions = lab, lab.actions
        self.histogram, self.cdf = linked_plots()
        self._advice = w.ElidedLabel("muted")
        actions["board_pin"].setIconText("Pin")
        buttons = [w.outlined_button(actions[n]) for n in ("view_log", "view_reset", "board_pin")]
        heading = w.row(
            w.label(self.histogram.title, scale=1.02), (self._advice, 1), *buttons, gap=5
        )
        plots = w.column(heading, (self.histogram, 10), (self.cdf, 9), gap=0)
        self.setLayout(w.row(w.card(plots, up=3)))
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
