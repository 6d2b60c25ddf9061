"""Putting words and signs on the squares."""

import random
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from samples import with_rules
from snl_desktop import Board, Rules
from snl_desktop.files.word_list import spread_words
from user import answering, drag_between, move_mouse, pixels, press_button

SMALL = Board({3: 14, 27: 11}, squares=30, columns=6)


def picture_of(user, square):
    user.settle()
    box = user.view.to_pixels.mapRect(user.view.shape.box(square)).toRect()
    return pixels(user.view.grab(box).toImage()).tobytes()


def test_special_squares_by_mouse(open_window):
    user = open_window(SMALL)
    plain = picture_of(user, 8)
    user.click("tool_miss_button")
    user.click_squares(8, 9, 9)
    user.click("tool_again_button")
    user.click_squares(20)
    drag_between(user.view, user.centre(20), user.centre(22))
    assert user.board == replace(SMALL, specials={8: "miss", 22: "again"})
    assert picture_of(user, 8) != plain
    for square, why in ((3, "start a jump"), (30, "last square")):
        user.click_squares(square)
        assert why in user.view.note().text
    user.keys("Esc")
    move_mouse(user.view, user.centre(8))
    assert user.view.note().text.startswith("Square 8, miss a turn")
    user.click_squares(5, 8)
    assert user.board.jumps[5] == 8
    menu = user.right_click(user.corner(8))
    next(action for action in menu.actions() if action.isChecked()).trigger()
    menu.close()
    assert user.board.specials == {22: "again"}
    while user.actions["edit_undo"].isEnabled():
        user.actions["edit_undo"].trigger()
    assert user.board == SMALL


def test_words_and_signs_by_keyboard(open_window):
    user = open_window(SMALL)
    user.keys("Right", "Right", "F3", "Return", "F2", "7", "x", "8", "Return", "b", "Tab")
    assert (user.board.labels, user.board.specials) == ({2: "7x8", 3: "b"}, {2: "miss"})
    user.keys("Left", "Left", "Shift+Return", "Left", "Return", "c", "Esc")
    assert (user.board.labels, user.board.specials) == ({1: "7x8", 3: "b"}, {1: "miss"})
    user.keys("Del")
    assert user.board == SMALL.with_label(3, "b")


def test_a_label_that_is_too_long_is_refused_and_not_lost(open_window):
    user = open_window(SMALL)
    user.click("tool_words_button")
    user.click_squares(5)
    user.type_into("label_box", "a" * 81)
    assert "at most 80 characters, and has 81" in user.view.note().text
    QTest.keyClick(user["label_box"], Qt.Key.Key_Backspace)
    user.click_squares(6)
    assert user.board.labels == {5: "a" * 80}


def test_a_rule_that_forbids_a_sign_is_named(open_window):
    user = open_window(Board(rules=Rules(roll_again=True, three_in_a_row="cancel")))
    user.menu("tool_again")
    user.click_squares(5)
    assert not user.board.specials
    assert "three in a row cannot go with" in user.view.note().text


def test_a_pasted_list_makes_a_board_whose_words_outlast_its_jumps(user):
    words = [f"word {letter}" for letter in "abcdefghijklmnopqrstuvwxyzäöüß"]

    def fit(dialog):
        dialog.findChild(QWidget, "list_minutes").setValue(2)
        user.until(dialog.findChild(QWidget, "list_use").isEnabled)
        press_button(dialog, "Use the list")

    QApplication.clipboard().setText("\n".join(words))
    with answering(fit):
        user.menu("edit_paste")
    assert (user.board.columns, user.board.rows) == (5, 6)
    specials = dict.fromkeys({*range(2, 20)} - {*user.board.jumps}, "miss")
    user.lab.document.edit(replace(user.board, specials=specials), "add signs")
    user.menu("board_random")
    assert user.board.specials == specials
    user.menu("edit_remove_jumps")
    assert user.board == with_rules(
        Board(squares=30, columns=5, specials=specials, labels=dict(enumerate(words, 1))), players=2
    )


def test_lists():
    assert spread_words("ab", [1, 2, 4], None, repeat=True) == {1: "a", 2: "b", 4: "a"}
    shuffled = spread_words("abcdef", range(1, 101), random.Random(1), repeat=False)
    assert sorted(shuffled.values()) == [*"abcdef"]
    assert max(shuffled) > 6


def test_a_heat_map_can_show_its_values(open_window):
    user = open_window(SMALL)
    user.menu("overlay_turns_left")
    without = picture_of(user, 8)
    user.click("overlay_values")
    assert picture_of(user, 8) != without
    assert user.view.results.overlay.heat_map.square_texts[29] == "1.0"
