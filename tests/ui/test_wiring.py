"""How the parts of the window are joined."""

import random
import shutil
from dataclasses import replace
from pathlib import Path
from unittest import mock

import pytest
from PySide6.QtCore import SignalInstance
from PySide6.QtWidgets import QCheckBox, QComboBox

from random_user import RandomUser, commands_named
from samples import ROOT
from snl_desktop import Board, Rules, analyze, load
from snl_desktop.files.loading import PRESETS
from snl_desktop.game.rule_spec import Rule, Stage, Switch, Words
from snl_desktop.game.rules import RULES
from snl_desktop.ui.pages.board import rules as rules_panel
from snl_desktop.ui.state import lab
from snl_desktop.ui.state import results as results_module
from snl_desktop.ui.state.animation import Player
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.storage import leftovers, load_settings
from snl_desktop.ui.widgets.theme import text_size, theme_manager

RELEASED_HOME = ROOT / "tests/data/home-1.0.0"  # as that release left it


class ShuffledSignal:
    """Calls its slots in a new order each time, and `between` before each."""

    def __init__(self):
        self.slots, self.random, self.between = [], random.Random(1), lambda: None

    def connect(self, slot):
        self.slots.append(slot.emit if isinstance(slot, SignalInstance) else slot)

    def emit(self):
        for slot in self.random.sample(self.slots, len(self.slots)):
            self.between()
            slot()


@pytest.fixture
def shuffled_user(open_window, monkeypatch):
    def shuffled_document(board, parent):
        document = Document(board, parent)
        document.changed = ShuffledSignal()
        return document

    monkeypatch.setattr(lab, "Document", shuffled_document)
    return open_window()


def test_no_result_outlives_its_board_whoever_hears_of_an_edit_first(shuffled_user):
    user, seen = shuffled_user, []
    user.open_tab("jumps")
    user.menu("overlay_turns_left")
    user.lab.document.changed.between = lambda: seen.append(user.lab.results.current)
    for squares in range(20, 30):
        user.simulate()
        before = user.lab.results.current
        assert all((before.run, before.answer, before.jump_effects, before.overlay.heat_map))
        seen.clear()
        board = Board({2: squares - 3}, squares=squares)
        user.lab.document.edit(board, "")
        assert len(seen) > 5
        for results in seen:
            heat_map = results.overlay.heat_map
            assert (results.board, results.run) == (board, None)
            assert results.answer is None or results.answer.mean == analyze(board).mean
            assert heat_map is None or len(heat_map.values) == squares + 1
            assert all(effect.end == squares - 3 for effect in results.jump_effects)


def test_the_views_keep_up_whoever_hears_of_an_edit_first(shuffled_user, tmp_path):
    with RandomUser(shuffled_user.window, 7, tmp_path) as random_user:
        for _ in range(80):
            random_user.step()
        random_user.undo_everything()


def test_settings_saved_by_the_first_release_load(open_window, home):
    shutil.copytree(RELEASED_HOME, home)
    theme_manager().choice = ""  # as at a fresh start
    user = open_window()
    assert (user.drawer.current, user["running_mean"].isVisible()) == ("running_mean", True)
    assert (theme_manager().choice, user.lab.playback.speed) == ("dark", 4)
    assert user.actions["simulate_full_speed"].isChecked()
    assert user.view.width() < 0.35 * user.window.width()
    recent = user.actions.menus["recent"]
    recent.aboutToShow.emit()
    assert [action.text() for action in recent.actions()] == ["boards/ours.snl"]


def test_a_recovery_copy_left_by_the_first_release_opens(home):
    shutil.copytree(RELEASED_HOME, home)
    (leftover,) = leftovers()
    rules = Rules(players=3, finish="bounce")
    board = Board({3: 22, 27: 1}, squares=30, columns=5, name="Rainy day", rules=rules)
    assert (leftover.board, leftover.origin.path) == (board, Path("boards/ours.snl"))


def test_what_the_release_with_version_2_files_left_is_taken_up(open_window, home):
    shutil.copytree(ROOT / "tests/data/home-version-2", home)
    (leftover,) = leftovers()
    theme_manager().choice = ""  # as at a fresh start
    board, user = leftover.board, open_window()
    assert (board.labels, board.specials, board.rules.capture) == (
        {5: "7 × 8"},
        {9: "miss"},
        "swap",
    )
    assert (board.lesson.guess, board.lesson.lengths) == (12, (31, 18))
    assert user.lab.match.players[0] == Player(colour=4, name="Maya")
    assert (text_size().percent, load_settings().paper) == (120, "Letter")


def test_undo_and_redo_say_what_they_will_do(user):
    undo, redo = user.actions["edit_undo"], user.actions["edit_redo"]
    assert (undo.text(), undo.isEnabled()) == ("&Undo", False)
    user.click_squares(8, 50)
    assert (undo.text(), undo.isEnabled()) == ("&Undo add ladder 8 → 50", True)
    user.menu("edit_undo")
    assert (redo.text(), user.board) == ("&Redo add ladder 8 → 50", load("classic"))


def test_every_preset_is_in_the_menu_but_the_one_that_new_gives():
    assert {f"preset_{name}" for name in PRESETS if name != "empty"} == set(
        commands_named("preset_")
    )


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_each_rule_can_be_given_each_value_that_it_offers(open_window, rule):
    base = Rules(
        players=2, roll_again=True, dice="2d6" if rule.name == "again_on" else "d6"
    )  # under which every rule applies
    base = replace(base, questions="moves") if rule.name == "right_answers" else base
    user, name = open_window(Board(rules=base)), f"rule_{rule.name}"
    name = name.replace("rule_players", "players")  # the tool bar's
    user.open_rules()
    for value in rule.values.offered:
        if isinstance(user[name], QComboBox):
            user.choose(name, rule.values.words(value).label)
        elif not isinstance(user[name], QCheckBox):
            user.type_into(name, str(value))
        elif user[name].isChecked() != value:
            user.click(name)
        assert user.board.rules == replace(base, **{rule.name: value})


def test_a_newly_declared_rule_gets_a_control(open_window, monkeypatch):
    rule = Rule("hop", True, Switch(Words(), Words()), Stage.MOVE, "Hop on a {earner}", "Hops.")
    monkeypatch.setattr(rules_panel, "RULES", (*RULES, rule))
    monkeypatch.setattr(Rules, "hop", True, raising=False)
    monkeypatch.setattr(rules_panel, "with_rule", lambda board, name, value: board)
    user = open_window()
    user.open_rules()
    control = user["rule_hop"]
    assert (control.text(), control.toolTip(), control.isChecked()) == ("Hop on a 6", "Hops.", True)


def test_an_edit_builds_the_results_once(user, monkeypatch):
    monkeypatch.setattr(results_module, "ANSWER_SECONDS", 60)
    user.simulate()
    with mock.patch.object(user.lab.results, "_build", wraps=user.lab.results._build) as build:
        user.lab.document.place_jump((8, 50))
        user.settle()
    assert build.call_count == 1
