"""The kernel for any tokens that never meet, and so can play their games one after another.

As in `lockstep`, a wave of games advances side by side, a block of dice at a time. A token's clock
reads turns x MAX_PLAYERS + seat, so the lowest clock at home wins, and a token that is already too
late to beat it is dropped, unless the game is played on.
"""

from typing import NamedTuple

import numpy as np

from snl_desktop.engine.runtime.compiling import U64, kernel, subroutine
from snl_desktop.engine.simulation.counters import (
    LARGEST_WAVE,
    NOBODY,
    UNFINISHED,
    Counters,
    Endings,
    Games,
    count_endings,
)
from snl_desktop.engine.simulation.dealing import branch, deal, seat_key
from snl_desktop.engine.simulation.squeezing import gather, list_survivors
from snl_desktop.engine.simulation.stream import STRIDES_PER_BLOCK
from snl_desktop.engine.simulation.tables import (
    STATE_BITS,
    STATE_MASK,
    TRAPPED,
    RollTable,
    stride_table,
)
from snl_desktop.game.arrays import Array
from snl_desktop.game.rules import MAX_PLAYERS

WAVE = LARGEST_WAVE


class TimedTable(NamedTuple):
    entries: Array  # [state, the throws of a stride]; home is the last state
    starts: Array
    plays_on: bool


@kernel
def timed_table(rolls: RollTable, stride: int) -> TimedTable:
    return TimedTable(stride_table(rolls.entries, stride), rolls.starts, rolls.plays_on)


@kernel
def play(table: TimedTable, games: Games, out: Counters) -> None:
    for wave in range(games.first, games.first + games.count, WAVE):
        if games.halt[0]:
            return
        size = min(WAVE, games.first + games.count - wave)
        if table.plays_on:
            _play_until_all_home(table, games, wave, size, out.endings)
        else:
            _play_until_first_home(table, games, wave, size, out.endings)
        count_endings(out, wave, size, len(table.starts))


@subroutine
def _play_until_first_home(
    table: TimedTable, games: Games, wave: int, size: int, endings: Endings
) -> None:
    turns, total_turns, winner = endings
    players, too_late = len(table.starts), U64((games.max_turns + 1) * MAX_PLAYERS)
    earliest = np.full(size, too_late)
    for seat in range(players):
        _race(table, games, seat, wave, earliest)
    for game in range(size):
        rounds, first_seat = divmod(np.int64(earliest[game]), MAX_PLAYERS)
        in_time = earliest[game] < too_late
        turns[game] = rounds if in_time else UNFINISHED
        winner[game] = first_seat + 1 if in_time else NOBODY
        total_turns[game] = players * (rounds - 1) + first_seat + 1


@subroutine
def _play_until_all_home(
    table: TimedTable, games: Games, wave: int, size: int, endings: Endings
) -> None:
    turns, total_turns, winner = endings
    too_late = U64((games.max_turns + 1) * MAX_PLAYERS)
    earliest, latest = np.full(size, too_late), np.full(size, U64(0))
    for game in range(size):
        total_turns[game] = 0
    for seat in range(len(table.starts)):
        own = np.full(size, too_late)
        _race(table, games, seat, wave, own)
        for game in range(size):
            earliest[game] = min(earliest[game], own[game])
            latest[game] = max(latest[game], own[game])
            total_turns[game] += np.int64(own[game] // U64(MAX_PLAYERS))
    for game in range(size):
        first_seat = np.int64(earliest[game] % U64(MAX_PLAYERS))
        rounds = np.int64(latest[game] // U64(MAX_PLAYERS))
        turns[game] = rounds if latest[game] < too_late else UNFINISHED
        winner[game] = first_seat + 1 if earliest[game] < too_late else NOBODY


@subroutine
def _race(table: TimedTable, games: Games, seat: int, wave: int, earliest: Array) -> None:
    """Lower each game's `earliest` clock to this seat's, where that gets home before it."""
    entries, home, live = table.entries, len(table.entries) - 1, len(earliest)
    lanes, dealt = np.empty(live, np.uint16), np.empty(live, np.uint64)
    states, clocks = np.empty(live, np.uint16), np.empty(live, np.uint64)
    goes_on, survivors = np.empty(WAVE, np.uint8), np.empty(WAVE, np.uint16)
    columns, key, block = dealt.view(np.uint16), seat_key(games.seed, seat), 0
    for lane in range(live):
        lanes[lane], states[lane], clocks[lane] = lane, table.starts[seat], seat
    while live > 0 and not games.halt[0]:
        block += 1
        deal(branch(key, block), wave, lanes, live, entries.shape[1], dealt)
        _two_strides(entries, columns, live, states, clocks)
        _two_strides(entries, columns[2:], live, states, clocks)
        for lane in range(U64(live)):
            game, state, clock = lanes[lane], states[lane], clocks[lane]
            # Arithmetic, where a condition would be compiled to a mispredicted branch.
            to_beat = min(earliest[game], clock | U64(state != home) << U64(62))
            earliest[game] = to_beat
            goes_on[lane] = (clock + U64(MAX_PLAYERS) < to_beat) & (state != TRAPPED)
        live = list_survivors(goes_on, live, survivors)
        gather(lanes, survivors, live, lanes)
        gather(states, survivors, live, states)
        gather(clocks, survivors, live, clocks)


@subroutine
def _two_strides(entries: Array, columns: Array, live: int, states: Array, clocks: Array) -> None:
    for lane in range(U64(live)):
        at = U64(STRIDES_PER_BLOCK) * lane
        one = U64(entries[states[lane], columns[at]])
        two = U64(entries[one & U64(STATE_MASK), columns[at + U64(1)]])
        states[lane] = two & U64(STATE_MASK)
        clocks[lane] += ((one >> U64(STATE_BITS)) + (two >> U64(STATE_BITS))) * U64(MAX_PLAYERS)
