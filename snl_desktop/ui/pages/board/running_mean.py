"""How a run closes on the mean."""

from PySide6.QtWidgets import QWidget

from snl_desktop.ui.plots.plot import Plot
from snl_desktop.ui.plots.running_mean import MeanData, running_mean_chart
from snl_desktop.ui.state.results import Results
from snl_desktop.ui.widgets.layouts import hbox


class RunningMeanPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._plot = Plot("running_mean", running_mean_chart)
        self.setLayout(hbox(self._plot))

    def show_results(self, results: Results) -> None:
        run = results.run
        if run is None:
            self._plot.show_data(None)
        else:
            means = () if run.unfinished else results.running_mean
            self._plot.show_data(MeanData(run, means, results.answer))
