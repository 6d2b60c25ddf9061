import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from samples import reference_board
from snl_desktop import Board, load, simulate
from snl_desktop.art.chart import Bars
from snl_desktop.art.theme import LIGHT
from snl_desktop.engine.simulation.run import Simulation
from snl_desktop.ui.plots.lengths import bin_edges
from snl_desktop.ui.state import run as run_module
from snl_desktop.ui.state.task import Worker
from user import answering, click_at, drawn, move_mouse, press_button, share_of_colour


def test_a_million_games_fill_the_plots_and_the_table(user):
    assert share_of_colour(user["histogram"], LIGHT.accent) == 0
    run = user.simulate("simulate_million")
    same = simulate(load("classic"), seed=run.seed)
    assert Simulation.of(run).counts == same.counts
    assert share_of_colour(user["histogram"], LIGHT.accent) > 0.05
    assert share_of_colour(user["cdf"], LIGHT.card) < 0.7
    assert drawn(user["histogram"], Bars).tops[19] == pytest.approx(same.counts[20] / 1e6)
    margin = 1.96 * same.std / 1000
    assert user.table("statistics")["Mean"] == (f"{same.mean:.3f} ± {margin:.3f}", "36.193")
    assert user.table("statistics")["Maximum"][0] == str(same.max)
    assert user.table("percentiles")["At least 50 turns"][1] == "21.26%"
    assert user.text("run_status") == f"1,000,000 games: mean {same.mean:.2f} turns"
    assert user.text("run_shortest") == f"Shortest {same.min}"
    assert user.text("run_longest") == f"Longest {same.max}"
    assert f"Seed {run.seed}" in user.text("run_seed")
    user.open_tab("statistics")
    user.type_into("at_least", "10, 1,000")
    assert list(user.table("percentiles"))[-2:] == ["At least 10 turns", "At least 1,000 turns"]


def test_the_default_pace_starts_with_single_games_and_changes_nothing(user, monkeypatch):
    monkeypatch.setattr(run_module, "RAMP_SECONDS", 0.8)
    user.keys("Ctrl+R")
    user.settle()
    run, history = user.lab.run.tally, user.lab.run.running_mean
    assert Simulation.of(run).counts == simulate(load("classic"), seed=run.seed).counts
    assert [point.games for point in history[:3]] == [2, 3, 4]
    games, mean = history[20].games, history[20].mean
    assert mean == pytest.approx(simulate(load("classic"), games=games, seed=run.seed).mean)
    user.open_tab("running_mean")
    assert share_of_colour(user["running_mean"], LIGHT.card) < 0.93
    assert user["running_mean"].chart.keys[-1].text == "Exact mean 36.193"


def test_the_pace_grows_by_a_factor_and_ignores_pauses(monkeypatch):
    ticks = iter([100 + 0.05 * n for n in range(30)] + [500 + 0.05 * n for n in range(31)])
    monkeypatch.setattr(run_module.time, "perf_counter", ticks.__next__)
    pace = run_module.Pace(10**6)
    allowed = [pace.allowed() for _ in range(61)]
    assert allowed[0] == 1
    assert allowed[29] < allowed[30] < 2000
    assert allowed[-1] >= 10**6


def custom_run(user, games, seed=""):
    def fill(dialog):
        user.type_into(dialog.findChild(QLineEdit, "custom_games"), "2e12")
        press_button(dialog, "Simulate")
        assert dialog.isVisible()
        user.type_into(dialog.findChild(QLineEdit, "custom_games"), games)
        user.type_into(dialog.findChild(QLineEdit, "custom_seed"), seed)
        press_button(dialog, "Simulate")

    user.menu("simulate_full_speed")
    with answering(fill):
        user.menu("simulate_custom")


def test_pause_and_stop_keep_the_results(user):
    custom_run(user, "1e12", "42")
    run = user.lab.run
    user.until(lambda: run.tally.games > 10**5)
    user.menu("pause")
    held = run.tally.games
    assert run.paused
    assert user.text("run_status").startswith("Paused at")
    user.menu("pause")
    user.until(lambda: run.tally.games > held)
    user.menu("stop")
    assert not run.running
    assert run.tally.mean == simulate(load("classic"), games=run.tally.games, seed=42).mean


