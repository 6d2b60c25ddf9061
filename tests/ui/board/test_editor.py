import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from samples import with_rules
from snl_desktop import Board, Rules, analyze, load
from snl_desktop.art.theme import DARK, LIGHT
from snl_desktop.ui.commands.menus import MENUS
from user import answering, click_at, drag_between, move_mouse, share_of_colour


def test_it_opens_on_classic_with_its_figures_showing(user):
    assert user.board == load("classic")
    results = [user.text(f"headline_{name}") for name in ("mean", "median", "slow", "within")]
    assert results == ["36.2 turns", "30 turns", "67 turns", "99.0%"]
    user.settle()
    assert share_of_colour(user.view, LIGHT.ladder) > 0.003
    assert share_of_colour(user.view, LIGHT.snakes[0].skin) > 0.003


def test_everything_is_named_and_every_page_fits_1280_by_720(user):
    for page in ("survey", "design", "study", "board"):
        user.menu(f"page_{page}")
    user.open_rules()
    least = user.window.minimumSizeHint()
    assert (least.width() <= 1240, least.height() <= 620) == (True, True), least
    names = [command.name for menu in MENUS for command in menu.commands()]
    assert all(len(user.window.findChildren(QAction, name)) == 1 for name in names)
    ours = [widget.objectName() for widget in user.window.findChildren(QWidget)]
    ours = [name for name in ours if name.islower() and not name.startswith("qt_")]
    assert len(set(ours)) == len(ours) > 90


def test_two_clicks_or_a_drag_make_a_jump_and_undo_takes_it_back(open_window):
    user = open_window(Board())
    user.click_squares(12, 45)
    drag_between(user.view, user.corner(97), user.corner(3))
    assert user.board.jumps == {12: 45, 97: 3}
    user.settle()
    assert user.text("headline_mean") == f"{analyze(user.board).mean:.1f} turns"
    user.keys("Ctrl+Z", "Ctrl+Z")
    assert user.board == Board()
    user.keys("Ctrl+Shift+Z")
    assert user.board.jumps == {12: 45}


def test_the_preview_follows_the_pointer_with_its_effect_and_esc_cancels(open_window):
    user = open_window(with_rules("classic-47", finish="exact"))
    user.click_squares(79)
    user.settle()
    before = share_of_colour(user.view, LIGHT.text)
    move_mouse(user.view, user.corner(81))
    user.settle()
    assert user.view.editor.preview == (79, 81)
    assert user.view.note().text == "Ladder 79 → 81: +2.7 turns"
    assert share_of_colour(user.view, LIGHT.text) > before + 0.003
    user.keys("Esc")
    assert user.view.editor.gesture is None
    assert not user.lab.document.history.canUndo()


def test_forbidden_edits_say_why_and_change_nothing(open_window):
    board = Board({10: 30, 50: 60}, rules=Rules(chain=True))
    user = open_window(board)
    drag_between(user.view, user.centre(50), user.centre(10))
    assert "already starts a ladder" in user.view.note().text
    user.click_squares(30, 10)
    assert "10 → 30 → 10" in user.view.note().text
    user.click_squares(50)
    drag_between(user.view, user.handle(50), user.handle(60))
    assert "ends where it starts" in user.view.note().text
    assert (user.board, user.lab.document.history.count()) == (board, 0)


def test_every_edit_with_the_keyboard_alone(open_window):
    user = open_window(Board())
    user.keys("Right", "Right", "Return", "Up", "Up", "Return")
    assert user.board.jumps == {2: 22}
    user.keys("PgUp", "End", "Return", "Right", "Return", "Home", "Return", "Left", "Return")
    assert user.board.jumps == {1: 23}
    user.keys("Esc", "End", "Left", "Right", "Return", "Down", "Return")
    assert user.board.jumps == {1: 23, 99: 82}
    user.keys("Return", "Down", "Return")  # from where the last one ends
    assert user.board.jumps == {1: 23, 99: 82, 82: 79}
    user.keys("Ctrl+Z", "PgDown", "PgDown", "Del")
    assert user.board.jumps == {99: 82}


def test_presets_clear_and_random_keep_the_rules_and_can_be_undone(user):
    user.type_into("players", "3")
    user.menu("preset_classic-47")
    assert user.board == with_rules("classic-47", players=3)
    user.menu("edit_remove_jumps")
    assert user.board.jumps == {}
    user.menu("board_random")
    assert len(user.board.jumps) == 19
    user["players"].setFocus()  # a field must not swallow Undo
    user.keys(*["Ctrl+Z"] * 4)
    assert user.board == load("classic")


def test_every_rule_has_its_control(user):
    user.open_rules()
    user.choose("rule_set", "Bounce, and sixes roll again")
    assert user.board.rules == Rules(finish="bounce", roll_again=True)
    user.type_into("players", "4")
    user.type_into("rule_dice", "1,1,2,6")
    user.type_into("rule_enter_on", "1 or 6")
    user.choose("rule_finish", "stays put (exact finish)")
    user.choose("rule_three_in_a_row", "cancel the turn")
    user.click("rule_chain")
    user.type_into("seconds_per_turn", "20")
    user.type_into("board_name", "<b>Ours</b> [*]")
    more = {"chain": True, "enter_on": [1, 6], "roll_again": True, "three_in_a_row": "cancel"}
    assert user.board.rules == Rules(players=4, dice=[1, 1, 2, 6], finish="exact", **more)
    assert user.board.seconds_per_turn == 20
    assert user.window.windowHandle().title().startswith("<b>Ours</b> [*]*")
    user.type_into("rule_dice", "two dice")
    assert (
        user.text("rules_refusal") == "Tokens wait for a 1 to enter, which these dice never show."
    )
    assert user["rule_dice"].currentText() == "1,1,2,6"
    user.lab.document.history.setIndex(0)
    assert (user["rule_set"].currentText(), user["rule_dice"].currentText()) == (
        "Standard",
        "one die",
    )


def test_shrinking_says_which_jumps_would_go(user):
    with answering("Cancel", "Remove them") as asked:
        user.type_into("board_size", "5x6")
        assert user.board == load("classic")
        user.type_into("board_size", "5x6")
    assert "ladder 9 → 31" in asked[0]
    assert (user.board.squares, user.board.columns, user.board.jumps) == (30, 5, {4: 14, 16: 6})
    user.type_into("board_size", "40 x 40")
    assert "1,024" in user.text("board_refusal")


@pytest.mark.parametrize(("squares", "columns"), [(4, 2), (9, 3), (37, 8), (1024, 32), (200, 2)])
def test_any_size_can_be_edited(open_window, squares, columns):
    user = open_window(Board(squares=squares, columns=columns))
    for square in (squares - 1, 2):
        click_at(user.view, user.view.to_pixels.map(user.view.shape.box(square).center()).toPoint())
    user.settle()
    assert user.board.jumps == {squares - 1: 2}


def test_the_theme_follows_the_system_until_one_is_chosen(user, qapp):
    def squares(theme):
        user.settle()
        return share_of_colour(user.view, theme.squares[0]) > 0.2

    qapp.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert squares(DARK)
    assert share_of_colour(user["histogram"], DARK.card) > 0.5
    user.menu("theme_light")
    qapp.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert squares(LIGHT)
