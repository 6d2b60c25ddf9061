"""Closes up the lanes of the games that go on, without a branch that could be mispredicted."""

from typing import Any

import numpy as np

from snl_desktop.engine.runtime.compiling import U64, subroutine
from snl_desktop.game.arrays import Array


@subroutine
def list_marked(marks: Array, live: int, listed: Array) -> Any:
    """Lists the live lanes whose byte in `marks` is 1, and counts them. Both arrays need room
    up to a multiple of 8.
    """
    for lane in range(live, (live + 7) // 8 * 8):
        marks[lane] = 0
    # Eight to a load: some processors make a load wait until they know where every earlier
    # store goes, and here that depends on the load before.
    words, count = marks.view(np.uint64), U64(0)
    for index in range(U64((live + 7) // 8)):
        word = words[index]
        for byte in range(U64(8)):
            listed[count] = U64(8) * index + byte
            count += word >> U64(8) * byte & U64(1)
    return np.int64(count)


@subroutine
def gather(source: Array, listed: Array, count: int, target: Array) -> None:
    """`target` may be `source`."""
    for lane in range(U64(count)):
        target[lane] = source[listed[lane]]
