"""The board file, *.snl."""

import json
import re
from dataclasses import asdict
from typing import Any

from snl_desktop.files.atomic import FilePath, write_bytes
from snl_desktop.files.lesson_record import lesson_record
from snl_desktop.game.board import Board, require_board
from snl_desktop.game.checks import whole
from snl_desktop.game.errors import InputError, shown
from snl_desktop.game.lesson import Lesson
from snl_desktop.game.print_settings import PrintSettings
from snl_desktop.game.rules import RULE_NAMES, RULES, Rules

FORMAT, VERSION = "snl-board", 2
SETTINGS = ("name", "squares", "columns", "seconds_per_turn")
KEYS = ("format", "version", "jumps", "specials", "labels", "print", "lesson", "rules", *SETTINGS)


def version_needed(board: Board) -> int:
    """The oldest that can hold the board, so that as many releases as possible open its file."""
    has_settings = board.print_settings != PrintSettings() or board.lesson != Lesson()
    if board.specials or board.labels or has_settings:
        return 2
    changed = (rule for rule in RULES if getattr(board.rules, rule.name) != rule.default)
    return max((rule.file_version for rule in changed), default=1)


def board_record(board: Board) -> dict[str, Any]:
    """Every rule of its version is written out, so that a file never depends on a default."""
    version = version_needed(board)
    rules = {
        rule.name: getattr(board.rules, rule.name) for rule in RULES if rule.file_version <= version
    }
    record = {
        "format": FORMAT,
        "version": version,
        "name": board.name,
        "squares": board.squares,
        "columns": board.columns,
        "jumps": {str(start): end for start, end in board.jumps.items()},
        "rules": {name: list(v) if isinstance(v, tuple) else v for name, v in rules.items()},
        "seconds_per_turn": board.seconds_per_turn,
    }
    if board.specials:
        record["specials"] = {str(square): kind for square, kind in board.specials.items()}
    if board.labels:
        record["labels"] = {str(square): text for square, text in board.labels.items()}
    if board.print_settings != PrintSettings():
        settings = asdict(board.print_settings)
        record["print"] = {name: value for name, value in settings.items() if value is not None}
    if board.lesson != Lesson():
        record["lesson"] = lesson_record(board.lesson, board_record)
    return record


def board_text(board: Board) -> str:
    lines = (
        f'  "{key}": {json.dumps(value, ensure_ascii=False)}'
        for key, value in board_record(board).items()
    )
    return "{\n" + ",\n".join(lines) + "\n}\n"


def save(board: Board, path: FilePath) -> None:
    """Write a board file. If that fails, the old file is left whole."""
    require_board(board)
    write_bytes(path, board_text(board).encode())


def check_format(record: dict[str, Any]) -> None:
    if record.get("format", FORMAT) != FORMAT:
        raise InputError(f'The format is {shown(record["format"])}, not "{FORMAT}".')
    version = whole(record.get("version", VERSION), "version", 1, 10**9)
    if version > VERSION:
        raise InputError(
            f"This board file is version {version}, and this program reads up to version "
            f"{VERSION}. Open it with a newer release."
        )


def read_rules(written: object) -> Rules:
    if not isinstance(written, dict):
        raise InputError(f'rules must be like {{"players": 2}}, not {shown(written)}.')
    for name in written:
        if name not in RULE_NAMES:
            raise InputError(
                f"There is no rule called {shown(name)}. The rules are {', '.join(RULE_NAMES)}."
            )
    return Rules(**written)


def read_specials(written: object) -> dict[int, Any]:
    return _by_square(written, "specials", example='{"12": "again"}')


def read_labels(written: object) -> dict[int, Any]:
    return _by_square(written, "labels", example='{"5": "7 × 8"}')


def _by_square(written: object, name: str, example: str) -> dict[int, Any]:
    if not isinstance(written, dict):
        raise InputError(f"{name} must be like {example}, not {shown(written)}.")
    found: dict[int, Any] = {}
    for key, value in written.items():
        if not re.fullmatch(r"\s*\d{1,9}\s*", key):
            raise InputError(f"Each key of {name} must be a square's number, not {shown(key)}.")
        if found.setdefault(int(key), value) != value:
            raise InputError(f"Square {int(key)} is given twice in {name}.")
    return found


def read_print_settings(written: object) -> PrintSettings:
    if not isinstance(written, dict):
        raise InputError(f'print must be like {{"palette": "garden"}}, not {shown(written)}.')
    known = asdict(PrintSettings())
    for name in written:
        if name not in known:
            raise InputError(
                f"There is no print setting called {shown(name)}. They are {', '.join(known)}."
            )
    return PrintSettings(**written)


def read_jumps(written: dict[str, Any]) -> dict[int, Any]:
    jumps: dict[int, Any] = {}
    for key, end in written.items():
        if not re.fullmatch(r"\s*\d{1,9}\s*", key):
            raise InputError(f"A jump must start on a square's number, not on {shown(key)}.")
        if int(key) in jumps:
            raise InputError(f"Two jumps start on square {int(key)}; a square can start only one.")
        jumps[int(key)] = (
            int(end) if isinstance(end, str) and re.fullmatch(r"\d{1,9}", end) else end
        )
    return jumps
