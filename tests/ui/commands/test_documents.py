"""No file is overwritten, and no edit is lost, unless its owner says so."""

import json
import os
import shutil
import time
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication, QProgressDialog

from snl_desktop import Board, load, save
from snl_desktop.engine.runtime.batches import AbandonedError, checkpoint
from snl_desktop.files.board_file import board_text
from snl_desktop.ui.state.storage import leftovers
from user import answering, press_button

OURS = Board({3: 22, 97: 40}, name="Rainy day")


@pytest.fixture
def ours(user, pick_file, tmp_path):
    """A file that is open in the window."""
    path = pick_file(tmp_path / "ours.snl")
    save(OURS, path)
    user.menu("file_open")
    return path


def use_a_design(user):
    user.design()
    user.click("design_use")


def use_a_surveyed_board(user):
    user.go_to("survey")
    user.type_into("survey_boards", "20")
    user.type_into("outliers_over", "0")
    user.click("survey_start")
    user.settle()
    user.click("outliers_open")


def paste(user):
    QApplication.clipboard().setText(board_text(Board({5: 50})))
    with answering("Use this board"):
        user.menu("edit_paste")


OTHER_BOARDS = {
    "preset": lambda user: user.menu("preset_classic"),
    "random": lambda user: user.menu("board_random"),
    "cleared": lambda user: user.menu("edit_remove_jumps"),
    "designed": use_a_design,
    "surveyed": use_a_surveyed_board,
    "pasted": paste,
}


@pytest.mark.parametrize("other", OTHER_BOARDS)
def test_another_board_is_not_saved_over_the_open_file(user, ours, pick_file, tmp_path, other):
    OTHER_BOARDS[other](user)
    assert "ours.snl" not in user.window.windowTitle()
    new = pick_file(tmp_path / "new.snl")
    user.menu("file_save")
    assert load(ours) == OURS != load(new) == user.board
    user.menu("edit_undo")
    assert (user.lab.document.path, user.window.isWindowModified()) == (ours, False)
    user.menu("edit_redo")
    assert (user.lab.document.path, user.window.isWindowModified()) == (new, False)


@pytest.mark.parametrize(
    ("name", "designed"),
    [("Rainy day", "Rainy day"), ("Classic", ""), ("", "")],
)
def test_a_designed_board_keeps_the_name_that_the_user_gave(open_window, name, designed):
    user = open_window(replace(OURS, name=name))
    use_a_design(user)
    assert (user.board.name, len(user.board.jumps)) == (designed, 19)


def test_the_names_that_the_program_gives_are_not_kept(user):
    for bring_another in (OTHER_BOARDS["random"], use_a_surveyed_board):
        bring_another(user)
        use_a_design(user)
        assert user.board.name == ""


def test_new_clears_the_pins_and_the_last_design(user):
    user.click("board_pin_button")
    user.design()
    with answering("Don't save"):
        user.menu("file_new")
    assert user.lab.results.current.pins == ()
    assert (user["design_board"].board, user["design_use"].isEnabled()) == (None, False)
    assert (user.text("design_result"), user.text("design_status")) == ("No board yet", "")


@pytest.mark.parametrize(
    ("action", "name"),
    [
        ("export_board", "a.pdf"),
        ("export_board", "a.png"),
        ("export_board", "a.svg"),
        ("export_results_csv", "a.csv"),
        ("export_results_json", "a.json"),
        ("export_matrix", "a.csv"),
        ("export_survey", "a.csv"),
    ],
)
def test_an_export_cancelled_at_the_last_moment_changes_no_file(
    user, pick_file, tmp_path, monkeypatch, action, name
):
    if action == "export_survey":
        use_a_surveyed_board(user)
        user.go_to("survey")
    folder = tmp_path / "exports"
    folder.mkdir()
    path = pick_file(folder / name)
    path.write_text("precious")
    flushing, real_fsync = [], os.fsync

    def slow_disk(descriptor):
        """Holds the finished draft until Cancel is pressed, and then carries on."""
        if any(folder.glob(".*")):
            flushing.append(True)
            while not cancelled():
                time.sleep(0.001)
        real_fsync(descriptor)

    def cancel(dialog):
        assert isinstance(dialog, QProgressDialog)
        user.until(lambda: flushing)
        press_button(dialog, "Cancel")

    def save_the_page(dialog):
        user.until(lambda: dialog.preview.proof)
        press_button(dialog, "Save as PDF or picture…")

    user.settle()
    monkeypatch.setattr(os, "fsync", slow_disk)
    with answering(*([save_the_page, cancel, "Close"] if action == "export_board" else [cancel])):
        user.menu(action)
    assert (path.read_text(), list(folder.iterdir())) == ("precious", [path])
    assert "cancelled" in user.text("status_hint")


def cancelled():
    try:
        checkpoint()
    except AbandonedError:
        return True
    return False


@pytest.fixture
def crashed(user, ours, home):
    """The copy that a window leaves when it is killed with an edit to `ours` unsaved."""
    user.click_squares(8, 50)
    user.settle()
    (copy,) = home.glob("unsaved/*.json")
    return shutil.copy(copy, copy.with_name("crashed.json"))


def as_the_first_release_wrote_it(copy):
    stored = json.loads(copy.read_text())
    copy.write_text(json.dumps({"path": stored["path"], "board": stored["board"]}))


@pytest.mark.parametrize("older", [False, True])
@pytest.mark.parametrize("changed_meanwhile", [False, True])
def test_saving_a_recovered_board_reports_only_a_real_conflict(
    open_window, ours, crashed, older, changed_meanwhile
):
    if older:
        as_the_first_release_wrote_it(crashed)
    if changed_meanwhile:
        save(Board({2: 3}), ours)
        os.utime(ours, (time.time() + 60,) * 2)
    user = open_window()
    (leftover,) = leftovers()
    user.lab.recovery.take_over(leftover)
    assert (user.window.isWindowModified(), crashed.exists()) == (True, False)
    with answering(*["Replace"] * changed_meanwhile):
        user.menu("file_save")
    assert load(ours) == OURS.with_jump(8, 50)


@pytest.mark.parametrize("answer", ["Use and save it", "Save mine"])
def test_save_on_the_design_page_asks_which_board(user, pick_file, tmp_path, answer):
    path = pick_file(tmp_path / "ten.snl")
    user.go_to("design")
    user.click("design_start")
    user.settle()
    designed = user["design_board"].board
    with answering(answer):
        user.menu("file_save")
    assert load(path).jumps == (load("classic") if answer == "Save mine" else designed).jumps
