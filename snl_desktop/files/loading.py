"""Opening a board: a preset, a board file, or any other text that holds one."""

import json
import os
import re
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from snl_desktop.files.atomic import FilePath
from snl_desktop.files.board_file import KEYS, SETTINGS, check_format, read_jumps, read_rules
from snl_desktop.files.reader.decoding import MAX_BYTES, decode, require_small, tidy
from snl_desktop.files.reader.findings import Findings
from snl_desktop.files.reader.text import find_board
from snl_desktop.files.reader.tokens import LineError
from snl_desktop.files.resources import PRESETS, resource
from snl_desktop.game.board import MAX_SQUARES, MIN_SQUARES, Board, checked_jump, jump_kind
from snl_desktop.game.checks import whole
from snl_desktop.game.errors import InputError, shown
from snl_desktop.game.rules import RULE_NAMES

DEFAULT_SQUARES = 100
LONGEST_SIDE = 12  # a "size" up to this, which the jumps outgrow, is the length of a side


@dataclass(frozen=True)
class Reading:
    """A board, and what a person should know about how it was read."""

    board: Board
    is_board_file: bool = False  # saving over its source would lose nothing
    has_size: bool = True
    has_rules: bool = True
    warnings: tuple[str, ...] = ()


def load(source: FilePath = "classic", *, squares: int | None = None) -> Board:
    """A preset by name, or the board in a file. `squares` overrides its size.

    Lines that an import passed over are reported as Python warnings.
    """
    reading = read_text(source_text(source), squares)
    for warning in reading.warnings:
        warnings.warn(warning, stacklevel=2)
    return reading.board


def source_text(source: FilePath) -> str:
    """A preset's name wins over a file of that name; write ./classic for the file."""
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"Expected a file or a preset's name, not {shown(source)}.")
    path = resource(f"presets/{source}.snl") if source in PRESETS else Path(source)
    try:
        with path.open("rb") as file:
            return stream_text(file)
    except FileNotFoundError:
        presets = ", ".join(PRESETS)
        raise InputError(f"There is no file {source}. The presets are {presets}.") from None
    except InputError:
        raise
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"Could not read {source}: {cause}.") from None


def stream_text(file: BinaryIO) -> str:
    return decode(file.read(MAX_BYTES + 1))


def read_text(text: str, squares: int | None = None) -> Reading:
    require_small(len(text))
    if squares is not None:
        squares = whole(squares, "squares", MIN_SQUARES, MAX_SQUARES)
    record = _json_object(text)
    if record is None:
        return _imported(find_board(tidy(text)), squares)
    if "format" in record or record.keys() <= set(KEYS):
        check_format(record)
    jumps = record.get("jumps")
    is_native = isinstance(jumps, dict) and not any(
        isinstance(e, dict | list) for e in jumps.values()
    )
    if is_native and ("format" in record or record.keys() <= set(KEYS)):
        return _native(record, squares)
    # Other JSON: its settings are read as a board file's, and the rest as any text.
    settings = _take_settings(record)
    rewritten = bool(settings)
    try:
        found = find_board(tidy(json.dumps(record, ensure_ascii=False) if rewritten else text))
        found.rules = settings.pop("rules", {})
        for role in ("squares", "columns"):
            if role in settings:
                found.set_size(role, whole(settings.pop(role), role, 1, 10**9), 1)
        found.settings = settings
        return _imported(found, squares)
    except LineError as error:
        if not rewritten:
            raise
        raise InputError(str(error).partition(": ")[2]) from None  # its lines are not the file's


def _take_settings(record: dict[str, Any]) -> dict[str, Any]:
    """Moves them out of `record`. Rules may stand loose in it, as in {"finish": "exact", ...}."""
    names = {*KEYS} - {"jumps"} - (set() if "format" in record else {"version"})
    settings = {key.lower(): record.pop(key) for key in [*record] if key.lower() in names}
    for rule in RULE_NAMES if "rules" not in settings else ():
        is_square = rule in ("start", "finish") and not isinstance(record.get(rule), str)
        if rule in record and not is_square:
            settings.setdefault("rules", {})[rule] = record.pop(rule)
    return settings


