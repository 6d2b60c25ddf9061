"""Starts the application, and keeps it alive and tidy until its last window closes."""

import gc
import signal
import sys
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from snl_desktop.files.loading import load
from snl_desktop.files.resources import resource
from snl_desktop.game.board import Lesson
from snl_desktop.i18n import tr
from snl_desktop.text.wording import size_and_jumps
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.faults import FaultReporter
from snl_desktop.ui.housekeeping import Housekeeping
from snl_desktop.ui.precompile import Precompiler
from snl_desktop.ui.self_test import simulate_and_quit
from snl_desktop.ui.state.recovery import leftovers
from snl_desktop.ui.state.settings import load_settings
from snl_desktop.ui.window import MainWindow


class Application(QApplication):
    file_wanted = Signal(str)  # on macOS, files come this way and not as arguments

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_wanted.emit(event.file())
            return True
        return super().event(event)


class Session(QObject):
    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        self.windows: list[MainWindow] = []
        self.precompiler = Precompiler(self)
        self._app = app
        self._begun = False
        Housekeeping(self)

    def open_window(self) -> MainWindow:
        # The class may already be watching when the teacher starts the program again.
        lesson = Lesson(answers_hidden=load_settings().answers_hidden)
        window = MainWindow(replace(load("classic"), lesson=lesson))
        self.windows.append(window)
        window.show()
        return window

    def open_file(self, file: str) -> None:
        """In the window that has it, or in one that holds nobody's work."""
        if not self._begun and file in sys.orig_argv:  # macOS repeats the command line
            return
        windows = [window for window in self.windows if window.isVisible()]
        window = next((each for each in windows if each.lab.document.path == Path(file)), None)
        if window is None:
            in_dialog = self._app.activeModalWidget() is not None
            unused = (each for each in windows if _is_unused(each) and not in_dialog)
            window = next(unused, None) or self.open_window()
            window.open_source(file)
        window.raise_()
        window.activateWindow()

    def begin(self, source: str | None) -> None:
        """Once the first window is on screen."""
        self._begun = True
        gc.freeze()
        self.precompiler.begin()
        window = self.windows[0]
        if source is not None:
            window.open_source(source)
        free = source is None and _is_unused(window)
        for leftover in leftovers():
            board, path = leftover.board, leftover.origin.path
            name = path.name if path else board.name[:80] or tr("An untitled board")
            answer = messages.ask(
                window,
                tr("A board was not saved before the program last ended."),
                f"{name}: {size_and_jumps(board)}.",
                yes=tr("Recover it"),
                no=tr("Discard it"),
                cancel=tr("Ask next time"),
            )
            if answer:
                (window if free else self.open_window()).lab.recovery.take_over(leftover)
                free = False
            elif answer is False:
                leftover.discard()

    def end(self) -> None:
        for window in self.windows:
            window.shut_down()
        self.precompiler.shut_down()


def _is_unused(window: MainWindow) -> bool:
    document = window.lab.document
    return document.path is None and not document.modified and not window.lab.match.in_progress


def make_application() -> Application:
    app = Application(sys.argv[:1])
    app.setApplicationName("snl-desktop")
    app.setDesktopFileName("snl-desktop")
    app.setWindowIcon(QIcon(str(resource("icon.svg"))))
    return app


def tell_without_window(text: str) -> None:
    make_application()
    messages.tell(None, text)


def run(source: str | None, self_test: bool = False) -> int:
    app = make_application()
    session = Session(app)
    if not self_test:
        sys.excepthook = FaultReporter(app).report
    for number in (signal.SIGINT, signal.SIGTERM):  # unsaved edits are offered at the next start
        signal.signal(number, lambda received, _: app.exit(128 + received))
    window = session.open_window()
    app.file_wanted.connect(session.open_file)
    if self_test:
        simulate_and_quit(window)
    else:
        QTimer.singleShot(50, session, lambda: session.begin(source))
    try:
        return app.exec()
    finally:
        session.end()
