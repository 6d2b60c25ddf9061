"""A page of help."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTextBrowser, QWidget

from snl_desktop.ui.dialogs.messages import run_once
from snl_desktop.ui.widgets.layouts import padded, vbox
from snl_desktop.ui.widgets.naming import named


def show_markdown(parent: QWidget, title: str, markdown: str) -> None:
    dialog = named(QDialog(parent), "help_dialog", title)
    dialog.setWindowTitle(title)
    page = named(QTextBrowser(openExternalLinks=True), "help_text", title)
    page.document().setDocumentMargin(14)
    page.setMarkdown(markdown)
    close = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    close.rejected.connect(dialog.reject)
    dialog.setLayout(padded(vbox(page, close), 8, 8))
    dialog.resize(660, 600)
    run_once(dialog)
