import json
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QWidget

from snl_desktop import Board, load, save
from snl_desktop.art.theme import LIGHT
from snl_desktop.ui.widgets.theme import current_theme, theme_manager
from user import LEFT, PLAIN, answering, share_of_colour


def test_save_open_and_recent(user, pick_file, tmp_path):
    user.click_squares(8, 50)
    assert user.window.isWindowModified()
    pick_file(tmp_path / "R&D")
    user.keys("Ctrl+S")
    path = tmp_path / "R&D.snl"
    assert (load(path), user.window.isWindowModified()) == (user.board, False)
    user.menu("file_new")
    assert (user.board, user.lab.document.path) == (Board(), None)
    user.menu(str(path).replace("&", "&&"), within="recent")
    assert (user.board, user.lab.document.path) == (load(path), path)


def test_changes_are_not_lost_without_asking(user, pick_file, tmp_path):
    user.menu("edit_remove_jumps")
    pick_file(tmp_path / "missing" / "a.snl")
    with answering("Cancel", "Save", "OK") as said:
        user.menu("file_new")
        assert not user.window.close()
    assert "The board was not saved" in said[2]
    assert user.window.isWindowModified()
    path = pick_file(tmp_path / "a.snl")
    with answering("Save"):
        assert user.window.close()
    assert load(path).jumps == {}


def test_saving_takes_what_is_still_being_typed(user, pick_file, tmp_path):
    user.open_rules()
    user.keys()
    user.type_into(user["board_name"], "Rainy day")
    path = pick_file(tmp_path / "a.snl")
    user.keys("Ctrl+S")
    assert load(path).name == "Rainy day"
    user.type_into(user["rule_dice"], "2d6")
    with answering("Save"):
        user.window.close()
    assert load(path).rules.dice == "2d6"


def test_saving_asks_before_replacing_another_windows_work(user, pick_file, tmp_path):
    path = pick_file(tmp_path / "a.snl")
    user.menu("file_save")
    save(Board({2: 3}), path)
    with answering("Cancel", "Replace"):
        user.menu("file_save")
        assert load(path) == Board({2: 3})
        user.menu("file_save")
    assert load(path) == user.board


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")  # older PySide6 has only the QPoint form
def test_a_dropped_file_opens(user, tmp_path):
    save(load("classic-47"), tmp_path / "a.snl")
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(tmp_path / "a.snl")])
    how = Qt.DropAction.CopyAction, content, LEFT, PLAIN
    QApplication.sendEvent(user.window, QDragEnterEvent(QPointF(99, 99).toPoint(), *how))
    QApplication.sendEvent(user.window, QDropEvent(QPointF(99, 99), *how))
    user.until(lambda: user.board == load("classic-47"))


def test_layout_theme_and_pace_are_remembered(open_window):
    first = open_window()
    first.menu("theme_dark")
    first.menu("simulate_full_speed")
    first.open_tab("jumps")
    first["game_speed"].setValue(8)
    first.window.close()
    theme_manager().choice = ""  # as at a fresh start
    second = open_window()
    assert (current_theme().dark, second.drawer.current) == (True, "jumps")
    assert (second.lab.run.full_speed, second.lab.playback.speed) == (True, 4)


@pytest.mark.parametrize(
    "damaged",
    [
        "\x00\xff{",
        "[]",
        '{"theme": "pink", "game_speed": 1e99, "geometry": "??", "recent": [1], "tab": "x"}',
    ],
)
def test_damaged_settings_fall_back_to_the_defaults(open_window, home, damaged):
    home.mkdir()
    (home / "settings.json").write_text(damaged, encoding="latin-1")
    theme_manager().choice = ""  # as at a fresh start
    user = open_window()
    assert (theme_manager().choice, user.drawer.current, user.lab.playback.speed) == (
        "system",
        "",
        1,
    )


def test_plots_are_exported_light_with_title_legend_and_caption(open_window, pick_file, tmp_path):
    user = open_window(replace(load("classic"), name="<i>A & B</i>"))
    user.menu("theme_dark")
    user.click("board_pin_button")
    run = user.simulate()
    path = pick_file(tmp_path / "plot.svg")
    user.plot_menu("cdf", "Save picture…")
    texts = [node.text for node in ElementTree.parse(path).findall(".//{*}text")]
    assert {"Games finished by each turn", "Turns", "Finished", "Simulated", "Exact", "100%"} <= {
        *texts
    }
    assert "<i>A & B</i>, 1 player" in texts
    assert (
        max(len(node.get("points")) for node in ElementTree.parse(path).findall(".//{*}polyline"))
        > 1000
    )
    assert f"1 player, one die; 1,000 games, seed {run.seed}" in texts[-1]
    path = pick_file(tmp_path / "plot.png")
    user.plot_menu("histogram", "Save picture…")
    user.plot_menu("histogram", "Copy picture")
    for image in (QImage(str(path)), QApplication.clipboard().image()):
        assert share_of_colour(image, LIGHT.accent) > 0.04
        assert share_of_colour(image, "white") > 0.6
    QApplication.clipboard().clear()


def test_results_and_matrix_are_exported(user, pick_file, tmp_path):
    run = user.simulate()
    for action, name, kind in (
        ("results_json", "a.json", ""),
        ("results_csv", "a.csv", ""),
        ("matrix", "m.csv", ""),
    ):
        pick_file(tmp_path / name, kind)
        user.menu(f"export_{action}")
    both = json.loads((tmp_path / "a.json").read_text())
    assert (both["simulated"]["seed"], round(both["exact"]["mean"], 3)) == (run.seed, 36.193)
    assert (
        sum(int(line.split(",")[1]) for line in (tmp_path / "a.csv").read_text().split()[1:])
        == 1000
    )
    assert len((tmp_path / "m.csv").read_text().split()) == 102


def test_a_failed_export_says_so(user, pick_file, tmp_path):
    pick_file(tmp_path / "missing" / "m.csv")
    with answering("OK") as said:
        user.menu("export_matrix")
    assert "Could not write" in said[0]


@pytest.mark.parametrize(
    ("page", "words"),
    [("guide", "Click one square"), ("shortcuts", "Ctrl+R"), ("about", "Vernon Miller")],
)
def test_help(user, page, words):
    def read(dialog):
        assert words in dialog.findChild(QWidget, "help_text").toPlainText()
        dialog.reject()

    with answering(read):
        user.menu(f"help_{page}")
