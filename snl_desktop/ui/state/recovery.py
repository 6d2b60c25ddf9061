"""Keeps a copy of unsaved edits, so that they survive a crash or a kill.

Each window has its own copy and holds a lock on it. A copy whose lock is free was left behind.
"""

import contextlib
import json
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, Signal

from snl_desktop.files.atomic import WriteError, write_bytes
from snl_desktop.files.board_file import board_text
from snl_desktop.files.loading import read_text
from snl_desktop.game.board import Board
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.settings import state_folder
from snl_desktop.ui.state.worker import Worker, once


def _folder() -> Path:
    return state_folder() / "unsaved"


def _lock_for(copy: Path) -> QLockFile:
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only if its process is gone, however long it has been open
    return lock


@dataclass(frozen=True)
class Leftover:
    board: Board
    path: Path | None  # where its window would have saved it
    copy: Path

    def discard(self) -> None:
        with contextlib.suppress(OSError):
            self.copy.unlink()


def leftovers() -> Iterator[Leftover]:
    """Each stays locked while the caller decides, so that no other window offers it too."""
    for copy in sorted(_folder().glob("*.json")):
        lock = _lock_for(copy)
        if not lock.tryLock(0):
            continue
        try:
            stored = json.loads(copy.read_bytes())
            path = Path(stored["path"]) if stored["path"] else None
            leftover = Leftover(read_text(stored["board"]).board, path, copy)
        except (OSError, ValueError, LookupError, TypeError, RecursionError):
            pass  # left where it is: a later release may have written it
        else:
            yield leftover
        finally:
            lock.unlock()


class Recovery(QObject):
    failed = Signal(str)

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._worker = Worker(self)
        self._copy = _folder() / f"{secrets.token_hex(8)}.json"
        self._lock = _lock_for(self._copy)
        self._worker.refused.connect(self.failed)
        document.file_changed.connect(self._keep)

    def take_over(self, leftover: Leftover) -> None:
        """The old copy goes only once this window's own is safe."""
        self._document.begin(leftover.board, leftover.path, saved=False)
        self._worker.submit(
            once(lambda: self._write(leftover.board, leftover.path)),
            lambda _: leftover.discard(),
            wait_ms=2000,
        )

    def flush(self) -> None:
        """Stop following the document, once the copy is up to date."""
        self._keep(wait_ms=2000)
        self._worker.shut_down()

    def close(self) -> None:
        """After `flush`: the copy is no longer wanted."""
        self._remove()
        self._lock.unlock()

    def _keep(self, wait_ms: int = 0) -> None:
        board, path = self._document.board, self._document.path
        work = (lambda: self._write(board, path)) if self._document.modified else self._remove
        self._worker.submit(once(work), lambda _: None, wait_ms=wait_ms)

    def _write(self, board: Board, path: Path | None) -> None:
        try:
            self._copy.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise WriteError(f"Could not make {self._copy.parent}: {error.strerror}.") from error
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        stored = {"path": str(path) if path else None, "board": board_text(board)}
        write_bytes(self._copy, json.dumps(stored).encode())

    def _remove(self) -> None:
        with contextlib.suppress(OSError):
            self._copy.unlink()
