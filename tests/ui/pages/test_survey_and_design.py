import csv

import numpy as np
import pytest
from PySide6.QtCore import QPoint

from samples import with_rules
from snl_desktop import analyze, load, survey
from snl_desktop.art.theme import LIGHT
from user import click_at, move_mouse, share_of_colour


def run_survey(user, boards="2000", seed="1"):
    user.go_to("survey")
    user.type_into("survey_boards", boards)
    user.type_into("survey_seed", seed)
    user.click("survey_start")


def test_a_survey_shows_its_line_and_opens_its_boards(user):
    run_survey(user)
    user.settle()
    same = survey(boards=2000, seed=1)
    predicted = same.intercept - 33 * same.slope
    assert [key.text for key in user["survey_averages"].chart.keys[1:]] == [
        f"{same.intercept:.2f} − {-same.slope:.4f} × offset",
        "The 2016 study's line",
        f"Your board: 36.2; the line says {predicted:.1f}",
    ]
    assert user.table("survey_summary")["R² board by board"] == (f"{same.r_squared:.3f}",)
    assert user.table("survey_summary")["Boards that exist"] == ("4.30e54",)
    scatter, slowest = user["survey_scatter"], int(same.means.argmax())
    assert share_of_colour(scatter, LIGHT.crowds[0]) > 0.02
    at = user.pixel_in("survey_scatter", same.offsets[slowest], np.log10(same.means[slowest]))
    move_mouse(scatter.viewport(), at)
    assert scatter.readout.startswith(f"Board {slowest + 1:,}")
    assert scatter.thumbnail.isVisible()
    click_at(scatter.viewport(), at)
    assert (user.view.isVisible(), analyze(user.board).mean) == (
        True,
        pytest.approx(same.means.max()),
    )
    user.keys("Ctrl+Z")
    assert user.board == load("classic")


def test_outliers_follow_their_thresholds_and_endless_boards_stand_apart(user):
    run_survey(user, "200k")
    user.settle()
    same, usual = survey(boards=200_000, seed=1), analyze(load("classic")).mean
    means, table = same.means[np.isfinite(same.means)], user["outliers"]
    assert table.model().rowCount() == ((means > 2 * usual) | (means < usual / 2)).sum()
    user.type_into("outliers_over", "20")
    user.type_into("outliers_under", "0")
    user.settle()
    user.click_heading("outliers", 2)
    user.settle()
    assert [row[2] for row in user.rows(table)] == [
        f"{m:,.2f}" for m in sorted(means[means > 20 * usual])
    ]
    click_at(user["survey_tabs"], user["survey_tabs"].tabRect(1).center())
    user.settle()
    assert len(user.rows(table)) == same.endless
    user.click_cell("outliers", 1)
    user.click("outliers_open")
    assert analyze(user.board).finish_probability < 1


def test_a_survey_outlives_edits_and_exports_what_it_has_when_stopped(user, pick_file, tmp_path):
    user.go_to("survey")
    user.click("survey_simulate")
    run_survey(user, "10M")
    page = user["survey_page"]
    user.menu("edit_remove_jumps")
    user.until(lambda: page.latest and page.latest.done.boards > 20)
    user.go_to("survey")
    user.click("survey_stop")
    path = pick_file(tmp_path / "boards.csv")
    user.click("export_survey_button")
    rows = list(csv.DictReader(path.read_text().splitlines()))
    assert len(rows) == page.latest.done.boards
    assert float(rows[0]["simulated_mean"]) == pytest.approx(float(rows[0]["mean"]), rel=0.05)


@pytest.mark.parametrize("page", ["survey", "design"])
def test_impossible_settings_are_refused_in_place(user, page):
    user.menu(f"page_{page}")
    if page == "design":
        user.click("design_more")
    user.type_into(f"{page}_snakes", "60")
    user.click(f"{page}_start")
    assert "138 squares" in user.text(f"{page}_refusal")


def test_settings_that_almost_no_draw_meets_say_so(user):
    user.go_to("survey")
    user.type_into("survey_ladders", "0")
    user.click("survey_start")
    user.settle()
    assert "Almost no board" in user.text("survey_refusal")
    assert not user["survey_stop"].isEnabled()


def test_ten_minutes_for_three_players(open_window):
    user = open_window(with_rules("classic", players=3))
    user.go_to("design")
    user.type_into("design_within", "14")
    assert not user["design_snakes"].isVisible()
    user.click("design_more")
    user.type_into("design_time_limit", "60")
    user.type_into("design_tolerance", "0,010")
    keep = user["design_keep"]
    click_at(keep.viewport(), keep.visualItemRect(keep.item(1)).topLeft() + QPoint(9, 7))
    user.click("design_start")
    user.settle()
    assert user.text("design_verdict") == "On target."
    spread, details = user["design_spread"].data, user.text("design_details")
    assert user.window.pages.current.showing().board.name == ""  # what Print would print
    user.click("design_use")
    found = analyze(user.board, within=14)
    assert found.minutes == pytest.approx(10, abs=0.01)
    assert found.within[14] >= 0.9
    assert spread.shares[: spread.bars_in_time].sum() == pytest.approx(found.within[14])
    assert f"nine in ten in {found.lengths.total_turns.percentile(90) / 6:.1f} min" in details
    assert (user.board.jumps[4], user.board.rules.players) == (14, 3)
    user.keys("Ctrl+Z")
    assert user.board.jumps == load("classic").jumps


def test_a_time_limit_out_of_reach_is_said_to_be(open_window):
    user = open_window(with_rules("classic", players=2, capture="swap"))
    user.go_to("design")
    user.choose("design_goal", "Only a time limit")
    user.type_into("design_within", "0.5")
    user.click("design_more")
    user.type_into("design_share", "950")
    user.click("design_more")
    user.click("design_start")
    assert "percentage of games in time" in user.text("design_refusal")
    user.type_into("design_share", "95")  # which the refusal has brought into view
    user.type_into("design_time_limit", "0.3")
    user.click("design_start")
    user.settle()
    assert user.text("design_shortfall").startswith("Not reached: 95% of games within 0.5 min.")
    assert user["design_use"].isEnabled()


def test_a_stopped_search_keeps_its_best_and_claims_no_optimum(user):
    user.go_to("design")
    user.choose("design_goal", "The slowest board")
    user.click("design_more")
    user.click("design_any_shape")
    user.type_into("design_time_limit", "600")
    user.click("design_start")
    user.until(user["design_use"].isEnabled)
    user.click("design_stop")
    user.settle()
    assert user.text("design_verdict").startswith("The best found")
    assert user["design_progress"].chart.keys


def test_the_study_is_reproduced_with_its_own_settings(user, pick_file, tmp_path):
    user.type_into("players", "4")
    user.go_to("survey")
    user.click("page_study_button")
    assert user.actions["page_survey"].isChecked()
    user.settle()
    claims = user.table("study_claims")
    assert claims["Mean turns"][::2] == ("36.2", "36.19307")
    assert float(claims["The line at offset 0"][2]) == pytest.approx(35.66, abs=1.5)
    assert user.text("study_verdict").count("the mean differs by 0.") == 1
    assert share_of_colour(user["study_histogram"], LIGHT.accent) > 0.03
    path = pick_file(tmp_path / "study.csv")
    user.menu("export_results_csv")
    assert sum(int(row["count"]) for row in csv.DictReader(path.read_text().splitlines())) == 10**6
