"""No figure on screen is misread, given away, or made of what is not known."""

import re

import numpy as np
import pytest
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QDoubleSpinBox, QLabel, QSpinBox, QToolTip

from samples import with_rules
from snl_desktop import Board, Rules, load
from snl_desktop.art.chart import Curve
from snl_desktop.art.theme import LIGHT
from snl_desktop.engine.simulation.run import new_run
from snl_desktop.game.setup import GameSetup
from snl_desktop.ui.pages.stack import PAGES
from snl_desktop.ui.widgets.fields import CountBox
from snl_desktop.ui.widgets.table import Table
from user import answering, drawn, move_mouse, pixels, readout, share_of_colour


def slow_board(squares):
    """Only a run of twos gets home, and a two comes once in 10,000 rolls."""
    snakes = dict.fromkeys(range(2, squares, 2), 1)
    return Board(snakes, squares=squares, rules=Rules(dice=[2] + [1] * 9999))


def play(user, games, max_turns=100_000):
    user.lab.run.set_full_speed(True)
    user.lab.run.start(new_run(GameSetup.of(user.board), games, 1, max_turns))
    user.settle()
    return user.lab.run.tally


@pytest.mark.parametrize("logarithmic", [False, True])
def test_hidden_answers_leave_no_trace_in_the_plots(open_window, logarithmic):
    """Two windows showed different exact curves before those were hidden."""
    pictures = []
    for first_board in (load("classic"), Board(squares=9)):
        user = open_window(first_board)
        user.open_tab("statistics")
        user.lab.options.set_logarithmic(logarithmic)
        user.menu("view_hide_exact")
        user.lab.document.edit(load("classic"), "")
        play(user, 10)
        pictures.append([pixels(user[name]) for name in ("histogram", "cdf")])
    for one, other in zip(*pictures, strict=True):
        assert np.array_equal(one, other)


@pytest.fixture(params=["en_US", "de_DE", "fr_FR", "ar_EG"])
def any_locale(request):
    usual = QLocale()
    QLocale.setDefault(QLocale(request.param))
    yield
    QLocale.setDefault(usual)


@pytest.mark.usefixtures("any_locale")
def test_typed_numbers_mean_the_same_in_every_locale(user):
    user.open_rules()
    for typed, seconds in (("2.5", 2.5), ("7,25", 7.25), ("1,200.5", 1200.5)):
        user.type_into("seconds_per_turn", typed)
        assert user.board.seconds_per_turn == seconds
    user.type_into("seconds_per_turn", "1,500")
    assert "could mean 1.5 or 1500" in user.text("rules_refusal")
    assert (user.board.seconds_per_turn, user.text("seconds_per_turn")) == (1200.5, "1200.5")
    user.type_into("board_size", "1,000")
    assert user.board.squares == 1000
    user.type_into("players", "3")
    assert (user.board.rules.players, user.text("players")) == (3, "3")


def test_design_and_survey_name_what_they_cannot_read(user):
    user.go_to("design")
    user.type_into("design_target", "1,500")
    user.click("design_start")
    assert user.text("design_refusal").startswith("Target: '1,500' could mean 1.5 or 1500")
    user.go_to("survey")
    user.type_into("survey_snakes", "2.5")
    assert user["survey_snakes"].value() == 10
    assert "is not a whole number" in QToolTip.text()
    user.type_into("outliers_over", "2,500")
    assert "could mean" in user.text("status_hint")
    assert user.text("outliers_over") == "2"
    user.type_into("survey_boards", "10.000")
    user.click("survey_start")
    assert "could mean 10 or 10000" in user.text("survey_refusal")


def test_no_field_reads_numbers_by_itself(user):
    for page in PAGES:
        user.menu(f"page_{page.name}")
    assert user.window.findChildren(QDoubleSpinBox) == []
    assert {type(box) for box in user.window.findChildren(QSpinBox)} == {CountBox}


