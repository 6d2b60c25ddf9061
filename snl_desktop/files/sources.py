"""Files and streams, as text or as a workbook's bytes."""

import re
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from snl_desktop.files.atomic import FilePath, cause_of
from snl_desktop.game.checks import InputError

MAX_TEXT_BYTES, MAX_WORKBOOK_BYTES = 2**20, 20 * 2**20
ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]  # besides UTF-8
_NOT_PLAIN = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]|\A(%PDF|\{\\rtf)")
_WORKBOOK_MARKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def file_bytes(path: FilePath) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return stream_bytes(file)
    except (OSError, ValueError) as error:
        raise InputError(
            "Could not read {source}: {cause}.", source=path, cause=cause_of(error)
        ) from None


def stream_bytes(file: BinaryIO) -> bytes:
    """Read no more than it takes to see that a limit is passed."""
    return file.read(MAX_WORKBOOK_BYTES + 1)


def is_workbook(content: bytes) -> bool:
    return content.startswith(_WORKBOOK_MARKS)


def require_small(content: str | bytes, *, may_be_board_file: bool = False) -> None:
    """A board file may be larger, since whatever can be saved must open again."""
    is_board_file = may_be_board_file and '"snl-board"' in repr(content[:100])
    if len(content) > (MAX_WORKBOOK_BYTES if is_board_file else MAX_TEXT_BYTES):
        raise InputError("This is over 1 MB, which is the most that is read as text.")


def decode(content: bytes) -> str:
    require_small(content, may_be_board_file=True)
    # UTF-8 is not left to a guess, which garbles one saved board in a hundred with mixed scripts.
    with suppress(UnicodeDecodeError):
        if not _NOT_PLAIN.search(text := content.decode("utf-8-sig")):
            return text
    from charset_normalizer import from_bytes  # slow to import

    guess = from_bytes(content, cp_isolation=ENCODINGS).best()
    if guess is None or _NOT_PLAIN.search(str(guess)):
        raise InputError("This is not plain text or a workbook.")
    return str(guess)
