"""`snl-desktop --self-test`: shows that an installation can open its window and simulate."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from snl_desktop.ui.state.results import Results
from snl_desktop.ui.window import MainWindow

TOLERANCE = 0.2  # turns; many standard errors of a million games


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
