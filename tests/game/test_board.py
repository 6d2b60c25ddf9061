import copy
import pickle
from dataclasses import FrozenInstanceError

import numpy as np
import pytest

from snl_desktop import Board, InputError, Rules, analyze, compare, load, markov, replay, simulate
from snl_desktop.game.dice import plain_name
from snl_desktop.text.numbers import duration, percent, short, signed


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        ({"players": 9}, "players"),
        ({"players": True}, "players"),
        ({"players": 1.5}, "1.5"),
        ({"dice": "5d6"}, "5d6"),
        ({"dice": "4d11"}, "10,000"),
        ({"dice": "d101"}, "d101"),
        ({"dice": "0d6"}, "0d6"),
        ({"dice": []}, "faces"),
        ({"dice": [0, 1]}, "not 0"),
        ({"dice": 6}, "dice"),
        ({"dice": np.array(6)}, "dice"),
        ({"dice": b"d6"}, "dice"),
        ({"dice": range(1, 10**12)}, "faces"),
        ({"enter_on": b"\x06"}, "list"),
        ({"enter_on": np.array(6)}, "list"),
        ({"finish": np.array(["exact", "bounce"])}, "finish"),
        ({"finish": "soon"}, "soon"),
        ({"finish": ["exact"]}, "finish"),
        ({"chain": "yes"}, "chain"),
        ({"enter_on": [7]}, "7"),
        ({"enter_on": 6}, "list"),
        ({"enter_on": [6], "start": 1}, "start 0"),
        ({"dice": [3, 3], "roll_again": True}, "roll_again"),
        ({"dice": [2, 3, 4], "again_on": "doubles"}, "like dice.*again_on"),
        (
            {"dice": "2d6", "roll_again": True, "again_on": "doubles", "three_in_a_row": "cancel"},
            "three_in_a_row.*again_on",
        ),
    ],
)
def test_bad_rules_are_refused_by_name(rules, named):
    with pytest.raises(InputError, match=named):
        Rules(**rules)


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"jumps": {3: 104}}, "104"),
        ({"jumps": {0: 4}}, "not 0"),
        ({"jumps": {5: 5}}, "ends where it starts"),
        ({"jumps": [(1, 2)]}, "jumps"),
        ({"squares": 3}, "squares"),
        ({"squares": 10**5000}, "huge"),
        ({"columns": 33}, "columns"),
        ({"seconds_per_turn": float("nan")}, "seconds_per_turn"),
        ({"name": 7}, "name"),
        ({"specials": {100: "miss"}}, "last square"),
        ({"specials": {4: "miss"}, "jumps": {4: 9}}, "special square and start a jump"),
        ({"specials": {4: "fly"}}, "one of miss, again"),
        ({"specials": [4]}, "specials"),
        (
            {"specials": {4: "again"}, "rules": Rules(roll_again=True, three_in_a_row="cancel")},
            "three_in_a_row.*specials",
        ),
        (
            {"specials": {4: "again"}, "jumps": {5: 4, 6: 4}, "rules": Rules(dice="d2")},
            "From square 3 a turn would never end",
        ),
        ({"jumps": {2: 10, 10: 30, 30: 10}, "rules": Rules(chain=True)}, " 10 → 30 → 10 "),
    ],
)
def test_bad_boards_are_refused_by_name(settings, named):
    with pytest.raises(InputError, match=named):
        Board(**settings)


def test_a_rule_that_has_no_effect_gives_way_to_a_change():
    idle = Rules(dice="2d6", again_on="doubles")
    assert idle.changed("dice", "d6") == Rules()
    with pytest.raises(InputError, match="like dice"):
        idle.changed("roll_again", True).changed("dice", "d6")


@pytest.mark.parametrize(
    ("dice", "plain"),
    [
        ("d6", "one die"),
        ("2d6", "two dice"),
        ("d2", "a coin"),
        ("3d2", "three coins"),
        ("d15", "one 15-sided die"),
        ("4d10", "four 10-sided dice"),
    ],
)
def test_dice_have_plain_names_that_can_be_read_back(dice, plain):
    assert (plain_name(dice), Rules(dice=plain.title()).dice) == (plain, dice)


def test_dice_with_the_same_odds_are_the_same_dice():
    assert Rules(dice=[6, 5, 4, 3, 2, 1] * 2) == Rules(dice="1D6") == Rules()
    assert Rules(dice=[2, 3, 3, 4]).dice == "2d2"
    assert Rules(dice="3,1,1,3,3,3").dice == (1, 3, 3)


def test_rows_turn_back_and_the_top_one_may_be_short():
    board = Board(squares=11)
    assert (board.columns, board.rows) == (4, 3)
    assert [board.place(s) for s in (1, 4, 5, 8, 11)] == [(0, 0), (3, 0), (3, 1), (0, 1), (2, 2)]
    assert [board.square_at(*board.place(s)) for s in range(1, 12)] == list(range(1, 12))
    assert board.square_at(3, 2) is board.square_at(4, 0) is board.square_at(0, -1) is None


def test_a_board_is_a_frozen_value():
    jumps = {np.int64(4): 14}
    board = Board(jumps)
    jumps[5] = 6
    assert board == Board({4: 14}) == pickle.loads(pickle.dumps(board)) == copy.deepcopy(board)
    assert hash(board) == hash(Board({4: 14}))
    with pytest.raises(TypeError):
        board.jumps[7] = 8
    with pytest.raises(FrozenInstanceError):
        board.squares = 9


def test_offset_estimate_and_warning():
    assert (load("classic").offset, load("classic").estimate) == (-33, 38)
    assert Board(rules=Rules(start=1, dice="2d6")).estimate == 99 / 7
    assert "100" in Board({100: 1}).warnings[0]


def test_rounding_never_hides_a_possibility():
    assert [percent(p) for p in (0, 2e-5, 0.213, 0.99999, 1)] == [
        *("0.0%", "0.002%", "21.3%", "over 99.9%", "100.0%")
    ]
    assert [short(x) for x in (36.19, 30, 1270.4, 206487993.8)] == [
        "36.2",
        "30",
        "1,270",
        "206 million",
    ]
    assert [signed(x, 1) for x in (2.72, -0.04, -1.0)] == ["+2.7", "0.0", "−1.0"]
    assert [duration(m) for m in (0.5, 9.78, 600)] == ["30 s", "9.8 min", "10.0 hours"]


def test_boards_and_results_print_readably():
    board = Board({3: 24}, rules=Rules(players=2), squares=30)
    assert repr(board) == "Board(jumps={3: 24}, rules=Rules(players=2), squares=30, columns=6)"
    assert eval(repr(load("classic"))) == load("classic")
    for result in (
        analyze(board),
        simulate(board, games=500),
        markov(board),
        compare(board),
        replay(board, seed=1),
    ):
        assert max(map(len, repr(result).splitlines())) <= 100
    assert "\n    games=500,\n" in repr(simulate(board, games=500))
