"""The rules, the headline, the plots and the tables, as a newcomer meets them."""

import threading
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication, QLabel, QSpinBox

from samples import reference_board, with_rules
from snl_desktop import Board, Rules, analyze, load
from snl_desktop.engine.exact.total_turns import TurnsUntilAllHome
from snl_desktop.game.rules import RULES
from snl_desktop.text.numbers import Figure, figure
from snl_desktop.ui.state import run as run_module
from snl_desktop.ui.widgets.table import Table
from snl_desktop.ui.widgets.table_model import spreadsheet_text
from user import answering, readout


def unavailable(user, name):
    """A drop-down's disabled items, with their reasons."""
    user.settle()
    items = map(user[name].model().item, range(user[name].count()))
    lines = (item.text().splitlines() for item in items if not item.isEnabled())
    return {text: " ".join(reason) for text, *reason in lines}


def listed_tabs(user):
    bar = user.drawer.bar
    return [bar.tabText(index) for index in range(bar.count()) if bar.isTabVisible(index)]


def test_the_sentence_follows_the_rules_and_unfolds_them(user):
    sentence = user["board_rules_sentence"]
    assert sentence.text() == "1 player · one die · standard rules · assuming 10 s a turn"
    user.open_tab("jumps")
    user.click("board_change_rules")
    assert (user["rules_panel"].isVisible(), user.drawer.is_open) == (True, False)
    assert [box for box in user.window.findChildren(QSpinBox) if box.isVisible()] == [
        user["players"]
    ]
    user.choose("rule_dice", "a coin")
    user.choose("rule_finish", "bounces back")
    assert sentence.text() == "1 player · a coin · bounce at the end · assuming 10 s a turn"
    user["rule_finish"].setFocus()
    user.keys("Esc")
    assert not user["rules_panel"].isVisible()


def test_a_rule_that_does_not_apply_says_when_it_would(user):
    user.open_rules()
    idle = [rule for rule in RULES if not rule.applies(Rules())]
    assert not any(user[f"rule_{rule.name}"].isEnabled() for rule in idle)
    assert all(user[f"rule_{rule.name}_reason"].isVisible() for rule in idle)
    assert user.text("rule_capture_reason") == "only with 2 or more players"
    assert all(rule.applies_when for rule in RULES if not rule.applies(Rules(start=1)))
    user.type_into("players", "2")
    assert user["rule_capture"].isEnabled()
    assert not user["rule_capture_reason"].isVisible()


def test_what_would_be_refused_is_unavailable_with_its_reason(open_window):
    user = open_window(Board({2: 10, 10: 2}, specials={4: "again"}, rules=Rules(roll_again=True)))
    user.open_rules()
    assert "“roll again” squares." in unavailable(user, "rule_three_in_a_row")["cancel the turn"]
    assert "two or more like dice" in unavailable(user, "rule_again_on")["doubles"]
    assert not user["rule_chain"].isEnabled()
    assert "2 → 10 → 2" in user.text("rule_chain_reason")
    user.choose("rule_dice", "two dice")
    assert unavailable(user, "rule_again_on") == {}
    assert list(unavailable(user, "rule_enter_on")) == ["1, 6"]


def test_a_disabled_rule_never_blocks_another(open_window):
    user = open_window(Board(specials={4: "again"}, rules=Rules(three_in_a_row="cancel")))
    user.open_rules()
    user.settle()
    user.click("rule_roll_again")
    assert user.board.rules == Rules(roll_again=True)


def test_shrinking_says_which_special_squares_and_labels_would_go(open_window):
    user = open_window(Board(specials={5: "miss", 30: "again"}, labels={30: "Home", 31: "7 × 8"}))
    user.open_rules()
    with answering("Remove them") as asked:
        user.type_into("board_size", "5x6")
    assert asked[0].endswith("Special squares: “roll again” on 30\n\nWords: “7 × 8” on 31")
    assert (user.board.specials, user.board.labels) == ({5: "miss"}, {30: "Home"})


def test_the_chance_of_finishing_in_the_time_typed(open_window):
    user = open_window(with_rules("classic", players=3))
    user.settle()
    user.type_into("time_limit", "10")
    assert user.text("headline_within") == "61.5%"
    user.type_into("time_limit", "soon")
    assert (user.text("time_limit"), user.text("headline_within")) == ("10", "61.5%")
    assert "soon" in user.text("status_hint")
    user.menu("view_hide_exact")
    assert (user.text("headline_within"), user["board_warnings"].isVisible()) == ("?", False)
    assert "hidden" in user.text("figures_note")


def test_plots_in_minutes_are_of_total_turns_at_each_boards_own_pace(open_window):
    user = open_window(with_rules("classic", players=3))
    run = user.simulate()
    user.click("plots_in_minutes")
    histogram, cdf = user["histogram"], user["cdf"]
    assert readout(cdf, 60, 0).startswith("61.5% finish within 10.0 minutes")
    assert cdf.chart.x.label(60) == "10"
    totals = run.total_turns.counted
    count = dict(zip(totals.turns, totals.counts, strict=True))[45]
    assert f"\n{count} of 1,000 games" in readout(histogram, 45, 0)
    user.click("board_pin_button")
    user.lab.document.edit(replace(user.board, seconds_per_turn=5), "")
    ((_, pinned),) = cdf.data.pinned
    assert 1 - pinned.at_least(121) == pytest.approx(0.6145395404364615)


