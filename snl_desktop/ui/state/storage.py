"""What is kept between starts: the settings, and a copy of unsaved edits.

A damaged setting falls back to its default. Each window holds a lock on its own copy, so a copy
whose lock is free was left behind by a crash or a kill.
"""

import contextlib
import json
import secrets
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import Path
from typing import Any

import platformdirs
from PySide6.QtCore import QByteArray, QLockFile, QObject, Signal

from snl_desktop.files.atomic import WriteError, cause_of, write_bytes
from snl_desktop.files.board_file import board_text
from snl_desktop.files.loading import read_text, source_text
from snl_desktop.game.board import Board
from snl_desktop.game.checks import InputError
from snl_desktop.ui.state.document import Document, Origin
from snl_desktop.ui.state.task import Task, once

MAX_RECENT = 8
# Release 1.0.0 remembered the open tab by its title.
_TAB_NAMES = {
    "Statistics": "statistics",
    "Rules": "rules",
    "Jumps": "jumps",
    "Players": "players",
    "Running mean": "running_mean",
    "Pinned": "pins",
    "Game log": "game_log",
}
PATIENCE = 20  # seconds, for a slow disk, where the copy must be up to date


def settings_file() -> Path:
    return platformdirs.user_config_path("snl-desktop", False) / "settings.json"


def state_folder() -> Path:
    """Return the folder for the log, and for unsaved boards."""
    return platformdirs.user_state_path("snl-desktop", False)


@dataclass
class Settings:
    theme: str = "system"
    language: str = ""  # "" follows the system
    text_size: int = 100  # per cent
    full_speed: bool = False
    game_speed: int = 0
    geometry: str = ""
    splitter: str = ""
    tab: str = ""
    folder: str = ""
    paper: str = ""
    recent: list[str] = field(default_factory=list)
    player_names: list[str] = field(default_factory=list)
    player_colours: list[str] = field(default_factory=list)
    computers: list[int] = field(default_factory=list)  # seats
    show_chances: bool = True
    answers_hidden: bool = False


def load_settings() -> Settings:
    settings = Settings()
    with contextlib.suppress(OSError, ValueError, RecursionError, AttributeError):
        stored = json.loads(settings_file().read_bytes())
        for name in (setting.name for setting in fields(Settings)):
            if type(stored.get(name)) is type(getattr(settings, name)):
                setattr(settings, name, stored[name])
    settings.recent = [path for path in settings.recent if isinstance(path, str)][:MAX_RECENT]
    settings.tab = _TAB_NAMES.get(settings.tab, settings.tab)
    return settings


def update_settings(**changes: Any) -> None:
    """Reads first, since another window may have written meanwhile."""
    with contextlib.suppress(OSError):  # not being remembered is no reason to interrupt anyone
        settings_file().parent.mkdir(parents=True, exist_ok=True)
        settings = replace(load_settings(), **changes)
        write_bytes(settings_file(), json.dumps(asdict(settings), indent=1).encode())


def remember_file(path: Path) -> None:
    others = [other for other in load_settings().recent if other != str(path)]
    update_settings(recent=[str(path), *others][:MAX_RECENT], folder=str(path.parent))


def layout_to_text(state: QByteArray) -> str:
    return bytes(state.toBase64().data()).decode()


def layout_from_text(text: str) -> QByteArray:
    return QByteArray.fromBase64(text.encode(errors="replace"))


@dataclass(frozen=True)
class Leftover:
    board: Board
    origin: Origin  # as its window last knew it
    copy: Path
    set_aside: tuple[Board, ...] = ()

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
    aside = tuple(read_text(text).board for text in stored.get("set_aside", ()))
    return Leftover(read_text(stored["board"]).board, Origin(path, saved), copy, aside)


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
        self._document.set_aside = {b.without_lesson(): b.lesson for b in leftover.set_aside}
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

    def _contents(self) -> tuple[Board | None, Origin, tuple[Board, ...]]:
        document, aside = self._document, self._document.unsaved_aside
        return None if document.is_saved and not aside else document.whole, document.origin, aside

    def _keep(self, board: Board | None, origin: Origin, aside: tuple[Board, ...]) -> None:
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
            "set_aside": [board_text(each) for each in aside],
        }
        write_bytes(self._copy, json.dumps(stored).encode())

    def _remove(self) -> None:
        with contextlib.suppress(OSError):
            self._copy.unlink()

    def _discard_taken_over(self) -> None:
        if self._taken_over is not None:
            self._taken_over.discard()
            self._taken_over = None
