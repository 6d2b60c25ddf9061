"""The kernel for tokens that meet, and so have to be played together.

A table shares one stream of dice, so every game of a wave makes its k-th roll at the same time,
whoever's roll that is. Each game keeps its tokens in a queue with the roller first. Only the
look-up of the roll is done lane by lane; capturing and passing the dice are done on whole vectors.
A token that is home keeps its place in the queue, and its turns pass.
"""

from typing import Any, NamedTuple

import numpy as np

from snl_desktop.engine.graph import captures_can_rescue, trapped_states
from snl_desktop.engine.runtime.compiling import U32, U64, inlined, kernel, subroutine
from snl_desktop.engine.simulation.counters import Counters, Endings, Games, count_endings
from snl_desktop.engine.simulation.dealing import branch, next_digit, seat_key
from snl_desktop.engine.simulation.squeezing import gather, list_marked
from snl_desktop.engine.simulation.stream import STRIDES_PER_BLOCK
from snl_desktop.game.arrays import Array
from snl_desktop.game.contest import Captures, Contest

WAVE = 2048
# A token is its square, with its state above that. A table entry is a token with flags.
SQUARE_MASK, STATE_SHIFT = 2**11 - 1, 16
ENDS_TURN, CAPTURES, ARRIVES = 2**11, 2**12, 2**13
TOKEN_MASK = 2**32 - 1 - ENDS_TURN - CAPTURES - ARRIVES


class CaptureTable(NamedTuple):
    entries: Array  # [state x throws + throw]
    throws: int
    sent_to: Array  # [the roller's state]: the token that a captured one becomes
    sent_varies: bool  # False if that is always the same token, which saves a look-up
    starts: Array
    plays_on: bool
    block_rolls: int
    trapped: Array  # [state]
    has_traps: bool
    can_rescue: bool  # whether being captured can free a trapped token


class _Wave(NamedTuple):
    """By lane."""

    queue: Array  # [place, lane]
    places: Array
    games: Array  # which of the wave's games it plays
    clock: Array  # the turns that have ended, passed ones too
    homes: Array  # how many tokens are home
    # For the roll in hand:
    high: Array  # the halves of the block's fraction
    low: Array
    column: Array
    entry: Array
    sent: Array
    arrived: Array  # a list of lanes


def capture_table(contest: Contest, captures: Captures, stride: int) -> CaptureTable:
    token, trapped = contest.token, trapped_states(contest.token)
    tokens = np.arange(len(token.square)) << STATE_SHIFT | token.square
    arrives = (token.after == token.home) & (token.square != token.home)[:, None]
    entries = (
        tokens[token.after]
        + ENDS_TURN * token.turns.astype(int)
        + CAPTURES * captures.happens
        + ARRIVES * arrives
    )
    return CaptureTable(
        entries=np.repeat(entries.astype(np.uint32), token.weights, axis=1).ravel(),
        throws=int(token.weights.sum()),
        sent_to=tokens[captures.sent_to].astype(np.uint32),
        sent_varies=len(np.unique(captures.sent_to)) > 1,
        starts=tokens[list(contest.starts)].astype(np.uint32),
        plays_on=contest.plays_on,
        block_rolls=STRIDES_PER_BLOCK * stride,
        trapped=trapped,
        has_traps=bool(trapped.any()),
        can_rescue=captures_can_rescue(contest),
    )


@kernel
def play(table: CaptureTable, games: Games, out: Counters) -> None:
    players, key, endings = len(table.starts), seat_key(games.seed, 0), out.endings
    wave = _new_wave(players)
    wave.sent[:] = table.sent_to[0]
    goes_on, survivors = np.empty(WAVE, np.uint8), np.empty(WAVE, np.uint16)
    for first in range(games.first, games.first + games.count, WAVE):
        if games.halt[0]:
            return
        size = live = min(WAVE, games.first + games.count - first)
        for lane in range(size):
            wave.games[lane], wave.clock[lane], wave.homes[lane] = lane, 0, 0
            endings.turns[lane], endings.total_turns[lane], endings.winner[lane] = 0, 0, 0
            for place in range(players):
                wave.queue[place, lane] = table.starts[place]
        block = 0
        while live > 0 and not games.halt[0]:
            block += 1
            _deal(branch(key, block), first, live, wave)
            for _ in range(table.block_rolls):
                arrivals = _roll(table, live, wave)
                _note_arrivals(table, wave, arrivals, games.max_turns, endings)
                _capture_and_pass(live, wave)
            _mark_unfinished(table, live, wave, games.max_turns, goes_on)
            live = list_marked(goes_on, live, survivors)
            for place in range(players):
                gather(wave.queue[place], survivors, live, wave.queue[place])
            gather(wave.games, survivors, live, wave.games)
            gather(wave.clock, survivors, live, wave.clock)
            gather(wave.homes, survivors, live, wave.homes)
        count_endings(out, first, size, players)


