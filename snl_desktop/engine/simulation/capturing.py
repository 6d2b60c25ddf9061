"""The kernel for tokens that meet, and so have to be played together.

A table shares one stream of dice, so every game of a wave makes its k-th roll at the same time,
whoever's roll that is. Each game keeps its tokens in a queue with the roller first. Only the
look-up of the roll is done lane by lane; capturing and passing the dice are done on whole vectors.
A token that is home keeps its place in the queue, and its turns pass.
"""

from typing import Any, NamedTuple

import numpy as np

from snl_desktop.engine.graph import captures_can_rescue, trapped_states
from snl_desktop.engine.runtime.compiling import (
    I64,
    U16,
    U32,
    U64,
    inlined,
    kernel,
    leaf,
    subroutine,
)
from snl_desktop.engine.simulation.avx512 import VECTOR, count_ones, matches, padded
from snl_desktop.engine.simulation.counters import Counters, count_endings
from snl_desktop.engine.simulation.lanes import (
    branch,
    close_up,
    count_marked,
    deal,
    new_sieve,
    seat_key,
)
from snl_desktop.engine.simulation.stream import STRIDES_PER_BLOCK
from snl_desktop.engine.simulation.tally import Endings, Games
from snl_desktop.game.automaton import Automaton
from snl_desktop.game.checks import Array
from snl_desktop.game.setup import Captures, GameSetup

WAVE = 2048
# A token has 16 bits. Between turns its low ones are its square, so a capture is a comparison.
# A table entry is the roller's next token, with an effect above it: a square, and these flags.
EFFECT_SHIFT = 16
ENDS_TURN, CAPTURES, ARRIVES = 2**11, 2**12, 2**13


class CaptureTable(NamedTuple):
    entries: Array  # [token x throws + throw]
    throws: int
    stride: int
    square_mask: int
    sent_to: Array  # [the roller's token]: the token that a captured one becomes
    sent_varies: bool  # False if that is always the same token, which saves a look-up
    starts: Array
    plays_on: bool
    trapped: Array  # [token]
    has_traps: bool
    can_rescue: bool  # whether being captured can free a trapped token


class _Wave(NamedTuple):
    """A wave of games, by lane."""

    queue: Array  # [place, lane]
    places: Array
    games: Array  # which of the wave's games it plays
    clock: Array  # the turns that had ended before this block, passed ones too
    ticks: Array  # those that have ended in it
    homes: Array  # how many tokens are home
    dealt: Array
    fraction: Array  # of 16 bits, whose digits are the stride's remaining rolls
    # For the roll in hand:
    column: Array
    entry: Array
    effect: Array
    sent: Array
    arrives: Array


def capture_table(setup: GameSetup, captures: Captures, stride: int) -> CaptureTable:
    token, trapped = setup.automaton, trapped_states(setup.automaton)
    square_mask = 2 ** token.home.bit_length() - 1
    tokens = _tokens(token, square_mask)
    states = np.zeros(tokens.max() + 1, np.int64)  # [token]; numbers that no token has are unused
    states[tokens] = np.arange(len(tokens))
    arrives = (token.after == token.home) & (token.square != token.home)[:, None]
    effects = (
        token.square[token.after]
        + ENDS_TURN * token.turns.astype(int)
        + CAPTURES * captures.happens
        + ARRIVES * arrives
    )
    entries = (effects << EFFECT_SHIFT | tokens[token.after]).astype(np.uint32)
    return CaptureTable(
        entries=np.repeat(entries[states], token.weights, axis=1).ravel(),
        throws=int(token.weights.sum()),
        stride=stride,
        square_mask=square_mask,
        sent_to=tokens[captures.sent_to][states],
        sent_varies=len(np.unique(captures.sent_to)) > 1,
        starts=tokens[list(setup.starts)],
        plays_on=setup.plays_on,
        trapped=trapped[states],
        has_traps=bool(trapped.any()),
        can_rescue=captures_can_rescue(setup),
    )


