"""The Play page."""

import json
import random
from copy import copy
from dataclasses import replace

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from samples import with_rules
from snl_desktop import Board, InputError, Rules, analyze, load
from snl_desktop.art.strokes import point
from snl_desktop.art.theme import LIGHT
from snl_desktop.game.play import Game
from snl_desktop.game.setup import GameSetup
from snl_desktop.ui.state.animation import remembered_players
from snl_desktop.ui.state.forecast import outlook
from user import answering, click_at, drag_between, share_of_colour


@pytest.fixture
def sit_down(open_window):
    def opened(board=None, **rules):
        user = open_window(board or with_rules("classic", **{"players": 2} | rules))
        user.go_to("play")
        user.lab.match.random.seed(1)
        return user

    return opened


def land(user):
    match = user.lab.match
    match.speed = 1000
    user.until(lambda: match.motion is None)
    user.settle()


def enter(user, *faces):
    user.lab.match.use_real_dice(True)
    user.keys(*map(str, faces))
    land(user)


def drag_token(user, seat, square):
    view = user["play_board"]
    ends = view.token_places()[seat].centre, view.shape.centre(square)
    drag_between(view, *(view.to_pixels.map(point(end)).toPoint() for end in ends))
    user.settle()


def chances(user):
    return [user.text(f"play_chance_{seat}") for seat in user.lab.match.seats]


def after(board, rolls):
    game = Game(GameSetup.of(board))
    for roll in rolls:
        game.play(roll)
    return game


def test_chances_follow_the_order_of_play():
    board = with_rules("classic", players=3)
    found, known = outlook(after(board, [4, 2])), analyze(board, positions=[0, 14, 2])
    assert found.next_home == (*known.win_share[1:], known.win_share[0])
    assert (found.turns, found.margin) == (known.mean_total_turns, None)


def test_chances_with_a_turn_owed_and_with_a_seat_home():
    # Steps of 1 leave nothing to chance: whoever rolls four times first wins.
    board = Board(squares=5, specials={1: "miss"}, rules=Rules(players=2, dice="d1"))
    game = after(board, [1])
    assert (game.owing, game.player) == ((1,), 2)
    game.place(2, 1)  # which is not landing there
    assert (outlook(game).next_home, outlook(game).turns) == ((0, 1), 7)
    game.play(1)
    game.place(2, 1)
    assert (game.owing, outlook(game).next_home) == ((), (0, 1))  # the first has sat one out
    game.give_turn(1)
    assert (outlook(game).next_home, outlook(game).turns) == ((1, 0), 7)

    game = Game(GameSetup.of(Board(squares=4, rules=Rules(players=3, dice="d1", until="all"))))
    game.place(3, 2)
    game.place(1, 4)
    assert (game.winner, game.player) == (1, 2)
    assert (outlook(game).next_home, outlook(game).turns) == ((0, 0, 1), 4 + 2)


@pytest.mark.parametrize("capture", ["none", "restart"])
def test_chances_in_the_middle_of_a_turn_agree_with_playing_it_out(capture):
    rules = Rules(players=3, dice="d3", roll_again=True, three_in_a_row="restart", capture=capture)
    board = Board({11: 2}, squares=12, specials={2: "miss"}, rules=rules)
    game, chance, games = after(board, [2, 3, 3]), random.Random(1), 1500
    wins = [0, 0, 0]
    for _ in range(games):
        rest = copy(game)
        while rest.player:
            rest.play(chance.randint(1, 3))
        wins[rest.winner - 1] += 1
    found = outlook(game)
    assert found.next_home == pytest.approx([won / games for won in wins], abs=0.04)
    assert (found.margin is None) == (capture == "none")
    fresh = analyze(board, positions=[6, 0, 2]).win_share[0]
    assert fresh > found.next_home[1] + 0.08  # a third three would send it back


def test_placing_by_hand():
    game = after(Board(squares=6, rules=Rules(players=2)), [6])
    game.place(1, 3)
    assert (game.winner, game.player) == (None, 1)
    with pytest.raises(InputError, match="would end the game"):
        game.place(2, 6)


