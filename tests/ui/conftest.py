import gc

import platformdirs
import pytest
from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from snl_desktop import load
from snl_desktop.ui.state.task import Worker
from snl_desktop.ui.widgets.theme import text_size, theme_manager
from snl_desktop.ui.window import MainWindow
from user import User


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Settings and unsaved boards go to a scratch folder."""
    for name in ("user_config_path", "user_state_path"):
        monkeypatch.setattr(platformdirs, name, lambda *_: tmp_path / "home")
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def no_unexpected_question(qapp):
    """A message that nobody answers fails its test, which would otherwise wait for ever."""
    asked = []

    def look():
        box = QApplication.activeModalWidget()
        if isinstance(box, QMessageBox) and not box.property("answered"):
            if box.property("noticed"):
                asked.append(box.text())
                box.reject()
            box.setProperty("noticed", True)

    timer = QTimer(interval=3000)
    timer.timeout.connect(look)
    timer.start()
    yield
    timer.stop()
    assert asked == []


@pytest.fixture
def open_window(qtbot):
    windows = []

    def opened(board=None):
        window = MainWindow(board or load("classic"))
        windows.append(window)
        window.resize(1280, 720)
        with qtbot.waitExposed(window):
            window.show()
        user = User(window, qtbot)
        user.activate(window)
        return user

    gc.disable()  # as in the application, where only the window's thread collects
    theme_manager().choose("system")
    yield opened
    for window in windows:
        window.hide()
        window.close()
        assert not any(worker.isRunning() for worker in window.findChildren(Worker))
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    text_size().choose(100)
    gc.enable()
    gc.collect(1)


@pytest.fixture
def user(open_window):
    return open_window()


@pytest.fixture
def pick_file(monkeypatch):
    """What the system's file picker will answer."""

    def pick(path, kind=""):
        for name in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *_: (str(path), kind))
        return path

    return pick
