"""Frees memory from the window's thread, in pieces too small to notice."""

import ctypes
import gc
import platform
import time
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

MOST_TO_COLLECT = 50_000
LONGEST_COLLECTION = 0.008
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3  # from malloc.h
MOST_BYTES_KEPT = 4 * 2**20


class Housekeeping(QObject):
    """Left alone, the collector could destroy a Qt object on a worker's thread. Its timer also
    wakes Python, which is what lets Ctrl-C through.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        gc.disable()
        self._every(200, self._collect)
        if platform.libc_ver()[0] == "glibc":
            self._give_memory_back()

    def _every(self, interval: int, chore: Callable[[], object]) -> None:
        timer = QTimer(self, interval=interval)
        timer.timeout.connect(chore)
        timer.start()

    def _collect(self) -> None:
        young, middling, _ = gc.get_count()
        began = time.perf_counter()
        if 2000 < young < MOST_TO_COLLECT:
            gc.collect(2 if middling > 5 else 0)
        # So many objects are a library that has just loaded: not worth a stall to look through.
        if young >= MOST_TO_COLLECT or time.perf_counter() - began > LONGEST_COLLECTION:
            gc.freeze()

    def _give_memory_back(self) -> None:
        """Left alone, glibc keeps up to 64 MB that each thread once needed."""
        glibc = ctypes.CDLL(None)
        for threshold in (M_TRIM_THRESHOLD, M_MMAP_THRESHOLD):
            glibc.mallopt(threshold, MOST_BYTES_KEPT)
        self._every(3000, lambda: glibc.malloc_trim(0))