def test_a_game_from_first_roll_to_win(sit_down):
    user = sit_down(Board(squares=9))
    match = user.lab.match
    user.click("play_add")
    user.type_into("play_name_2", "<b>Ann & Jo")
    assert user.board.rules.players == 2
    user.settle()
    before = chances(user)
    user.keys("Space", "Space")  # the second is ignored while the die rolls
    user.settle()
    if match.motion is not None:
        assert (chances(user), user.text("play_whose_go")) == (before, "Player 1’s go")
    land(user)
    assert (match.now.rolls, user.text("play_whose_go")) == (1, "<b>Ann & Jo’s go")
    assert chances(user) != before
    while not match.is_over:
        user.click("play_roll")
        land(user)
    assert user.text("play_whose_go") == f"{match.name_of(match.game.winner)} wins!"
    assert user["play_board"].celebration.running
    assert share_of_colour(user["play_chart"], LIGHT.tokens[1]) > 0
    user.keys("Space", "Backspace")
    assert (match.in_progress, user["play_board"].celebration.running) == (True, False)


def test_real_doubles_need_both_faces_and_can_be_taken_back(sit_down):
    user = sit_down(dice="2d6", roll_again=True, again_on="doubles")
    match = user.lab.match
    user.click("play_real_dice")
    user.click("real_roll_3")
    assert (match.has_begun, user.text("real_roll_prompt")) == (False, "The 2nd die shows")
    enter(user, 3, 7, 3)
    assert (match.squares, user.text("play_whose_go")) == ((6, 0), "Player 1 again!")
    assert user.text("status_hint") == "These dice never show 7."
    user.keys("Ctrl+Z")
    enter(user, 2, 4)
    assert (match.squares, user.text("play_whose_go")) == ((6, 0), "Player 2’s go")


def test_many_sided_real_dice_are_typed(sit_down):
    user = sit_down(dice="2d12", roll_again=True, again_on="doubles")
    user.click("play_real_dice")
    user.type_into("real_roll", "20")
    assert user.text("status_hint").startswith("Doubles matter here")
    user.type_into("real_roll", "12 8")
    land(user)
    assert user.lab.match.squares == (20, 0)


def test_who_is_winning_now(sit_down):
    user = sit_down()
    drag_token(user, 2, 22)
    user.type_into("play_square_1", "11")
    user.choose("play_next", "Player 2")
    user.settle()
    assert chances(user) == ["40.9%", "59.1%"]
    assert user.window.pages.current.forecast.current.next_home[1] == pytest.approx(
        0.5912, abs=5e-5
    )
    drag_token(user, 1, 100)
    assert user.lab.match.squares == (11, 22)
    assert "would end the game" in user.text("status_hint")


def test_chances_can_be_hidden_and_estimates_are_marked(sit_down):
    user = sit_down(capture="swap")
    user.settle()
    assert all(chance.startswith("≈") for chance in chances(user))
    assert "estimate, ± 0.2" in user.text("play_chances_heading")
    answers = "play_chance_1", "play_time_left", "play_chart"
    for toggle in (lambda: user.menu("view_hide_exact"), lambda: user.click("play_chances")):
        toggle()
        assert not any(user[name].isVisible() for name in answers)
        toggle()
        assert all(user[name].isVisible() for name in answers)


def test_a_game_outlives_clicks_simulations_and_edits(sit_down):
    user = sit_down()
    match, view = user.lab.match, user["play_board"]
    enter(user, 4, 2)
    for square in (14, 50, 2):
        click_at(view, view.to_pixels.map(point(view.shape.anchor(square))).toPoint())
    user.simulate()
    user.lab.document.edit(replace(user.board, jumps={}), "")
    user.go_to("play")
    assert (match.squares, match.board.jumps) == ((14, 2), load("classic").jumps)
    user.click("play_set_up")
    with answering("Keep playing", lambda dialog: dialog.defaultButton().click(), "Cancel"):
        user.click("play_restart")
        user.click("play_add")
        user.window.close()
    assert (match.squares, user.board.rules.players) == ((14, 2), 2)
    with answering("New game"):
        user.click("play_restart")
    assert (match.squares, view.results.board.jumps) == ((0, 0), {})
    assert not user["play_notice"].isVisible()


def test_names_and_colours_are_remembered(sit_down, home):
    user = sit_down(players=3)
    for seat, name in enumerate(("Al", "Bo", "Cy"), 1):
        user.type_into(f"play_name_{seat}", name)
    colours = user["play_colour_3"].menu()
    colours.aboutToShow.emit()
    colours.actions()[0].trigger()
    user.click("play_remove_2")
    seated = [(player.name, player.colour) for player in sit_down().lab.match.players[:2]]
    assert seated == [("Al", 2), ("Cy", 0)]
    damaged = {"player_names": [7, "A\nB"], "player_colours": ["red", "red", [], "plaid"]}
    (home / "settings.json").write_text(json.dumps(damaged))
    assert [(p.name, p.colour) for p in remembered_players()[:2]] == [("", 8), ("A B", 0)]


