"""How a run closes on the exact mean."""

from PySide6.QtWidgets import QWidget

from snl_desktop.ui.plots.progress import MeanData, RunningMean
from snl_desktop.ui.state.lab import Lab
from snl_desktop.ui.widgets.layouts import hbox


class RunningMeanPanel(QWidget):
    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self._lab, self._plot = lab, RunningMean()
        self.setLayout(hbox(self._plot))
        lab.figures_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        run, exact = self._lab.run.results, self._lab.answers.shown
        history = self._lab.run.history if run and not run.unfinished else ()
        self._plot.show_data(MeanData(run, history, exact.mean if exact else None) if run else None)
