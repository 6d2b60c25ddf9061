"""No file is overwritten, and no edit is lost, unless its owner says so."""

import json
import os
import shutil
import time
from dataclasses import replace

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QApplication, QProgressDialog, QWidget

from samples import with_rules
from snl_desktop import Board, load, save
from snl_desktop.engine.runtime.batches import AbandonedError, checkpoint
from snl_desktop.files.board_file import board_text
from snl_desktop.game.board import Lesson
from snl_desktop.game.rules import Rules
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


def design(user):
    user.go_to("design")
    if not user["design_tolerance"].isVisible():
        user.click("design_more")
    user.type_into("design_tolerance", "1")
    user.click("design_start")
    user.settle()


def use_a_design(user):
    design(user)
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
    design(user)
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


def saved_and_opened(user, pick_file, path, *answers):
    pick_file(path)
    user.menu("file_save_as")
    user.menu("file_new")
    with answering(*answers):
        user.menu("file_open")
    user.settle()


def test_a_design_is_put_aside_while_the_rules_are_not_its_own(user):
    design(user)
    made = user["design_board"].board
    user["players"].setValue(4)
    assert (user.text("design_result"), user["design_use"].isEnabled()) == ("No board yet", False)
    assert (
        "other rules" in user.text("design_status"),
        user.text("design_verdict") == "On target.",
    ) == (True, False)
    assert user.window.pages.current.showing().board == user.board
    user.menu("edit_undo")
    user.settle()
    assert (user["design_board"].board, user.text("design_verdict")) == (made, "On target.")


def test_a_survey_is_put_aside_likewise(user):
    user.go_to("survey")
    user.type_into("survey_boards", "200")
    user.click("survey_start")
    user.settle()
    user["players"].setValue(4)
    assert (user["survey_scatter"].data, user.rows("survey_summary"), user.rows("outliers")) == (
        None,
        [],
        [],
    )
    assert user.window.pages.current.showing().survey is None
    user.menu("edit_undo")
    assert user["survey_scatter"].data.thinned.done.boards == 200


def test_quitting_offers_to_save_pins_and_an_unused_design(user, pick_file, tmp_path):
    user.click_squares(8, 50)
    user.settle()
    user.menu("board_pin")
    user.menu("edit_undo")
    design(user)
    made = user["design_board"].board
    pick_file(tmp_path / "design.snl")
    with answering("Don't save", "Save as…") as asked:
        assert user.window.close()
    assert ("pinned" in asked[0], load(tmp_path / "design.snl").jumps) == (True, made.jumps)


@pytest.mark.parametrize("edited", [False, True])
def test_a_game_in_progress_is_saved_and_goes_on(open_window, pick_file, tmp_path, edited):
    user = open_window(Board({4: 14}, specials={3: "miss"}, rules=Rules(players=3)))
    match = user.lab.match
    match.rename(2, "Ana")
    for roll in (3, 4):
        match.roll(roll)
    match.place(3, 50)
    if edited:
        user.click_squares(8, 60)
    saved_and_opened(user, pick_file, tmp_path / "game.snl", "Go on")
    assert (user.window.pages.current_name, user.lab.document.modified) == ("play", False)
    assert (match.squares, match.owing, match.game.player, match.name_of(2)) == (
        (3, 14, 50),
        (1,),
        3,
        "Ana",
    )
    assert (match.board.jumps, match.is_outdated) == ({4: 14}, edited)
    for _ in range(2):
        match.take_back()
    assert match.squares == (3, 0, 0)


def test_a_game_in_progress_is_recovered(open_window):
    first = open_window(with_rules("classic", players=2))
    first.lab.match.roll(4)
    first.window.shut_down()
    first.lab.recovery._lock.unlock()  # as its process's end would
    second = open_window()
    with answering("Go on"):
        for leftover in leftovers():
            second.window.recover(leftover)
    assert (second.lab.match.squares, second.lab.document.modified) == ((14, 0), True)


def test_a_lesson_keeps_its_simulated_games_and_samples(user, pick_file, tmp_path):
    user.go_to("classroom")
    user.click("collect_100")
    user["classroom_views"].setCurrentIndex(1)
    user["sample_size"].setValue(7)
    user.click("sample_10")
    user.settle()
    page = user.window.pages.current
    views = page.collect, page.sampling
    before = [view.collection.current.turns.tolist() for view in views]
    saved_and_opened(user, pick_file, tmp_path / "lesson.snl")
    assert [view.collection.current.turns.tolist() for view in views] == before
    assert ([*map(len, before)], user["sample_size"].value(), user.lab.document.modified) == (
        [100, 70],
        7,
        False,
    )


def test_pupils_names_stay_with_their_board(user, pick_file, tmp_path):
    user.go_to("classroom")
    user["class_games"].setPlainText("Ana 31")
    user.menu("preset_norris")
    path = pick_file(tmp_path / "other.snl")
    user.menu("file_save_as")
    assert ("Ana" in path.read_text(), user["class_games"].toPlainText()) == (False, "")
    with answering("Go back to them"):
        assert not user.window.close()
    assert (user.board, user["class_games"].toPlainText()) == (load("classic"), "Ana 31")


def test_opening_a_file_reveals_nothing(user, pick_file, tmp_path):
    save(replace(OURS, lesson=Lesson(guess=20)), pick_file(tmp_path / "a.snl"))
    user.menu("view_hide_exact")
    user.menu("file_open")
    assert (user.board, user.lab.results.current.hidden, user.lab.document.modified) == (
        OURS,
        True,
        False,
    )


def test_pasting_asks_before_words_and_signs_are_lost(open_window):
    before = Board(labels={5: "near", 90: "far"}, specials={7: "miss", 80: "again"})
    user = open_window(before)
    QApplication.clipboard().setText("size: 36\n3-24\n30-2")
    with answering("Use this board", "Cancel", "Use this board", "Remove them") as asked:
        user.menu("edit_paste")
        assert user.board == before
        user.menu("edit_paste")
    assert ("“far” on 90" in asked[1], "“roll again” on 80" in asked[1]) == (True, True)
    assert (user.board.labels, user.board.specials) == ({5: "near"}, {7: "miss"})


def test_the_word_list_leaves_words_where_they_were_put(open_window):
    user = open_window(Board(labels={12: "cat", 40: "dgo", 77: "hen"}))

    def edit(dialog):
        dialog.findChild(QWidget, "list_text").setPlainText("cat\ndog\nhen\nowl")
        press_button(dialog, "Use the list")

    with answering(edit):
        user.menu("edit_list")
    assert user.board == Board(labels={12: "cat", 40: "dog", 77: "hen", 78: "owl"})


def test_copies_and_exports_follow_the_systems_decimal_mark(user, pick_file, tmp_path, monkeypatch):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale("de_DE"))
    user.open_tab("statistics")
    user["statistics"].copy()
    assert "Mean\t36,19307021897\n" in QApplication.clipboard().text()
    path = pick_file(tmp_path / "results.csv")
    monkeypatch.setattr("snl_desktop.ui.dialogs.messages.UNNOTICED", 60)
    user.menu("export_results_csv")
    assert ("\n7;;;0,0019" in path.read_text(), "." in path.read_text()) == (True, False)
