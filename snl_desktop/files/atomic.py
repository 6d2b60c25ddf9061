"""Writing a file so that it is either whole or as it was."""

import contextlib
import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from snl_desktop.engine.runtime.interrupt import checkpoint
from snl_desktop.game.errors import InputError, shown

FilePath = str | os.PathLike[str]
MAX_LINKS = 8


class WriteError(InputError, OSError):
    """A file could not be written. Whatever was there before is unharmed."""


@contextlib.contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path` if the block ends well, and is still wanted."""
    if not isinstance(path, str | os.PathLike) or "\0" in os.fspath(path):
        raise InputError(f"{shown(path)} is not the name of a file.")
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
            draft.replace(target)
        finally:
            with contextlib.suppress(OSError):
                draft.unlink()
    except OSError as error:
        raise WriteError(f"Could not write {path}: {error.strerror or error}.") from error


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
        else:
            return
    except OSError as error:
        problem = error.strerror or str(error)
    raise WriteError(f"Could not write {path}: {problem}.")
