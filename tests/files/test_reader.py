"""Whole files of the kinds that people publish, and the tables that the app exports."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import example, given

from samples import boards
from snl_desktop import Board, InputError, load
from snl_desktop.files.board_table import board_csv
from snl_desktop.files.loading import read_text, source_text

DATA = Path(__file__).parents[1] / "data"
EXPECTED = json.loads((DATA / "imports/expected.json").read_text(encoding="utf-8"))
UNSURE = json.loads((DATA / "imports-unsure/expected.json").read_bytes())
JUMPS = {3: 24, 30: 58, 77: 12, 95: 61}
_, *_PARTS = re.split(
    r"^=== (.*)\n", (DATA / "one-board-many-ways.txt").read_text(encoding="utf-8"), flags=re.M
)
WAYS = dict(zip(_PARTS[::2], _PARTS[1::2], strict=True))


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_gives_what_is_expected(name):
    expected, text = EXPECTED[name], source_text(DATA / "imports" / name)
    if "refusal_names" in expected:
        with pytest.raises(InputError, match=expected["refusal_names"]):
            read_text(text)
        return
    reading = read_text(text)
    assert reading.board.jumps == {int(start): end for start, end in expected["jumps"].items()}
    assert reading.board.squares == expected.get("squares", 100)
    if "warning_names" in expected:
        assert expected["warning_names"] in " ".join(reading.warnings)


@pytest.mark.parametrize("name", UNSURE)
def test_an_unsure_sample_is_right_or_refused_by_its_line(name):
    expected = UNSURE[name]
    try:
        board = read_text(source_text(DATA / "imports-unsure" / name)).board
    except InputError as error:
        found = "refused" if re.match("Line|The board could", str(error)) else str(error)
    else:
        found = {str(start): end for start, end in board.jumps.items()}, board.squares
    right = expected["jumps"], expected.get("squares", 100)
    assert found in ([right, "refused"] if expected.get("or_refusal") else [right])


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Wer 42 erreicht, gewinnt\n4-19 39-21", "Line 1.* 42 squares"),
        ("# 64 of them\n4-19 39-21", "Line 1.* 64 squares"),
        ("type,start,end\nladder?x y z,1,38\nladder,4,14\nbig one,9,31\nsnake,95,6", "could hold"),
        ("a = 7\n4-19 47-21", "Line 1.* 49 squares"),
        ("Squares 1-64\n4-19 39-21", "Line 1.* 64 squares"),
        ("4-19\n95-21\nOn 37 a storm sends you home", "Line 3: “On 37"),
        ("Feld 3 Anfang\nFeld 5 vor auf 16\nFeld 98 zurück auf 20", "Line 1: “Feld 3"),
    ],
)
def test_a_number_that_could_matter_is_asked_about(text, named):
    with pytest.raises(InputError, match=named):
        read_text(text)


@pytest.mark.parametrize("title", WAYS)
def test_one_board_is_read_however_it_is_written(title):
    board = read_text(WAYS[title]).board
    assert (board.jumps, board.squares) == (JUMPS, 96 if title.startswith("96 squares") else 100)


ENDS = [JUMPS.get(square, square) for square in range(97)]


@pytest.mark.parametrize(
    "text",
    [
        f"next = {ENDS}",
        json.dumps(ENDS[1:]),
        json.dumps(dict(enumerate(ENDS))),
        json.dumps([JUMPS.get(square) for square in range(97)]),
        f"moves = {[JUMPS.get(square, -1) for square in range(97)]}",
        f"moves = {[end - square for square, end in enumerate(ENDS)]}",
        "dest\n" + "\n".join(map(str, ENDS)),
        "\n".join(" ".join(map(str, ENDS[at : at + 12])) for at in range(1, 97, 12)),
        "{" + ",\n".join(str(ENDS[at : at + 10])[1:-1] for at in range(0, 97, 10)) + "}",
        "square,goes to\n" + "\n".join(f"{at},{JUMPS.get(at, 0)}" for at in range(1, 97)),
    ],
    ids=lambda text: text[:20],
)
def test_an_entry_for_every_square_gives_the_jumps_and_the_size(text):
    board = read_text(text).board
    assert (board.jumps, board.squares) == (JUMPS, 96)


def test_an_assumed_size_is_marked():
    assert read_text("3-24").size_assumed
    assert not read_text("3-24", squares=100).size_assumed
    assert not read_text("size: 100\n3-24").size_assumed


def test_load_warns_of_an_assumed_size(tmp_path):
    path = tmp_path / "board.txt"
    path.write_text("3-24")
    with pytest.warns(UserWarning, match="100 squares were assumed"):
        assert load(path) == load(path, squares=100) == Board({3: 24})


@given(boards(most_squares=1024))
@example(Board(squares=64))
@example(Board(squares=4))
@example(Board({1: 2}, squares=1024))
@example(Board({square: square + 1 for square in range(1, 1024)}, squares=1024))
def test_an_exported_table_opens_again_without_a_word(tmp_path_factory, board):
    path = tmp_path_factory.getbasetemp() / "exported.csv"
    path.write_bytes(board_csv(board).encode())
    reading = read_text(source_text(path))
    assert (reading.board.jumps, reading.board.squares) == (board.jumps, board.squares)
    assert (reading.warnings, reading.size_assumed) == ((), False)