def _tokens(token: Automaton, square_mask: int) -> Array:
    """Number the states: squares as they are, then turns to be missed, then those in mid-turn."""
    tokens = np.arange(len(token.square), dtype=np.uint16)
    owing = slice(token.home + 1, token.resting)
    tokens[owing] = square_mask + 1 + token.square[owing]
    tokens[token.resting :] += tokens[: token.resting].max() + 1 - token.resting
    return tokens


@kernel
def play(table: CaptureTable, games: Games, out: Counters) -> None:
    players, key, endings = len(table.starts), seat_key(games.seed, 0), out.endings
    wave, sieve = _new_wave(players), new_sieve(I64(WAVE))
    columns = table.throws**table.stride
    for lane in range(WAVE):
        wave.sent[lane] = table.sent_to[0]
    for first in range(games.first, games.first + games.count, WAVE):
        if games.halt[0]:
            return
        size = live = min(WAVE, games.first + games.count - first)
        _set_out(table, size, wave, endings)
        block = 0
        while live > 0 and not games.halt[0]:
            block += 1
            deal(branch(key, block), first, wave.games, live, columns, wave.dealt)
            for stride in range(STRIDES_PER_BLOCK):
                _begin_stride(stride, columns, padded(live), wave)
                for _ in range(table.stride):
                    _roll(table, live, wave)
                    _note_arrivals(table, live, wave, games.max_turns, endings)
                    _capture_and_pass(table.square_mask, padded(live), wave)
            _end_block(table, live, wave, games.max_turns, sieve.marks)
            live = count_marked(sieve, live)
            for place in range(players):
                close_up(sieve, live, wave.queue[place], wave.queue[place])
            close_up(sieve, live, wave.games, wave.games)
            close_up(sieve, live, wave.clock, wave.clock)
            close_up(sieve, live, wave.homes, wave.homes)
        count_endings(out, first, size, players)


@subroutine
def _new_wave(players: int) -> _Wave:
    return _Wave(
        queue=np.empty((players, WAVE), np.uint16),
        places=np.arange(players),
        games=np.empty(WAVE, np.uint16),
        clock=np.empty(WAVE, np.int64),
        ticks=np.empty(WAVE, np.uint16),
        homes=np.empty(WAVE, np.uint16),
        dealt=np.empty(WAVE, np.uint64),
        fraction=np.empty(WAVE, np.uint16),
        column=np.empty(WAVE, np.uint32),
        entry=np.empty(WAVE, np.uint32),
        effect=np.empty(WAVE, np.uint16),
        sent=np.empty(WAVE, np.uint16),
        arrives=np.empty(WAVE, np.uint8),
    )


@leaf
def _set_out(table: CaptureTable, size: int, wave: _Wave, endings: Endings) -> None:
    for lane in range(size):
        wave.games[lane], wave.clock[lane], wave.homes[lane] = lane, 0, 0
        wave.ticks[lane] = 0
    for lane in range(size):
        endings.turns[lane], endings.total_turns[lane], endings.winner[lane] = 0, 0, 0
    for place in range(len(table.starts)):
        tokens, start = wave.queue[place], table.starts[place]
        for lane in range(size):
            tokens[lane] = start


