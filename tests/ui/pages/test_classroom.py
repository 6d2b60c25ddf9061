import csv
from dataclasses import replace

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from samples import reference_board
from snl_desktop import Board, Rules, analyze, load, replay
from snl_desktop.art.chart import Bars, Dots
from snl_desktop.art.geometry import Geometry
from snl_desktop.art.theme import LIGHT
from snl_desktop.game.lesson import ClassGame
from snl_desktop.ui.state import run
from user import click_at, drag_between, drawn, move_mouse, share_of_colour

SEED = 4
TRAP = Board({2: 9, 6: 4, 7: 4}, squares=10, rules=Rules(dice="d2"))


@pytest.fixture
def teacher(open_window, monkeypatch):
    monkeypatch.setattr(run, "chosen_seed", lambda _: SEED)

    def opened(board=None, view=0):
        user = open_window(board)
        user.go_to("classroom")
        choose_tab(user, "classroom_views", view)
        return user

    return opened


def choose_tab(user, bar, index):
    click_at(user[bar], user[bar].tabRect(index).center())
    user.settle()


def press(user, *buttons):
    for name in buttons:
        user.click(name)
    user.settle()


def test_games_add_up_as_dots_then_bars_and_each_dot_can_be_watched(teacher, pick_file, tmp_path):
    user = teacher()
    press(user, "collect_10", "collect_1")
    plot, lengths = (
        user["collected"],
        [replay(user.board, seed=SEED, game=k + 1).turns for k in range(11)],
    )
    assert plot.data.values.tolist() == lengths
    assert (len(drawn(plot, Dots).x), drawn(plot, Bars)) == (11, None)
    assert share_of_colour(plot, LIGHT.accent) > 0.01
    pick_file(tmp_path / "games.csv")
    user.menu("export_games")
    assert [
        int(row["turns"])
        for row in csv.DictReader((tmp_path / "games.csv").read_text().splitlines())
    ] == lengths

    place = plot.data.counts.argmax()
    click_at(plot.viewport(), user.pixel_in("collected", plot.data.middle(place), 1.5))
    assert user.lab.playback.title == f"Game {plot.data.members(place)[1] + 1} of seed {SEED}"
    user.go_to("classroom")
    user.activate(user.window)
    plot.setFocus()
    user.keys("Home", "Return")
    assert (
        lengths[int(user.lab.playback.title.split()[1]) - 1]
        in plot.data.values[plot.data.bins == plot.data.bins.min()]
    )

    user.keys("Ctrl+3", "4")
    user.settle()
    user.type_into("bin_width", "7")
    user.choose("pile_scale", "Shares")
    assert (len(plot.data.values), set(np.diff(plot.data.edges))) == (1011, {7})
    assert (drawn(plot, Dots), drawn(plot, Bars).tops.sum()) == (None, pytest.approx(1))
    user.menu("preset_fastest")
    assert (plot.isVisible(), len(plot.data.values)) == (True, 0)


def test_the_classs_games_are_judged_only_once_the_answer_is_revealed(teacher):
    user = teacher()
    user.click("reveal")
    user.type_into("class_guess", "25")
    user.add_class_games(3, 12, 15)
    assert [key.text for key in user["collected"].chart.keys] == ["Guess 25"]
    verdicts = "guess_verdict", "class_verdict", "class_doubt"
    assert [user.text(name) for name in verdicts] == [""] * 3
    press(user, "reveal")
    guess, mean, doubt = (user.text(name) for name in verdicts)
    assert guess == "The guess was 25 turns; the exact mean is 36.2."
    assert "10.0 turns is surprisingly low for 3 games" in mean
    assert "has a length of 3." in doubt
    user.type_into("class_guess", "soon")
    assert ("soon" in user.text("class_refusal"), user.lab.document.lesson.guess) == (True, 25)


def test_with_capturing_the_curve_is_called_an_estimate(teacher):
    user = teacher(replace(load("norris"), rules=Rules(players=2, capture="restart")))
    keys = [key.text.split()[0] for key in user["collected"].chart.keys]
    assert keys == ["Estimate", "Estimated"]


def test_one_sample_is_taken_slowly_and_many_make_a_bell(teacher):
    user = teacher(view=1)
    user.type_into("sample_size", "3")
    user.click("sample_1")
    user.until(lambda: len(user["sample"].data.values))
    assert (len(user["sample"].data.values), len(user["sample_means"].data.values)) == (1, 0)
    user.until(lambda: len(user["sample_means"].data.values))
    assert user["sample_means"].data.values == [user["sample"].data.values.mean()]

    press(user, "sample_1000")
    assert 88 < float(user.text("sample_coverage").split("%")[0]) < 94
    assert share_of_colour(user["intervals"], LIGHT.danger) > 0.001
    user.type_into("sample_size", "1000")
    press(user, "sample_1000")
    pile, exact = user["sample_means"].data, analyze(user.board)
    assert pile.values.std() == pytest.approx(exact.std / 1000**0.5, rel=0.07)
    expected = 1000 * np.interp(
        pile.middle(np.arange(len(pile.counts))), pile.shape.across, pile.shape.shares
    )
    assert (abs(pile.counts - expected) < 4 * np.sqrt(expected + 1)).all()


