"""Shows how a table was read, before what it holds is taken."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialog, QWidget

from snl_desktop.files.tables.cells import Sheet
from snl_desktop.files.tables.selection import TableKind
from snl_desktop.game.checks import InputError
from snl_desktop.i18n import tr
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.dialogs.table_chooser import TableChooser
from snl_desktop.ui.widgets.accessibility import named
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.labels import Notice, refusal_notice
from snl_desktop.ui.widgets.layouts import SPRING, Stretched, hbox, padded, vbox

Value = TypeVar("Value")


class TableDialog(QDialog, Generic[Value]):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        kind: TableKind[Value],
        describe: Callable[[list[Value]], str],
    ) -> None:
        super().__init__(parent)
        named(self, "table_dialog", title)
        self.setWindowTitle(title)
        self._describe = describe
        self._values: list[Value] = []
        self._replaces = False
        self._chooser = TableChooser("table_cells", kind)
        self._found = Notice("table_found", tr("What was read"))
        self._refusal = refusal_notice("table_refusal")
        self._add = button(tr("Add these"), "table_add", self.accept, primary=True)
        self._add.setDefault(True)
        self._replace = button(tr("Use these instead"), "table_replace", self._use_alone)
        cancel = button(tr("Cancel"), "table_cancel", self.reject)
        buttons = hbox(SPRING, cancel, self._replace, self._add)
        self.setLayout(padded(vbox(Stretched(self._chooser), self._found, self._refusal, buttons)))
        self.resize(QSize(720, 560).boundedTo(parent.window().size()))
        self._chooser.changed.connect(self._refresh)

    def ask(self, sheets: Sequence[Sheet], own: Sequence[Value]) -> list[Value] | None:
        """Return what was read, before any of `own` that stay; None if that is cancelled."""
        self._replace.setVisible(bool(own))
        self._chooser.show_sheets(sheets)
        self._add.setFocus()
        if not messages.run_once(self):
            return None
        return [*self._values, *(() if self._replaces else own)]

    def _use_alone(self) -> None:
        self._replaces = True
        self.accept()

    def _refresh(self) -> None:
        try:
            self._values, refusal = self._chooser.read(), ""
        except InputError as error:
            self._values, refusal = [], error.reason
        self._found.setText(self._describe(self._values) if self._values else "")
        self._refusal.setText(refusal)
        self._add.setEnabled(bool(self._values))
        self._replace.setEnabled(bool(self._values))