@leaf
def _begin_stride(stride: int, columns: int, live: int, wave: _Wave) -> None:
    """Turn each column into a fraction a little over column / columns, which has its digits."""
    dealt, fraction = wave.dealt, wave.fraction
    shift, scale = U64(16 * stride), U32(2**32 // columns)
    for lane in range(live):
        column = U32(U16(dealt[lane] >> shift))
        fraction[lane] = (U32(column * scale) >> U32(16)) + U32(2)


@leaf
def _roll(table: CaptureTable, live: int, wave: _Wave) -> None:
    """Move each game's first token by its next roll, and note what else that does."""
    roller, fraction, column = wave.queue[0], wave.fraction, wave.column
    throws = U32(U16(table.throws))
    for lane in range(padded(live)):
        product = U32(fraction[lane] * throws)
        fraction[lane] = product
        column[lane] = U32(roller[lane] * throws) + (product >> U32(16))
    entries, sent_to, entry, sent = table.entries, table.sent_to, wave.entry, wave.sent
    for lane in range(U64(live)):
        entry[lane] = entries[column[lane]]
    if table.sent_varies:
        for lane in range(U64(live)):
            sent[lane] = sent_to[roller[lane]]
    effect, arrives = wave.effect, wave.arrives
    for lane in range(padded(live)):
        roller[lane], effect[lane] = entry[lane], entry[lane] >> U32(EFFECT_SHIFT)
    for lane in range(padded(live)):
        arrives[lane] = U16(effect[lane] & U16(ARRIVES)) != U16(0)


@leaf
def _note_arrivals(
    table: CaptureTable, live: int, wave: _Wave, max_turns: int, endings: Endings
) -> None:
    turns, total_turns, winner = endings
    games, homes, players = wave.games, wave.homes, len(table.starts)
    homes_needed = players if table.plays_on else 1
    for first in range(0, live, VECTOR):
        arrivals = matches(wave.arrives, first, I64(1))
        while arrivals:
            lane = first + count_ones(~arrivals & arrivals - U64(1))  # of the lowest bit
            arrivals &= arrivals - U64(1)
            game, turns_before = games[lane], wave.clock[lane] + wave.ticks[lane]
            rounds = turns_before // players + 1
            if lane >= live or homes[lane] == homes_needed or rounds > max_turns:
                continue
            homes[lane] += 1
            total_turns[game] += rounds if table.plays_on else turns_before + 1
            if homes[lane] == 1:
                winner[game] = turns_before % players + 1
            if homes[lane] == homes_needed:
                turns[game] = rounds


@inlined
def _mask(condition: bool) -> Any:
    """Return all ones or none: choosing by a mask vectorises, and choosing by `if` does not."""
    return U16(-np.int16(condition))


@leaf
def _capture_and_pass(square_mask: int, live: int, wave: _Wave) -> None:
    """Capture those on the roller's square, and if its turn is over send it last."""
    queue, effect, sent, ticks = wave.queue, wave.effect, wave.sent, wave.ticks
    for lane in range(live):
        ticks[lane] += U16(effect[lane] & U16(ENDS_TURN)) // U16(ENDS_TURN)
    # Read from an array, or the compiler sees the rows overlap as a whole, and won't vectorise.
    for place in wave.places[1:]:
        ahead, behind = queue[place - 1], queue[place]
        for lane in range(live):
            found, front, other = effect[lane], ahead[lane], behind[lane]
            captured_on = U16(U16(other & U16(square_mask)) | U16(CAPTURES))
            is_captured = U16(found & U16(square_mask | CAPTURES)) == captured_on
            other = U16(other ^ (other ^ sent[lane]) & _mask(is_captured))
            exchange = U16((front ^ other) & _mask(U16(found & U16(ENDS_TURN)) != U16(0)))
            ahead[lane], behind[lane] = front ^ exchange, other ^ exchange


@leaf
def _end_block(table: CaptureTable, live: int, wave: _Wave, max_turns: int, goes_on: Array) -> None:
    """Wind the clocks on, and mark the games that go on."""
    queue, homes, clock, ticks = wave.queue, wave.homes, wave.clock, wave.ticks
    players = len(table.starts)
    homes_needed, last_turn = U16(players if table.plays_on else 1), max_turns * players
    for lane in range(live):
        clock[lane] += ticks[lane]
        ticks[lane] = 0
    for lane in range(live):
        goes_on[lane] = (homes[lane] < homes_needed) & (clock[lane] < last_turn)
    if not table.has_traps:
        return
    for lane in range(live):
        trapped = 0
        for place in range(players):
            trapped += table.trapped[queue[place, lane]]
        if trapped + homes[lane] == players and not (table.can_rescue and trapped > 1):
            goes_on[lane] = False
