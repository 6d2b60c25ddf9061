"""Writing a file so that it is either whole or as it was."""

import contextlib
import errno
import itertools
import os
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO

from snl_desktop.engine.runtime.interrupt import checkpoint
from snl_desktop.game.checks import InputError, short_repr

FilePath = str | os.PathLike[str]
MAX_LINKS = 8
OPEN_FILES_ARE_HELD = sys.platform == "win32"  # there, they can be neither replaced nor renamed
HELD = "another program probably has it open. Close it there, or choose another name"
RETRY_PAUSES = (0.02, 0.05, 0.2)  # seconds; a virus scanner holds a file for just a moment

_keeping_refused = ContextVar("keeping_refused", default=False)


class WriteError(InputError, OSError):
    """A file could not be written. Whatever was there before is unharmed."""


@contextlib.contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path` if the block ends well, and is still wanted."""
    if not isinstance(path, str | os.PathLike) or "\0" in os.fspath(path):
        raise InputError(f"{short_repr(path)} is not the name of a file.")
    try:
        if (descriptor := _descriptor_named(Path(path))) is not None:
            # Opening it again by name would empty a file that the shell is appending to.
            with open(descriptor, "wb", closefd=False) as file:
                yield file
            return
        if Path(path).exists() and not Path(path).is_file():  # a pipe or device, or a folder
            with Path(path).open("wb") as file:
                yield file
            return
        target = Path(os.path.realpath(path))  # write through a link, not over it
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "the file is read-only")
        draft = target.with_name(f".snl-{secrets.token_hex(6)}.tmp")
        try:
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            with contextlib.suppress(OSError):  # it may be new, or its disk may have no modes
                shutil.copymode(target, draft)
            checkpoint()
            _put_in_place(draft, target)
        finally:
            with contextlib.suppress(OSError):
                draft.unlink()
    except OSError as error:
        raise WriteError(f"Could not write {path}: {error.strerror or error}.") from error


@contextlib.contextmanager
def keeping_refused_files() -> Iterator[None]:
    """For a program that cannot try again: what may not replace a file is kept beside it."""
    token = _keeping_refused.set(True)
    try:
        yield
    finally:
        _keeping_refused.reset(token)


def _put_in_place(draft: Path, target: Path) -> None:
    if _moved(draft, target):
        return
    cause = HELD
    if _keeping_refused.get():
        names = (target.with_stem(f"{target.stem} ({number})") for number in itertools.count(2))
        spare = next(name for name in names if not name.exists())
        if _moved(draft, spare):
            cause = f"another program probably has it open. The result is in {spare.name} instead"
    raise PermissionError(errno.EACCES, cause)


def _moved(source: Path, target: Path) -> bool:
    """False if another program holds either of them."""
    for pause in (*RETRY_PAUSES, 0):
        try:
            source.replace(target)
        except PermissionError:
            if not OPEN_FILES_ARE_HELD:
                raise
            time.sleep(pause)
        else:
            return True
    return False


def cause_of(error: Exception, path: Path) -> str:
    """Why a file could not be opened. Windows says only "Permission denied" of a held one."""
    if OPEN_FILES_ARE_HELD and isinstance(error, PermissionError):
        if os.path.isdir(path):  # noqa: PTH112 - unlike Path's, this never raises
            return "it is a folder"
        return "another program may have it open, or you may not be allowed to read it"
    return str(getattr(error, "strerror", None) or error)


def _descriptor_named(path: Path) -> int | None:
    """For a name such as /dev/stdout or /dev/fd/3."""
    for _ in range(MAX_LINKS):
        if path.name.isdecimal() and os.path.realpath(path.parent) == os.path.realpath("/dev/fd"):
            return int(path.name)
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


def write_bytes(path: FilePath, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


def require_writable(path: FilePath) -> None:
    """Fail before long work, rather than after it, where the result clearly cannot be written."""
    target = Path(path)
    try:
        if target.is_dir():
            problem = "it is a folder"
        elif not target.parent.is_dir():
            problem = "its folder does not exist"
        elif not os.access(target if target.exists() else target.parent, os.W_OK):
            problem = "permission denied"
        elif OPEN_FILES_ARE_HELD and target.is_file() and not _moved(target, target):
            problem = HELD
        else:
            return
    except OSError as error:
        problem = error.strerror or str(error)
    raise WriteError(f"Could not write {path}: {problem}.")
