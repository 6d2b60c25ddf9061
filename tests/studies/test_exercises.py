"""Each kind of question, against the plain implementation of the rules."""

import re
from fractions import Fraction

import numpy as np
import pytest

import oracle
from snl_desktop import Rules, load
from snl_desktop.game.board import Board
from snl_desktop.game.checks import InputError
from snl_desktop.studies.exercises import questions, suitable
from snl_desktop.studies.tidy import group_boards

BOARDS = [
    load("norris"),
    load("classic"),
    Board({2: 7, 9: 3, 10: 5}, squares=12, specials={4: "miss", 6: "again"}),
    Board(
        {3: 8, 10: 2, 7: 5}, squares=11, rules=Rules(dice="d3", roll_again=True, finish="bounce")
    ),
    Board({2: 7, 9: 3, 10: 5}, squares=12, rules=Rules(questions="jumps", right_answers=60)),
]


def asked(board, exercise):
    (question,) = questions(board, [exercise])
    return question


def plain_mean(board):
    step = oracle.matrix(board)
    step[board.squares] = 0
    return np.linalg.solve(np.eye(len(step)) - step, step.sum(axis=1))[board.rules.start]


@pytest.mark.parametrize("board", BOARDS)
def test_answers_agree_with_the_oracle(board):
    start, home = board.rules.start, board.squares
    arrived = oracle.states_after(board, 3000)[:, home]
    shortest = int(np.argmax(arrived > 0))
    assert asked(board, "shortest").value == shortest
    assert float(asked(board, "home").value) == pytest.approx(arrived[shortest + 2], rel=1e-9)
    for exercise in ("mean", "play"):
        assert float(asked(board, exercise).value) == pytest.approx(plain_mean(board), rel=1e-9)
    landings = [oracle.landing(board, start, sum(throw)) for throw in oracle.throws(board.rules)]
    feet = sum(board.jumps.get(square, 0) > square for square in landings)
    assert asked(board, "ladder").value == Fraction(feet, len(landings))
    snakes = [head for head, tail in board.jumps.items() if tail < head]
    least = min(plain_mean(board.without_jump(head)) for head in snakes)
    assert asked(board, "snake").value == pytest.approx(plain_mean(board) - least)

    race = asked(board, "ahead")
    one, other = (
        oracle.states_after(board, 3000, int(s))[:, home] for s in re.findall(r"\d+", race.text)
    )
    assert float(race.value) == pytest.approx(np.diff(one) @ (1 - other[:-1]), rel=1e-9)


@pytest.mark.parametrize("board", BOARDS[:2])
def test_a_row_agrees_with_the_oracle(board):
    question = asked(board, "row")
    row = {int(end): Fraction(p) for end, p in re.findall(r"(\d+): (\S+)", question.answer)}
    assert row == oracle.turn_outcomes(board, int(re.findall(r"\d+", question.text)[0]))[0]


@pytest.mark.parametrize("board", [BOARDS[0], *BOARDS[2:]])
def test_the_matrix_agrees_with_the_oracle(board):
    (_, *names), *rows = asked(board, "matrix").table
    states = [board.squares + 1 if name.endswith("*") else int(name) for name in names]
    given = [[float(Fraction(cell)) for cell in row[1:]] for row in rows]
    assert np.allclose(given, oracle.matrix(board)[np.ix_(states, states)])


def test_the_textbooks_answers_are_fractions():
    assert asked(load("norris"), "mean").answer == "7 = 7.00"
    assert asked(load("classic"), "ladder").answer == "1/3 ≈ 0.3333"
    assert asked(load("classic"), "mean").answer == "36.19"


def test_only_what_suits_is_offered():
    assert {"matrix", "ladder", "snake"}.isdisjoint(suitable(Board()))
    assert "mean" not in suitable(Board({3: 1}, squares=4, rules=Rules(dice="d1")))


def test_groups_get_different_boards_that_are_about_equally_hard():
    boards = group_boards(load("classic"), 12, 5)
    means = [round(plain_mean(board), 2) for board in boards]
    assert (len({*means}), max(means) / min(means) < 1.11) == (12, True)
    assert boards == group_boards.__wrapped__(load("classic"), 12, 5)
    with pytest.raises(InputError, match="fewer groups"):
        group_boards(Board({3: 1}, squares=4), 40, 1)
