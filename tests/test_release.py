"""What release 1.0.0 gave through its public surface, which every later one must give too.

If one of these fails, mend the code and not the record. To record a new case, run this file as a
program with that release on the path.
"""

import csv
import hashlib
import json
import tempfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from snl_desktop.cli import main

RECORD = Path(__file__).parent / "data/release-1.0.0.json"
TRAP = '{"jumps": {"2": 90, "50": 40, "51": 41, "52": 42, "53": 43, "54": 44, "55": 45}}'
SLOW = '{"squares": 8, "jumps": {"3": 1, "5": 1, "7": 1}}'
FAMILY = "--players 3 --finish bounce --enter-on 1,6 --chain --roll-again"

# Between them these take every kernel: one player or several, few states or many, a turn a roll
# or not, short games and those too long to be counted in an array.
BOARDS = [
    "classic",
    "classic --finish exact --start 1",
    "classic --dice 1,1,1,2,3,6 --finish bounce",
    "classic --squares 144",
    "classic --squares 400",
    "classic --dice 2d6",
    "classic --dice d2 --players 2",
    "classic --players 4",
    "classic --players 8 --dice 3d4",
    "classic --roll-again",
    f"classic {FAMILY}",
    f"classic {FAMILY} --three-in-a-row restart",
    "classic --players 2 --roll-again --three-in-a-row cancel --dice 1,1,2,9",
    "trap.snl",
    "trap.snl --players 2",
]
COMMANDS = [
    *(f"simulate {board} --games 50001 --seed 7" for board in BOARDS),
    *(f"replay {board} --seed 7 --game 50001" for board in BOARDS),
    *(f"analyze {board} --jumps" for board in BOARDS),
    "simulate classic --games 50001 --seed 7 --max-turns 30",
    "simulate classic --players 3 --games 50001 --seed 7 --max-turns 21",
    f"simulate slow.snl --dice {'1,' * 34}2 --finish exact --games 200 --seed 1 --max-turns 1e12",
    "replay classic --rolls 1,6,4 --players 2",
    "analyze slowest --players 2",
    "survey --boards 300 --games 200 --seed 7 --csv out.csv",
    f"survey {FAMILY} --boards 40 --games 200 --seed 7 --csv out.csv",
    "survey --roll-again --three-in-a-row cancel --boards 40 --games 200 --seed 7 --csv out.csv",
    "design classic --mean 30 --snakes 1 --ladders 1 --keep 87,28",
]
MOVE_KEYS = ("turn", "player", "roll", "start", "landed", "jumps", "end")
LATER_RULES = ("again_on", "until", "capture", "questions", "right_answers")


def digest(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def as_version_1(board):
    rules = {name: value for name, value in board["rules"].items() if name not in LATER_RULES}
    return board | {"version": 1, "rules": rules}


def observe(command):
    """The command's JSON, with long lists of whole numbers as digests."""
    Path("trap.snl").write_text(TRAP)
    Path("slow.snl").write_text(SLOW)
    result = CliRunner().invoke(main, f"{command} --json", catch_exceptions=False)
    seen = json.loads(result.stdout)
    if "seconds" in seen:
        seen["seconds"] = seen["seconds"] > 0
    if "counts" in seen:
        seen["counts"] = digest(seen["counts"])
    if "moves" in seen:
        seen["moves"] = digest([[move[key] for key in MOVE_KEYS] for move in seen["moves"]])
    if "board" in seen:
        name = {"name": "Designed board"} if command.startswith("design") else {}
        seen["board"] = digest(as_version_1(seen["board"]) | name)
    if "jumps" in seen:
        seen["jumps"] = seen["jumps"][::6]
    if "--csv" in command:
        rows = list(csv.DictReader(Path("out.csv").read_text().splitlines()))
        seen["means"] = [float(row.pop("mean") or 0) for row in rows][:5]
        seen["table"] = digest(rows)
    return seen


def assert_keeps(now, then, where=""):
    """Keys may have been added, and figures may differ by rounding."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert key in now, f"{where} {key}"
            assert_keeps(now[key], value, f"{where} {key}")
    elif isinstance(then, list):
        assert len(now) == len(then), where
        for item, old_item in zip(now, then, strict=True):
            assert_keeps(item, old_item, where)
    elif isinstance(then, float):
        assert now == pytest.approx(then, rel=1e-9, abs=1e-11), where
    else:
        assert now == then, where


@pytest.fixture(scope="module")
def recorded():
    return json.loads(RECORD.read_bytes())


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[:90])
def test_a_command_gives_what_it_gave(command, recorded, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert_keeps(observe(command), recorded[command])


if __name__ == "__main__":
    import contextlib

    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        record = {command: observe(command) for command in COMMANDS}
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in record.items())
    RECORD.write_text("{\n" + ",\n".join(lines) + "\n}\n")
