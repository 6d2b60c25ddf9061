"""The small dialogs: messages, questions, file pickers, progress and help. Text is always plain."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QMessageBox,
    QProgressDialog,
    QTextBrowser,
    QWidget,
)

from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.game.checks import InputError
from snl_desktop.i18n import tr
from snl_desktop.ui.state.storage import load_settings, update_settings
from snl_desktop.ui.state.task import Job, close_tasks
from snl_desktop.ui.widgets.accessibility import named
from snl_desktop.ui.widgets.labels import ProgressLine
from snl_desktop.ui.widgets.layouts import padded, vbox

Result = TypeVar("Result")
APP_NAME = tr("Snakes and Ladders Lab")
UNNOTICED = 0.03  # seconds; work that is done so soon needs no dialog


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
    box.setEscapeButton(box.addButton(tr("OK"), QMessageBox.ButtonRole.AcceptRole))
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


@dataclass(frozen=True)
class FileKind:
    title: str
    suffix: str


def file_to_open(parent: QWidget, title: str, *kinds: FileKind) -> Path | None:
    filters = [f"{tr('All files')} (*)", *(f"{kind.title} (*{kind.suffix})" for kind in kinds)]
    folder = load_settings().folder or str(Path.home())
    chosen, _ = QFileDialog.getOpenFileName(parent, title, folder, ";;".join(filters))
    return Path(chosen) if chosen else None


def file_to_write(
    parent: QWidget, title: str, suggestion: Path, kinds: Sequence[FileKind]
) -> Path | None:
    """Return a path that ends in one of the kinds' suffixes. The first kind is the default."""
    filters = {f"{kind.title} (*{kind.suffix})": kind for kind in kinds}
    typed, picked = QFileDialog.getSaveFileName(parent, title, str(suggestion), ";;".join(filters))
    if not typed:
        return None
    path, kind = Path(typed), filters.get(picked, kinds[0])
    if path.suffix.lower() not in (known.suffix for known in kinds):
        path = path.with_name(path.name + kind.suffix)
        # The picker has asked only about the name as it was typed.
        if path.exists() and not ask(
            parent, tr("Replace {name}?", name=path.name), "", yes=tr("Replace")
        ):
            return None
    update_settings(folder=str(path.parent))
    return path


def silently(work: Callable[..., object], *arguments: Any) -> Steps[int]:
    """Make steps of work that has no progress to show. Their end says that it was done."""
    work(*arguments)
    yield from ()


def run_with_progress(parent: QWidget, text: str, steps: Steps[int], total: int = 0) -> bool:
    """Say whether the work was done, rather than cancelled. Either way, it is over on return.

    With a `total`, each step is how much of that is done. Raises the work's `InputError`.
    """
    dialog = named(QProgressDialog(text, tr("Cancel"), 0, 0, parent), "progress_dialog", text)
    dialog.setWindowTitle(APP_NAME)
    dialog.setMinimumWidth(300)
    bar = ProgressLine("progress_dialog_bar", tr("Progress"))
    dialog.setBar(bar)
    refusals: list[str] = []
    job: Job[int] = Job(dialog)
    job.refused.connect(refusals.append)
    job.ended.connect(dialog.accept)
    if total:
        job.changed.connect(lambda: bar.set_share((job.result or 0) / total))
    else:
        bar.setRange(0, 0)
    try:
        job.start(steps)
        job.wait(UNNOTICED)
        if job.busy:
            dialog.exec()
    finally:
        close_tasks(dialog)
        dialog.reset()  # or it would show itself after some seconds
        dialog.deleteLater()
    if refusals:
        raise InputError(refusals.pop())
    return job.completed


def wait_for(parent: QWidget, text: str, work: Callable[..., Result], *given: Any) -> Result | None:
    """Work in the background, and return None if that is cancelled. Raises its `InputError`."""
    results: list[Result] = []
    is_done = run_with_progress(parent, text, silently(lambda: results.append(work(*given))))
    return results[0] if is_done else None


def read_file(parent: QWidget, path: Path, read: Callable[[Path], Result]) -> Result | None:
    """Return None if the reading is cancelled, or its failure has been explained."""
    try:
        return wait_for(parent, tr("Reading {name}…", name=path.name), read, path)
    except InputError as error:
        tell(parent, tr("{source} was not opened.", source=path), error.reason)
        return None


def show_markdown(parent: QWidget, title: str, markdown: str) -> None:
    dialog = named(QDialog(parent), "help_dialog", title)
    dialog.setWindowTitle(title)
    page = named(QTextBrowser(openExternalLinks=True), "help_text", title)
    page.document().setDocumentMargin(14)
    page.setMarkdown(markdown)
    close = QDialogButtonBox()
    close.addButton(tr("Close"), QDialogButtonBox.ButtonRole.RejectRole)
    close.rejected.connect(dialog.reject)
    dialog.setLayout(padded(vbox(page, close), 8, 8))
    dialog.resize(660, 600)
    run_once(dialog)
