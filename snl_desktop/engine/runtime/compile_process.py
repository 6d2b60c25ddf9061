"""Compiles kernels in a process of its own, for a program that must stay responsive.

The compiler holds the GIL for long spells and cannot be interrupted. A thread that waits for this
process instead stalls nothing, and gives up at once when its job is stopped.
"""

import contextlib
import gc
import importlib
import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, ClassVar, NamedTuple

from snl_desktop.engine.runtime.interrupt import checkpoint

COMPILE_FLAG = "--serve-as-compiler"  # makes the window's program call `serve` instead
POLL_SECONDS = 0.02


class Request(NamedTuple):
    module: str
    name: str
    signature: Any


class CompileProcess:
    """Between `open` and `close`, it compiles every kernel that the cache lacks."""

    current: ClassVar["CompileProcess | None"] = None

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._starting = threading.Lock()  # so that `close` cannot miss a process that is starting
        self._talker = ThreadPoolExecutor(1, thread_name_prefix="compile")

    def open(self) -> None:
        CompileProcess.current = self

    def rest(self) -> None:
        """Give back the process's memory, once it is idle. The next request starts another."""
        self._talker.submit(self._end_process)

    def close(self) -> None:
        with self._starting:
            CompileProcess.current = None
            if self._process is not None:
                self._process.kill()
        self._talker.shutdown(cancel_futures=True)
        self._end_process()

    def compiled(self, request: Request) -> bytes | None:
        """The serialised code; None if the process failed, and the caller must compile it."""
        answer = self._talker.submit(self._ask, request)
        while not wait([answer], POLL_SECONDS).done:
            checkpoint()
        return answer.result()

    def _ask(self, request: Request) -> bytes | None:
        try:
            with self._starting:
                if CompileProcess.current is not self:
                    return None
                process = self._process = self._process or _start()
            assert process.stdin is not None
            assert process.stdout is not None
            pickle.dump(request, process.stdin)
            process.stdin.flush()
            code: bytes = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            return None
        return code

    def _end_process(self) -> None:
        with self._starting:
            process, self._process = self._process, None
        if process is not None:
            with contextlib.suppress(OSError), process:  # closes its pipes, and waits
                process.kill()


def _start() -> "subprocess.Popen[bytes]":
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
