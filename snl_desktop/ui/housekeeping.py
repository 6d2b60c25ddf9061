"""Frees memory from the window's thread, in pieces too small to notice."""

import gc
import time

from PySide6.QtCore import QObject, QTimer

MOST_TO_COLLECT = 50_000
LONGEST_COLLECTION = 0.008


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