def test_minutes_of_a_slow_board_are_never_worked_out_on_the_windows_thread(user, monkeypatch):
    threads, curve = set(), TurnsUntilAllHome._curve

    def noting(self, reach):
        threads.add(threading.current_thread())
        return curve(self, reach)

    monkeypatch.setattr(TurnsUntilAllHome, "_curve", noting)
    user.click("plots_in_minutes")
    snakes = dict.fromkeys(range(2, 20, 2), 1)
    rules = Rules(players=2, until="all", dice="d4")
    user.lab.document.edit(Board({**snakes, 9: 1}, squares=20, rules=rules), "")
    user.settle()
    user.type_into("time_limit", "1e5")
    user.click("view_log_button")
    assert user.text("headline_slow_time")
    assert threads
    assert threading.main_thread() not in threads


def test_estimates_are_marked_wherever_they_show_and_never_called_exact(open_window):
    board = with_rules("classic", players=2, capture="restart")
    user, found = open_window(board), analyze(board)
    user.simulate()
    user.click("board_pin_button")
    assert user.text("headline_mean") == f"≈ {found.mean:.1f} rounds"
    assert user.text("headline_mean_margin") == f"± {found.margin:.2f}"
    assert "from 1,000,000 games" in user.text("figures_note")
    texts = []
    for tab in ("statistics", "jumps", "players", "running_mean", "pins"):
        user.open_tab(tab)
        texts += [label.text() for label in user.window.findChildren(QLabel)]
    for table in user.window.findChildren(Table):
        texts += table._model.titles
    for plot in user.window.pages.current.plots():
        texts += [plot.chart.caption, *(key.text for key in plot.chart.keys)]
    assert [text for text in texts if "exact" in text.lower()] == []
    margins = [
        user.table("statistics")["Mean"][1],
        user.table("win_shares")["Player 1"][1],
        user.table("pins")["On the board now"][0],
        user["running_mean"].chart.keys[-1].text,
        *(readout(user[plot], 20, 0) for plot in ("histogram", "cdf")),
    ]
    assert [text for text in margins if "±" not in text] == []
    user.open_tab("jumps")
    user.settle()
    assert all(row[4].startswith("≈") and "±" in row[4] for row in user.rows("jumps")[1:])
    user.go_to("survey")
    user.type_into("survey_boards", "50")
    user.click("survey_start")
    user.settle()
    assert user.text("survey_status").endswith("an estimate from 2,000 games.")
    assert user["survey_averages"].chart.keys[-1].text.startswith("Your board: ≈")


def test_plots_can_be_read_zoomed_and_clicked_by_keyboard(user):
    run, histogram = user.simulate(), user["histogram"]
    histogram.setFocus()
    user.keys("Home", "PgDown", "PgDown", "Left")
    at_least = analyze(user.board, at_least=(20, 21)).at_least
    assert histogram.readout.startswith(f"20 turns: probability {at_least[20] - at_least[21]:.1%}")
    assert not user["view_reset_button"].isVisible()
    user.keys("=")
    assert user["cdf"].chart.x.span[1] < histogram.data.reach
    assert user["view_reset_button"].isVisible()
    user.keys("Return")
    assert f"Game {run.first_game(20, 20):,} " in user.text("game_title")


def test_ctrl_c_copies_a_table_and_not_the_board(user):
    run = user.simulate()
    user.open_tab("statistics")
    user["statistics"].setFocus()
    user.keys("Ctrl+C")
    lines = [line.split("\t") for line in QApplication.clipboard().text().splitlines()]
    assert lines[:2] == [["", "Simulated", "±", "Exact"], ["Games", "1000", "", ""]]
    assert list(map(float, lines[3][1:])) == pytest.approx([run.mean, run.margin, 36.1930702])


def test_copied_cells_are_numbers_or_harmless_text():
    share = Figure(0.2126, "≈ 21.26% ± 0.08", margin=0.0008, is_share=True)
    rows = [("=1+1", figure(-1200.5, 1)), ("a\tb", share), ("–", Figure(0.9, "+0.90"))]
    assert spreadsheet_text(["Name", "Mean"], rows).splitlines() == [
        "Name\tMean\t±",
        "'=1+1\t-1200.5\t",
        "a b\t21.26%\t0.08%",
        "\t0.9\t",
    ]


def test_a_column_makes_room_for_a_long_figure(open_window):
    user = open_window(reference_board("200 million turns"))
    user.open_tab("statistics")
    table = user["percentiles"]
    table.set_rows([("At least 900 turns", "", "1 in 5.98 billion")])
    assert table.columnWidth(2) > table.fontMetrics().horizontalAdvance("1 in 5.98 billion")


def test_pins_are_named_by_how_they_differ_and_bring_their_own_tab(user):
    assert "Pinned" not in listed_tabs(user)
    bouncing = with_rules("classic", finish="bounce")
    for board in (bouncing, bouncing.without_jump(87), bouncing.with_jump(8, 50), load("classic")):
        user.lab.document.edit(board, "")
        user.settle()
        user.click("board_pin_button")
    assert [pin.name for pin in user.lab.results.current.pins] == [
        "Classic, 1 player, bounce at the end",
        "Classic, without snake 87 → 24",
        "Classic, with ladder 8 → 50",
        "Classic, without “bounce at the end”",
    ]
    assert "Pinned" in listed_tabs(user)


def test_only_a_run_at_full_speed_gives_its_speed(user, monkeypatch):
    monkeypatch.setattr(run_module, "RAMP_SECONDS", 1e9)
    user.menu("simulate_thousand")
    user.until(lambda: user.lab.run.played)
    user.menu("stop")
    assert user.text("run_status").startswith("Stopped at 1 game")
    assert "a second" not in user.text("run_seed")
    user.simulate()
    assert "a second" in user.text("run_seed")
