"""Entering a board: by clicking, by dragging and by typing."""

import itertools
import random
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from snl_desktop import Board, load
from snl_desktop.art.board import paint_board
from snl_desktop.art.geometry import Geometry
from snl_desktop.art.pictures import image_of
from snl_desktop.art.strokes import point
from snl_desktop.art.theme import LIGHT, Theme
from snl_desktop.files.loading import PRESETS
from snl_desktop.ui.board.intent import Select
from user import (
    LEFT,
    PLAIN,
    choose_from,
    click_at,
    drag_between,
    move_mouse,
    pixels,
    share_of_colour,
)


def tangled_board(seed, squares, jumps):
    """Many of its jumps share an end, or start where another ends."""
    draw = random.Random(seed)
    pool = draw.sample(range(1, squares + 1), min(squares, jumps + 3))
    ends = {start: draw.choice([end for end in pool if end != start]) for start in pool[:jumps]}
    return Board(ends, squares=squares)


BOARDS = {name: load(name) for name in PRESETS if load(name).jumps} | {
    f"{jumps} jumps on {squares}": tangled_board(seed, squares, jumps)
    for seed, (squares, jumps) in enumerate([(4, 3), (9, 8), (37, 20), (100, 45), (1024, 25)])
}


def click_through_the_window(user, at):
    """As the system sends it, so that two quick clicks on one spot make a double click."""
    at = user.view.mapTo(user.window, at)
    QTest.mouseMove(user.window.windowHandle(), at)
    QTest.mousePress(user.window.windowHandle(), LEFT, PLAIN, at)
    QTest.mouseRelease(user.window.windowHandle(), LEFT, PLAIN, at)


def in_square(user, square, across, down):
    box = user.view.to_pixels.mapRect(user.view.shape.box(square))
    return (box.topLeft() + QPointF(across * box.width(), down * box.height())).toPoint()


def test_a_click_under_a_passing_snake_does_not_shift_the_pairs(user):
    user.menu("file_new")
    user.click_squares(92, 35, 73, 15, 4, 25, 21, 82)
    assert user.board.jumps == {92: 35, 73: 15, 4: 25, 21: 82}


@pytest.mark.parametrize(("name", "pauses"), list(zip(BOARDS, itertools.cycle([False, True]))))
def test_any_board_is_entered_by_clicking_centres_in_any_order(open_window, name, pauses):
    board = BOARDS[name]
    user = open_window(replace(board, jumps={}))
    user.menu("view_hide_exact")  # which only makes it quicker
    for jump in random.Random(pauses).sample(list(board.jumps.items()), len(board.jumps)):
        for square in jump:
            click_through_the_window(user, user.centre(square))
        if pauses:
            QTest.keyClick(user.view, Qt.Key.Key_Escape)
    assert user.board == board


def test_while_adding_a_click_need_not_be_near_the_centre(open_window):
    board, aim = BOARDS["45 jumps on 100"], random.Random(1)
    user = open_window(replace(board, jumps={}))
    for jump in board.jumps.items():
        for square in jump:
            spot = in_square(user, square, aim.uniform(0.13, 0.87), aim.uniform(0.13, 0.87))
            click_at(user.view, spot)
    assert user.board == board


def test_dragging_enters_jumps_that_start_where_the_last_one_ended(open_window):
    user = open_window(Board())
    for start, end in ((4, 25), (25, 60), (60, 4), (70, 4)):
        drag_between(user.view, user.centre(start), user.centre(end))
    assert user.board.jumps == {4: 25, 25: 60, 60: 4, 70: 4}


def test_a_double_click_ends_one_jump_and_starts_the_next(open_window):
    user = open_window(Board())
    user.click_squares(4)
    at = user.view.mapTo(user.window, user.centre(25))
    QTest.mouseDClick(user.window.windowHandle(), LEFT, PLAIN, at)
    user.click_squares(60)
    assert user.board.jumps == {4: 25, 25: 60}


