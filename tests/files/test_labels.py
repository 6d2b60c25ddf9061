"""Labels and print settings, in a board, its file and its table."""

import csv
import json
import re
from dataclasses import replace

import pytest

from samples import DATA
from snl_desktop import Board, InputError, load, save
from snl_desktop.files.board_table import board_csv
from snl_desktop.files.loading import read_text
from snl_desktop.files.orders import with_orders_obeyed
from snl_desktop.game.print_settings import PrintSettings

PINNED = DATA / "version-2-labels.snl"
AWKWARD = ["=1+1", " +2", "-3", "@x", "'tis", "''=", "a;=1", '"3-24", 7', "size: 9", "<!ENTITY é"]


def test_a_file_with_labels_opens_whole_and_is_written_as_it_was(tmp_path):
    """Every later release must open it, with the file unchanged."""
    board = load(PINNED)
    assert board.labels == {5: "7 × 8", 16: "=1+1", 30: "שלום <b>🐍</b>"}
    assert board.print_settings == PrintSettings(
        palette="line-art", title="", instructions="Say the answer.\nThen roll."
    )
    assert board.plays_like(Board({4: 14, 16: 6}, squares=30))
    save(board, tmp_path / "a.snl")
    now, then = (json.loads(path.read_bytes()) for path in (tmp_path / "a.snl", PINNED))
    assert now == then | {"version": 3, "rules": now["rules"] | then["rules"]}


@pytest.mark.parametrize("label", ["a", " \n", "b→≈÷×≈ в÷→в", "ÃÂ© 日本語"])
def test_a_label_in_any_script_is_saved_and_opened(tmp_path, label):
    board = Board(labels={1: label}, print_settings=PrintSettings(title=""))
    save(board, tmp_path / "a.snl")
    assert load(tmp_path / "a.snl") == board


@pytest.mark.parametrize(
    ("part", "message"),
    [
        ('"labels": ["a"]', "labels must be like"),
        ('"labels": {"five": "a"}', "square's number, not 'five'"),
        ('"labels": {"101": "a"}', "from 1 to 100, not 101"),
        ('"labels": {"5": 56}', "label on square 5 must be text"),
        ('"labels": {"5": "a", "5": "b"}', "Square 5 is given twice"),
        (f'"labels": {{"5": "{"a" * 81}"}}', "at most 80 characters, and has 81"),
        ('"print": "garden"', "print must be like"),
        ('"print": {"palette": []}', "palette must be one of classic"),
        ('"print": {"colour": 1}', "no 'colour' in print"),
        ('"print": {"instructions": "' + "a\\n" * 31 + '"}', "30 lines, and have 31"),
        ('"print": {"title": 1}', "title must be text"),
    ],
)
def test_bad_ones_are_refused_with_the_cause(part, message):
    with pytest.raises(InputError, match=message):
        read_text(f'{{"jumps": {{}}, {part}}}')


@pytest.mark.parametrize("jumps", [{}, {4: 14, 16: 6}])
def test_a_table_opens_again_and_holds_no_formula(tmp_path, jumps):
    labels = dict(enumerate(AWKWARD, 1))
    board = Board(jumps, squares=36, labels=labels, specials={5: "miss", 20: "again"})
    for each in (board, replace(board, labels={})):
        (tmp_path / "a.csv").write_bytes(board_csv(each).encode())
        assert load(tmp_path / "a.csv") == each
        lines = (tmp_path / "a.csv").read_text(encoding="utf-8").splitlines()
        for delimiter in ",;":
            cells = [cell for row in csv.reader(lines, delimiter=delimiter) for cell in row]
            assert not [cell for cell in cells if re.match(r"\s*[=+@-]", cell)]


@pytest.mark.parametrize(
    ("label", "jumps", "specials"),
    [
        ("Go back 3", {20: 17}, {}),
        ("Oops! MOVE two spaces back.", {20: 18}, {}),
        ("Go forward 5 squares", {20: 25}, {}),
        ("Go back to 7", {20: 7}, {}),
        ("Back to the start", {20: 1}, {}),
        ("Miss a turn!", {}, {20: "miss"}),
        ("Roll again", {}, {20: "again"}),
        ("Go to the back", {}, {}),
        ("Count back 3", {}, {}),
        ("Go to 500", {}, {}),
    ],
)
def test_an_order_becomes_its_jump_or_sign(label, jumps, specials):
    board, _ = with_orders_obeyed(Board(labels={20: label}))
    assert (board.jumps, board.specials, with_orders_obeyed(board)[1]) == (jumps, specials, [])
