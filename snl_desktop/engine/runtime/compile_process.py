"""Compiles kernels in other processes, for a program that must stay responsive.

The compiler holds the GIL for long spells and cannot be interrupted. A thread that waits for
another process instead stalls nothing, and gives up at once when its job is stopped.
"""

import contextlib
import gc
import importlib
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, ClassVar, NamedTuple, TypeAlias

from snl_desktop.engine.runtime.interrupt import checkpoint

COMPILE_FLAG = "--serve-as-compiler"  # makes the window's program call `serve` instead
POLL_SECONDS = 0.02
MOST_PROCESSES = 2

Process: TypeAlias = "subprocess.Popen[bytes]"


class Request(NamedTuple):
    module: str
    name: str
    signature: Any


class Compilers:
    """Between `open` and `close`, they compile every kernel that the cache lacks."""

    current: ClassVar["Compilers | None"] = None

    def __init__(self) -> None:
        self._answers: dict[Request, Future[bytes | None]] = {}
        self._idle: list[Process] = []
        self._busy: list[Process] = []
        self._lock = threading.Lock()
        self._talkers = ThreadPoolExecutor(MOST_PROCESSES, thread_name_prefix="compile")

    def open(self) -> None:
        Compilers.current = self

    def rest(self) -> None:
        """End the idle processes, for their memory. Later requests start others."""
        self._talkers.submit(self._end_idle)

    def close(self) -> None:
        with self._lock:
            Compilers.current = None
            for process in self._busy + self._idle:
                process.kill()
        self._talkers.shutdown(cancel_futures=True)
        self._end_idle()

    def compiled(self, request: Request) -> bytes | None:
        """The serialised code; None if the process failed, and the caller must compile it."""
        with self._lock:
            if request not in self._answers:
                self._answers[request] = self._talkers.submit(self._ask, request)
            answer = self._answers[request]
        while not wait([answer], POLL_SECONDS).done:
            checkpoint()
        return answer.result()

    def _ask(self, request: Request) -> bytes | None:
        try:
            with self._borrowed_process() as process:
                assert process.stdin is not None
                assert process.stdout is not None
                pickle.dump(request, process.stdin)
                process.stdin.flush()
                code: bytes = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            return None
        return code

    @contextlib.contextmanager
    def _borrowed_process(self) -> Iterator[Process]:
        with self._lock:  # so that `close` cannot miss a process that is starting
            if Compilers.current is not self:
                raise ChildProcessError("The compilers are closed.")
            process = self._idle.pop() if self._idle else _start()
            self._busy.append(process)
        try:
            yield process
        finally:
            with self._lock:
                self._busy.remove(process)
                self._idle.append(process)

    def _end_idle(self) -> None:
        with self._lock:
            idle, self._idle = self._idle, []
        for process in idle:
            with contextlib.suppress(OSError), process:  # closes its pipes, and waits
                process.kill()


def _start() -> Process:
    is_bundle = getattr(sys, "frozen", False)
    # With -P, a folder named snl_desktop in the working directory is not taken for the package.
    program = [sys.executable] if is_bundle else [sys.executable, "-P", "-m", "snl_desktop"]
    return subprocess.Popen(
        [*program, COMPILE_FLAG],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def serve() -> None:
    """The other process: answers requests until its input closes."""
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr  # nothing else may write among the answers
    gc.disable()  # it would take a tenth of the time
    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            request: Request = pickle.load(requests)
            kernel = getattr(importlib.import_module(request.module), request.name)
            kernel.compile(request.signature)
            pickle.dump(kernel._cache.code[request.signature], answers)
            answers.flush()
            gc.collect(0)
