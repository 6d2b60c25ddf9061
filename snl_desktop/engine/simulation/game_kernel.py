"""The compiled loops that play games.

Thousands of games advance side by side, so that no look-up waits for the one before. A look-up
plays several rolls (a stride), four strides use up a block of dice, and finished games are then
squeezed out without a branch.
"""

from typing import Any, NamedTuple

import numpy as np

from snl_desktop.engine.runtime.compiling import U32, U64, inlined, kernel
from snl_desktop.engine.simulation import avx512
from snl_desktop.engine.simulation.stream import GAMMA, MULTIPLIERS, STRIDES_PER_BLOCK
from snl_desktop.engine.simulation.strides import COUNTED_TURNS, STATE_BITS, STATE_MASK, Route
from snl_desktop.game.arrays import Array
from snl_desktop.game.rules import MAX_PLAYERS

LANES, WIDE_LANES = 4096, 16384  # multiples of avx512.WIDTH, which reads past the live ones
_GAMMA, _FIRST, _SECOND = np.uint64(GAMMA), *map(np.uint64, MULTIPLIERS)


class Counters(NamedTuple):
    counts: Array  # [turns]
    first: Array  # [turns]: the lowest game of that length, if there is any
    wins: Array  # [seat]
    long_games: Array  # [i]: turns and game, for those too long for `counts`
    used: Array  # how much of `counts` and of `long_games` holds anything


def new_counters(max_turns: int, games: int) -> Counters:
    size = min(max_turns + 1, COUNTED_TURNS)
    return Counters(
        np.zeros(size, np.int64),
        np.empty(size, np.int64),
        np.zeros(MAX_PLAYERS, np.int64),
        np.empty((games if max_turns >= size else 0, 2), np.int64),
        np.zeros(2, np.int64),
    )


@inlined
def branch(key: Any, index: Any) -> Any:
    """`stream.branch`, compiled."""
    z = U64(key) + U64(index) * _GAMMA
    z = (z ^ (z >> U64(30))) * _FIRST
    z = (z ^ (z >> U64(27))) * _SECOND
    return z ^ (z >> U64(31))


@inlined
def _next_digit(high: Any, low: Any, base: Any) -> tuple[Any, Any, Any]:
    """A 64-bit fraction times `base`, in 32-bit halves so that it vectorises: digit, the rest."""
    low = U64(U32(low)) * base
    high = U64(U32(high)) * base + (low >> U64(32))
    return high >> U64(32), high, low


@kernel
def _deal(block_key: Any, first: int, lanes: Array, live: int, width: int, dealt: Array) -> None:
    """Each live lane's four strides, as columns of the table, 16 bits each."""
    base, wave_key = U64(U32(width)), U64(block_key) + U64(first) * _GAMMA
    for lane in range(live):
        fraction = branch(wave_key, lanes[lane])
        a, high, low = _next_digit(fraction >> U64(32), fraction, base)
        b, high, low = _next_digit(high, low, base)
        c, high, low = _next_digit(high, low, base)
        d, high, low = _next_digit(high, low, base)
        dealt[lane] = a | b << U64(16) | c << U64(32) | d << U64(48)


@kernel
def _two_strides(table: Array, columns: Array, live: int, before: Array, after: Array) -> None:
    # Two at a time: with all four in one pass the processor overlaps fewer lanes.
    for lane in range(U64(live)):
        at = U64(4) * lane
        after[lane] = table[table[before[lane], columns[at]], columns[at + U64(1)]]


@kernel
def _how_many(states: Array, live: int, state: int) -> int:
    count, wanted = np.uint16(0), np.uint8(state)
    for lane in range(live):
        count = np.uint16(count + np.uint16(states[lane] == wanted))
    return np.int64(count)  # type: ignore[return-value]


@kernel
def _squeeze(ends: Array, states: Array, lanes: Array, live: int, home: int, wide: bool) -> Any:
    """Close up the lanes that are still playing, and count them."""
    if wide:
        packed = 0
        for lane in range(0, live, avx512.SQUEEZED):
            packed = avx512.squeeze(ends, states, lanes, lane, packed, live, home)
        return packed
    kept = U64(0)
    for lane in range(U64(live)):
        state = ends[lane]
        states[kept], lanes[kept] = state, lanes[lane]
        kept += U64(state < home)
    return np.int64(kept)