def test_the_scale_of_turns_left_starts_at_home(open_window):
    user = open_window(with_rules("classic", finish="exact"))
    user.menu("overlay_turns_left")
    user.settle()
    heat_map = user.view.results.overlay.heat_map
    assert user.text("overlay_low") == "0"
    assert heat_map.shades()[100] == 0
    assert heat_map.shades()[99] == pytest.approx(6 / heat_map.high)


@pytest.mark.parametrize("logarithmic", [False, True])
def test_rounding_noise_is_not_plotted(open_window, logarithmic):
    user = open_window(slow_board(36))  # each bar's true height is below 1e-30
    user.lab.options.set_logarithmic(logarithmic)
    user.settle()
    histogram = user["histogram"]
    assert drawn(histogram, Curve).y.max() <= histogram.chart.y.span[0]
    assert histogram.chart.hint == "Too few games end this soon to be seen."
    move_mouse(user["cdf"].viewport(), user["cdf"].rect().center())
    assert user["cdf"].readout.startswith("under 0.1% finish")


def test_small_chances_that_are_real_are_plotted(open_window):
    user = open_window(load("slowest"))
    user.settle()
    histogram = user["histogram"]
    histogram.zoom_to(((10**6, 10**6 + 100), (0, 1)))
    assert drawn(histogram, Curve).y == pytest.approx(2.6e-10, rel=0.1)
    assert share_of_colour(histogram, LIGHT.card) < 0.7


@pytest.mark.parametrize("hidden", [False, True])
def test_nothing_is_claimed_past_the_turn_limit(open_window, hidden):
    user = open_window(with_rules("classic", players=2))
    if hidden:
        user.lab.results.hide_or_reveal()
    run = play(user, 1000, max_turns=15)
    for name in ("histogram", "cdf"):
        assert f"{run.unfinished / 10:.1f}%" in readout(user[name], 16, 0)
        user[name].zoom_to(((0, 50), (0, 1)))
        assert "not known past the turn limit" in readout(user[name], 17, 0)
        assert ("%" in readout(user[name], 17, 0)) is not hidden
    assert "%" not in user.table("percentiles")["At least 50 rounds"][0]
    assert user.table("win_shares")["Player 1"][0] == f"{run.wins[0] / 10:.2f}% or more"
    assert user.text("headline_median") == ("–" if hidden else "21 rounds")


def test_a_watched_game_that_reaches_the_turn_limit_says_so(user):
    playback = user.lab.playback
    playback.watch_seeded(1, 1, max_turns=3)
    playback.speed = 64
    user.until(lambda: not playback.moving)
    assert user.text("game_title").endswith("Stopped at the limit of 3 turns, with nobody home")
    assert not user.actions["game_forward"].isEnabled()
    user.menu("game_back")
    assert playback.outcome == ""


@pytest.mark.parametrize(
    "board",
    [slow_board(14), slow_board(160)],
    ids=["very long", "too long to count"],
)
def test_the_slowest_boards_are_put_in_sound_words(open_window, board):
    user = open_window(board)
    user.open_tab("jumps")
    user.menu("overlay_turns_left")
    user.settle()
    user.click("board_pin_button")
    with answering("Cancel") as texts:
        user.menu("simulate_million")
    move_mouse(user.view, user.centre(7))
    texts.append(user.view.note().text)
    user.click_squares(7)
    move_mouse(user.view, user.centre(13))
    user.settle()
    texts.append(user.view.note().text)
    texts += [label.text() for label in user.window.findChildren(QLabel)]
    texts += [str(user.rows(table)) for table in user.window.findChildren(Table)]
    texts += [readout(user[name], 5, 0) for name in ("histogram", "cdf")]
    unsound = re.compile(r"\binf\b|\bnan\b|(about|over) (over|–)|never", re.IGNORECASE)
    assert list(filter(unsound.search, texts)) == []


def test_a_plot_never_calls_a_likely_end_certain(user):
    user.settle()
    assert user["cdf"].data.within(3000) == "over 99.9% finish within 3,000 turns"
    assert user["cdf"].data.within(6) == "0.0% finish within 6 turns"
