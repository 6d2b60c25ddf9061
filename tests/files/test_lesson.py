import json
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from samples import ROOT
from snl_desktop import Board, InputError, load, save
from snl_desktop.cli import main
from snl_desktop.files.board_file import board_record, board_text
from snl_desktop.files.loading import read_text
from snl_desktop.game.lesson import ClassGame, Lesson, SavedGame

FILE = ROOT / "tests/data/version-2-lesson.snl"
LESSON = Lesson(
    pins=(Board({3: 22}, squares=30, name="No snake"),),
    answers_hidden=True,
    time_limit=5,
    guess=8.5,
    class_games=(ClassGame("Zoë", 12), ClassGame("Ali", 7)),
)


def test_a_saved_lesson_opens_whole(tmp_path):
    board = load(FILE)
    assert board.lesson == LESSON
    save(board, tmp_path / "again.snl")
    assert load(tmp_path / "again.snl") == board
    assert board.plays_like(board.without_lesson())
    record = board_record(board.without_lesson())
    assert "lesson" not in record
    assert board_record(replace(board, lesson=Lesson(guess=3)))["lesson"] == {"guess": 3}


@pytest.mark.parametrize(
    "command", [["export"], ["design", "--mean", "9", "--snakes", "1", "--ladders", "1"]]
)
def test_only_the_boards_own_file_has_its_lesson(command, tmp_path):
    out = str(Path(tmp_path, "out.snl"))
    result = CliRunner().invoke(main, [*command, str(FILE), "--out", out], catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    assert load(out).lesson == (LESSON if command == ["export"] else Lesson())


@pytest.mark.parametrize(
    "command", ["analyze", "compare", "design --mean 9 --snakes 1 --ladders 1"]
)
def test_no_json_has_the_class(command):
    result = CliRunner().invoke(main, [*command.split(), str(FILE), "--json"])
    assert ('"jumps"' in result.stdout, "lesson" in result.stdout, "Ali" in result.stdout) == (
        True,
        False,
        False,
    )


@pytest.mark.parametrize(
    "flags",
    [
        "a.pdf --layout report",
        "a.png --heat-map visits",
        "a.csv --what matrix",
        "a.csv --what distribution",
    ],
)
def test_a_file_that_hides_its_answers_does_not_export_them(flags, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, ["export", str(FILE), "--out", *flags.split()])
    assert (result.exit_code, "hides its answers" in result.stderr, [*tmp_path.iterdir()]) == (
        2,
        True,
        [],
    )


@pytest.mark.parametrize(
    ("lesson", "cause"),
    [
        ([], "lesson must be like"),
        ({"homework": 1}, "no 'homework'"),
        ({"answers_hidden": "yes"}, "true or false"),
        ({"time_limit": 0}, "time limit must be"),
        ({"guess": "many"}, "guess must be"),
        ({"class_games": [1]}, "class_games must be like"),
        ({"class_games": "1" * 50_001}, "50,000 characters"),
        ({"pins": {}}, "pins must be like"),
        ({"pins": [{"jumps": {}}] * 5}, "4 pins"),
        ({"pins": [{"jumps": {}}, 3]}, "Pin 2 .* must be a board"),
        ({"pins": [{"jumps": {"4": 400}}]}, "Pin 1 .* 400"),
        ({"pins": [{"jumps": {}, "lesson": {}}]}, "lesson of its own"),
        ({"pins": [{"jumps": {}, "colour": 1}]}, "no 'colour'"),
    ],
)
def test_a_damaged_lesson_is_refused_with_its_cause(lesson, cause):
    with pytest.raises(InputError, match=cause):
        read_text(json.dumps({"format": "snl-board", "jumps": {}, "lesson": lesson}))


def test_a_game_that_no_longer_fits_does_not_block_its_board():
    board = Board({3: 9}, lesson=Lesson(guess=5, game=SavedGame(("3",), ("Ana",), (0,))))
    assert read_text(board_text(board)).board == board
    reading = read_text(board_text(board).replace('"players": 1', '"players": 3'))
    assert (reading.board.lesson, reading.is_board_file) == (Lesson(guess=5), False)
    assert "does not fit" in reading.warnings[0]