def test_the_selected_jumps_handle_moves_by_a_drag_and_starts_a_jump_by_a_click(open_window):
    user = open_window(Board({85: 5}))
    user.click_squares(85)
    drag_between(user.view, user.handle(5), user.handle(18))
    drag_between(user.view, user.handle(85), user.handle(73))
    assert user.board.jumps == {73: 18}
    click_at(user.view, user.handle(18))
    user.click_squares(40)
    assert user.board.jumps == {73: 18, 18: 40}


def test_a_shaky_click_is_a_click_where_it_was_pressed(open_window):
    user = open_window(Board())
    drag_between(user.view, in_square(user, 12, 0.2, 0.2), in_square(user, 12, 0.8, 0.8))
    edge = in_square(user, 45, 0.96, 0.5)
    drag_between(user.view, edge, edge + QPoint(5, 0))
    assert user.board.jumps == {12: 45}


def test_a_look_at_another_window_between_two_clicks_loses_neither(open_window):
    user = open_window(Board())
    user.click_squares(12)
    away = QFocusEvent(QEvent.Type.FocusOut, Qt.FocusReason.ActiveWindowFocusReason)
    QApplication.sendEvent(user.view, away)
    user.click_squares(45)
    assert user.board.jumps == {12: 45}


def test_a_click_anywhere_in_a_square_selects_the_jump_that_starts_there(open_window):
    user = open_window(Board({9: 31, 80: 61, 61: 81, 88: 8}))
    for start in user.board.jumps:
        for across in (0.06, 0.5, 0.94):
            for down in (0.06, 0.5, 0.94):
                user.click_squares(80)
                click_at(user.view, in_square(user, start, across, down))
                assert user.lab.document.selected == start


def test_every_snake_and_ladder_is_clickable_along_most_of_its_body(user):
    selected = []
    for start in user.board.jumps:
        for along in np.linspace(0.05, 0.95, 10):
            at = user.on_body(start, along)
            move_mouse(user.view, at)
            foretold = user.view.intent()
            click_at(user.view, at)
            jump = user.lab.document.selected_jump
            assert jump == (foretold.jump if isinstance(foretold, Select) else None)
            selected.append(start if user.lab.document.selected == start else None)
            QTest.keyClick(user.view, Qt.Key.Key_Escape)
    assert set(selected) >= set(user.board.jumps)
    assert selected.count(None) < len(selected) / 3


def test_a_body_is_clickable_while_adding_too_and_selecting_ends_the_adding(open_window):
    user = open_window(Board({5: 85}))
    user.click_squares(2, 23)
    assert "Esc stops adding" in user.text("status_hint")
    click_at(user.view, in_square(user, 45, 0.59, 0.03))
    user.keys("Del")
    assert (user.board.jumps, user.view.editor.adding) == ({2: 23}, False)


def test_what_a_click_will_do_shows_under_the_pointer(open_window):
    user = open_window(Board({5: 85}))
    user.settle()

    def pointing_at(across, down, square=45):
        move_mouse(user.view, in_square(user, square, across, down))
        picture = user.view.grab(user.view.to_pixels.mapRect(user.view.shape.box(45)).toRect())
        return user.view.note().text, share_of_colour(picture.toImage(), LIGHT.accent) > 0.03

    assert pointing_at(0.5, 0.5) == ("Start at 45", True)
    assert pointing_at(0.59, 0.85) == ("Select ladder 5 → 85", False)
    assert pointing_at(0.1, 0.9) == ("Start at 45", True)
    assert pointing_at(0.1, 0.1, square=5) == ("Select ladder 5 → 85", False)


PARTS = "jumps", "labels", "specials"


