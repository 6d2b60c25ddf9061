from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QLabel, QWidget

from snl_desktop import Board, Rules, load
from snl_desktop.game.lesson import ClassGame
from snl_desktop.ui.pages.stack import PAGES
from snl_desktop.ui.plots.plot import Plot
from snl_desktop.ui.widgets import accessibility
from user import move_mouse


@pytest.fixture
def heard(monkeypatch):
    """What a screen reader is told."""
    told = []
    monkeypatch.setattr(accessibility, "SETTLE_MS", 30)
    monkeypatch.setattr(
        QAccessible, "updateAccessibility", lambda event: told.append(event.message())
    )
    return told


def hears(user, heard, words):
    user.until(lambda: any(words in told for told in heard))


def name_read_out(widget):
    return QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)


def test_the_square_under_the_cursor_is_announced(heard, open_window):
    user = open_window(Board({2: 12}, labels={3: "Brush teeth"}, specials={3: "miss"}))
    user.settle()
    user.until(lambda: heard)
    heard.clear()
    move_mouse(user.view, user.centre(2))
    assert heard == []
    user.keys("Left", "Right", "Right")
    assert heard == [
        "Square 1.",
        "Square 2. Ladder 2 to 12.",
        "Square 3, “Brush teeth”, miss a turn.",
    ]
    user.keys("Right", "Return", "Up")
    hears(user, heard, "Square 17. Ladder 4 to 17: −")
    user.keys("Return")
    assert "Square 17. Ladder 4 to 17." in heard
    user.click("tool_miss_button")
    user.click_squares(100)
    hears(user, heard, "last square")


def test_each_watched_move_is_announced_once_it_has_been_seen(heard, open_window):
    user = open_window(Board({2: 5}, squares=6, rules=Rules(dice=(2,))))
    user.lab.playback.speed = 5
    user.menu("game_play")
    assert not any("olled" in told for told in heard)
    user.until(lambda: user.lab.playback.is_over)
    assert [told for told in heard if "olled" in told] == [
        "Rolled 2: start to 2, up the ladder to 5.",
        "Rolled 2: 5 to 6, and wins. Home in 2 turns.",
    ]


def test_each_played_move_is_announced_with_whose_go_it_is(heard, open_window):
    user = open_window(replace(load("classic"), rules=Rules(players=2)))
    user.menu("game_real_die")
    user.lab.match.rename(2, "Ada")
    user.keys("4")
    hears(user, heard, "Player 1 rolled 4: start to 4, up the ladder to 14. Ada’s go.")


def test_results_are_announced(heard, open_window):
    user = open_window()
    hears(user, heard, "On average: 36.2 turns, 6.0 min.")
    run = user.simulate()
    hears(user, heard, f"1,000 games: mean {run.mean:.2f} turns. Shortest {run.shortest}.")
    user.go_to("survey")
    user.click("survey_start")
    hears(user, heard, "Along the fitted line")
    user.go_to("design")
    user.click("design_start")
    hears(user, heard, "On target.")
    user.go_to("classroom")
    user.click("collect_10")
    hears(user, heard, "10 games: ")
    user.type_into("class_guess", "soon")
    hears(user, heard, "The guess: ")


def test_hidden_answers_are_not_spoken(heard, open_window):
    user = open_window()
    user.menu("view_hide_exact")
    heard.clear()
    run = user.simulate()
    hears(user, heard, "1,000 games: mean")
    assert not any("On average" in told for told in heard)
    assert f"Mean {run.mean:.1f}" in user["histogram"].accessibleDescription()
    assert "Exact" not in user["histogram"].accessibleDescription()


def test_the_classic_boards_plots_in_words(heard, user):
    user.settle()
    assert user["histogram"].accessibleDescription() == (
        "The probability of each length, highest at 20 turns: 2.7%. "
        "Legend: Exact; Mean 36.2; Median 30."
    )
    assert "50% within 30 turns, 90% within 67 turns" in user["cdf"].accessibleDescription()
    user["histogram"].setFocus()
    user.keys("Home", "PgDown", "PgDown", "Left")
    hears(user, heard, "20 turns: probability 2.7%. 20 turns or more: ")


def test_every_plot_describes_its_figures(open_window):
    user = open_window(load("norris"))
    described = {}

    def read_plots():
        user.settle()
        for plot in user.window.pages.current.plots():
            if plot.isVisible() and not plot.chart.hint:
                described[plot.objectName()] = plot.accessibleDescription().split("Legend")[0]

    user.simulate()
    user.open_tab("running_mean")
    read_plots()
    user.open_tab("what_if")
    user.click("what_if_dice")
    user.click("what_if_chart")
    read_plots()
    user.go_to("play")
    user.lab.match.speed = 1000
    user.click("play_roll")
    user.until(lambda: user.lab.match.motion is None)
    read_plots()
    user.go_to("classroom")
    user.lab.document.edit_class((ClassGame("", 3, 5), ClassGame("", 8)), "", "")
    for view, adder in enumerate(("collect_10", "sample_10", None)):
        user["classroom_views"].setCurrentIndex(view)
        if adder:
            user.click(adder)
        read_plots()
    user.menu("preset_classic")
    for page in ("design", "survey"):
        user.go_to(page)
        user.click(f"{page}_start")
        read_plots()
    user.go_to("design")
    user["design_plots"].setCurrentIndex(1)
    read_plots()
    for name in (plot.objectName() for plot in user.window.findChildren(Plot)):
        assert any(map(str.isdigit, described[name])), name


def test_controls_have_names_and_labels_are_read_as_they_are_written(user):
    user.open_rules()
    for page in PAGES:
        user.window.pages.show_page(page.name)
    ours = [widget for widget in user.window.findChildren(QWidget) if widget.objectName().islower()]
    controls = [widget for widget in ours if widget.focusPolicy() & Qt.FocusPolicy.TabFocus]
    unnamed = [widget.objectName() for widget in controls if not name_read_out(widget)]
    assert [name for name in unnamed if not name.startswith("qt_")] == []
    labels = [widget for widget in ours if isinstance(widget, QLabel)]
    assert [name_read_out(label) for label in labels] == [label.text() for label in labels]
    assert name_read_out(user["headline_mean"]) == "36.2 turns"
    user.menu("game_play")
    user.menu("pause")
    assert name_read_out(user["pause_button"]) == "Resume"
