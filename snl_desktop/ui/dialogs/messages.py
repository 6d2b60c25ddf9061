"""Messages and questions. Their text is always plain."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QMessageBox, QWidget

from snl_desktop.i18n import tr

APP_NAME = tr("Snakes and Ladders Lab")


def run_once(dialog: QDialog) -> bool:
    """Show a dialog, and have it deleted once the caller has read its answers."""
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    return accepted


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
    parent: QWidget, text: str, more: str, *, yes: str, no: str = "", cancel: str = tr("Cancel")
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


def may_end_game(parent: QWidget, question: str, yes: str) -> bool:
    """Space and Enter keep the game, since a player may be about to press one to roll."""
    box = _box(parent, QMessageBox.Icon.Question, question, tr("The game in progress will end."))
    agree = box.addButton(yes, QMessageBox.ButtonRole.DestructiveRole)
    keep = box.addButton(tr("Keep playing"), QMessageBox.ButtonRole.RejectRole)
    box.setEscapeButton(keep)
    box.setDefaultButton(keep)
    run_once(box)
    return box.clickedButton() is agree
