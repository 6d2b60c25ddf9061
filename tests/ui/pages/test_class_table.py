"""The class's table, and the preview of what is pasted into it."""

import json

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QWidget

from snl_desktop import load
from user import answering, click_at, press_button, readout

AGES = "Class 5\nName\tAge\tTurns\nAnn\t11\t31\nBo\t12\t4o\nCy\t11\t54\nTotal\t34\t125"


@pytest.fixture
def user(open_window):
    user = open_window(load("classic"))
    user.go_to("classroom")
    return user


def games(user):
    return [(game.name, game.length) for game in user.lab.document.lesson.class_games]


def paste(user, text, answer):
    QApplication.clipboard().setText(text)
    with answering(answer):
        user.keys("Ctrl+V")


def click_in(table, row, column):
    click_at(table.viewport(), table.visualRect(table.model().index(row, column)).center())


def test_games_are_typed_changed_removed_and_undone(user):
    user.click_cell("class_games", 0, 0)
    user.type_keys("b\n31\nc\n4o\n")
    assert (games(user), "“4o”" in user.text("class_refusal")) == ([("b", 31)], True)
    user.type_keys("40\n")
    user.click_cell("class_games", 2, 2)
    user.type_keys("18\n")
    assert games(user) == [("c", 40), ("b", 18)]
    assert readout(user["played"], 40, 0.5) == "c: 40"
    user.keys("Del")
    assert games(user) == [("c", 40)]
    user.keys("Ctrl+Z", "Ctrl+Z")
    assert games(user) == [("c", 40), ("b", 31)]


def test_a_pasted_slip_is_pointed_out_and_can_be_corrected(user):
    def correct(dialog):
        table = dialog.findChild(QWidget, "table_cells")
        assert "Line 4: “4o”" in dialog.findChild(QWidget, "table_refusal").text()
        assert not dialog.findChild(QWidget, "table_add").isEnabled()
        table.model().setData(table.model().index(3, 2), "40")
        press_button(dialog, "Add these")

    user.click_cell("class_games", 0, 2)  # even a cell's editor passes a table on
    paste(user, AGES, correct)
    assert (games(user), user.board) == ([("Ann", 31), ("Bo", 40), ("Cy", 54)], load("classic"))


def test_an_open_column_is_settled_by_one_click(user):
    def choose(dialog):
        table = dialog.findChild(QWidget, "table_cells")
        assert "Which is meant" in dialog.findChild(QWidget, "table_refusal").text()
        click_in(table, 1, 2)
        click_at(table.verticalHeader().viewport(), QPoint(5, 5))
        press_button(dialog, "Use these instead")

    user.add_class_games(7)
    paste(user, "Ana,11,23\nBen,12,41\nCy,11,50", choose)
    assert games(user) == [("Ben", 41), ("Cy", 50)]


def test_unclear_text_from_a_version_2_file_is_kept_until_it_is_settled(user, tmp_path):
    path, text = tmp_path / "old.snl", "Ana\t11\t23\nBen\t12\t41"
    record = {"format": "snl-board", "version": 2, "jumps": {}, "lesson": {"class_games": text}}
    path.write_text(json.dumps(record))
    with answering("Cancel"):
        user.window.open_source(str(path))
    assert (games(user), user.lab.document.lesson.class_text) == ([], text)

    def choose(dialog):
        click_in(dialog.findChild(QWidget, "table_cells"), 0, 2)
        press_button(dialog, "Add these")

    with answering(choose):
        user.click("class_text")
    assert (games(user), user.lab.document.lesson.class_text) == ([("Ana", 23), ("Ben", 41)], "")
