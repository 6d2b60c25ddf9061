from dataclasses import replace

from samples import reference_board, with_rules
from snl_desktop import Board, Rules, analyze, load
from snl_desktop.art.theme import LIGHT
from user import click_at, readout, share_of_colour

APPLY = 4  # the column


def asking(open_window, board, vary="changes"):
    user = open_window(board)
    user.open_tab("what_if")
    user.click(f"what_if_{vary}")
    user.settle()
    return user


def row_of(user, change):
    return list(user.table("what_if_table")).index(change)


def test_changes_are_ranked_and_one_click_applies_one_with_undo(open_window):
    board = with_rules("classic", finish="bounce")
    user = asking(open_window, board)
    saved = analyze(board).minutes - analyze(load("classic")).minutes
    within = analyze(load("classic"), within=20).within[20]
    table = user.table("what_if_table")
    assert table["Let any roll past 100 win"][1:3] == (
        f"{saved:.1f} minutes shorter",
        f"{within:.1%}",
    )
    first, second, *_, last = table.values()
    assert (first[-1], second[1].split()[-1], last[1].split()[-1]) == ("", "shorter", "longer")
    assert user.text("what_if_finding") == f"{list(table)[1]}: {second[1]}"
    user.click_cell("what_if_table", row_of(user, "Let any roll past 100 win"))
    assert user.board == board
    user.click_cell("what_if_table", row_of(user, "Let any roll past 100 win"), APPLY)
    assert user.board == load("classic")
    user.click("what_if_undo")
    assert (user.board, user["what_if_undo"].isVisible()) == (board, False)


def test_the_list_follows_the_time_limit_the_name_and_the_sorting(open_window):
    user = asking(open_window, load("classic"))
    user.type_into("time_limit", "5")
    user.lab.document.edit(replace(user.board, name="Ours"), "")
    user.settle()
    user.click_heading("what_if_table", 3)
    unchanged, *shares = (float(row[3].strip("%")) for row in user.rows("what_if_table"))
    assert unchanged == round(100 * analyze(user.board, within=5).within[5], 1)
    assert shares == sorted(shares)
    user.click_cell("what_if_table", row_of(user, "Take out the snake 87 → 24"))
    user.keys("Return")
    assert user.board == replace(load("classic"), name="Ours").without_jump(87)


def test_the_best_die_is_the_published_one(open_window):
    user = asking(open_window, with_rules("classic-47", finish="exact"), "dice")
    assert user.text("what_if_finding") == "One 15-sided die is quickest: 25.81 turns, 4.3 min"
    user.click("what_if_chart")
    plot, table = user["what_if_plot"], user["what_if_table"]
    assert [key.text for key in plot.chart.keys] == ["As it is", "Quickest", "May never end"]
    assert share_of_colour(plot, LIGHT.pins[1]) > 0.003
    assert user.table("what_if_table")["Two dice"][1] == "may never end"
    click_at(plot.viewport(), user.pixel_in("what_if_plot", 2, 1))
    assert user.rows(table)[table.currentIndex().row()][0] == "A coin"


def test_more_players_with_capturing_are_estimates(open_window):
    board = Board({3: 11}, squares=12, rules=Rules(capture="swap"))
    user = asking(open_window, board, "players")
    alone, *together = user.rows("what_if_table")
    assert (alone[0], len(together), "≈" in str(alone)) == ("1 player (as it is)", 7, False)
    assert all("≈" in row[2] and "±" in row[1] and "±" in row[3] for row in together)
    assert "estimate" in user.text("what_if_note")
    user.click("what_if_chart")
    assert "±" in readout(user["what_if_plot"], 3, 0)


def test_a_board_that_may_never_end_is_shown_the_way_out(open_window):
    user = asking(open_window, reference_board("ends 7 times in 36"))
    table = user.table("what_if_table")
    assert table["As it is"][1] == table["Begin on square 1"][1] == "may never end"
    assert table["Take out the snake 53 → 43"][1].startswith("ends, in ")


def test_nothing_is_compared_while_hidden_or_out_of_sight(open_window):
    user = asking(open_window, load("classic"), "dice")
    user.menu("view_hide_exact")
    assert (user.rows("what_if_table"), user["what_if_plot"].data) == ([], None)
    assert user.text("what_if_finding").startswith("The answers are hidden")
    user.menu("edit_remove_jumps")
    worker = user.lab.results._what_if
    assert not worker.busy
    user.menu("view_hide_exact")
    user.open_tab("players")
    user.menu("edit_undo")
    assert (worker.busy, user.lab.results.current.what_if) == (False, None)
