"""Long work behind a progress dialog, which keeps the window from being closed half-way."""

import threading
from contextlib import closing
from typing import Any

from PySide6.QtWidgets import QProgressDialog, QWidget

from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.game.checks import InputError
from snl_desktop.ui.dialogs.messages import APP_NAME
from snl_desktop.ui.state.worker import Worker
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.progress import ProgressLine

UNNOTICED_MS = 30  # work that is done so soon needs no dialog


def run_with_progress(parent: QWidget, text: str, steps: Steps[Any], total: int = 0) -> bool:
    """Whether the work was done, rather than cancelled. Either way, it is over on return.

    With a `total`, each step is how much of that is done. Raises the work's `InputError`.
    """
    dialog = named(QProgressDialog(text, "Cancel", 0, 0, parent), "progress_dialog", text)
    dialog.setWindowTitle(APP_NAME)
    dialog.setMinimumWidth(300)
    bar = ProgressLine("progress_dialog_bar", "Progress")
    dialog.setBar(bar)
    if not total:
        bar.setRange(0, 0)

    def show(done: Any) -> None:
        if total:
            bar.set_share(done / total)

    refusals: list[str] = []
    completed = threading.Event()
    worker = Worker(dialog)
    worker.refused.connect(refusals.append)
    try:
        worker.submit(_then_set(steps, completed), show, dialog.accept, wait_ms=UNNOTICED_MS)
        if worker.busy:
            dialog.exec()
    finally:
        worker.shut_down()
        dialog.reset()  # or it would show itself after some seconds
        dialog.deleteLater()
    if refusals:
        raise InputError(refusals.pop())
    return completed.is_set()


def _then_set(steps: Steps[Any], completed: threading.Event) -> Steps[Any]:
    with closing(steps):
        yield from steps
    completed.set()