@kernel
def play_solo(
    table: Array,
    home: int,
    route: Route,
    start: int,
    seed: int,
    first: int,
    games: int,
    max_turns: int,
    halt: Array,
    out: Counters,
) -> None:
    """Count games first..first + games - 1 for one player, unless `halt[0]` is set meanwhile."""
    rolls, width = STRIDES_PER_BLOCK * route.stride, len(route.faces) ** route.stride
    seat_key, size = branch(branch(seed, 1), 1), WIDE_LANES if route.wide else LANES
    lanes, dealt = np.empty(size, np.uint16), np.empty(size, np.uint64)
    states, ends = np.empty(size, np.uint8), np.empty(size, np.uint8)
    columns = dealt.view(np.uint16)
    for wave in range(first, first + games, size):
        live = min(size, first + games - wave)
        for lane in range(live):
            lanes[lane], states[lane] = lane, start
        block = 0
        while live > 0 and block * rolls < max_turns and not halt[0]:
            block += 1
            _deal(branch(seat_key, block), wave, lanes, live, width, dealt)
            if route.wide:
                for lane in range(0, live, avx512.WIDTH):
                    avx512.play_block(table, dealt, states, ends, lane)
            else:
                _two_strides(table, columns, live, states, ends)
                _two_strides(table, columns[2:], live, ends, ends)
            for ago in range(max(0, block * rolls - max_turns), rolls):
                count, turns = _how_many(ends, live, home + ago), block * rolls - ago
                if count > 0:
                    if out.counts[turns] == 0:
                        lane = 0
                        while ends[lane] != home + ago:
                            lane += 1
                        out.first[turns] = wave + lanes[lane]
                        out.used[0] = max(out.used[0], turns + 1)
                    out.counts[turns] += count
                    out.wins[0] += count
            live = _squeeze(ends, states, lanes, live, home, route.wide)


@kernel
def _two_timed_strides(
    table: Array, columns: Array, live: int, states: Array, clocks: Array
) -> None:
    for lane in range(U64(live)):
        at = U64(4) * lane
        one = U64(table[states[lane], columns[at]])
        two = U64(table[one & U64(STATE_MASK), columns[at + U64(1)]])
        states[lane] = two & U64(STATE_MASK)
        clocks[lane] += ((one >> U64(STATE_BITS)) + (two >> U64(STATE_BITS))) * U64(MAX_PLAYERS)


@kernel
def play_any(
    table: Array,
    home: int,
    start: int,
    players: int,
    seed: int,
    first: int,
    games: int,
    max_turns: int,
    halt: Array,
    out: Counters,
) -> None:
    """`play_solo` for any rules. Tokens never meet, so seats play one after another.

    A clock reads turns x 8 + seat. The lowest at home wins, and a token that is already too late
    to beat it is dropped.
    """
    lost, too_late = len(table) - 1, U64((max_turns + 1) * MAX_PLAYERS)
    lanes, dealt = np.empty(LANES, np.uint16), np.empty(LANES, np.uint64)
    states, clocks = np.empty(LANES, np.uint16), np.empty(LANES, np.uint64)
    columns, best = dealt.view(np.uint16), np.empty(LANES, np.uint64)
    for wave in range(first, first + games, LANES):
        size = min(LANES, first + games - wave)
        for lane in range(size):
            best[lane] = too_late
        for seat in range(players):
            for lane in range(size):
                lanes[lane], states[lane], clocks[lane] = lane, start, seat
            seat_key, live, block = branch(branch(seed, 1), seat + 1), size, 0
            while live > 0 and not halt[0]:
                block += 1
                _deal(branch(seat_key, block), wave, lanes, live, table.shape[1], dealt)
                _two_timed_strides(table, columns, live, states, clocks)
                _two_timed_strides(table, columns[2:], live, states, clocks)
                kept = U64(0)
                for lane in range(U64(live)):
                    game, state, clock = lanes[lane], states[lane], clocks[lane]
                    # Arithmetic, where a condition would be compiled to a mispredicted branch.
                    to_beat = min(best[game], clock | U64(state != home) << U64(62))
                    best[game] = to_beat
                    lanes[kept], states[kept], clocks[kept] = game, state, clock
                    kept += U64((clock + U64(MAX_PLAYERS) < to_beat) & (state != lost))
                live = np.int64(kept)  # type: ignore[assignment]
        _count_wave(best, size, too_late, wave, out)


@kernel
def _count_wave(best: Array, size: int, too_late: Any, wave: int, out: Counters) -> None:
    counts, wins = out.counts, out.wins
    for lane in range(size):
        if best[lane] < too_late:
            turns = best[lane] // U64(MAX_PLAYERS)
            wins[best[lane] % U64(MAX_PLAYERS)] += 1
            if turns >= U64(len(counts)):
                out.long_games[out.used[1], 0], out.long_games[out.used[1], 1] = turns, wave + lane
                out.used[1] += 1
                continue
            if counts[turns] == 0:
                out.first[turns] = wave + lane
                out.used[0] = max(out.used[0], np.int64(turns) + 1)
            counts[turns] += 1
