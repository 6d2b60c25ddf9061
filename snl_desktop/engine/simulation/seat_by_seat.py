"""The kernel for any tokens that never meet, and so can play their games one after another.

As in `lockstep`, a wave of games advances side by side, a block of dice at a time. A token's clock
reads turns x MAX_PLAYERS + seat, so the lowest clock at home wins, and a token that is already too
late to beat it is dropped, unless the game is played on.
"""

from typing import NamedTuple

import numpy as np

from snl_desktop.engine.runtime.compiling import I64, U64, kernel, leaf, subroutine
from snl_desktop.engine.simulation import avx512
from snl_desktop.engine.simulation.counters import LARGEST_WAVE, Counters, count_endings
from snl_desktop.engine.simulation.lanes import (
    Sieve,
    branch,
    close_up,
    count_marked,
    deal,
    new_sieve,
    seat_key,
)
from snl_desktop.engine.simulation.stream import STRIDES_PER_BLOCK
from snl_desktop.engine.simulation.tables import (
    STATE_BITS,
    STATE_MASK,
    TRAPPED,
    RollTable,
    face_table,
    fits_in_registers,
    stride_table,
)
from snl_desktop.engine.simulation.tally import NOBODY, UNFINISHED, Endings, Games
from snl_desktop.game.checks import Array
from snl_desktop.game.rules import MAX_PLAYERS

WAVE = LARGEST_WAVE


class TimedTable(NamedTuple):
    """One of the two tables is empty."""

    by_stride: Array  # [state, the throws of a stride]
    by_face: Array  # [throw, state], for AVX-512
    starts: Array
    home: int
    columns: int  # how many ways a stride can fall
    plays_on: bool


class _Lanes(NamedTuple):
    games: Array  # which of the wave's games each plays
    states: Array
    slack: Array  # how far its clock is ahead of the one to beat
    dealt: Array
    turns: Array  # that ended in the block in hand
    small_states: Array  # `states` as bytes, for AVX-512
    winning_games: Array
    winning_slack: Array
    sieve: Sieve


@kernel
def timed_table(rolls: RollTable, stride: int) -> TimedTable:
    by_stride, by_face = np.empty((0, 0), np.uint16), np.empty((0, 0), np.uint8)
    if fits_in_registers(rolls.entries):
        by_face = face_table(rolls.entries)
    else:
        by_stride = stride_table(rolls.entries, stride)
    home, columns = len(rolls.entries) - 1, rolls.entries.shape[1] ** stride
    return TimedTable(by_stride, by_face, rolls.starts, home, columns, rolls.plays_on)


@kernel
def play(table: TimedTable, games: Games, out: Counters) -> None:
    lanes = _new_lanes()
    for wave in range(games.first, games.first + games.count, WAVE):
        if games.halt[0]:
            return
        size = min(WAVE, games.first + games.count - wave)
        if table.plays_on:
            _play_until_all_home(table, games, wave, size, lanes, out.endings)
        else:
            _play_until_first_home(table, games, wave, size, lanes, out.endings)
        count_endings(out, wave, size, len(table.starts))


@subroutine
def _new_lanes() -> _Lanes:
    return _Lanes(
        games=np.empty(WAVE, np.uint16),
        states=np.empty(WAVE, np.uint16),
        slack=np.empty(WAVE, np.int64),
        dealt=np.empty(WAVE, np.uint64),
        turns=np.empty(WAVE, np.uint8),
        small_states=np.empty(WAVE, np.uint8),
        winning_games=np.empty(WAVE, np.uint16),
        winning_slack=np.empty(WAVE, np.int64),
        sieve=new_sieve(I64(WAVE)),
    )


@subroutine
def _play_until_first_home(
    table: TimedTable, games: Games, wave: int, size: int, lanes: _Lanes, endings: Endings
) -> None:
    turns, total_turns, winner = endings
    players, too_late = len(table.starts), (games.max_turns + 1) * MAX_PLAYERS
    earliest = np.full(size, too_late)
    for seat in range(players):
        _race(table, games, seat, wave, lanes, earliest)
    for game in range(size):
        rounds, first_seat = earliest[game] // MAX_PLAYERS, earliest[game] % MAX_PLAYERS
        in_time = earliest[game] < too_late
        turns[game] = rounds if in_time else UNFINISHED
        winner[game] = first_seat + 1 if in_time else NOBODY
        total_turns[game] = players * (rounds - 1) + first_seat + 1


