"""Opening a board: a preset, a board file, or any other text that holds one."""

import json
import os
import re
import warnings
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from snl_desktop.files.atomic import FilePath
from snl_desktop.files.board_file import (
    SIZE_ASSUMED,
    Reading,
    Record,
    UnplayableGameError,
    check_format,
    read_board,
    unknown_keys,
)
from snl_desktop.files.sources import decode, file_bytes, is_workbook, require_small
from snl_desktop.game.board import MAX_SQUARES, MIN_SQUARES, Board
from snl_desktop.game.checks import InputError, require_int, short_repr
from snl_desktop.i18n import speaking, tr
from snl_desktop.resource_files import resource

if TYPE_CHECKING:
    from snl_desktop.files.importing import Draft

PRESETS = ("classic", "classic-47", "empty", "fastest", "slowest", "norris", "good-day")


def load(source: FilePath = "classic", *, squares: int | None = None) -> Board:
    """Open a board.

    Args:
        source: A preset's name, a board file, or any other text or workbook that holds a board.
        squares: The board's size, in place of any that the file gives.

    Returns:
        The board. Whatever an import passed over or assumed is reported as a Python warning.

    Raises:
        InputError: The file cannot be read, holds no board, or leaves a number unexplained.
    """
    reading = read_text(source_text(source), squares)
    for warning in reading.warnings:
        warnings.warn(warning, stacklevel=2)
    if reading.size_assumed:
        warnings.warn(f"{SIZE_ASSUMED} Give the size with squares=.", stacklevel=2)
    return reading.board


def source_text(source: FilePath) -> str:
    """A preset's name wins over a file of that name; write ./classic for the file."""
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            "Expected a file or a preset's name, not {source}.", source=short_repr(source)
        )
    if source in PRESETS:
        record = json.loads(resource(f"presets/{source}.snl").read_bytes())
        labels = {square: tr(text) for square, text in record.get("labels", {}).items()}
        return json.dumps(record | {"name": tr(record["name"]), "labels": labels})
    path = Path(source)
    if not os.path.lexists(path):
        presets = ", ".join(PRESETS)
        raise InputError(
            "There is no file {source}. The presets are {presets}.", source=source, presets=presets
        )
    return text_of(file_bytes(path))


def text_of(content: bytes) -> str:
    """Return a file's text, or a workbook's cells as they would be pasted."""
    if not is_workbook(content):
        return decode(content)
    from snl_desktop.files.tables.cells import pasted_text, read_sheets  # slow to import

    return pasted_text(read_sheets(content))


def read_text(text: str, squares: int | None = None) -> Reading:
    if squares is not None:
        squares = require_int(squares, "squares", MIN_SQUARES, MAX_SQUARES)
    return read_contents(contents_of(text), squares)


def contents_of(text: str) -> "Record | Draft":
    """A board file's record, or what the reader finds in any other text."""
    require_small(text, may_be_board_file=True)
    record = _parse_json(text)
    if isinstance(record, dict) and ("format" in record or not unknown_keys(record)):
        check_format(record)
        jumps = record.get("jumps")
        if isinstance(jumps, dict) and not any(isinstance(e, dict | list) for e in jumps.values()):
            return record
    require_small(text)
    from snl_desktop.files.importing import draft_of  # the reader is slow to import

    return draft_of(text, record)


def read_contents(contents: "Record | Draft", squares: int | None) -> Reading:
    if not isinstance(contents, dict):
        from snl_desktop.files.importing import read_draft

        return read_draft(contents, squares)
    try:
        board = read_board(contents, squares)
    except UnplayableGameError as error:  # the rest is opened as an import, so the file stays whole
        rest = read_contents(contents | {"lesson": contents["lesson"] | {"game": None}}, squares)
        return replace(rest, is_board_file=False, warnings=(*rest.warnings, error.reason))
    unknown = unknown_keys(contents)
    return Reading(
        board,
        is_board_file="format" in contents and not unknown,
        size_assumed=squares is None and "squares" not in contents,
        has_rules="rules" in contents,
        warnings=tuple(tr("Passed over the unknown key {key}.", key=key) for key in unknown),
    )


def _parse_json(text: str) -> Any:
    """Return None if the text is not JSON."""
    try:
        return json.loads(text.lstrip("\ufeff"), object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        # Read as loose text, a damaged board file would come out without its rules.
        if re.search(r'"(snl-board"|rules"\s*:)', text):
            raise InputError(
                "Line {line}: this board file is damaged ({cause}, column {column}).",
                line=error.lineno,
                cause=error.msg.lower(),
                column=error.colno,
            ) from None
        return None
    except RecursionError:
        raise InputError("The brackets are nested too deeply for a board.") from None
    except InputError:
        raise
    except ValueError:
        raise InputError("This text holds a number far too large for a board.") from None


def _without_repeats(items: list[tuple[str, Any]]) -> Record:
    """Left to itself, the JSON parser silently keeps the last of a repeated key."""
    record: Record = {}
    for key, value in items:
        if key not in record:
            record[key] = value
        elif not key.isdigit():
            raise InputError("{key} is given twice.", key=short_repr(key))
        elif isinstance(value, str):
            raise InputError("Square {key} is given twice.", key=key[:20])
        else:
            raise InputError(
                "Two jumps start on square {key}; it can start only one.", key=key[:20]
            )
    return record


def with_preset_words(board: Board, language: str | None) -> Board:
    """Put a name or labels that are a preset's own into another language."""
    for name in PRESETS if language else ():
        own = load(name)
        with speaking(language):
            other = load(name)
        if board.name == own.name:
            board = replace(board, name=other.name)
        if board.labels and board.labels == own.labels:
            board = replace(board, labels=other.labels)
    return board