def test_a_board_with_no_mean_says_why_it_has_no_bell(teacher):
    user = teacher(TRAP, view=1)
    assert "no mean (may never end)" in user.text("sample_refusal")
    assert not user["sample_10"].isEnabled()
    press(user, "reveal")
    assert user.text("sample_refusal") == ""
    press(user, "sample_10")
    assert "Some games got stuck" in user.text("sample_refusal")
    assert not len(user["sample_means"].data.values)


def test_the_matrix_and_the_board_light_each_other(teacher):
    user = teacher(view=2)
    board, plot = user["chain_board"], user["matrix"]
    assert not user["state_diagram"].isVisible()
    plot.setFocus()
    user.keys("Down", "+", "+", "Down")
    assert (np.ptp(plot.chart.y.span), board.source) == (pytest.approx(82 * 0.8**2), 2)
    press(user, "preset_norris_button")
    move_mouse(plot.viewport(), user.pixel_in("matrix", 1.5, 3.5))
    assert plot.readout == "From 7 to 4 in 1 turn: probability 1/2"
    assert (board.source, board.target, set(board.tints)) == (7, 4, {4, 9})
    geometry = Geometry(user.board)
    move_mouse(board, geometry.fitted(QRectF(board.rect())).map(geometry.box(5).center()))
    assert (plot.data.row, plot.data.column, user["state_diagram"].data.row) == (2, None, 2)
    assert share_of_colour(user["state_diagram"], LIGHT.pins[0]) > 0
    choose_tab(user, "chain_steps", 3)
    press(user, "chain_copy")
    assert QApplication.clipboard().text().splitlines()[1] == "1\t7"
    choose_tab(user, "chain_steps", 2)
    press(user, "chain_latex")
    assert r"1 & \frac{7}{3} & 1 & \frac{5}{3} & 2 \\" in QApplication.clipboard().text()


def test_the_matrix_names_its_rows_and_columns(teacher):
    user = teacher(view=2)
    press(user, "preset_norris_button")
    items = user["matrix"].scene().items()
    axes = [item for item in items if isinstance(item, pg.AxisItem) and item.isVisible()]
    assert sorted(axis.orientation for axis in axes) == ["left", "top"]
    for axis in axes:
        ((_, ticks),) = axis.tickValues(*axis.range, 400)
        assert axis.tickStrings(ticks, 1, 1) == ["1", "4", "5", "7", "9"]


def test_the_exact_curve_is_binned_like_the_dots(open_window):
    user = open_window(load("norris"))
    user.go_to("classroom")
    user.add_class_games(*[4] * 28)
    user.type_into("bin_width", "5")
    assert 28 * user["played"].data.shape.shares.max() == pytest.approx(14.9, abs=0.05)


def test_games_that_all_took_the_mean_do_not_fit(teacher):
    user = teacher()
    user.add_class_games(*[36] * 28)
    user.settle()
    assert "not surprising" in user.text("class_verdict")
    assert "do not fit" in user.text("class_fit")
    assert sum(int(row[1]) for row in user.rows("class_bins")) == 28
    assert user.table("class_figures")["Median"] == ("36", "30")


def test_revealing_moves_no_dot(teacher):
    user = teacher()
    press(user, "reveal")
    games = tuple(ClassGame("", 9 + 5 * n, 20 + n) for n in range(14))
    user.lab.document.edit_class(games, "", "")

    def places():
        user.settle()
        QTest.qWait(20)
        return [user.pixel_in(plot, 30, 1) for plot in ("played", "guesses")]

    before = places()
    press(user, "reveal")
    assert (places(), user["played"].data.shape is None) == (before, False)


def test_a_range_is_measured_by_mouse_and_by_keys(teacher):
    user = teacher(load("norris"))
    user.add_class_games(2, 3, 3, 9)
    user.settle()
    plot, chance = user["played"], analyze(user.board).distribution[2:4].sum()
    drag_between(plot.viewport(), user.pixel_in("played", 2, 1), user.pixel_in("played", 3, 1))
    assert plot.measured.text == f"2 to 3\nprobability {chance:.1%}\n3 of 4 (75.0%)"
    user.keys("Escape")
    assert plot.measured is None
    user.keys("Home", "Shift+Right")
    assert plot.measured.span == (1.5, 3.5)


def test_the_key_1_takes_a_sample_after_a_click_on_the_tab(teacher):
    user = teacher()
    user.click("collect_1")
    choose_tab(user, "classroom_views", 1)
    user.keys("1")
    assert user.lab.document.lesson.sampled.games == 5


def test_games_that_all_got_stuck_still_have_bins(teacher):
    user = teacher(reference_board("never ends"))
    user.type_into("bin_width", "7")
    user.click("collect_1000")
    user.settle()
    assert (len(user["collected"].data.values), user["collected"].data.across) == (
        1000,
        "Turns, 7 to a bin",
    )