@subroutine
def _play_until_all_home(
    table: TimedTable, games: Games, wave: int, size: int, lanes: _Lanes, endings: Endings
) -> None:
    turns, total_turns, winner = endings
    too_late = (games.max_turns + 1) * MAX_PLAYERS
    earliest, latest = np.full(size, too_late), np.full(size, 0)
    for game in range(size):
        total_turns[game] = 0
    for seat in range(len(table.starts)):
        own = np.full(size, too_late)
        _race(table, games, seat, wave, lanes, own)
        for game in range(size):
            earliest[game] = min(earliest[game], own[game])
            latest[game] = max(latest[game], own[game])
            total_turns[game] += own[game] // MAX_PLAYERS
    for game in range(size):
        first_seat = earliest[game] % MAX_PLAYERS
        rounds = latest[game] // MAX_PLAYERS
        turns[game] = rounds if latest[game] < too_late else UNFINISHED
        winner[game] = first_seat + 1 if earliest[game] < too_late else NOBODY


@leaf
def _race(
    table: TimedTable, games: Games, seat: int, wave: int, lanes: _Lanes, earliest: Array
) -> None:
    """Lower each game's `earliest` clock to this seat's, where that gets home before it."""
    own_games, states, slack, turns = lanes.games, lanes.states, lanes.slack, lanes.turns
    sieve, marks, home = lanes.sieve, lanes.sieve.marks, np.uint16(table.home)
    key, start, live, block = seat_key(games.seed, seat), table.starts[seat], len(earliest), 0
    for lane in range(live):
        own_games[lane], states[lane], slack[lane] = lane, start, earliest[lane] - seat
    while live > 0 and not games.halt[0]:
        block += 1
        deal(branch(key, block), wave, own_games, live, table.columns, lanes.dealt)
        _play_block(table, lanes, live)
        for lane in range(live):
            slack[lane] -= MAX_PLAYERS * turns[lane]
        for lane in range(live):
            marks[lane] = (states[lane] == home) & (slack[lane] > 0)
        _note_winners(lanes, live, earliest)
        for lane in range(live):
            is_out = (states[lane] != home) & (states[lane] != TRAPPED)
            marks[lane] = is_out & (slack[lane] > MAX_PLAYERS)
        live = count_marked(sieve, live)
        close_up(sieve, live, own_games, own_games)
        close_up(sieve, live, states, states)
        close_up(sieve, live, slack, slack)


@leaf
def _note_winners(lanes: _Lanes, live: int, earliest: Array) -> None:
    games = lanes.winning_games
    slack = lanes.winning_slack
    winners = count_marked(lanes.sieve, live)
    close_up(lanes.sieve, winners, lanes.games, games)
    close_up(lanes.sieve, winners, lanes.slack, slack)
    for index in range(U64(winners)):
        earliest[games[index]] -= slack[index]


@leaf
def _play_block(table: TimedTable, lanes: _Lanes, live: int) -> None:
    states, small_states, turns = lanes.states, lanes.small_states, lanes.turns
    if len(table.by_face):
        for lane in range(live):
            small_states[lane] = states[lane]
        for lane in range(0, live, avx512.WIDTH):
            avx512.play_timed_block(table.by_face, lanes.dealt, small_states, turns, lane)
        for lane in range(live):
            states[lane] = small_states[lane]
    else:
        for lane in range(live):
            turns[lane] = 0
        columns = lanes.dealt.view(np.uint16)
        _two_strides(table.by_stride, columns, live, states, turns)
        _two_strides(table.by_stride, columns[2:], live, states, turns)


@leaf
def _two_strides(entries: Array, columns: Array, live: int, states: Array, turns: Array) -> None:
    for lane in range(U64(live)):
        at = U64(STRIDES_PER_BLOCK) * lane
        one = U64(entries[states[lane], columns[at]])
        two = U64(entries[one & U64(STATE_MASK), columns[at + U64(1)]])
        states[lane] = two & U64(STATE_MASK)
        turns[lane] += (one >> U64(STATE_BITS)) + (two >> U64(STATE_BITS))