@subroutine
def _new_wave(players: int) -> _Wave:
    return _Wave(
        queue=np.empty((players, WAVE), np.uint32),
        places=np.arange(players),
        games=np.empty(WAVE, np.uint32),
        clock=np.empty(WAVE, np.uint64),
        homes=np.empty(WAVE, np.uint32),
        high=np.empty(WAVE, np.uint32),
        low=np.empty(WAVE, np.uint32),
        column=np.empty(WAVE, np.uint32),
        entry=np.empty(WAVE, np.uint32),
        sent=np.empty(WAVE, np.uint32),
        arrived=np.empty(WAVE, np.uint32),
    )


@subroutine
def _deal(block_key: Any, first: int, live: int, wave: _Wave) -> None:
    games, high, low = wave.games, wave.high, wave.low
    for lane in range(live):
        fraction = branch(block_key, U64(first) + games[lane])
        high[lane], low[lane] = fraction >> U64(32), fraction


@subroutine
def _roll(table: CaptureTable, live: int, wave: _Wave) -> int:
    """Look up what the next roll does to each game's first token. Lists those that get home."""
    roller, high, low, column = wave.queue[0], wave.high, wave.low, wave.column
    throws = U64(U32(table.throws))
    for lane in range(live):
        throw, high[lane], low[lane] = next_digit(high[lane], low[lane], throws)
        column[lane] = U32(roller[lane] >> U32(STATE_SHIFT)) * U32(throws) + U32(throw)
    entries, sent_to, entry, sent = table.entries, table.sent_to, wave.entry, wave.sent
    arrived, arrivals = wave.arrived, 0
    for lane in range(U64(live)):
        found = entry[lane] = entries[column[lane]]
        if found & ARRIVES:
            arrived[arrivals] = lane
            arrivals += 1
    if table.sent_varies:
        for lane in range(U64(live)):
            sent[lane] = sent_to[U64(roller[lane]) >> U64(STATE_SHIFT)]
    return arrivals


@subroutine
def _note_arrivals(
    table: CaptureTable, wave: _Wave, arrivals: int, max_turns: int, endings: Endings
) -> None:
    turns, total_turns, winner = endings
    games, clock, homes, players = wave.games, wave.clock, wave.homes, len(table.starts)
    homes_needed = players if table.plays_on else 1
    for lane in wave.arrived[:arrivals]:
        game, turns_before = games[lane], np.int64(clock[lane])
        rounds = turns_before // players + 1
        if homes[lane] == homes_needed or rounds > max_turns:
            continue
        homes[lane] += 1
        total_turns[game] += rounds if table.plays_on else turns_before + 1
        if homes[lane] == 1:
            winner[game] = turns_before % players + 1
        if homes[lane] == homes_needed:
            turns[game] = rounds


@inlined
def _mask(condition: bool) -> Any:
    """All ones or none: choosing by a mask vectorises, and choosing by `if` does not."""
    return U32(-np.int32(condition))


@subroutine
def _capture_and_pass(live: int, wave: _Wave) -> None:
    """Move the roller, capture those on its square, and if its turn is over send it last."""
    queue, entry, sent, clock = wave.queue, wave.entry, wave.sent, wave.clock
    roller = queue[0]
    for lane in range(live):
        roller[lane] = entry[lane] & U32(TOKEN_MASK)
        clock[lane] += U64(entry[lane] & U32(ENDS_TURN)) // U64(ENDS_TURN)
    # Read from an array, or the compiler sees the rows overlap as a whole, and won't vectorise.
    for place in wave.places[1:]:
        ahead, behind = queue[place - 1], queue[place]
        for lane in range(live):
            found, front, other = entry[lane], ahead[lane], behind[lane]
            # A token has no flags, so this also leaves the entry's own.
            is_captured = U32((other ^ found) & U32(SQUARE_MASK | CAPTURES)) == U32(CAPTURES)
            other = U32(other ^ (other ^ sent[lane]) & _mask(is_captured))
            exchange = U32((front ^ other) & _mask(U32(found & U32(ENDS_TURN)) != U32(0)))
            ahead[lane], behind[lane] = front ^ exchange, other ^ exchange


@subroutine
def _mark_unfinished(
    table: CaptureTable, live: int, wave: _Wave, max_turns: int, goes_on: Array
) -> None:
    queue, homes, clock, players = wave.queue, wave.homes, wave.clock, len(table.starts)
    homes_needed, last_turn = U32(players if table.plays_on else 1), U64(max_turns * players)
    for lane in range(live):
        goes_on[lane] = (homes[lane] < homes_needed) & (clock[lane] < last_turn)
    if not table.has_traps:
        return
    for lane in range(live):
        trapped = 0
        for place in range(players):
            trapped += table.trapped[queue[place, lane] >> STATE_SHIFT]
        if trapped + homes[lane] == players and not (table.can_rescue and trapped > 1):
            goes_on[lane] = False
