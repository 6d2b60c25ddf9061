"""A lesson is saved whole, and is no part of the board's history."""

import shutil
from dataclasses import replace

from samples import ROOT
from snl_desktop import analyze, load
from snl_desktop.game.lesson import ClassGame, Lesson
from snl_desktop.ui.state.storage import leftovers
from user import answering

FILE = ROOT / "tests/data/version-2-lesson.snl"


def test_a_lesson_opens_as_it_was_left_and_is_saved_again(user, tmp_path):
    path = shutil.copy(FILE, tmp_path / "lesson.snl")
    user.window.open_source(str(path))
    user.settle()
    results = user.lab.results.current
    assert (results.hidden, results.time_limit, user.lab.document.modified) == (True, 5, False)
    user.menu("view_hide_exact")
    (pin,) = user.lab.results.current.pins
    assert pin.lengths.mean == analyze(pin.board).mean
    assert user.window.isWindowModified()
    user.menu("board_pin")
    user.menu("file_save")
    was = load(FILE)
    pins = *was.lesson.pins, was.without_lesson()
    assert load(path) == replace(was, lesson=replace(was.lesson, answers_hidden=False, pins=pins))


def test_the_class_stays_through_edits_and_leaves_with_its_board(user):
    user.click_squares(8, 50)
    lesson, hidden = (
        Lesson(answers_hidden=True, class_games=(ClassGame(),)),
        Lesson(answers_hidden=True),
    )
    user.lab.document.set_lesson(lesson)
    for name, left in (("edit_undo", lesson), ("preset_fastest", hidden), ("edit_undo", lesson)):
        user.menu(name)
        assert (user.lab.document.lesson, user.lab.results.current.hidden) == (left, True)
    with answering("Don't save"):  # for the class's games alone
        user.menu("file_new")
    assert user.lab.document.lesson == hidden


def test_settings_and_pins_ask_no_question_and_stay_out_of_the_next_file(user):
    user.settle()
    user.lab.results.set_time_limit(12)
    user.menu("board_pin")
    with answering():
        user.window.open_source("empty")
    assert (user.lab.results.current.time_limit, user.lab.document.is_saved) == (12, True)
    user.menu("view_hide_exact")
    assert not user.lab.document.modified
    user.window.shut_down()
    user.lab.recovery._lock.unlock()  # as if its process had been killed
    (leftover,) = leftovers()
    lesson = Lesson(answers_hidden=True)  # the last file's pins are not written into this one
    assert leftover.board == replace(load("empty"), lesson=lesson)
