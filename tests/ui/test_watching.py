from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from samples import with_rules
from snl_desktop import Board, Rules, load, replay
from snl_desktop.art.geometry import Geometry
from snl_desktop.art.theme import LIGHT
from snl_desktop.ui.board.tokens import token_places
from snl_desktop.ui.state.motion import Motion
from user import share_of_colour


def at_top_speed(user):
    QTest.keyClick(user["game_speed"], Qt.Key.Key_End)
    return user.lab.playback


def test_a_game_plays_to_its_winner_and_can_be_stepped(open_window):
    user = open_window(Board({2: 7, 8: 3}, squares=16, rules=Rules(players=2)))
    playback = at_top_speed(user)
    user.click("watch_button")
    user.until(lambda: playback.winner)
    game = replay(user.board, seed=int(playback.title.split()[-1]))
    assert tuple(playback.moves) == game.moves
    assert f"Player {game.winner} wins in {game.turns} round" in user.text("game_title")
    assert (user["die"].face(), len(user["game_log"].rows())) == (
        game.moves[-1].roll,
        len(game.moves),
    )
    user.click("game_back_button")
    assert playback.squares[game.winner - 1] == game.moves[-1].start
    user.click("game_restart_button")
    assert (playback.squares, user["game_log"].rows()) == ((0, 0), [])
    user.click("game_forward_button")
    user.until(lambda: playback.motion is None)
    assert (playback.squares, user.text("game_turn")) == ((game.moves[0].end, 0), "Round 1")


def test_pausing_holds_the_token_and_an_edit_ends_the_game(user, qtbot):
    playback = user.lab.playback
    user.keys("F5")
    user.until(lambda: playback.motion.travelling)
    user.keys("F5")
    held = playback.motion.place
    qtbot.wait(80)
    assert playback.motion.place == held
    user.menu("board_clear")
    assert (playback.motion, playback.title, playback.squares) == (None, "", (0,))


def path_of(board, rolls):
    motion = Motion(replay(board, rolls=rolls).moves[-1], Geometry(board))
    places = []
    for seconds in np.linspace(0, motion.seconds, 2000):
        motion.elapsed = seconds
        places.append(motion.place)
    return np.array(places)


@pytest.mark.parametrize(
    ("board", "rolls", "squares"),
    [
        (load("classic"), [4], [1, 2, 3, 4, 14]),
        (Board(squares=9, rules=Rules(finish="bounce")), [6, 5], [7, 9, 7]),
        (Board({1: 20, 20: 55}, rules=Rules(chain=True, enter_on=[6])), [6], [1, 20, 55]),
        (Board(rules=Rules(roll_again=True, three_in_a_row="cancel")), [2, 6, 6, 6], [14, 2]),
    ],
)
def test_the_token_passes_each_square_in_order(board, rolls, squares):
    path = path_of(board, rolls)
    for square in squares:
        (near,) = np.nonzero(np.abs(path - Geometry(board).anchor(square)) < 6)
        assert len(near), square
        path = path[near[0] :]


def test_the_token_slides_along_the_snakes_own_curve():
    board = Board({6: 99, 98: 3})
    path, body = path_of(board, [6, 1]), Geometry(board).spine(98, 3).points
    slide = path_of(Board({5: 97, 98: 3}), [5, 1])
    assert np.abs(slide[:, None] - body).min(axis=0).max() < 5
    assert np.abs(path[:, None] - body).min(axis=0).max() > 500  # unlike a move that avoids it


@pytest.mark.parametrize(("players", "start"), [(2, 1), (4, 1), (8, 1), (3, 0), (8, 0)])
def test_tokens_that_share_a_square_all_show(open_window, players, start):
    user = open_window(with_rules("classic", players=players, start=start))
    places = token_places(user.view.shape, user.lab.playback).values()
    assert all(
        abs(a.centre - b.centre) > 0.95 * (a.radius + b.radius) for a, b in combinations(places, 2)
    )
    assert all(share_of_colour(user.view, colour) > 0 for colour in LIGHT.tokens[:players])


def test_a_real_die(open_window):
    user = open_window(with_rules("classic", players=2, roll_again=True))
    playback = at_top_speed(user)
    user.menu("game_real_die")
    user.click("real_roll_6")
    user.keys("3", "9")
    user.click("real_roll_1")
    user.until(lambda: playback.motion is None)
    assert playback.squares == (31, 38)
    assert user["game_log"].rows()[1] == ("1", "Player 1 rolled 3: 6 → 9, up the ladder to 31")
    user.keys("F6", "4")
    user.until(lambda: playback.motion is None)
    assert playback.squares == (31, 14)


def test_many_sided_real_dice_are_typed(open_window):
    user = open_window(with_rules("classic", dice="d20"))
    playback = at_top_speed(user)
    user.menu("game_real_die")
    user.type_into("real_roll", "21")
    assert user.text("status_hint") == "These dice never show 21."
    user.type_into("real_roll", "17")
    user.until(lambda: playback.squares == (17,))
