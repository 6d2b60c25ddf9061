from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest

from samples import with_rules
from snl_desktop import Board, Rules, load, replay
from snl_desktop.art.geometry import Geometry
from snl_desktop.art.labels import CAPTION_BOX, SMALL_CAPTION_BOX
from snl_desktop.art.theme import LIGHT
from snl_desktop.engine.simulation.run import new_run
from snl_desktop.game.setup import GameSetup
from snl_desktop.ui.board.marks import faces_on_show, token_places
from snl_desktop.ui.state import playback as playback_module
from snl_desktop.ui.state.animation import Motion
from user import drag_between, share_of_colour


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
    assert (faces_on_show(playback), len(user.rows("game_log"))) == (
        game.moves[-1].faces,
        len(game.moves),
    )
    user.click("game_back_button")
    assert playback.squares[game.winner - 1] == game.moves[-1].start
    user.click("game_restart_button")
    assert (playback.squares, user.rows("game_log")) == ((0, 0), [])
    user.click("game_forward_button")
    user.until(lambda: playback.motion is None)
    assert (playback.squares, user.text("game_turn")) == ((game.moves[0].end, 0), "Round 1")


def test_pausing_holds_the_token_and_an_edit_ends_the_game(user):
    playback = user.lab.playback
    user.keys("F5")
    user.until(lambda: playback.motion.places)
    user.keys("F8")
    held = playback.motion.places
    user.settle()
    assert (playback.motion.places, playback.findChild(QTimer).isActive()) == (held, False)
    user.menu("edit_remove_jumps")
    assert (playback.motion, playback.title, playback.squares) == (None, "", (0,))


def test_one_set_of_controls_acts_on_what_is_moving(user):
    run, playback = user.lab.run, user.lab.playback
    assert not user["pause_button"].isEnabled()
    run.start(new_run(GameSetup.of(user.board), 10**12, seed=1))
    user.click("pause_button")
    user.click("watch_button")
    user.click("stop_button")
    assert (run.paused, playback.title) == (True, "")
    user.click("pause_button")
    user.click("watch_button")
    assert (run.moving, playback.moving) == (True, True)
    user.click("pause_button")
    assert (run.paused, playback.paused) == (True, True)
    user.click("stop_button")
    assert (run.running, playback.title, user["stop_button"].isEnabled()) == (False, "", False)


def test_stray_clicks_and_keys_leave_a_watched_game_and_the_run_alone(user):
    run = user.simulate()
    user.click("watch_button")
    user.click_squares(8, 50)
    drag_between(user.view, user.corner(16), user.corner(30))
    user.keys("Right", "Return", "Up", "Return", "A", "Return")
    assert user.right_click(user.corner(16)) is None
    assert (user.board, user.lab.run.tally) == (load("classic"), run)
    assert (user.lab.playback.moving, "Esc" in user.view.note().text) == (True, True)
    user.keys("Esc")
    user.click_squares(8, 50)
    assert user.board.jumps[8] == 50


@pytest.mark.parametrize(
    ("turns", "remark"),
    [(7, "1 game in 510 is this short"), (30, "A usual length"), (80, "1 game in 17 is this long")],
)
def test_a_game_is_marked_on_the_plots_until_a_run_begins(user, turns, remark):
    run, playback = user.simulate("simulate_million"), user.lab.playback
    playback.watch_game_of(run, run.first_game(turns, turns))
    step(playback, turns - 1)
    assert share_of_colour(user["histogram"], LIGHT.danger) == 0
    step(playback, 1)
    assert user["histogram"].chart.keys[-1].text == f"This game: {turns} turns"
    assert user["cdf"].chart.keys[-1].text == remark
    assert all(share_of_colour(user[plot], LIGHT.danger) > 0 for plot in ("histogram", "cdf"))
    user.simulate()
    assert (playback.banner, user.rows("game_log"), user["cdf"].chart.keys) == ("", [], [])


@pytest.mark.parametrize("until", ["first", "all"])
def test_in_minutes_the_mark_counts_every_players_turns(open_window, until):
    user = open_window(with_rules("classic", players=3, until=until))
    user.lab.run.start(new_run(GameSetup.of(user.board), 1, seed=5))
    user.settle()
    user.click("plots_in_minutes")
    user.click("run_longest")
    while user.lab.playback.in_progress:
        step(user.lab.playback, 1)
    assert user["histogram"].data.watched_length == user.lab.run.tally.total_turns.longest


