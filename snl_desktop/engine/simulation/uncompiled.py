"""The kernels' games in plain numpy, which plays them until the compiler has finished.

It is some twenty times slower than they are, but needs no time to get ready.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from snl_desktop.engine.graph import captures_can_rescue, trapped_states
from snl_desktop.engine.simulation.stream import (
    GAMES_BRANCH,
    GAMMA,
    MULTIPLIERS,
    STRIDES_PER_BLOCK,
    branch,
    rolls_per_stride,
)
from snl_desktop.engine.simulation.tally import NOBODY, UNFINISHED, Counts, Endings, Games
from snl_desktop.game.checks import Array
from snl_desktop.game.setup import Captures, GameSetup

WAVE = 32_768  # games at once: enough to hide what each call of numpy costs
NEVER = 2**62  # the turns of a token that does not get home in time
NO_SQUARE = -1


class Player:
    def __init__(self, setup: GameSetup) -> None:
        self._players = setup.players
        if setup.captures is None:
            self._play_wave = partial(_play_apart, setup, _stride_table(setup))
        else:
            table = _capture_table(setup, setup.captures)
            self._play_wave = partial(_play_together, setup, table)

    def endings(self, games: Games) -> Endings:
        end = games.first + games.count
        waves = [
            self._play_wave(games._replace(first=first, count=min(WAVE, end - first)))
            for first in range(games.first, end, WAVE)
        ]
        return Endings(*map(np.concatenate, zip(*waves, strict=True)))

    def counts(self, games: Games) -> Counts:
        return Counts.of(self.endings(games), games.first, self._players)


def _deal(games: Games, seat: int, block: int, lanes: Array, columns: int) -> list[Array]:
    """Return the block's strides for each of these games, as `stream.seat_rolls` defines them."""
    key = branch(branch(branch(games.seed, GAMES_BRANCH), seat), block)
    z = (lanes + games.first).view(np.uint64) * GAMMA + key
    z = (z ^ z >> 30) * MULTIPLIERS[0]
    z = (z ^ z >> 27) * MULTIPLIERS[1]
    z ^= z >> 31
    strides = []
    for _ in range(STRIDES_PER_BLOCK):
        carried = (z & 2**32 - 1) * columns >> 32
        strides.append((((z >> 32) * columns + carried) >> 32).view(np.int64))
        z *= columns
    return strides


def _endings(setup: GameSetup, arrivals: Array) -> Endings:
    """Sum games up from `arrivals[seat, game]`, the turn in which each token got home."""
    first_home, last_home = arrivals.min(axis=0), arrivals.max(axis=0)
    winner = np.where(first_home < NEVER, arrivals.argmin(axis=0) + 1, NOBODY)
    if setup.plays_on:
        turns, total_turns = last_home, arrivals.sum(axis=0)
    else:
        turns, total_turns = first_home, setup.players * (first_home - 1) + winner
    return Endings(np.where(turns < NEVER, turns, UNFINISHED), total_turns, winner)


class _StrideTable(NamedTuple):
    after: Array  # [state x columns + the throws of a stride]: the next state x columns
    turns: Array  # likewise: the turns that end on the way
    columns: int
    trapped: Array  # [state]


def _stride_table(setup: GameSetup) -> _StrideTable:
    token = setup.automaton
    states = len(token.after)
    one_after = np.repeat(token.after, token.weights, axis=1)
    one_turns = np.repeat(token.turns, token.weights, axis=1)
    one_turns[token.home] = 0
    after, turns = one_after, one_turns
    for _ in range(rolls_per_stride(setup.board.rules) - 1):
        after = after[one_after].reshape(states, -1)
        turns = (turns[one_after] + one_turns[..., None]).reshape(states, -1)
    columns = after.shape[1]
    rows = after.astype(np.int32).ravel() * columns
    return _StrideTable(rows, turns.ravel(), columns, trapped_states(token))


