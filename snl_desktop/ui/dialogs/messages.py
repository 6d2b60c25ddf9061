"""Messages, questions and file pickers. Their text is always plain."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox, QWidget

from snl_desktop.ui.state.settings import update_settings
from snl_desktop.ui.widgets.buttons import button
from snl_desktop.ui.widgets.labels import label
from snl_desktop.ui.widgets.layouts import hbox, padded, vbox
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.progress import ProgressLine

APP_NAME = "Snakes and Ladders Lab"


def run_once(dialog: QDialog) -> bool:
    """Show a dialog, and have it deleted once the caller has read its answers."""
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    return accepted


class Waiting(QDialog):
    def __init__(self, parent: QWidget, text: str) -> None:
        super().__init__(parent)
        named(self, "waiting_dialog", text)
        self.setWindowTitle(APP_NAME)
        self.setMinimumWidth(300)
        self.progress = ProgressLine("waiting_progress", "Progress")
        cancel = hbox(None, button("Cancel", "waiting_cancel", self.reject))
        self.setLayout(padded(vbox(label(text), self.progress, cancel)))


def _box(parent: QWidget | None, icon: QMessageBox.Icon, text: str, more: str) -> QMessageBox:
    box = QMessageBox(icon, APP_NAME, "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{text}\n\n{more}" if more else text)
    return box


def tell(parent: QWidget | None, text: str, more: str = "", details: str = "") -> None:
    box = _box(parent, QMessageBox.Icon.Warning, text, more)
    box.setDetailedText(details)
    box.addButton(QMessageBox.StandardButton.Ok)
    run_once(box)


def ask(
    parent: QWidget, text: str, more: str, *, yes: str, no: str = "", cancel: str = "Cancel"
) -> bool | None:
    """True for `yes`, False for `no`, None for `cancel` or Esc."""
    box, role = _box(parent, QMessageBox.Icon.Question, text, more), QMessageBox.ButtonRole
    agree = box.addButton(yes, role.AcceptRole)
    disagree = box.addButton(no, role.DestructiveRole) if no else None
    box.setEscapeButton(box.addButton(cancel, role.RejectRole))
    box.setDefaultButton(agree)
    run_once(box)
    if box.clickedButton() is agree:
        return True
    return False if no and box.clickedButton() is disagree else None


def file_to_open(parent: QWidget, folder: Path) -> Path | None:
    kinds = "All files (*);;Board files (*.snl)"
    chosen, _ = QFileDialog.getOpenFileName(parent, "Open a board", str(folder), kinds)
    return Path(chosen) if chosen else None


def file_to_write(
    parent: QWidget, title: str, suggestion: Path, kinds: Sequence[tuple[str, str]]
) -> tuple[Path, str] | None:
    """A path that ends in one of the kinds' suffixes, and the name of the kind that was chosen."""
    filters = {f"{kind} (*{suffix})": (kind, suffix) for kind, suffix in kinds}
    chosen, picked = QFileDialog.getSaveFileName(parent, title, str(suggestion), ";;".join(filters))
    if not chosen:
        return None
    path, (kind, suffix) = Path(chosen), filters.get(picked, kinds[0])
    if path.suffix.lower() not in (known for _, known in kinds):
        path = path.with_name(path.name + suffix)
        # The picker has asked only about the name as it was typed.
        if path.exists() and not ask(parent, f"Replace {path.name}?", "", yes="Replace"):
            return None
    update_settings(folder=str(path.parent))
    return path, kind
