"""What macOS asks of a program, as far as Qt's own events can show it on any system."""

import subprocess
import sys
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication

from snl_desktop import Board, save
from snl_desktop.files.loading import read_text
from snl_desktop.ui import window
from snl_desktop.ui.commands import edit
from snl_desktop.ui.commands.menus import MENUS

# The real program. It is sent files as from the Finder, and then Quit as from the Dock.
FINDER_AND_DOCK = """
import pathlib, sys, platformdirs
folder = pathlib.Path(sys.argv[1])
platformdirs.user_config_path = platformdirs.user_state_path = lambda *_: folder / "home"
from PySide6.QtCore import QEvent
from PySide6.QtGui import QFileOpenEvent
from snl_desktop import Board
from snl_desktop.ui import app

def begin(session, source):
    send = lambda event: app.QApplication.sendEvent(app.QApplication.instance(), event)
    shown = lambda: [dict(each.lab.board.jumps) for each in session.windows if each.isVisible()]
    for name in "aba":
        send(QFileOpenEvent(str(folder / f"{name}.snl")))
    print(shown())
    for each in session.windows:
        each.lab.document.edit(Board({5: 6}), "")
    for answer in (None, False):
        app.messages.ask = lambda *_, **__: answer
        send(QEvent(QEvent.Type.Quit))
        print(shown())

app.Session.begin = begin
app.FaultReporter.report = lambda self, kind, error, trace: sys.exit(repr(error))
sys.exit(app.run(None))
"""


def test_files_from_the_finder_and_quit_from_the_dock(tmp_path):
    save(Board({2: 9}), tmp_path / "a.snl")
    save(Board({3: 9}), tmp_path / "b.snl")
    command = [sys.executable, "-c", FINDER_AND_DOCK, tmp_path]
    opened, cancelled, agreed = subprocess.check_output(
        command, text=True, timeout=120
    ).splitlines()
    assert (opened, cancelled, agreed) == ("[{2: 9}, {3: 9}]", "[{5: 6}, {5: 6}]", "[]")


def test_only_quit_and_about_move_to_the_application_menu(user):
    role = QAction.MenuRole
    moving = (role.QuitRole, role.AboutRole, role.PreferencesRole)
    roles = {
        command.name: user.actions[command.name].menuRole()
        for menu in MENUS
        for command in menu.commands()
    }
    assert {name: each for name, each in roles.items() if each in moving} == {
        "file_quit": role.QuitRole,
        "help_about": role.AboutRole,
    }


@pytest.mark.parametrize("by_keys", [False, True])
def test_the_edit_menu_serves_a_field_and_otherwise_the_board(by_keys, open_window, monkeypatch):
    def choose(*names):
        for name in names:
            action = user.actions[f"edit_{name}"]
            user.keys(action.shortcut().toString()) if by_keys else action.trigger()

    items = [item for item in edit.MENU.items if item not in (*edit.CLIPBOARD, *edit.MAC_CLIPBOARD)]
    as_on_macos = replace(edit.MENU, items=[*items, *edit.MAC_CLIPBOARD])
    monkeypatch.setattr(window, "MENUS", [as_on_macos if m is edit.MENU else m for m in MENUS])
    user = open_window()
    user.open_rules()
    user["board_name"].setText("Tom")
    user["board_name"].setFocus()
    choose("select_all", "cut", "paste", "paste", "select_all", "copy")
    assert (user.text("board_name"), QApplication.clipboard().text()) == ("TomTom", "TomTom")
    user.view.setFocus()
    choose("copy")
    assert read_text(QApplication.clipboard().text()).board.jumps == user.board.jumps


def test_title_bars_follow_the_chosen_theme(user, qapp, monkeypatch):
    asked = []
    monkeypatch.setattr(type(qapp.styleHints()), "setColorScheme", lambda _, to: asked.append(to))
    for choice in ("dark", "light", "system"):
        user.menu(f"theme_{choice}")
    assert asked == [Qt.ColorScheme.Dark, Qt.ColorScheme.Light, Qt.ColorScheme.Unknown]
