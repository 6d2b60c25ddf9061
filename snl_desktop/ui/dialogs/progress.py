"""Long work behind a progress dialog, which keeps the window from being closed half-way."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QProgressDialog, QWidget

from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.game.checks import InputError
from snl_desktop.i18n import tr
from snl_desktop.ui.dialogs.messages import APP_NAME
from snl_desktop.ui.state.task import Job, close_tasks
from snl_desktop.ui.widgets.naming import named
from snl_desktop.ui.widgets.progress import ProgressLine

UNNOTICED = 0.03  # seconds; work that is done so soon needs no dialog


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
