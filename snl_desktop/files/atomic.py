"""Writing a file so that it is either whole or as it was."""

import contextlib
import os
import secrets
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from snl_desktop.engine.runtime.batches import checkpoint
from snl_desktop.game.checks import InputError, short_repr
from snl_desktop.i18n import tr

FilePath = str | os.PathLike[str]
DRAFT_SECONDS = 600  # no draft that is still being written is untouched for so long


class WriteError(InputError, OSError):
    """A file could not be written. Whatever was there before is unharmed."""


@contextlib.contextmanager
def replacing(path: FilePath) -> Iterator[IO[bytes]]:
    """Open a new file, which replaces `path` if the block ends well and is still wanted."""
    require_writable(path)
    target = Path(os.path.realpath(path))  # write through a link, not over it
    try:
        # Long work goes to a file with no name, of which even a kill leaves nothing.
        with tempfile.TemporaryFile(dir=target.parent) as content:
            yield content
            content.seek(0)
            _put_in_place(content, target)
    except OSError as error:
        raise _write_error(path, cause_of(error)) from error


def _put_in_place(content: IO[bytes], target: Path) -> None:
    _sweep_drafts(target.parent)
    draft = target.with_name(f".snl-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            shutil.copyfileobj(content, file)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            _copy_access(target, draft)
        checkpoint()
        draft.replace(target)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _copy_access(old: Path, new: Path) -> None:
    """Keep a shared file's group, owner, mode and access list, as far as the disk allows."""
    if sys.platform != "win32":
        for owner, group in ((-1, old.stat().st_gid), (old.stat().st_uid, -1)):
            with contextlib.suppress(OSError):
                os.chown(new, owner, group)
    with contextlib.suppress(OSError):
        written = new.stat()
        shutil.copystat(old, new)
        os.utime(new, ns=(written.st_atime_ns, written.st_mtime_ns))


def _sweep_drafts(folder: Path) -> None:
    """Remove those that a kill left, in the moment between their writing and their renaming."""
    for draft in folder.glob(f".snl-{'[0-9a-f]' * 12}.tmp"):
        with contextlib.suppress(OSError):
            if time.time() - draft.stat().st_ctime > DRAFT_SECONDS:
                draft.unlink()


def write_bytes(path: FilePath, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


def require_writable(path: FilePath) -> None:
    """Fail before long work, rather than after it, where the result clearly cannot be written."""
    if not isinstance(path, str | os.PathLike) or "\0" in os.fspath(path):
        raise InputError("{path} is not the name of a file.", path=short_repr(path))
    target = Path(path)
    try:
        if target.is_dir():
            problem = tr("it is a folder")
        elif not target.parent.is_dir():
            problem = tr("its folder does not exist")
        elif not target.exists():
            return None
        elif not target.is_file():
            problem = tr("it is not an ordinary file")
        else:
            return target.open("r+b").close()
    except OSError as error:
        problem = cause_of(error)
    raise _write_error(path, problem)


def cause_of(error: Exception) -> str:
    """Say why a file could not be used. Windows says only "Permission denied" of a held one."""
    if isinstance(error, PermissionError):
        return tr("another program may have it open, or you may not have permission")
    return str(getattr(error, "strerror", None) or error)


def _write_error(path: FilePath, cause: str) -> WriteError:
    return WriteError("Could not write {path}: {cause}.", path=path, cause=cause)
