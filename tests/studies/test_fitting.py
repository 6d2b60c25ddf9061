"""A board of a size that suits its list and its minutes."""

import re

import pytest

from snl_desktop import Rules, analyze
from snl_desktop.game.board import Board
from snl_desktop.studies.fitting import fitted_board


@pytest.mark.parametrize(
    ("words", "minutes", "rules"),
    [
        (30, 10, {"players": 4}),
        (30, 5, {"players": 2}),
        (20, 10, {"players": 3, "questions": "jumps"}),
        (0, 15, {"players": 4, "capture": "restart", "questions": "moves"}),
    ],
)
def test_a_board_takes_its_minutes(words, minutes, rules):
    board, _, remedy = fitted_board(Board(rules=Rules(**rules)), words, minutes, seed=1)
    assert (remedy, board.squares >= words, board.squares % board.columns) == ("", True, 0)
    assert analyze(board).minutes == pytest.approx(minutes, rel=0.05)


def test_a_goal_that_cannot_be_met_says_what_would_meet_it():
    like = Board(rules=Rules(players=6))
    fit = fitted_board(like, 100, 4, seed=1)
    items = int(re.search(r"about (\d+) of", fit.remedy)[1])
    assert (fit.minutes > 4.3, fitted_board(like, items, 4, seed=1).remedy) == (True, "")
