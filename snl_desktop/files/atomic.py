"""Writing a file so that it is either whole or as it was."""

import contextlib
import os
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from snl_desktop.engine.runtime.batches import checkpoint
from snl_desktop.game.checks import InputError, short_repr
from snl_desktop.i18n import tr

FilePath = str | os.PathLike[str]


class WriteError(InputError, OSError):
    """A file could not be written. Whatever was there before is unharmed."""


@contextlib.contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """Open a new file, which replaces `path` if the block ends well and is still wanted."""
    require_writable(path)
    target = Path(os.path.realpath(path))  # write through a link, not over it
    # Not a tempfile, which only its owner could read.
    draft = target.with_name(f".snl-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):  # it may be new, or its disk may have no modes
            shutil.copymode(target, draft)
        checkpoint()
        draft.replace(target)
    except OSError as error:
        raise _write_error(path, cause_of(error)) from error
    finally:
        with contextlib.suppress(OSError):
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
