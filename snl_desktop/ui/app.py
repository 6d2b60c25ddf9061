"""Starts the application, and keeps it alive and tidy until its last window closes."""

import contextlib
import gc
import importlib
import signal
import sys
import time
import traceback
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon, QPixmapCache
from PySide6.QtWidgets import QApplication

from snl_desktop.engine.exact.squares import MEAN_CODE
from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.engine.simulation.run import GAME_CODE, simulate
from snl_desktop.files.loading import load
from snl_desktop.game.board import Board
from snl_desktop.game.lesson import Lesson
from snl_desktop.i18n import tr
from snl_desktop.resource_files import resource
from snl_desktop.studies.design.run import DESIGN_CODE
from snl_desktop.studies.survey.run import SURVEY_CODE
from snl_desktop.text.wording import size_and_jumps
from snl_desktop.ui.dialogs import messages
from snl_desktop.ui.language import translate_qt
from snl_desktop.ui.state.results import Results
from snl_desktop.ui.state.storage import leftovers, load_settings, state_folder
from snl_desktop.ui.state.task import Job
from snl_desktop.ui.window import MainWindow

# One at a time once the window is shown, so that they slow neither that nor their first use.
IMPORTED_LATER = [
    f"snl_desktop.ui.{name}"
    for name in (
        "plots.pile",
        "plots.chain",
        "plots.survey",
        "pages.play.page",
        "pages.classroom.page",
        "pages.design",
        "pages.survey",
    )
]
MAX_LOG_BYTES = 2**20
MOST_TO_COLLECT = 50_000
LONGEST_COLLECTION = 0.008
# Games can be played meanwhile, and designs cannot. Each reuses the kernels of those before it.
ALL_CODE = (DESIGN_CODE, GAME_CODE, SURVEY_CODE, MEAN_CODE)
TOLERANCE = 0.2  # turns; many standard errors of a million games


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
        """Open a file in the window that has it, or in one that holds nobody's work."""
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
        """Do what waits until the first window is on screen."""
        self._begun = True
        gc.freeze()
        self.precompiler.begin()
        for order, module in enumerate(IMPORTED_LATER, 1):
            QTimer.singleShot(200 * order, self, partial(importlib.import_module, module))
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
                (window if free else self.open_window()).recover(leftover)
                free = False
            elif answer is False:
                leftover.discard()

    def end(self) -> None:
        for window in self.windows:
            window.shut_down()
        self.precompiler.shut_down()


def _is_unused(window: MainWindow) -> bool:
    document = window.lab.document
    return document.path is None and not document.modified and not document.set_aside


def make_application() -> Application:
    app = Application(sys.argv[:1])
    app.setApplicationName("snl-desktop")
    translate_qt(app)
    QPixmapCache.setCacheLimit(32 * 1024)  # in kB: a board's jumps on a dense screen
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


class FaultReporter(QObject):
    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._reporting = False

    def report(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """Log it, show it, and carry on."""
        text = "".join(traceback.format_exception(kind, error, trace))
        log = state_folder() / "errors.log"
        with contextlib.suppress(OSError, AttributeError):
            sys.stderr.write(text)
        where = ""
        with contextlib.suppress(OSError):
            log.parent.mkdir(parents=True, exist_ok=True)
            full = log.exists() and log.stat().st_size > MAX_LOG_BYTES
            with log.open("w" if full else "a", encoding="utf-8", errors="replace") as file:
                file.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')}\n{text}\n")
            where = "\n" + tr("The details are in {log}", log=log)
        if not self._reporting:
            self._reporting = True
            # Later, since the fault may have come in the middle of painting.
            QTimer.singleShot(0, self, lambda: self._show(f"{kind.__name__}: {error}{where}", text))

    def _show(self, summary: str, details: str) -> None:
        message = tr("Something went wrong, but your board is safe.")
        messages.tell(QApplication.activeWindow(), message, summary, details)
        self._reporting = False


class Housekeeping(QObject):
    """Left alone, the collector could destroy a Qt object on a worker's thread. Its timer also
    wakes Python, which is what lets Ctrl-C through.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        gc.disable()
        timer = QTimer(self, interval=200)
        timer.timeout.connect(self._collect)
        timer.start()

    def _collect(self) -> None:
        young, middling, _ = gc.get_count()
        began = time.perf_counter()
        if 2000 < young < MOST_TO_COLLECT:
            gc.collect(2 if middling > 5 else 0)
        # So many objects are a library that has just loaded: not worth a stall to look through.
        if young >= MOST_TO_COLLECT or time.perf_counter() - began > LONGEST_COLLECTION:
            gc.freeze()


def _get_ready() -> Steps[None]:
    for code in ALL_CODE:
        code.wait()
    simulate(Board(), games=1, threads=1)  # loads numba, which takes longer than any kernel
    gc.freeze()  # or the collector would look through all that has just loaded
    yield


class Precompiler(Job[None]):
    def begin(self) -> None:
        self.start(_get_ready())

    def shut_down(self) -> None:
        self.close()
        self.join()
        for code in ALL_CODE:
            code.stop_compiling()


def _means_agree(results: Results) -> bool:
    simulated = results.run.mean if results.run else None
    exact = results.answer.mean if results.answer else None
    return simulated is not None and exact is not None and abs(simulated - exact) < TOLERANCE


def simulate_and_quit(window: MainWindow) -> None:
    def check() -> None:
        results = window.lab.results.current
        if window.lab.run.running or results.answer is None:
            return
        poll.stop()
        works = _means_agree(results) and not window.windowIcon().pixmap(32).isNull()
        verdict = "works" if works else "FAILED"
        games = results.run.games if results.run else 0
        print(f"The window {verdict} on {QApplication.platformName()}: {games:,} games.")
        QApplication.exit(0 if works else 1)

    poll = QTimer(window, interval=100)
    poll.timeout.connect(check)
    window.commands["simulate_million"].trigger()
    poll.start()
