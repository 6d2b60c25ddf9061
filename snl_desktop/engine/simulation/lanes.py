"""Games side by side, a lane each: dealing their dice, and closing up those that go on.

Dealing is `stream`, compiled. Closing up has no branch that could be mispredicted, and its arrays
need room up to a multiple of 64 lanes.
"""

from typing import Any, NamedTuple

import numpy as np

from snl_desktop.engine.runtime.compiling import I64, U32, U64, inlined, leaf, subroutine
from snl_desktop.engine.simulation import avx512
from snl_desktop.engine.simulation.avx512 import VECTOR, count_ones, matches, padded
from snl_desktop.engine.simulation.stream import GAMES_BRANCH, GAMMA, MULTIPLIERS
from snl_desktop.game.checks import Array

_GAMMA = np.uint64(GAMMA)
_FIRST, _SECOND = map(np.uint64, MULTIPLIERS)


@inlined
def branch(key: Any, index: Any) -> Any:
    z = U64(key) + U64(index) * _GAMMA
    z = (z ^ (z >> U64(30))) * _FIRST
    z = (z ^ (z >> U64(27))) * _SECOND
    return z ^ (z >> U64(31))


@inlined
def seat_key(seed: int, seat: int) -> Any:
    """Seats count from 0 here."""
    return branch(branch(seed, GAMES_BRANCH), seat + 1)


@inlined
def next_digit(high: Any, low: Any, base: Any) -> tuple[Any, Any, Any]:
    """A 64-bit fraction times `base`, in 32-bit halves so that it vectorises: digit, the rest."""
    low = U64(U32(low)) * base
    high = U64(U32(high)) * base + (low >> U64(32))
    return high >> U64(32), high, low


@leaf
def deal(block_key: Any, wave: int, lanes: Array, live: int, columns: int, dealt: Array) -> None:
    """Deal each of the games `wave + lanes[:live]` four strides, as table columns of 16 bits."""
    base, wave_key = U64(U32(columns)), U64(block_key) + U64(wave) * _GAMMA
    for lane in range(live):  # apart, so that the slow multiplications of many lanes overlap
        dealt[lane] = branch(wave_key, lanes[lane])
    for lane in range(live):
        fraction = dealt[lane]
        a, high, low = next_digit(fraction >> U64(32), fraction, base)
        b, high, low = next_digit(high, low, base)
        c, high, low = next_digit(high, low, base)
        d, high, low = next_digit(high, low, base)
        dealt[lane] = a | b << U64(16) | c << U64(32) | d << U64(48)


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
