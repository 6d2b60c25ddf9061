"""A board's CSV opens as the same game, even after a spreadsheet has had it."""

import csv
import io

import pytest

from snl_desktop import Board, Rules, load
from snl_desktop.files.board_table import board_csv
from snl_desktop.files.loading import read_text

RULES = Rules(
    players=3, dice=[1, 1, 2, 6], finish="bounce", enter_on=[1, 6], roll_again=True, capture="swap"
)
VALUES = ["1/2", "007", "10:30", "3 May", "1e5", "TRUE", "5%", "'7", "7 × 8", "café", "=1+1"]
BOARD = Board(
    {3: 20, 27: 5},
    squares=30,
    columns=5,
    rules=RULES,
    seconds_per_turn=7.5,
    specials={9: "miss"},
    labels=dict(enumerate(VALUES, 1)),
)


def test_it_opens_as_the_same_game_and_shows_no_label_as_a_value(tmp_path):
    (tmp_path / "a.csv").write_bytes(board_csv(BOARD).encode())
    assert load(tmp_path / "a.csv") == BOARD
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    cells = [row[4] for row in csv.reader(io.StringIO(board_csv(BOARD))) if row[0] == "label"]
    assert [cell for cell in cells if cell[0] != "'"] == ["7 × 8", "café"]


@pytest.mark.parametrize("delimiter", ",;\t")
def test_as_a_spreadsheet_saves_it_under_a_title(delimiter):
    text = io.StringIO()
    heading, *rows = csv.reader(io.StringIO(board_csv(BOARD).lstrip("\ufeff")))
    rows = [[cell.upper() if cell == "true" else cell for cell in row] for row in rows]
    csv.writer(text, delimiter=delimiter).writerows(
        [["Our board"], [], [name.title() for name in heading], [""] * 5, *rows]
    )
    assert read_text(text.getvalue()).board == BOARD


def test_a_label_on_a_jumps_row_or_on_two_lines_is_kept():
    text = 'type,start,end,board size,label\nladder,3,20,30,Well done\nlabel,4,,30,"one\ntwo"\n'
    assert read_text(text).board == Board(
        {3: 20}, squares=30, labels={3: "Well done", 4: "one two"}
    )
