"""Closes up the lanes of the games that go on, without a branch that could be mispredicted.

Every array here needs room up to a multiple of 64 lanes.
"""

from typing import NamedTuple

import numpy as np

from snl_desktop.engine.runtime.compiling import I64, U64, leaf, subroutine
from snl_desktop.engine.simulation import avx512
from snl_desktop.engine.simulation.vectors import VECTOR, count_ones, matches, padded
from snl_desktop.game.frozen import Array


class Sieve(NamedTuple):
    marks: Array  # [lane]: 1 to keep it, or 0
    listed: Array  # the marked lanes, for processors that cannot compress a vector


@subroutine
def new_sieve(lanes: int) -> Sieve:
    return Sieve(np.empty(lanes, np.uint8), np.empty(lanes, np.uint16))


@leaf
def count_marked(sieve: Sieve, live: int) -> int:
    """Count the marked among the live lanes. Call this between marking and `close_up`."""
    marks, listed = sieve
    for lane in range(live, padded(live)):
        marks[lane] = 0
    if avx512.AVAILABLE:
        kept = 0
        for lane in range(0, live, VECTOR):
            kept += count_ones(matches(marks, lane, I64(1)))
        return kept
    # Eight to a load: some processors make a load wait until they know where every earlier
    # store goes, and here that depends on the load before.
    words, count = marks.view(np.uint64), U64(0)
    for index in range(U64((live + 7) // 8)):
        word = words[index]
        for byte in range(U64(8)):
            listed[count] = U64(8) * index + byte
            count += word >> U64(8) * byte & U64(1)
    return int(I64(count))


@leaf
def close_up(sieve: Sieve, kept: int, source: Array, target: Array) -> None:
    """Copy the `kept` marked lanes of `source` to the front of `target`, which may be the same."""
    marks, listed = sieve
    if avx512.AVAILABLE:
        lane = done = 0
        while done < kept:
            done += avx512.compress(source, marks, lane, target, done)
            lane += VECTOR // source.itemsize
    else:
        for lane in range(U64(kept)):
            target[lane] = source[listed[lane]]