def test_the_banner_goes_away(monkeypatch, open_window):
    monkeypatch.setattr(playback_module, "BANNER_MS", 50)
    user = open_window(Board(squares=4))
    step(watch(user, [6]), 1)
    assert share_of_colour(user.view, LIGHT.accent) > 0.005
    user.until(lambda: share_of_colour(user.view, LIGHT.accent) == 0)
    assert user["die"].isVisible()


def frames(motion):
    for seconds in np.linspace(0, motion.seconds, 2000):
        motion.elapsed = seconds
        yield


def path_of(board, rolls):
    motion = Motion(replay(board, rolls=rolls).moves[-1], Geometry(board))
    places = []
    for _ in frames(motion):
        places += motion.places.values()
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


@pytest.mark.parametrize("players", [1, 2, 4, 8])
@pytest.mark.parametrize("labels", [{}, {1: "Wake up"}])
def test_tokens_keep_clear_of_the_word_start(open_window, players, labels):
    user = open_window(Board(labels=labels, rules=Rules(players=players, start=1)))
    word = SMALL_CAPTION_BOX if labels else CAPTION_BOX
    word = word.translated(user.view.shape.box(1).topLeft())
    for place in user.view.token_places().values():
        assert abs(place.centre.imag - word.center().y()) >= place.radius + word.height() / 2


def watch(user, rolls):
    playback = user.lab.playback
    playback._watch(replay(user.board, rolls=rolls).moves, "Given rolls")
    playback.set_paused(True)
    return playback


def step(playback, moves):
    for _ in range(moves):
        playback.step_forward()


def test_the_words_wait_for_the_token(open_window):
    playback = watch(open_window(with_rules("classic", players=2)), [4])
    motion, captions = playback.motion, {}
    for _ in frames(motion):
        captions.setdefault(playback.caption, set()).add(bool(motion.places))
    assert captions == {
        "Player 1 rolling…": {False},
        "Player 1 rolled 4…": {True},
        "Player 1 rolled 4: start → 4, up the ladder to 14": {False},
    }


@pytest.mark.parametrize(("capture", "sent_to"), [("restart", 0), ("swap", 2)])
def test_a_captured_token_waits_for_its_captor_and_then_travels(open_window, capture, sent_to):
    user = open_window(Board(rules=Rules(players=2, capture=capture)))
    playback, at = watch(user, [2, 6, 4]), user.view.shape.anchor
    step(playback, 2)
    motion, path = playback.motion, []
    for _ in frames(motion):
        captor, captured = (user.view.token_places()[seat].centre for seat in (1, 2))
        assert captured == at(6) or captor == at(6)
        assert not (motion.places and "player 2" in playback.caption)
        path += [captured] if 2 in motion.places else []
    assert abs(path[0] - at(6)) < 10
    assert abs(path[-1] - at(sent_to)) < 10


def test_missed_turns_and_playing_on_in_the_log(open_window):
    rules = Rules(players=2, until="all")
    user = open_window(Board(squares=6, specials={2: "miss"}, rules=rules))
    playback = watch(user, [2, 6, 4])
    step(playback, 1)
    assert (playback.owing, playback.outcome) == ((1,), "")
    step(playback, 2)
    user.open_tab("game_log")
    assert user["game_log"].model().titles[0] == "Round"
    assert user.rows("game_log") == [
        ("1", "Player 1 rolled 2: start → 2, must miss a turn"),
        ("1", "Player 2 rolled 6: start → 6, and wins"),
        ("2", "Player 1 misses a turn"),
        ("3", "Player 1 rolled 4: 2 → 6, and is home"),
    ]
    assert playback.outcome == "Player 2 won, and all are home in 3 rounds"
    playback.step_back()
    playback.step_back()
    assert len(user.rows("game_log")) == 1


def test_two_dice_show_as_two_and_doubles_are_lit(open_window):
    user = open_window(with_rules("classic", dice="2d6", roll_again=True, again_on="doubles"))
    playback = watch(user, ["3+3", "2+4"])
    for faces, lit in (((3, 3), True), ((2, 4), False)):
        playback.motion.elapsed = playback.motion.seconds
        assert faces_on_show(playback) == faces
        assert (share_of_colour(user["die"], LIGHT.goal) > 0.1) == lit
        playback.step_forward()
