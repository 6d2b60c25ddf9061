"""What is kept beside a board stays with it: it is not lost, and reaches no other file."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QApplication, QWidget

from samples import with_rules
from snl_desktop import Board, load, save
from snl_desktop.game.lesson import ClassGame, Lesson, SavedGame
from snl_desktop.game.rules import Rules
from snl_desktop.ui.state.storage import leftovers
from user import answering, press_button

OURS = Board({3: 22, 97: 40}, name="Rainy day")


def saved_and_opened(user, pick_file, path, *answers):
    pick_file(path)
    user.menu("file_save_as")
    user.menu("file_new")
    with answering(*answers):
        user.menu("file_open")
    user.settle()


def test_a_design_is_put_aside_while_the_rules_are_not_its_own(user):
    user.design()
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
    user.design()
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


def recovered(crashed, open_window, *answers):
    crashed.window.shut_down()
    crashed.lab.recovery._lock.unlock()  # as the end of its process would
    user = open_window()
    with answering(*answers):
        for leftover in leftovers():
            user.window.recover(leftover)
    return user


def test_a_game_in_progress_is_recovered(open_window):
    first = open_window(with_rules("classic", players=2))
    first.lab.match.roll(4)
    second = recovered(first, open_window, "Go on")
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


def test_names_stay_with_their_board(user, pick_file, tmp_path):
    user.go_to("classroom")
    user.add_class_games(31)
    user.lab.match.rename(1, "Ben")
    user.lab.match.roll(4)
    user.menu("preset_norris")
    path = pick_file(tmp_path / "other.snl")
    user.menu("file_save_as")
    assert ("Ana" in path.read_text(), "Ben" in path.read_text()) == (False, False)
    assert (user.lab.document.lesson.lengths, user.lab.match.in_progress) == ((), False)
    user.menu("edit_undo")
    assert (user.lab.document.lesson.lengths, user.lab.match.squares) == ((31,), (14,))


def test_a_class_that_was_set_aside_is_recovered_and_offered(open_window, pick_file, tmp_path):
    first = open_window()
    first.menu("preset_norris")
    first.lab.document.set_lesson(Lesson(class_games=(ClassGame("Cy", 9),)))
    first.menu("edit_undo")
    first["players"].setValue(2)  # so that Redo cannot bring it back
    second = recovered(first, open_window)
    path = pick_file(tmp_path / "class.snl")
    with answering("Don't save", "Save as…"):
        assert second.window.close()
    assert load(path) == replace(load("norris"), lesson=Lesson(class_games=(ClassGame("Cy", 9),)))


def test_undo_brings_simulated_games_back(user):
    user.go_to("classroom")
    user.click("collect_100")
    before = user.lab.document.lesson
    user["players"].setValue(2)
    assert user.lab.document.lesson.collected is None
    user.menu("edit_undo")
    user.settle()
    assert (user.lab.document.lesson, len(user["collected"].data.values)) == (before, 100)


def test_a_file_gains_nothing_from_the_one_before(user, pick_file, tmp_path):
    user.menu("board_pin")
    user.menu("view_hide_exact")
    save(OURS, pick_file(tmp_path / "a.snl"))
    user.menu("file_open")
    user.menu("file_save")
    assert (len(user.lab.results.current.pins), load(tmp_path / "a.snl")) == (1, OURS)


def test_a_files_players_leave_with_it(user, pick_file, tmp_path):
    user.lab.match.rename(1, "Mum")
    game = SavedGame(("3",), ("Ana",), (4,), real_dice=True)
    save(replace(OURS, lesson=Lesson(game=game)), pick_file(tmp_path / "a.snl"))
    with answering("Not now"):
        user.menu("file_open")
    assert user.lab.match.name_of(1) == "Ana"
    user.menu("file_new")
    assert (user.lab.match.name_of(1), user.lab.match.real_dice) == ("Mum", False)


def test_an_export_never_replaces_what_was_imported(user, pick_file, tmp_path):
    path = pick_file(tmp_path / "mine.csv")
    path.write_text("start,end\n3,24\n")
    with answering("Use this board", "OK"):
        user.menu("file_open")
        user.menu("export_results_csv")
    assert path.read_text() == "start,end\n3,24\n"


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
        dialog.findChild(QWidget, "list_text").setPlainText("dog\nCat\nhen\nowl")
        press_button(dialog, "Use the list")

    with answering(edit):
        user.menu("edit_list")
    assert user.board == Board(labels={12: "Cat", 40: "dog", 77: "hen", 78: "owl"})


def test_copies_and_exports_follow_the_systems_decimal_mark(user, pick_file, tmp_path, monkeypatch):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale("de_DE"))
    user.open_tab("statistics")
    user["statistics"].copy()
    assert "Mean\t36,19307021897\n" in QApplication.clipboard().text()
    path = pick_file(tmp_path / "results.csv")
    monkeypatch.setattr("snl_desktop.ui.dialogs.messages.UNNOTICED", 60)
    user.menu("export_results_csv")
    assert ("\n7;;;0,0019" in path.read_text(), "." in path.read_text()) == (True, False)
