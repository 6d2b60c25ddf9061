"""Simulated figures beside exact ones."""

import re

from PySide6.QtWidgets import QLineEdit, QWidget

from snl_desktop.engine.analysis import AT_LEAST, MAX_AT_LEAST
from snl_desktop.engine.comparison import comparison
from snl_desktop.engine.simulation.run import unfinished_note
from snl_desktop.game.checks import whole
from snl_desktop.game.errors import InputError
from snl_desktop.game.formatting import number, short
from snl_desktop.game.numerals import parse_count
from snl_desktop.ui.state.lab import Lab
from snl_desktop.ui.widgets.buttons import outlined_button
from snl_desktop.ui.widgets.labels import ElidedLabel, label, set_or_hide
from snl_desktop.ui.widgets.layouts import hbox, vbox
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.table import TextTable

FIRST_TABLE_ROWS = 7
MOST_THRESHOLDS = 12


class Statistics(QWidget):
    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self._lab, self._thresholds = lab, list(AT_LEAST)
        left = {"": "<Std deviation", "Simulated": ">", "Exact": ">may never end"}
        right = {"": "<", "Simulated": ">over 99.99%", "Exact": ">1 in 1,000,000"}
        self._tables = (
            TextTable("statistics", "Statistics", left),
            TextTable("percentiles", "Percentiles and chances", right),
        )
        self._at_least = named(QLineEdit(", ".join(map(str, AT_LEAST))), "at_least", "At least")
        self._at_least.setMaximumWidth(90)
        self._at_least.setToolTip("The lengths whose chances the table gives, such as 50, 80")
        self._at_least.editingFinished.connect(self._read_thresholds)
        self._about = named(ElidedLabel("muted"), "offset", "Offset and its estimate")
        self._note = named(label(tone="danger", wrap=True), "unfinished_note", "Unfinished games")
        watch = []
        for which in ("shortest", "longest"):
            lab.actions[f"game_{which}"].setIconText(f"Watch {which}")
            watch.append(outlined_button(lab.actions[f"game_{which}"]))
        below = hbox((self._about, 1), *watch, label("  At least"), self._at_least, gap=4)
        self.setLayout(vbox((hbox(*self._tables, gap=18), 1), self._note, below, gap=2))
        lab.figures_changed.connect(self._refresh)
        self._refresh()

    def _read_thresholds(self) -> None:
        try:
            # "50,100" is two lengths, but no length begins with a zero: "1,000" is one.
            items = re.findall(r"[^,;\s]+(?:,0\d\d\b)*", self._at_least.text())
            asked = {whole(parse_count(item), "At least", 0, MAX_AT_LEAST) for item in items}
            self._thresholds = sorted(asked)[:MOST_THRESHOLDS]
        except InputError as error:
            self._lab.said.emit(str(error))
        self._at_least.setText(", ".join(map(str, self._thresholds)))
        self._refresh()

    def _refresh(self) -> None:
        lab, board, run = self._lab, self._lab.board, self._lab.run.results
        rows = comparison(board, run, lab.answers.shown, self._thresholds)
        self._tables[0].set_rows(rows[:FIRST_TABLE_ROWS])
        self._tables[1].set_rows(rows[FIRST_TABLE_ROWS:])
        self._about.setText(f"Offset {number(board.offset)}; its estimate {short(board.estimate)}")
        self._about.setToolTip(
            "The offset is the squares gained on all ladders, less those lost on all snakes.\n"
            "From it comes a rough estimate of the turns that one token needs: "
            "(squares to go − offset) ÷ mean roll."
        )
        set_or_hide(self._note, unfinished_note(run) if run else "")
