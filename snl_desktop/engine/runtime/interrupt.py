"""Lets whoever runs a long calculation on a thread give it up part-way."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_stop: ContextVar[threading.Event | None] = ContextVar("stop", default=None)


class AbandonedError(Exception):
    """Nobody wants this calculation's answer any more."""


@contextmanager
def abandoned_on(stop: threading.Event) -> Iterator[None]:
    """Inside this block, `checkpoint` raises once `stop` is set."""
    token = _stop.set(stop)
    try:
        yield
    finally:
        _stop.reset(token)


def checkpoint() -> None:
    stop = _stop.get()
    if stop is not None and stop.is_set():
        raise AbandonedError