def _play_apart(setup: GameSetup, table: _StrideTable, games: Games) -> Endings:
    """Play one seat after another, each only for as long as it could still matter."""
    arrivals = np.full((setup.players, games.count), NEVER)
    limits = np.full(games.count, games.max_turns)
    home = setup.automaton.home * table.columns
    for seat, start in enumerate(setup.starts):
        lanes, turns = np.arange(games.count), np.zeros(games.count, np.int64)
        rows = np.full(games.count, start * table.columns, np.int32)
        block = 0
        while len(lanes) and not games.halt[0]:
            block += 1
            for stride in _deal(games, seat + 1, block, lanes, table.columns):
                entry = stride + rows
                rows = table.after.take(entry)
                turns += table.turns.take(entry)
            is_home, in_time = rows == home, turns <= limits.take(lanes)
            done = np.flatnonzero(is_home & in_time)
            arrivals[seat, lanes.take(done)] = turns.take(done)
            is_trapped = table.trapped.take(rows // table.columns)
            going = np.flatnonzero(in_time & ~is_home & ~is_trapped)
            lanes, rows, turns = lanes.take(going), rows.take(going), turns.take(going)
        if not setup.plays_on:
            limits = np.minimum(limits, arrivals[seat] - 1)
    return _endings(setup, arrivals)


class _CaptureTable(NamedTuple):
    """A token is its square x 2**16 + its state. The first three are [state x throws + throw]."""

    after: Array  # the token after the roll
    ends_turn: Array
    captures_on: Array  # the square where others are captured, or NO_SQUARE
    sent_to: Array  # [the roller's state]: the token that a captured one becomes
    tokens: Array  # [state]
    throws: int
    trapped: Array  # [state]
    can_rescue: bool


def _capture_table(setup: GameSetup, captures: Captures) -> _CaptureTable:
    token = setup.automaton
    square = token.square.astype(np.int32)
    tokens = square << 16 | np.arange(len(square), dtype=np.int32)

    def by_throw(by_outcome: Array) -> Array:
        return np.repeat(by_outcome, token.weights, axis=1).ravel()

    return _CaptureTable(
        after=by_throw(tokens[token.after]),
        ends_turn=by_throw(token.turns.astype(np.int32)),
        captures_on=by_throw(np.where(captures.happens, square[token.after], NO_SQUARE)),
        sent_to=tokens[captures.sent_to],
        tokens=tokens,
        throws=int(token.weights.sum()),
        trapped=trapped_states(token),
        can_rescue=captures_can_rescue(setup),
    )


def _play_together(setup: GameSetup, table: _CaptureTable, games: Games) -> Endings:
    """Play as `capturing` does: each game keeps its tokens in a queue, with the roller first."""
    players, home = setup.players, table.tokens[setup.automaton.home]
    stride_rolls = rolls_per_stride(setup.board.rules)
    arrivals = np.full((players, games.count), NEVER)
    lanes, clock = np.arange(games.count), np.zeros(games.count, np.int64)
    queue = np.repeat(table.tokens[list(setup.starts), None], games.count, axis=1)
    block = 0
    while len(lanes) and not games.halt[0]:
        block += 1
        for stride in _deal(games, 1, block, lanes, table.throws**stride_rolls):
            rest = stride.astype(np.int32)
            for later in reversed(range(stride_rolls)):
                throw = rest // table.throws**later
                rest -= throw * table.throws**later
                state = queue[0] & 2**16 - 1
                entry = (state * table.throws + throw).astype(np.intp)
                moved = table.after.take(entry)
                arrived = np.flatnonzero((moved == home) & (queue[0] != home))
                rounds, seats = np.divmod(clock.take(arrived), players)
                arrivals[seats, lanes.take(arrived)] = rounds + 1
                clock += _capture_and_pass(table, queue, state, entry, moved)
        going = np.flatnonzero(_goes_on(setup, table, queue) & (clock < games.max_turns * players))
        lanes, clock, queue = lanes.take(going), clock.take(going), queue.take(going, axis=1)
    arrivals[arrivals > games.max_turns] = NEVER
    return _endings(setup, arrivals)


def _capture_and_pass(
    table: _CaptureTable, queue: Array, state: Array, entry: Array, moved: Array
) -> Array:
    """Play a roll, and return whether it ended the turn. Arithmetic is quicker here than masks."""
    others, ends_turn = queue[1:], table.ends_turn.take(entry)
    is_captured = others >> 16 == table.captures_on.take(entry)
    others += (table.sent_to.take(state) - others) * is_captured
    queue[0] = moved
    queue += (np.roll(queue, -1, axis=0) - queue) * ends_turn
    return ends_turn


def _goes_on(setup: GameSetup, table: _CaptureTable, queue: Array) -> Array:
    states = queue & 2**16 - 1
    homes = (states == setup.automaton.home).sum(axis=0)
    goes_on: Array = homes < (setup.players if setup.plays_on else 1)
    if table.trapped.any():
        trapped = table.trapped.take(states).sum(axis=0)
        goes_on &= (trapped + homes < setup.players) | (table.can_rescue & (trapped > 1))
    return goes_on
