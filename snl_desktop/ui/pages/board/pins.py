"""Pinned boards, beside the one on screen."""

from PySide6.QtWidgets import QWidget

from snl_desktop.engine.analysis import no_mean_reason
from snl_desktop.engine.exact.distribution import ExactDistribution
from snl_desktop.game.board import Board
from snl_desktop.game.formatting import MISSING, duration, number, signed
from snl_desktop.ui.state.answers import table_minutes
from snl_desktop.ui.state.lab import Lab
from snl_desktop.ui.widgets.buttons import button, outlined_button
from snl_desktop.ui.widgets.labels import ElidedLabel
from snl_desktop.ui.widgets.layouts import hbox, vbox
from snl_desktop.ui.widgets.table import TextTable


class PinsPanel(QWidget):
    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self._lab = lab
        figures = {"Mean": "never ends", "Median": "0", "1 in 10 over": "0", "Fewest": "0"}
        columns = {"Board": "<", **{title: f">{sample}" for title, sample in figures.items()}}
        columns |= {"Time": ">100.0 min", "Mean vs now": ">0"}
        self._table = TextTable("pins", "Pinned boards", columns)
        self._unpin = button("Unpin", "unpin", self._unpin_selected)
        self._table.selectionModel().selectionChanged.connect(self._refresh)
        advice = ElidedLabel("muted")
        advice.setText("Pin up to four boards, then edit on: their curves stay in the plots.")
        pin = outlined_button(lab.actions["board_pin"])
        pin.setObjectName("pin")
        self.setLayout(vbox((self._table, 1), hbox((advice, 1), pin, self._unpin), gap=2))
        lab.answers.changed.connect(self._refresh)
        self._refresh()

    def _unpin_selected(self) -> None:
        pins, row = self._lab.answers.pins, self._table.selected_row()
        self._lab.answers.unpin(pins[row - 1] if row else pins[-1])

    def _refresh(self) -> None:
        answers, now = self._lab.answers, self._lab.answers.shown

        def row(name: str, board: Board, side: ExactDistribution | None) -> tuple[str, ...]:
            if side is None or answers.hidden:
                return (name, *"??????")
            usual, _ = table_minutes(board, side)
            change = side.mean - now.mean if side.mean and now and now.mean else None
            return (
                name,
                number(side.mean, 2) if side.mean else no_mean_reason(side),
                *map(number, (side.median, side.percentile(90), side.shortest)),
                duration(usual) if usual else MISSING,
                "" if side is now else signed(change, 2),
            )

        pinned = (row(pin.name, pin.board, pin.lengths) for pin in answers.pins)
        self._table.set_rows([row("On the board now", self._lab.board, now), *pinned])
        self._unpin.setEnabled(bool(answers.pins))
