"""`snl-desktop --self-test`: shows that an installation can open its window and simulate."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from snl_desktop.ui.window import MainWindow


def simulate_and_quit(window: MainWindow) -> None:
    lab = window.lab

    def check() -> None:
        run, exact = lab.run.tally, lab.answers.shown
        if lab.run.running:
            return
        poll.stop()
        sound = bool(run and exact and run.mean and exact.mean and abs(run.mean - exact.mean) < 0.2)
        sound &= not window.windowIcon().pixmap(32).isNull()
        verdict, games = "works" if sound else "FAILED", run.games if run else 0
        print(f"The window {verdict} on {QApplication.platformName()}: {games:,} games.")
        QApplication.exit(0 if sound else 1)

    poll = QTimer(window, interval=100)
    poll.timeout.connect(check)
    lab.actions["simulate_million"].trigger()
    poll.start()