def test_an_edit_ends_the_run_but_a_new_name_does_not(user):
    custom_run(user, "1e12")
    user.until(lambda: user.lab.run.played)
    user.type_into("board_name", "Mine")
    assert user.lab.run.running
    user.click_squares(8, 99)
    user.until(lambda: not any(worker.isRunning() for worker in user.window.findChildren(Worker)))
    user.open_tab("statistics")
    assert (user.lab.run.tally, user.text("run_status")) == (None, "")
    assert user["statistics"].isColumnHidden(1)
    assert share_of_colour(user["histogram"], LIGHT.accent) == 0


def test_undoing_an_edit_brings_the_runs_results_back(user):
    before = user.simulate()
    user.click_squares(8, 99)
    after = user.simulate()
    user.click_squares(12, 45)
    for command, run in (("edit_undo", after), ("edit_undo", before), ("edit_redo", after)):
        user.menu(command)
        assert user["histogram"].data.run is run
        assert f"mean {run.mean:.2f}" in user.text("run_status")


def test_a_tiny_chance_is_headlined_in_plain_words(open_window):
    user = open_window(Board(squares=400))
    user.type_into("time_limit", "12")
    user.settle()
    assert user.text("headline_within") == "under 0.1%"


def test_the_result_is_live(user):
    custom_run(user, "1e12")
    seen = set()
    user.until(lambda: seen.add(user.text("run_status")) or len(seen) > 4)
    run = user.lab.run.played
    assert user.text("run_status").startswith(f"{run.games:,} game")
    assert user.text("run_longest") == f"Longest {run.longest}"


def test_the_longest_shortest_and_clicked_games_are_the_runs_own(user):
    run, playback = user.simulate("simulate_million"), user.lab.playback

    def watched_length():
        while playback.winner is None:
            playback.step_forward()
        return playback.last.turn

    user.click("run_longest")
    assert watched_length() == run.longest
    user.menu("game_shortest")
    assert watched_length() == run.shortest
    click_at(user["histogram"].viewport(), user.pixel_in("histogram", 41, 0.005))
    assert watched_length() == 41
    click_at(user["histogram"].viewport(), user.pixel_in("histogram", 3, 0.005))
    assert "No game" in user.text("status_hint")


def test_hover_zoom_and_log_scale(user):
    histogram, cdf = user["histogram"], user["cdf"]
    at = user.pixel_in("histogram", 50, 0.02)
    move_mouse(histogram.viewport(), at)
    assert histogram.readout == "50 turns: probability 0.9%\n50 turns or more: 21.3%"
    whole = histogram.box.viewRange()[0]
    place = QPointF(at), QPointF(histogram.mapToGlobal(at)), QPoint(), QPoint(0, 480)
    buttons = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(
        histogram.viewport(), QWheelEvent(*place, *buttons, Qt.ScrollPhase.NoScrollPhase, False)
    )
    assert cdf.box.viewRange()[0] == pytest.approx(histogram.box.viewRange()[0])
    assert cdf.box.viewRange()[0][1] < 0.8 * whole[1]
    user.click("view_reset_button")
    assert cdf.box.viewRange()[0] == histogram.box.viewRange()[0] == whole
    run = user.simulate()
    user.click("view_log_button")
    assert 10 ** drawn(histogram, Bars).tops[run.longest - 1] == pytest.approx(
        run.counted.counts[-1] / 1000
    )


@pytest.mark.parametrize(("reach", "width"), [(10, 1), (600, 1), (3000, 20), (1.4e9, 1e7)])
def test_bins_are_equal_whole_numbers(reach, width):
    edges = bin_edges(0, reach)
    assert (edges[0], set(edges[1:] - edges[:-1]), edges[-1] >= reach) == (0, {width}, True)


def test_a_slow_board_warns_first_and_reports_unfinished_games(open_window):
    user = open_window(reference_board("200 million turns"))
    user.settle()
    assert user.text("headline_mean") == "206 million turns"
    with answering("Cancel", "Simulate anyway") as asked:
        assert user.simulate() is None
        run = user.simulate()
    assert "206 million turns" in asked[0]
    assert user.text("unfinished_note").startswith(
        f"{run.unfinished} of 1,000 games did not finish"
    )
    assert user.table("statistics")["Mean"] == ("–", "206,487,994")
