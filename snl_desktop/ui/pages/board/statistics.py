"""Simulated figures beside exact or estimated ones."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from snl_desktop.game.checks import InputError, require_int
from snl_desktop.i18n import tr
from snl_desktop.studies.analysis import MAX_AT_LEAST
from snl_desktop.text.numbers import parse_counts, short
from snl_desktop.text.statistics import AT_LEAST, answer_title, statistics_rows, unfinished_note
from snl_desktop.ui.state.results import Results
from snl_desktop.ui.state.run import Run
from snl_desktop.ui.widgets.labels import LEFT, ElidedLabel, label
from snl_desktop.ui.widgets.layouts import Stretched, hbox, vbox
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.notices import Notice
from snl_desktop.ui.widgets.table import Table
from snl_desktop.ui.widgets.table_model import Column

LEFT_ROWS = 7
MOST_THRESHOLDS = 12
ABOUT_THE_MARGIN = tr("± is the margin of error: 19 times in 20 the true figure lies within it.")
SIMULATED = Column(tr("Simulated"), tip=ABOUT_THE_MARGIN)
ANSWER = Column(tr("Exact"), fits="100.00%", tip=ABOUT_THE_MARGIN)
LEFT_COLUMNS = (Column(fits="Std deviation", align=LEFT), SIMULATED, ANSWER)
RIGHT_COLUMNS = (Column(fits="90th percentile", align=LEFT), SIMULATED, ANSWER)


class Statistics(QWidget):
    said = Signal(str)

    def __init__(self, run: Run) -> None:
        super().__init__()
        self._run = run
        self._results: Results | None = None
        self._thresholds = list(AT_LEAST)
        self._left = Table("statistics", tr("Statistics"), LEFT_COLUMNS)
        self._right = Table("percentiles", tr("Percentiles and chances"), RIGHT_COLUMNS)
        self._at_least = named(QLineEdit(", ".join(map(str, AT_LEAST))), "at_least", tr("At least"))
        self._at_least.setMaximumWidth(90)
        self._at_least.setToolTip(tr("The lengths whose chances the table gives, such as 50, 80"))
        self._at_least.editingFinished.connect(self._read_thresholds)
        self._about_run = named(ElidedLabel("muted"), "run_seed", tr("The run's seed and speed"))
        self._about_run.setToolTip(
            tr("The same seed gives the same games: see Simulate > Custom run")
        )
        self._note = Notice("unfinished_note", tr("Unfinished games"), "danger")
        tables = hbox(self._left, self._right, gap=18)
        below = hbox(Stretched(self._about_run), label(tr("At least")), self._at_least, gap=4)
        self.setLayout(vbox(Stretched(tables), self._note, below, gap=2))

    def show_results(self, results: Results) -> None:
        self._results = results
        board, run = results.board, results.run
        rows = statistics_rows(board, run, results.answer, self._thresholds)
        for table, part in ((self._left, rows[:LEFT_ROWS]), (self._right, rows[LEFT_ROWS:])):
            table.set_title(ANSWER, answer_title(board.rules))
            table.show_column(SIMULATED, run is not None)
            table.set_rows([row for row in part if row.simulated or row.answer])
        self._left.set_hint(results.why_missing)
        about_run = [tr("Seed {seed}", seed=run.seed)] if run else []
        if self._run.speed is not None:
            about_run.append(tr("{speed} games a second", speed=short(round(self._run.speed))))
        self._about_run.setText(" · ".join(about_run))
        self._note.setText(unfinished_note(run) if run else "")

    def _read_thresholds(self) -> None:
        try:
            typed = parse_counts(self._at_least.text())
            asked = {require_int(turns, tr("At least"), 0, MAX_AT_LEAST) for turns in typed}
            self._thresholds = sorted(asked)[:MOST_THRESHOLDS]
        except InputError as error:
            self.said.emit(str(error))
        self._at_least.setText(", ".join(map(str, self._thresholds)))
        if self._results is not None:
            self.show_results(self._results)
