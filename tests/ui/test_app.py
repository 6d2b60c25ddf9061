"""The application as a whole: start-up, crashes, signals and faults."""

import gc
import os
import signal
import socket
import subprocess
import sys

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from snl_desktop import Board, load, system_check
from snl_desktop.ui.app import FaultReporter, Session
from snl_desktop.ui.state.storage import leftovers
from user import answering

# The real program, with one edit made and a run begun; it says when the edit is safe.
EDITING = """
import pathlib, sys, platformdirs
platformdirs.user_config_path = platformdirs.user_state_path = lambda *_: pathlib.Path(sys.argv[1])
from snl_desktop import Board
from snl_desktop.ui import app

def begin(session, source):
    lab = session.windows[0].lab
    lab.document.edit(Board({int(sys.argv[2]): 99}), "")
    session.windows[0].commands["simulate_billion"].trigger()
    lab.run.changed.connect(lambda: lab.run.played and print("ready", flush=True))

app.Session.begin = begin
sys.exit(app.run(None))
"""


def editing_program(home, square):
    command = [sys.executable, "-c", EDITING, home, str(square)]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    assert process.stdout.readline() == "ready\n"
    return process


@pytest.fixture
def session(qapp):
    usual = sys.getswitchinterval()
    made = Session(qapp)
    yield made
    made.end()
    for owner in (*made.windows, made):
        owner.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    sys.setswitchinterval(usual)
    gc.enable()


def test_edits_of_two_killed_windows_are_both_offered(session, home):
    programs = [editing_program(home, square) for square in (11, 22)]
    assert list(leftovers()) == []  # while their windows are open
    for program in programs:
        program.kill()
        program.communicate()
    session.open_window()
    with answering("Ask next time", "Ask next time", "Recover it", "Recover it"):
        session.begin(None)
        session.begin(None)
    documents = [window.lab.document for window in session.windows]
    assert {document.board for document in documents} == {Board({11: 99}), Board({22: 99})}
    assert all(document.modified for document in documents)
    assert len(list(home.glob("unsaved/*.json"))) == 2
    for window in session.windows:
        with answering("Don't save"):
            window.close()
    assert list(home.glob("unsaved/*")) == []


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
def test_ctrl_c_ends_the_program_cleanly_and_keeps_the_edits(home):
    program = editing_program(home, 33)
    program.send_signal(signal.SIGINT)
    _, errors = program.communicate(timeout=60)
    assert (program.returncode, "Traceback" in errors, "QThread" in errors) == (130, False, False)
    assert [leftover.board for leftover in leftovers()] == [Board({33: 99})]


# The real program where no file can grow. It recovers what it is offered, and says what that was.
ON_A_FULL_DISK = """
import pathlib, resource, sys, platformdirs
platformdirs.user_config_path = platformdirs.user_state_path = lambda *_: pathlib.Path(sys.argv[1])
from snl_desktop.ui import app

resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
app.messages.ask = lambda *_, **__: True
session = app.Session(app.make_application())
session.open_window()
session.begin(None)
print([dict(window.lab.board.jumps) for window in session.windows])
session.end()
"""


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX limit on the size of files")
def test_a_full_disk_does_not_hide_the_offer_to_recover(home):
    killed, alive = (editing_program(home, square) for square in (11, 22))
    killed.kill()
    killed.communicate()
    command = [sys.executable, "-c", ON_A_FULL_DISK, home]
    offered = subprocess.run(command, capture_output=True, text=True).stdout
    still_kept = [leftover.board for leftover in leftovers()]
    alive.kill()
    alive.communicate()
    assert offered == "[{11: 99}]\n"
    assert still_kept == [Board({11: 99})]  # since no new copy could be made


def test_a_damaged_copy_is_left_alone(home):
    (home / "unsaved").mkdir(parents=True)
    (home / "unsaved/a.json").write_text('{"board": 7')
    assert list(leftovers()) == []
    assert (home / "unsaved/a.json").exists()


def test_an_unexpected_exception_is_logged_and_shown(session, home, qtbot):
    window = session.open_window()
    with answering("OK") as said:
        FaultReporter(QApplication.instance()).report(
            ZeroDivisionError, ZeroDivisionError("<b>oops</b>"), None
        )
        qtbot.waitUntil(lambda: bool(said) and QApplication.activeModalWidget() is None)
    assert "ZeroDivisionError: <b>oops</b>" in said[0]
    assert "ZeroDivisionError" in (home / "errors.log").read_text()
    assert window.lab.board == load("classic")


def test_the_board_named_at_start_is_opened_or_explained(session):
    window = session.open_window()
    session.begin("classic-47")
    with answering("OK") as said:
        session.begin("nowhere.snl")
    assert "no file nowhere.snl" in said[0]
    assert window.lab.board == load("classic-47")


@pytest.mark.skipif(sys.platform != "linux", reason="the check is for Linux")
def test_missing_libraries_give_one_command_instead_of_an_abort(monkeypatch):
    lacking = ["libEGL.so.1", "libxcb-icccm.so.4", "libxkbcommon-x11.so.0", "libglib-2.0.so.0"]
    monkeypatch.setattr(system_check, "missing_libraries", lambda platform: lacking)
    monkeypatch.setattr(system_check.shutil, "which", lambda program: program == "apt-get")
    packages = "libegl1 libglib2.0-0 libxcb-icccm4 libxkbcommon-x11-0"
    assert f"apt-get install -y {packages}\n" in system_check.obstacle()


@pytest.mark.skipif(sys.platform != "linux", reason="the check is for Linux")
def test_without_a_display_the_program_says_so():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    bare = {name: value for name, value in os.environ.items() if name not in hidden}
    done = subprocess.run(
        [sys.executable, "-m", "snl_desktop"], env=bare, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert "no display" in done.stderr or "Install them" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="the check is for Linux")
def test_a_stale_wayland_display_gives_way_to_x11(tmp_path, monkeypatch):
    environment = {"XDG_RUNTIME_DIR": str(tmp_path), "WAYLAND_DISPLAY": "w"}
    monkeypatch.setattr(os, "environ", environment)
    monkeypatch.setattr(system_check, "missing_libraries", lambda platform: [])
    monkeypatch.setattr(system_check, "_x_server_answers", lambda: False)
    with socket.create_server(str(tmp_path / "w"), family=socket.AF_UNIX):
        system_check.avoid_stale_wayland()
        assert (system_check.chosen_platform(), system_check.obstacle()) == ("wayland", "")
    system_check.avoid_stale_wayland()
    assert environment["QT_QPA_PLATFORM"] == "xcb"
    assert "nothing answers at WAYLAND_DISPLAY" in system_check.obstacle()


def test_answers_that_were_hidden_at_closing_are_hidden_at_the_next_start(session):
    first = session.open_window()
    first.lab.results.hide_or_reveal()
    assert first.close()
    again = session.open_window()
    assert again.lab.results.current.hidden
    assert again.lab.document.is_saved
