"""`snl-desktop --self-test`: shows that an installation can open its window and simulate."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from snl_desktop.ui.state.figures import Figures
from snl_desktop.ui.window import MainWindow

TOLERANCE = 0.2  # turns; many standard errors of a million games


def _means_agree(figures: Figures) -> bool:
    simulated = figures.run.mean if figures.run else None
    exact = figures.answer.mean if figures.answer else None
    return simulated is not None and exact is not None and abs(simulated - exact) < TOLERANCE


def simulate_and_quit(window: MainWindow) -> None:
    def check() -> None:
        figures = window.lab.figures.current
        if window.lab.run.running or figures.answer is None:
            return
        poll.stop()
        works = _means_agree(figures) and not window.windowIcon().pixmap(32).isNull()
        verdict = "works" if works else "FAILED"
        games = figures.run.games if figures.run else 0
        print(f"The window {verdict} on {QApplication.platformName()}: {games:,} games.")
        QApplication.exit(0 if works else 1)

    poll = QTimer(window, interval=100)
    poll.timeout.connect(check)
    window.commands["simulate_million"].trigger()
    poll.start()
