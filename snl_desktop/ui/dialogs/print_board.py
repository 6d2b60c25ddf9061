"""The one dialog for printing a board and for saving it as a PDF or a picture."""

from collections.abc import Callable
from functools import partial

import shiboken6
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QDialog, QWidget

from snl_desktop.art.printing.job import UNITS_A_MM, Pages, PrintJob
from snl_desktop.art.printing.output import document_name, page_layout, print_pages
from snl_desktop.game.checks import InputError
from snl_desktop.game.print_settings import Layout
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.dialogs.print_choices import PrintChoices
from snl_desktop.ui.dialogs.print_preview import PrintPreview
from snl_desktop.ui.dialogs.progress import run_with_progress
from snl_desktop.ui.state.worker import once
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.labels import label
from snl_desktop.ui.widgets.layouts import Stretched, hbox, padded, vbox
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.notices import Notice

Saver = Callable[[QWidget, PrintJob, Pages], bool]  # whether a file was written
TITLE = "Print or save the board"


class PrintDialog(QDialog):
    def __init__(
        self, parent: QWidget, choices: PrintChoices, save: Saver, *, saving: bool
    ) -> None:
        """Enter saves if `saving`, and otherwise prints."""
        super().__init__(parent)
        named(self, "print_dialog", TITLE)
        self.setWindowTitle(TITLE)
        self.job = choices.job()  # the last that could be printed
        self.preview = PrintPreview()
        self._choices = choices
        self._save = save
        self._refusal = ""
        self._size = named(label(tone="muted"), "print_size", "Size of the squares")
        self._warnings = Notice("print_warnings", "Warnings", "danger")
        self._to_file = button("Save as PDF or picture…", "print_save", self._write, primary=saving)
        self._to_paper = button("Print…", "print_go", self._print, primary=not saving)
        (self._to_file if saving else self._to_paper).setDefault(True)
        close = button("Close", "print_cancel", self.reject)
        sides = hbox(Stretched(self.preview), choices, gap=14)
        below = hbox(Stretched(self._size), close, self._to_file, self._to_paper)
        self.setLayout(padded(vbox(Stretched(sides), self._warnings, below)))
        self.resize(min(1120, parent.width() - 40), max(480, parent.height() - 40))
        choices.changed.connect(self._take_choices)
        self.preview.changed.connect(self._refresh)
        self._take_choices()

    def done(self, result: int) -> None:
        """Words that are too long cannot be kept, so they are not given up without asking."""
        question = "Close, and lose the words that do not fit?"
        if self._refusal and not messages.ask(self, question, self._refusal, yes="Close"):
            return
        self.preview.worker.shut_down()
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
            side = f"Each square is {proof.pages.square / UNITS_A_MM:.0f} mm wide."
            self._size.setText("" if proof.job.layout is Layout.PICTURE else side)

    def _write(self) -> None:
        if (proof := self.preview.proof) and self._save(self, proof.job, proof.pages):
            self.accept()

    def _print(self) -> None:
        if (proof := self.preview.proof) is None:
            return
        if not QPrinterInfo.availablePrinterNames():  # the system's dialog may not even open
            advice = "You can save a PDF, and print that on another computer."
            if messages.ask(self, "No printer was found.", advice, yes="Save as PDF…"):
                self._write()
            return
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName(document_name(proof.job))
        printer.setFullPage(True)
        printer.setPageSize(proof.job.page_size)
        printer.setPageOrientation(page_layout(proof.job, proof.pages).orientation())
        picker = QPrintDialog(printer, self)
        picker.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
        accepted = picker.exec()
        shiboken6.delete(picker)  # now, while its printer still exists
        if not accepted:
            return
        try:
            steps = once(partial(print_pages, proof.job, proof.pages, printer))
            if run_with_progress(self, "Printing…", steps):
                self.accept()
        except InputError as error:
            messages.tell(self, "Nothing was printed.", str(error))
