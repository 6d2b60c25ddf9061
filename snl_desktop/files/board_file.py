"""The board file, *.snl."""

import json
import re
from typing import Any

from snl_desktop.files.atomic import FilePath, write_bytes
from snl_desktop.game.board import Board, require_board
from snl_desktop.game.checks import whole
from snl_desktop.game.errors import InputError, shown
from snl_desktop.game.rules import RULE_NAMES, RULES, Rules

FORMAT, VERSION = "snl-board", 2
SETTINGS = ("name", "squares", "columns", "seconds_per_turn")
KEYS = ("format", "version", "jumps", "specials", "rules", *SETTINGS)


def version_needed(board: Board) -> int:
    """The oldest that can hold the board, so that as many releases as possible open its file."""
    if board.specials:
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
    if not isinstance(written, dict):
        raise InputError(f'specials must be like {{"12": "again"}}, not {shown(written)}.')
    specials: dict[int, Any] = {}
    for key, kind in written.items():
        if not re.fullmatch(r"\s*\d{1,9}\s*", key):
            raise InputError(f"A special square must be a square's number, not {shown(key)}.")
        if specials.setdefault(int(key), kind) != kind:
            raise InputError(f"Special square {int(key)} is given twice.")
    return specials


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
