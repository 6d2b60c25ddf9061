"""Long work as steps, which can be given up part-way, and run in short batches on threads."""

import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from snl_desktop.game.checks import Array, require_int

Result = TypeVar("Result")
Steps = Generator[Result, None, None]
"""Long work, as snapshots. Stop asking to pause it; close it to stop it."""
Work = Callable[[int, int, Array], Result]
"""Does (first, count) items, counting from 1; may give up once its third argument's [0] is set."""
BATCH_SECONDS = 0.015
HEARTBEAT_SECONDS = 0.02
MAX_THREADS = 256


class Stop:
    """A request to stop. Compiled code sees it as `halt`, an array of one item."""

    def __init__(self) -> None:
        self.halt = np.zeros(1, np.uint8)

    def set(self) -> None:
        self.halt[0] = 1

    def is_set(self) -> bool:
        return bool(self.halt[0])


class AbandonedError(Exception):
    """Nobody wants this calculation's answer any more."""


_NEVER = Stop()
_stop: ContextVar[Stop] = ContextVar("stop", default=_NEVER)


@contextmanager
def abandoned_on(stop: Stop) -> Iterator[None]:
    """Inside this block, `checkpoint` raises once `stop` is set."""
    token = _stop.set(stop)
    try:
        yield
    finally:
        _stop.reset(token)


def checkpoint() -> None:
    if _stop.get().is_set():
        raise AbandonedError


def current_halt() -> Array:
    """Return the flag at which a kernel gives up. Call `checkpoint` after the kernel."""
    return _stop.get().halt


@dataclass(frozen=True)
class Batch(Generic[Result]):
    result: Result
    count: int
    seconds: float  # all the time so far during which some thread was working


@dataclass(frozen=True)
class _Timed(Generic[Result]):
    result: Result
    count: int
    began: float
    ended: float


def thread_count(threads: int | None) -> int:
    if threads is not None:
        return require_int(threads, "threads", 1, MAX_THREADS)
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MAX_THREADS)


def run_to_end(steps: Steps[Result]) -> Result:
    with closing(steps):
        return deque(steps, maxlen=1)[0]


def in_batches(
    work: Work[Result],
    total: int,
    threads: int,
    *,
    first_size: int,
    largest: int,
    smallest: int = 1,
    done: int = 0,
    allowed: Callable[[], int] | None = None,
    finely: bool = False,
) -> Steps[Batch[Result] | None]:
    """Batches in order, with None as a sign of life between them.

    The first `done` items are left out. `allowed` says how many may have been begun by now.
    `finely` keeps each batch to a quarter of all before it, for a record of how results settle.
    """
    stop = Stop()

    def timed(first: int, count: int, held_back: bool) -> _Timed[Result]:
        began, cpu_began = time.perf_counter(), time.thread_time()
        with abandoned_on(stop):
            result = work(first, count, stop.halt)
        ended = time.perf_counter()
        if held_back and os.name != "nt":
            # A tiny batch mostly waits for the window to hand over the GIL. Windows'
            # thread clock is too coarse to show that.
            ended = min(ended, began + time.thread_time() - cpu_began)
        return _Timed(result, count, began, ended)

    running: deque[Future[_Timed[Result]]] = deque()
    begun, size = done, first_size
    seconds = busy_until = 0.0
    pool = ThreadPoolExecutor(threads, thread_name_prefix="snl-batch")
    try:
        while running or begun < total:
            limit = total if allowed is None else min(total, allowed())
            while begun < limit and len(running) < 2 * threads:
                # Towards the end, share out what is left.
                count = min(size, limit - begun, max(first_size, (total - begun) // threads))
                if finely:
                    count = min(count, 1 + begun // 4)
                held_back = finely and count < size
                running.append(pool.submit(timed, begun + 1, count, held_back))
                begun += count
            if running and wait([running[0]], HEARTBEAT_SECONDS).done:
                batch = running.popleft().result()
                seconds += max(0.0, batch.ended - max(batch.began, busy_until))
                busy_until = max(busy_until, batch.ended)
                fitting = int(batch.count * BATCH_SECONDS / max(batch.ended - batch.began, 1e-6))
                size = max(smallest, min(fitting, 16 * max(batch.count, size), largest))
                yield Batch(batch.result, batch.count, seconds)
            else:
                yield None
            if not running and begun == limit < total:
                time.sleep(HEARTBEAT_SECONDS)
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
