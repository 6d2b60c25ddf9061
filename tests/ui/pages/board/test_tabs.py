import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from samples import reference_board, with_rules
from snl_desktop import load
from snl_desktop.art.theme import LIGHT
from snl_desktop.engine.exact.squares import visits
from user import move_mouse, share_of_colour


def hover(user, square):
    user.settle()
    move_mouse(user.view, user.corner(square))
    return user.view.note().text.splitlines()[0]


def test_fairness_and_time_at_the_table(user):
    user.type_into("players", "2")
    run = user.simulate()
    user.open_tab("players")
    assert user.table("win_shares")["Player 1"] == (f"{run.wins[0] / 10:.2f}%", "50.87%")
    user.type_into("players", "3")
    user.settle()
    assert "58.66 turns in all" in user.text("table_time")
    assert user.text("headline_mean") == "19.9 rounds"
    assert user.text("headline_mean_time") == "9.8 min"
    assert user["headline_mean_time"].font() == user["headline_mean"].font()


def test_the_table_of_jumps_sorts_and_shares_the_boards_selection(open_window):
    user = open_window(with_rules("classic-47", finish="exact").with_jump(79, 81))
    user.open_tab("jumps")
    user.settle()
    assert [int(row[1]) for row in user.rows("jumps")[1:]] == list(user.board.jumps)
    assert user.text("jump_counts") == "10 snakes, 10 ladders"
    assert user.text("offset") == "Offset −30 suggests 37.1 turns for one token"
    user.click_heading("jumps", 4)
    _, *rows = user.rows("jumps")
    effects = [float(row[4].replace("−", "-")) for row in rows]
    assert effects == sorted(effects)
    (slowing,) = (row for row in rows if row[1] == "79")
    assert (slowing[4], slowing[5].strip()) == ("+2.72", "a ladder that slows the game")
    user.click_cell("jumps", 1)
    assert user.lab.document.selected == int(rows[0][1])
    user.click_heading("jumps", 1)
    assert [int(row[1]) for row in user.rows("jumps")[1:]] == list(user.board.jumps)
    assert user.lab.document.selected == int(rows[0][1])
    user.click_squares(16)
    assert user["jumps"].selected_row() == 4


def test_heat_maps_have_values_on_hover_and_follow_edits(user):
    user.menu("overlay_visits")
    assert hover(user, 26) == f"Square 26, {visits(user.board)[26]:.2f} visits a game"
    assert share_of_colour(user.view, LIGHT.heat[-1]) > 0.002
    assert user["overlay_legend"].isVisible()
    user.menu("overlay_turns_left")
    user.menu("edit_remove_jumps")
    assert hover(user, 98) == "Square 98, 1.2 turns left"


def test_the_token_spreads(user):
    user.menu("overlay_spread")
    user.click("pause_button")
    user.settle()
    assert hover(user, 38) == "Square 38, 16.7% after 1 turn"
    QTest.keyClick(user["spread_turn"], Qt.Key.Key_Right)
    assert hover(user, 44) == "Square 44, 2.8% after 2 turns"
    user.click("pause_button")
    user.until(lambda: user["spread_turn"].value() > 3)
    user.click("stop_button")
    assert not user["overlay_legend"].isVisible()


def test_the_shortest_game_can_be_watched(open_window):
    user = open_window(with_rules("classic", players=2))
    user.menu("overlay_shortest_game")
    user.settle()
    assert user.text("overlay_title").startswith("7 turns, rolling")
    assert share_of_colour(user.view, LIGHT.accent) > 0.005
    QTest.keyClick(user["game_speed"], Qt.Key.Key_End)
    user.click("shortest_game_watch")
    user.until(lambda: user.lab.playback.outcome == "Home in 7 rounds")


def test_hiding_leaves_no_exact_answer_on_screen(user):
    user.menu("overlay_visits")
    user.click("board_pin_button")
    user.menu("view_hide_exact")
    user.open_tab("jumps")
    user.settle()
    assert user.text("headline_mean") == "?"
    assert {row[3:5] for row in user.rows("jumps")[1:]} == {("?", "?")}
    assert user.view.results.overlay.heat_map is None
    assert user["histogram"].chart.keys == user["cdf"].chart.keys == []
    user.click_squares(8)
    assert hover(user, 50) == "Ladder 8 → 50"
    run = user.simulate()
    assert user.text("headline_mean") == f"{run.mean:.1f} turns"
    assert {
        exact for name in ("statistics", "percentiles") for _, exact in user.table(name).values()
    } == {""}
    user.menu("view_hide_exact")
    assert user.table("statistics")["Mean"][1] == "36.193"


def test_up_to_four_pins_outlast_edits(user):
    for players in "2345":
        user.settle()
        user.click("board_pin_button")
        user.type_into("players", players)
    user.settle()
    assert not user["board_pin_button"].isEnabled()
    names = ["Classic, 1 player", *(f"Classic, {n} players" for n in (2, 3, 4))]
    assert [key.text for key in user["cdf"].chart.keys] == names
    assert all(share_of_colour(user["cdf"], colour) > 0 for colour in LIGHT.pins)
    user.open_tab("pins")
    assert [user.table("pins")[name][0] for name in names[:3]] == ["36.19", "24.13", "19.89"]
    user.click_cell("pins", 2)
    user.click("unpin")
    assert [pin.board.rules.players for pin in user.lab.results.current.pins] == [1, 3, 4]


@pytest.mark.parametrize(
    ("name", "words", "warning"),
    [
        ("ends 7 times in 36", "may never end", "19.44%"),
        ("never ends", "never ends", "no way to finish"),
    ],
)
def test_a_board_that_may_never_end_says_so(open_window, name, words, warning):
    user = open_window(reference_board(name))
    assert user.text("headline_mean") == words
    assert warning in user.text("board_warnings")
    assert hover(user, 45) == "Square 45, no way home"
    assert user.simulate().unfinished > 700
    user.menu("preset_classic")
    user.settle()
    assert (user.board, user["board_warnings"].isVisible()) == (load("classic"), False)


def test_a_new_jumps_effect_counts_capturing(open_window):
    user = open_window(with_rules("classic", players=4, capture="restart").without_jump(1))
    user.settle()
    user.click_squares(1)
    user.until(lambda: hover(user, 38) == "Ladder 1 → 38: ≈ −1.6 rounds")
