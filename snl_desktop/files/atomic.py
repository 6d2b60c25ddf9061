"""Writing a file so that it is either whole or as it was."""

import contextlib
import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from snl_desktop.game.errors import InputError, shown

FilePath = str | os.PathLike[str]


class WriteError(InputError, OSError):
    """A file could not be written. Whatever was there before is unharmed."""


@contextlib.contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path` if the block ends well."""
    if not isinstance(path, str | os.PathLike) or "\0" in os.fspath(path):
        raise InputError(f"{shown(path)} is not the name of a file.")
    try:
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
            draft.replace(target)
        finally:
            with contextlib.suppress(OSError):
                draft.unlink()
    except OSError as error:
        raise WriteError(f"Could not write {path}: {error.strerror or error}.") from error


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
        else:
            return
    except OSError as error:
        problem = error.strerror or str(error)
    raise WriteError(f"Could not write {path}: {problem}.")
