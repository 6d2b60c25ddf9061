"""The one dialog for printing a board and for saving it as a PDF or a picture."""

from functools import partial

from PySide6.QtWidgets import QDialog, QWidget

from snl_desktop.art.printing.job import UNITS_A_MM
from snl_desktop.game.checks import InputError
from snl_desktop.game.print_settings import Layout
from snl_desktop.i18n import tr
from snl_desktop.text.numbers import number
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.dialogs.print_choices import PrintChoices
from snl_desktop.ui.dialogs.print_preview import PrintPreview, Proof
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.labels import label
from snl_desktop.ui.widgets.layouts import Stretched, hbox, padded, vbox
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.notices import Notice

TITLE = tr("Print or save the board")


class PrintDialog(QDialog):
    """Turns choices into pages. Once it is accepted, `proof` has them and `to_file` says where."""

    def __init__(self, parent: QWidget, choices: PrintChoices, *, saving: bool) -> None:
        """Enter saves if `saving`, and otherwise prints."""
        super().__init__(parent)
        named(self, "print_dialog", TITLE)
        self.setWindowTitle(TITLE)
        self.job = choices.job()  # the last that could be printed
        self.preview = PrintPreview()
        self._choices = choices
        self.proof: Proof | None = None
        self.to_file = saving
        self._refusal = ""
        self._size = named(label(tone="muted"), "print_size", tr("Size of the squares"))
        self._warnings = Notice("print_warnings", tr("Warnings"), "danger")
        self._to_file = button(
            tr("Save as PDF or picture…"), "print_save", partial(self._choose, True), primary=saving
        )
        self._to_paper = button(
            tr("Print…"), "print_go", partial(self._choose, False), primary=not saving
        )
        (self._to_file if saving else self._to_paper).setDefault(True)
        close = button(tr("Close"), "print_cancel", self.reject)
        sides = hbox(Stretched(self.preview), choices, gap=14)
        below = hbox(Stretched(self._size), close, self._to_file, self._to_paper)
        self.setLayout(padded(vbox(Stretched(sides), self._warnings, below)))
        self.resize(min(1120, parent.width() - 40), max(480, parent.height() - 40))
        choices.changed.connect(self._take_choices)
        self.preview.changed.connect(self._refresh)
        self._take_choices()

    def done(self, result: int) -> None:
        """Words that are too long cannot be kept, so they are not given up without asking."""
        question = tr("Close, and lose the words that do not fit?")
        if self._refusal and not messages.ask(self, question, self._refusal, yes=tr("Close")):
            return
        super().done(result)

    def _take_choices(self) -> None:
        try:
            self.job, self._refusal = self._choices.job(), ""
        except InputError as error:
            self._refusal = str(error)
        self.preview.show_job(self.job)

    def _refresh(self) -> None:
        proof = self.preview.proof
        for each in (self._to_file, self._to_paper):
            each.setEnabled(proof is not None and not self._refusal)
        if proof is not None:
            self._warnings.setText(self._refusal or "\n".join(proof.warnings))
            side = tr(
                "Each square is {side} mm wide.", side=number(proof.pages.square / UNITS_A_MM)
            )
            self._size.setText("" if proof.job.layout is Layout.PICTURE else side)

    def _choose(self, to_file: bool) -> None:
        self.proof, self.to_file = self.preview.proof, to_file
        self.accept()
