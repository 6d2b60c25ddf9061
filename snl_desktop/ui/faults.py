"""What happens to an exception that nothing expected."""

import contextlib
import sys
import time
import traceback
from types import TracebackType

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from snl_desktop.i18n import tr
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.state.settings import state_folder

MAX_LOG_BYTES = 2**20


class FaultReporter(QObject):
    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._reporting = False

    def report(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """Log it, show it, and carry on."""
        text = "".join(traceback.format_exception(kind, error, trace))
        log = state_folder() / "errors.log"
        with contextlib.suppress(OSError, AttributeError):
            sys.stderr.write(text)
        where = ""
        with contextlib.suppress(OSError):
            log.parent.mkdir(parents=True, exist_ok=True)
            full = log.exists() and log.stat().st_size > MAX_LOG_BYTES
            with log.open("w" if full else "a", encoding="utf-8", errors="replace") as file:
                file.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')}\n{text}\n")
            where = "\n" + tr("The details are in {log}", log=log)
        if not self._reporting:
            self._reporting = True
            # Later, since the fault may have come in the middle of painting.
            QTimer.singleShot(0, self, lambda: self._show(f"{kind.__name__}: {error}{where}", text))

    def _show(self, summary: str, details: str) -> None:
        message = tr("Something went wrong, but your board is safe.")
        messages.tell(QApplication.activeWindow(), message, summary, details)
        self._reporting = False
