"""The one job runner: a thread that drains long work, and shows the window its latest snapshot."""

import queue
import threading
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QThread, QTimer, Signal

from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.engine.runtime.interrupt import AbandonedError, Stop, abandoned_on
from snl_desktop.game.checks import InputError

Snapshot = TypeVar("Snapshot")
FRAME_MS = 60


def once(work: Callable[[], Snapshot]) -> Steps[Snapshot]:
    yield work()


def after_a_moment(steps: Steps[Snapshot]) -> Steps[Snapshot]:
    """Lets the window redraw first, which is far quicker with the GIL and the cores to itself."""
    time.sleep(0.06)
    yield from steps


@dataclass(eq=False)
class _Step:
    """Tells a new snapshot from the last, even if they are equal or None."""

    snapshot: Any


@dataclass
class _Job:
    steps: Steps[Any]
    on_step: Callable[[Any], None]
    on_end: Callable[[], None] | None
    latest: _Step | None = None
    shown: _Step | None = None
    error: Exception | None = None
    stop: Stop = field(default_factory=Stop)
    awake: threading.Event = field(default_factory=threading.Event)
    done: threading.Event = field(default_factory=threading.Event)


class Worker(QThread):
    """Runs one job at a time; a new one replaces the old, whose results are never seen again.

    Snapshots wait in the job and are fetched on a timer, because queued signals would pile up.
    Callbacks run on the window's thread.
    """

    refused = Signal(str)  # the job raised InputError
    _ended = Signal()

    def __init__(self, parent: QObject, frame_ms: int = FRAME_MS) -> None:
        super().__init__(parent)
        self._job: _Job | None = None
        self._closed = False
        self._queue: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._timer = QTimer(self, interval=frame_ms)
        self._timer.timeout.connect(self._deliver)
        self._ended.connect(self._deliver)

    @property
    def busy(self) -> bool:
        return self._job is not None

    @property
    def paused(self) -> bool:
        return self._job is not None and not self._job.awake.is_set()

    def submit(
        self,
        steps: Steps[Snapshot],
        on_step: Callable[[Snapshot], None],
        on_end: Callable[[], None] | None = None,
        wait_ms: float = 0,
    ) -> None:
        """Work that is done within `wait_ms` is delivered before this returns: nothing flickers."""
        self.drop()
        if self._closed:
            return
        job = self._job = _Job(steps, on_step, on_end)
        job.awake.set()
        self._queue.put(job)
        self._timer.start()
        if not self.isRunning():
            self.start()
        if wait_ms:
            self.finish_within(wait_ms)

    def finish_within(self, wait_ms: float) -> None:
        """Wait so long for the job, and deliver it at once if it ends."""
        if self._job is not None and self._job.done.wait(wait_ms / 1000):
            self._deliver()

    def set_paused(self, paused: bool) -> None:
        if self._job is None:
            return
        if paused:
            self._job.awake.clear()
        else:
            self._job.awake.set()

    def stop(self) -> None:
        """End the job now, keeping what it has so far."""
        if self._job is not None:
            self._job.done.set()
            self._deliver()

    def drop(self) -> None:
        """End the job, and hear no more of it."""
        job, self._job = self._job, None
        self._timer.stop()
        if job is not None:
            job.stop.set()
            job.awake.set()

    def shut_down(self) -> None:
        """Destroying a running thread aborts the program, so call this first."""
        self._closed = True
        self.drop()
        self._queue.put(None)
        self.wait()

    def run(self) -> None:
        while (job := self._queue.get()) is not None:
            try:
                with abandoned_on(job.stop), closing(job.steps):
                    while job.awake.wait() and not job.stop.is_set():
                        job.latest = _Step(next(job.steps))
            except (StopIteration, AbandonedError):
                pass
            except Exception as error:  # handed to the window's thread
                job.error = error
            job.done.set()
            self._ended.emit()
            del job

    def _deliver(self) -> None:
        job = self._job
        if job is None:
            return
        ended, latest = job.done.is_set(), job.latest  # in this order, so the last is not missed
        if ended:
            self.drop()
        if latest is not None and latest is not job.shown:
            job.shown = latest
            job.on_step(latest.snapshot)
        if ended and job.on_end is not None:
            job.on_end()
        if ended and isinstance(job.error, InputError):
            self.refused.emit(str(job.error))
        elif ended and job.error is not None:
            raise job.error