def _json_object(text: str) -> dict[str, Any] | None:
    def unique(items: list[tuple[str, Any]]) -> dict[str, Any]:
        record: dict[str, Any] = {}
        for key, value in items:
            if key in record and key.isdigit():
                raise InputError(f"Two jumps start on square {key[:20]}; it can start only one.")
            if key in record:
                raise InputError(f"{shown(key)} is given twice.")
            record[key] = value
        return record

    try:
        value = json.loads(text.lstrip("\ufeff"), object_pairs_hook=unique)
    except json.JSONDecodeError as error:
        # Read as loose text, a damaged board file would come out without its rules.
        if re.search(r'"(snl-board"|rules"\s*:)', text):
            cause = f"this board file is damaged ({error.msg.lower()}, column {error.colno})."
            raise LineError(error.lineno, cause) from None
        return None
    except RecursionError:
        raise InputError("The brackets are nested too deeply for a board.") from None
    except InputError:
        raise
    except ValueError:
        raise InputError("This text holds a number far too large for a board.") from None
    return value if isinstance(value, dict) else None


def _native(record: dict[str, Any], squares: int | None) -> Reading:
    settings = {key: record[key] for key in SETTINGS if key in record}
    board = _sized(read_jumps(record["jumps"]), settings, record.get("rules", {}), squares)
    unknown = tuple(f"Passed over the unknown key {shown(k)}." for k in record if k not in KEYS)
    is_board_file = "format" in record and not unknown
    return Reading(board, is_board_file, "squares" in record, "rules" in record, unknown)


def _sized(
    jumps: dict[int, int], settings: dict[str, Any], rules: object, squares: int | None
) -> Board:
    if squares is not None and squares != settings.get("squares"):
        settings = {**settings, "squares": squares}
        settings.pop("columns", None)
    return Board(jumps, rules=read_rules(rules), **settings)


def _imported(found: Findings, squares: int | None) -> Reading:
    check_format(found.settings)
    settings = {key: value for key, value in found.settings.items() if key in SETTINGS}
    sizes = dict(found.sizes)
    side, highest = (
        sizes.get("squares", 0),
        max((max(p.start, p.end) for p in found.pairs), default=0),
    )
    if len(sizes) == 1 and side <= LONGEST_SIDE and side < highest <= side * side:
        sizes = {"squares": side * side}
        found.remarks.append(f"The size {side} was read as {side} × {side} squares.")
    if rows := sizes.pop("rows", None):
        sizes.setdefault("squares", rows * sizes.get("columns", rows))
        sizes.setdefault("columns", -(-sizes["squares"] // rows))
    size = squares or whole(
        sizes.get("squares", DEFAULT_SQUARES), "squares", MIN_SQUARES, MAX_SQUARES
    )
    if not found.pairs:
        raise InputError(
            "No snakes or ladders were found in this text. Write each as its start and end, "
            "like 3-24 or 77-12."
        )
    jumps: dict[int, int] = {}
    notes = {line: f"passed over {what[:200]}" for line, what in found.passed_over.items()}
    for pair in found.pairs:
        try:
            start, end = checked_jump(pair.start, pair.end, size)
        except InputError as error:
            raise LineError(pair.line, str(error)) from None
        if start in jumps:
            cause = f"two jumps start on square {start}, to {jumps[start]} and to {end}."
            raise LineError(pair.line, cause)
        jumps[start] = end
        if pair.mislabelled:
            found.remarks.append(
                f"Line {pair.line}: {start} → {end} is listed as a {pair.label}, but its numbers "
                f"make it a {jump_kind(start, end)}, and it was read as one."
            )
    return Reading(
        _sized(jumps, settings | sizes, found.rules, squares),
        has_size="squares" in sizes,
        has_rules=bool(found.rules) or "seconds_per_turn" in settings,
        warnings=(*found.remarks, *(f"Line {line}: {notes[line]}" for line in sorted(notes))),
    )
