"""The printed board, seen first."""

from PySide6.QtGui import QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrintPreviewWidget
from PySide6.QtWidgets import QComboBox, QDialog, QWidget

from snl_desktop.art import pictures
from snl_desktop.game.board import Board
from snl_desktop.game.errors import InputError
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.labels import label
from snl_desktop.ui.widgets.layouts import SPRING, Stretched, hbox, padded, vbox
from snl_desktop.ui.widgets.naming import named


class PrintDialog(QDialog):
    def __init__(self, parent: QWidget, board: Board) -> None:
        super().__init__(parent)
        named(self, "print_dialog", "Print the board")
        self.setWindowTitle("Print the board")
        self._board = board
        self.printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        self.printer.setDocName(board.name or pictures.UNTITLED)
        self._preview = QPrintPreviewWidget(self.printer)
        self._preview.paintRequested.connect(self._paint)
        self._paper = named(QComboBox(), "print_paper", "Paper")
        self._paper.addItems(list(pictures.PAPERS))
        if self.printer.pageLayout().pageSize().id() == QPageSize.PageSizeId.Letter:
            self._paper.setCurrentText("Letter")
        self._paper.currentTextChanged.connect(self._change_paper)
        self._lay_out()
        go = button("Print…", "print_go", self._print, primary=True)
        go.setDefault(True)
        cancel = button("Cancel", "print_cancel", self.reject)
        below = hbox(label("Paper"), self._paper, SPRING, cancel, go)
        self.setLayout(padded(vbox(Stretched(self._preview), below)))
        self.resize(560, max(480, parent.height() - 40))

    def _lay_out(self) -> None:
        paper = QPageSize(pictures.PAPERS[self._paper.currentText()])
        self.printer.setPageLayout(pictures.page_layout(self._board, paper))

    def _change_paper(self) -> None:
        self._lay_out()
        self._preview.updatePreview()

    def _paint(self, printer: QPrinter) -> None:
        pictures.print_board(self._board, printer)

    def _print(self) -> None:
        if messages.run_once(QPrintDialog(self.printer, self)):
            try:
                self._paint(self.printer)
            except InputError as error:
                messages.tell(self, "Nothing was printed.", str(error))
            else:
                self.accept()
