"""The one way to do work in the background."""

import threading
from collections.abc import Callable
from contextlib import closing
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, QThread, QTimer, Signal

from snl_desktop.engine.runtime.batches import AbandonedError, Steps, Stop, abandoned_on
from snl_desktop.game.checks import InputError

Key = TypeVar("Key")
Result = TypeVar("Result")
FRAME_MS = 60


def once(work: Callable[..., Result], *arguments: Any) -> Steps[Result]:
    """Make steps of work that has only its end to show."""
    yield work(*arguments)


class Worker(QThread):
    """Drains one generator, keeping only its latest snapshot: queued signals would pile up."""

    def __init__(self, steps: Steps[Any], after: "Worker | None", parent: QObject) -> None:
        super().__init__(parent)
        self.latest: list[Any] = []  # a new list for each snapshot, even if that is None
        self.error: Exception | None = None
        self.completed = False
        self.stop, self.awake, self.done = Stop(), threading.Event(), threading.Event()
        self.awake.set()
        self._steps = steps
        self._turn = after.done if after else None

    def abandon(self) -> None:
        self.stop.set()
        self.awake.set()

    def run(self) -> None:
        if self._turn is not None:
            self._turn.wait()  # so that a task's files are written in order
        try:
            with abandoned_on(self.stop), closing(self._steps):
                while self.awake.wait() and not self.stop.is_set():
                    self.latest = [next(self._steps)]
        except StopIteration:
            self.completed = True
        except AbandonedError:
            pass
        except Exception as error:  # handed to the window's thread
            self.error = error
        self.done.set()


class Task(QObject, Generic[Key, Result]):
    """Work for a key, whose result is handed out only while that key still holds.

    `key()` gives all that the work depends on, or None while it is not wanted. Call `follow`
    whenever that may have changed. Signals come on the window's thread.
    """

    changed = Signal()  # there is a new result
    ended = Signal()  # the work is done, or was stopped
    refused = Signal(str)  # the work raised InputError

    def __init__(
        self, parent: QObject, key: Callable[[], Key | None], work: Callable[[Key], Steps[Result]]
    ) -> None:
        super().__init__(parent)
        self.busy = False
        self._key_now, self._work = key, work
        self._key: Key | None = None
        self._worker: Worker | None = None
        self._delivered: list[Result] = []
        self._closed = False
        self._frames = QTimer(self, interval=FRAME_MS)
        self._frames.timeout.connect(self._deliver)

    @property
    def result(self) -> Result | None:
        return self._delivered[0] if self._delivered and self._key == self._key_now() else None

    @property
    def paused(self) -> bool:
        return self.busy and self._worker is not None and not self._worker.awake.is_set()

    @property
    def completed(self) -> bool:
        """Whether the work ran to its end, even if it was stopped a moment too late."""
        return self._key is not None and self._worker is not None and self._worker.completed

    def follow(self) -> bool:
        """Start again if the key has changed, and say whether it has."""
        has_changed = self._key != self._key_now()
        if has_changed:
            self.restart()
        return has_changed

    def restart(self) -> None:
        self._abandon()
        self._key, self._delivered = self._key_now(), []
        if self._key is not None and not self._closed:
            self._worker = Worker(self._work(self._key), self._worker, self)
            self._worker.finished.connect(self._deliver)
            self._worker.start()
            self._frames.start()
            self.busy = True

    def wait(self, seconds: float) -> None:
        """Wait so long for the work, and deliver its result at once if it ends."""
        if self.busy and self._worker is not None and self._worker.done.wait(seconds):
            self._deliver()

    def set_paused(self, paused: bool) -> None:
        if self.busy and self._worker is not None:
            (self._worker.awake.clear if paused else self._worker.awake.set)()

    def stop(self) -> None:
        """End the work now, keeping what it has so far."""
        self._deliver(stopping=True)

    def close(self) -> None:
        """End the work for good. Follow this with `join`."""
        self._closed = True
        self._abandon()

    def join(self) -> None:
        """Wait for every thread, since destroying one that is running aborts the program."""
        for worker in self.findChildren(Worker):
            worker.wait()

    def _abandon(self) -> None:
        self.busy = False
        self._frames.stop()
        if self._worker is not None:
            self._worker.abandon()

    def _deliver(self, stopping: bool = False) -> None:
        for earlier in self.findChildren(Worker):
            if earlier is not self._worker and earlier.isFinished():
                earlier.deleteLater()
        if not self.busy or (worker := self._worker) is None:
            return
        ended, latest = worker.done.is_set() or stopping, worker.latest  # in this order
        if ended:
            self._abandon()
        if latest and latest is not self._delivered:
            self._delivered = latest
            self.changed.emit()
        if ended:
            self.ended.emit()
        if ended and isinstance(worker.error, InputError):
            self.refused.emit(worker.error.reason)
        elif ended and worker.error is not None:
            raise worker.error


class Job(Task[Steps[Result], Result]):
    """A task that is started by hand, and so has its own steps for a key."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, lambda: self._steps, lambda steps: steps)
        self._steps: Steps[Result] | None = None

    def start(self, steps: Steps[Result] | None) -> None:
        """Replace any earlier work, and forget its result."""
        self._steps = steps
        self.follow()


def close_tasks(owner: QObject) -> None:
    """End them all at once, so that they wind down side by side."""
    tasks = owner.findChildren(Task)
    for task in tasks:
        task.close()
    for task in tasks:
        task.join()
