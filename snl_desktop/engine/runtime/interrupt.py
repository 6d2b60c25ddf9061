"""Lets whoever runs a long calculation on a thread give it up part-way."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import numpy as np

from snl_desktop.game.frozen import Array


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
    """For a kernel, which returns early once it is set. Call `checkpoint` after the kernel."""
    return _stop.get().halt