def test_tab_goes_from_name_to_name(open_window):
    user = open_window(Board(rules=Rules(players=3)))
    user.go_to("play")
    user["play_name_1"].setFocus()
    for name in ("mum", "mary jane", "al"):
        QTest.keyClicks(QApplication.focusWidget(), name)
        user.keys("Tab")
    assert [player.name for player in user.lab.match.players[:3]] == ["mum", "mary jane", "al"]
    assert user["play_add"].hasFocus()


QUIZ = Board(
    {2: 9, 8: 3},
    squares=30,
    rules=Rules(players=2, questions="jumps"),
    cards=[("7 × 8", "56"), ("<b>Peru?", "Lima"), ("2 + 2", "4")],
    labels={4: "Hop!"},
)


def ask(user, face):
    match = user.lab.match
    match.roll(face)
    match.speed = 1000
    user.until(lambda: match.question)
    return match.question


def test_a_card_decides_the_move_and_can_be_taken_back(sit_down):
    user = sit_down(QUIZ)
    match, card = user.lab.match, ask(user, 2)
    assert (user.text("play_question"), user.text("play_answer")) == (card.question, "")
    assert (match.squares, user.lab.document.lesson.game) == ((0, 0), None)
    user.keys("Space")
    assert user.text("play_answer") == card.answer
    user.click("play_wrong")
    land(user)
    when_wrong = chances(user)
    assert (match.squares, user.lab.document.lesson.game.steps) == ((2, 0), ("2x",))
    user.keys("Backspace")
    assert match.question == card
    user.keys("Right")
    land(user)
    assert (match.squares, chances(user) > when_wrong) == ((9, 0), True)
    user.keys("Backspace", "Backspace")
    assert not match.has_begun


def test_no_card_repeats_until_all_are_used(sit_down):
    user = sit_down(with_rules(QUIZ, questions="moves"))
    asked = []
    for _ in range(6):
        asked.append(ask(user, 1))
        user.lab.match.answer(right=False)
        land(user)
    assert {*asked[:3]} == {*asked[3:]} == {*QUIZ.cards}


def test_without_cards_a_label_is_asked_and_one_that_is_stopped_on_is_shown(sit_down):
    user = sit_down(replace(with_rules(QUIZ, questions="moves"), cards=()))
    assert ask(user, 4).question == "Hop!"
    user.click("play_right")
    land(user)
    assert (user["play_card"].isVisible(), user.text("play_question")) == (True, "Hop!")
    ask(user, 1)
    assert user.text("play_question") == "Right or wrong?"


def test_the_computer_rolls_by_itself_and_is_taken_back_with_the_roll_before(sit_down):
    user = sit_down(players=1)
    match = user.lab.match
    user.click("play_add_computer")
    enter(user, 3)
    assert user.text("play_whose_go") == "Computer’s go"
    user.keys("5")
    assert match.now.rolls == 1
    user.until(lambda: match.motion)
    land(user)
    assert (match.now.rolls, user.lab.document.lesson.game.computers) == (2, (2,))
    user.keys("Backspace")
    assert not match.has_begun


def test_the_computer_is_right_as_often_as_the_rule_says(sit_down):
    match = sit_down(
        Board(squares=1024, rules=Rules(dice="d2", questions="moves", right_answers=30))
    ).lab.match
    match.set_computer(1, True)
    match.blockSignals(True)
    for _ in range(1000):
        match._roll_for_computer()
    assert sum(each.move.right for each in match.history[1:]) == pytest.approx(300, abs=45)


def test_one_player_leaves_and_the_others_play_on(sit_down):
    user = sit_down(Board(squares=6, rules=Rules(players=3, until="all")))
    match = user.lab.match
    enter(user, 1)
    assert not user["play_add"].isVisible()
    user.click("play_remove_2")
    assert (user.text("play_standing_2"), match.game.player) == ("has left", 3)
    assert list(user["play_board"].token_places()) == [1, 3]
    assert sum(outlook(match.game).next_home) == pytest.approx(1)
    enter(user, 6, 6)
    assert (match.is_over, match.game.home) == (True, (3, 1))
