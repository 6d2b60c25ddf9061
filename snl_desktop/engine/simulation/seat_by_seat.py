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
from snl_desktop.engine.simulation.squeezing import gather, list_marked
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
    players, too_late = len(table.starts), (games.max_turns + 1) * MAX_PLAYERS
    earliest = np.full(size, too_late)
    for seat in range(players):
        _race(table, games, seat, wave, earliest)
    for game in range(size):
        rounds, first_seat = earliest[game] // MAX_PLAYERS, earliest[game] % MAX_PLAYERS
        in_time = earliest[game] < too_late
        turns[game] = rounds if in_time else UNFINISHED
        winner[game] = first_seat + 1 if in_time else NOBODY
        total_turns[game] = players * (rounds - 1) + first_seat + 1


@subroutine
def _play_until_all_home(
    table: TimedTable, games: Games, wave: int, size: int, endings: Endings
) -> None:
    turns, total_turns, winner = endings
    too_late = (games.max_turns + 1) * MAX_PLAYERS
    earliest, latest = np.full(size, too_late), np.full(size, 0)
    for game in range(size):
        total_turns[game] = 0
    for seat in range(len(table.starts)):
        own = np.full(size, too_late)
        _race(table, games, seat, wave, own)
        for game in range(size):
            earliest[game] = min(earliest[game], own[game])
            latest[game] = max(latest[game], own[game])
            total_turns[game] += own[game] // MAX_PLAYERS
    for game in range(size):
        first_seat = earliest[game] % MAX_PLAYERS
        rounds = latest[game] // MAX_PLAYERS
        turns[game] = rounds if latest[game] < too_late else UNFINISHED
        winner[game] = first_seat + 1 if earliest[game] < too_late else NOBODY


@subroutine
def _race(table: TimedTable, games: Games, seat: int, wave: int, earliest: Array) -> None:
    """Lower each game's `earliest` clock to this seat's, where that gets home before it."""
    entries, home, live = table.entries, len(table.entries) - 1, len(earliest)
    lanes, dealt = np.empty(live, np.uint16), np.empty(live, np.uint64)
    states, slack = np.empty(live, np.uint16), np.empty(live, np.int64)
    first_half, second_half = np.empty(live, np.uint8), np.empty(live, np.uint8)
    goes_on, wins = np.empty(WAVE, np.uint8), np.empty(WAVE, np.uint8)
    listed = np.empty(WAVE, np.uint16)
    columns, key, block = dealt.view(np.uint16), seat_key(games.seed, seat), 0
    for lane in range(live):
        lanes[lane], states[lane] = lane, table.starts[seat]
        slack[lane] = earliest[lane] - seat  # how far its clock is ahead of the one to beat
    while live > 0 and not games.halt[0]:
        block += 1
        deal(branch(key, block), wave, lanes, live, entries.shape[1], dealt)
        _two_strides(entries, columns, live, states, first_half)
        _two_strides(entries, columns[2:], live, states, second_half)
        for lane in range(live):
            slack[lane] -= MAX_PLAYERS * (first_half[lane] + second_half[lane])
        for lane in range(live):
            is_home, is_trapped = states[lane] == np.uint16(home), states[lane] == TRAPPED
            wins[lane] = is_home & (slack[lane] > 0)
            goes_on[lane] = (not (is_home | is_trapped)) & (slack[lane] > MAX_PLAYERS)
        for index in range(U64(list_marked(wins, live, listed))):
            earliest[lanes[listed[index]]] -= slack[listed[index]]
        live = list_marked(goes_on, live, listed)
        gather(lanes, listed, live, lanes)
        gather(states, listed, live, states)
        gather(slack, listed, live, slack)


@subroutine
def _two_strides(entries: Array, columns: Array, live: int, states: Array, turns: Array) -> None:
    for lane in range(U64(live)):
        at = U64(STRIDES_PER_BLOCK) * lane
        one = U64(entries[states[lane], columns[at]])
        two = U64(entries[one & U64(STATE_MASK), columns[at + U64(1)]])
        states[lane] = two & U64(STATE_MASK)
        turns[lane] = (one >> U64(STATE_BITS)) + (two >> U64(STATE_BITS))