def test_a_squares_menu_acts_on_that_square_alone(open_window):
    board = load("classic").with_label(49, "Oops").with_label(50, "Half way")
    user = open_window(board)

    def squares_that_differ():
        parts = ((getattr(b, part) for b in (board, user.board)) for part in PARTS)
        return {square for one, other in parts for square, _ in one.items() ^ other.items()}

    for square in (49, 50):
        menu = user.right_click(user.corner(square))
        names = [action.objectName() for action in menu.actions() if not action.isSeparator()]
        menu.close()
        for name in names:
            choose_from(user.right_click(user.corner(square)), name)
            assert squares_that_differ() <= {square}
            user.keys("Esc")
            user.lab.document.edit(board, "")
    choose_from(user.right_click(user.corner(49)), "Remove snake 49 → 11")
    assert user.board == board.without_jump(49)
    choose_from(user.right_click(user.corner(50)), "Start a snake or ladder at 50")
    user.click_squares(70)
    assert user.board.jumps[50] == 70


def picture_of(board):
    """One pixel to a board unit, and the way from those to pixels."""
    room = QRectF(QPointF(), Geometry(board).bounds.size())
    size = QSize(round(room.width()), round(room.height()))
    image = image_of(lambda painter: paint_board(painter, board, room, LIGHT), size, scale=1)
    return pixels(image), Geometry(board).fitted(room)


@pytest.mark.parametrize("name", ["classic", "slowest", "45 jumps on 100"])
def test_nothing_covers_a_snakes_head(qapp, monkeypatch, name):
    monkeypatch.setattr(Theme, "snake", lambda theme, shade: theme.snakes[0])
    board = BOARDS[name]
    crowded, to_pixels = picture_of(board)
    for start, end in board.jumps.items():
        if end < start:
            alone, _ = picture_of(replace(board, jumps={start: end}))
            head = to_pixels.map(point(Geometry(board).anchor(start))).toPoint()
            face = np.s_[head.y() - 8 : head.y() + 9, head.x() - 8 : head.x() + 9]
            assert (crowded[face] == alone[face]).all(), start


def open_jumps(user):
    user.keys()
    user.open_tab("jumps")


def test_a_board_is_typed_into_the_table_and_undone_jump_by_jump(open_window):
    user = open_window(Board())
    open_jumps(user)
    user.type_keys("92\t35\n73\n15\n4\t25\t25\n82\n")
    assert user.board.jumps == {92: 35, 73: 15, 4: 25, 25: 82}
    user.keys("Ctrl+Z")
    assert user.board.jumps == {92: 35, 73: 15, 4: 25}


@pytest.mark.parametrize(
    ("pair", "reason"),
    [("4\n30\n", "already starts"), ("7\n300\n", "1 to 100"), ("2.5\n9\n", "'2.5' is not")],
)
def test_a_refused_pair_says_why_and_does_not_shift_the_next(open_window, pair, reason):
    user = open_window(Board({4: 25}))
    open_jumps(user)
    user.type_keys(pair)
    assert reason in user.text("jumps_refusal")
    user.type_keys("50\n10\n")
    assert (user.board.jumps, user["jumps_refusal"].isVisible()) == ({4: 25, 50: 10}, False)


def test_a_row_is_changed_and_removed_by_keyboard(open_window):
    user = open_window(Board({4: 25, 50: 10}))
    open_jumps(user)
    user.settle()
    user.keys("Down", "Down")
    assert user.lab.document.selected == 50
    user.type_keys("3\n90\n")  # its row moves on the way
    assert (user.board.jumps, user.lab.document.selected) == ({4: 25, 3: 90}, 3)
    user.keys("7", "Esc")
    assert user.board.jumps == {4: 25, 3: 90}
    user.keys("Del")
    user.type_keys("8\n9\n")
    assert user.board.jumps == {4: 25, 8: 9}


def test_a_jump_selected_on_the_board_stays_in_view_as_the_table_sorts(user):
    user.open_tab("jumps")
    user.click_squares(28)
    drag_between(user.view, user.handle(84), user.handle(99))
    user.settle()
    table = user["jumps"]
    assert table.viewport().rect().intersects(table.visualRect(table.currentIndex()))
    assert user.rows(table)[table.currentIndex().row()][:3] == ("Ladder", "28", "99")
