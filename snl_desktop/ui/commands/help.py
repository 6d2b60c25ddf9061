"""The guide, the shortcuts and the credits."""

from importlib import metadata

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTextBrowser, QWidget

from snl_desktop.files.resources import resource
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.widgets.actions import SPECS, Actions
from snl_desktop.ui.widgets.layouts import padded, vbox
from snl_desktop.ui.widgets.naming import named

BOARD_KEYS = {
    "Arrow keys": "Move about the board",
    "Enter, Space": "Start or finish a jump; select one; pick up the selected one's end",
    "Page Up, Page Down": "Select the next or previous snake or ladder",
    "Home, End": "Go to the selected jump's start or end",
    "Esc": "Cancel, or select nothing",
    "1 to 9": "Enter the roll of a real die",
}


def shortcuts_text() -> str:
    rows = {}
    for spec in (spec for spec in SPECS.values() if spec.keys):
        keys = QKeySequence.listFromString(spec.keys)
        native = ", ".join(key.toString(QKeySequence.SequenceFormat.NativeText) for key in keys)
        rows[native] = spec.text.replace("&", "").rstrip("…")
    lines = (f"| {keys} | {what} |" for keys, what in (BOARD_KEYS | rows).items())
    return "\n".join(["| Keys | What they do |", "|---|---|", *lines])


def _help_file(name: str) -> str:
    text = resource(f"help/{name}.md").read_text(encoding="utf-8")
    return text.replace("{version}", metadata.version("snl-desktop"))


def _show(window: QWidget, title: str, markdown: str) -> None:
    dialog = named(QDialog(window), "help_dialog", title)
    dialog.setWindowTitle(title)
    page = named(QTextBrowser(openExternalLinks=True), "help_text", title)
    page.document().setDocumentMargin(14)
    page.setMarkdown(markdown)
    close = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    close.rejected.connect(dialog.reject)
    dialog.setLayout(padded(vbox(page, close), 8, 8))
    dialog.resize(660, 600)
    messages.run_once(dialog)


def bind_help(actions: Actions, window: QWidget) -> None:
    actions.on("help_guide", lambda: _show(window, "Guide", _help_file("guide")))
    actions.on("help_shortcuts", lambda: _show(window, "Shortcuts", shortcuts_text()))
    actions.on("help_about", lambda: _show(window, "About", _help_file("about")))
