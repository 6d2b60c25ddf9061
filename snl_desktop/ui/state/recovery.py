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

from snl_desktop.files.atomic import WriteError, cause_of, write_bytes
from snl_desktop.files.board_file import board_text
from snl_desktop.files.loading import read_text, source_text
from snl_desktop.game.board import Board
from snl_desktop.game.checks import InputError
from snl_desktop.ui.state.document import Document, Origin
from snl_desktop.ui.state.settings import state_folder
from snl_desktop.ui.state.task import Task, once

PATIENCE = 20  # seconds, for a slow disk, where the copy must be up to date


@dataclass(frozen=True)
class Leftover:
    board: Board
    origin: Origin  # as its window last knew it
    copy: Path

    def discard(self) -> None:
        with contextlib.suppress(OSError):
            self.copy.unlink()


def leftovers() -> Iterator[Leftover]:
    """Each stays locked while the caller decides, so that no other window offers it too."""
    for copy in sorted(_folder().glob("*.json")):
        lock = _lock_for(copy)
        if not _claim(lock):
            continue
        try:
            leftover = _read(copy)
        except (OSError, ValueError, LookupError, TypeError, RecursionError):
            pass  # left where it is: a later release may have written it
        else:
            yield leftover
        finally:
            lock.unlock()


def _folder() -> Path:
    return state_folder() / "unsaved"


def _lock_for(copy: Path) -> QLockFile:
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only if its process is gone, however long it has been open
    return lock


def _claim(lock: QLockFile) -> bool:
    """Whether no window holds the lock. It is taken too, if the disk has room for that."""
    if lock.tryLock(0) or lock.error() != QLockFile.LockError.LockFailedError:
        return True
    # To clear a stale lock, tryLock needs to write another. This does not, and spares a live one.
    return lock.removeStaleLockFile()


def _read(copy: Path) -> Leftover:
    stored = json.loads(copy.read_bytes())
    path = Path(stored["path"]) if stored["path"] else None
    if path is None:
        saved = None
    elif "saved" in stored:
        saved = read_text(stored["saved"]).board if stored["saved"] else None
    else:
        saved = _board_if_older(path, copy)
    return Leftover(read_text(stored["board"]).board, Origin(path, saved), copy)


def _board_if_older(path: Path, copy: Path) -> Board | None:
    """Release 1.0.0 did not note what the file held. One not written since still holds it."""
    with contextlib.suppress(OSError, InputError):
        if path.stat().st_mtime <= copy.stat().st_mtime:
            return read_text(source_text(path)).board
    return None


class Recovery(QObject):
    failed = Signal(str)

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._copy = _folder() / f"{secrets.token_hex(8)}.json"
        self._lock = _lock_for(self._copy)
        self._taken_over: Leftover | None = None
        self._task = Task(self, self._contents, lambda contents: once(self._keep, *contents))
        self._task.refused.connect(self.failed)
        self._task.changed.connect(self._discard_taken_over)
        document.file_changed.connect(self._task.follow)

    def take_over(self, leftover: Leftover) -> None:
        """The old copy goes only once this window's own is safe, or is no longer needed."""
        self._document.begin(leftover.board, leftover.origin)
        self._taken_over = leftover
        self.flush()

    def flush(self) -> None:
        """Bring the copy up to date now."""
        self._task.restart()
        self._task.wait(PATIENCE)

    def close(self) -> None:
        """Remove the copy, once its task has been closed."""
        self._remove()
        self._discard_taken_over()
        self._lock.unlock()

    def _contents(self) -> tuple[Board | None, Origin]:
        document = self._document
        return None if document.is_saved else document.whole, document.origin

    def _keep(self, board: Board | None, origin: Origin) -> None:
        if board is None:
            self._remove()
            return
        try:
            self._copy.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise WriteError(
                "Could not make {folder}: {cause}.", folder=self._copy.parent, cause=cause_of(error)
            ) from error
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        stored = {
            "board": board_text(board),
            "path": str(origin.path) if origin.path else None,
            "saved": board_text(origin.saved) if origin.path and origin.saved else None,
        }
        write_bytes(self._copy, json.dumps(stored).encode())

    def _remove(self) -> None:
        with contextlib.suppress(OSError):
            self._copy.unlink()

    def _discard_taken_over(self) -> None:
        if self._taken_over is not None:
            self._taken_over.discard()
            self._taken_over = None
