"""The compiled loops of the survey. Changing how boards are drawn changes every seed's boards."""

from typing import Any, NamedTuple

import numpy as np

from snl_desktop.engine.exact.mean_kernel import PATIENCE, quick_means
from snl_desktop.engine.runtime.batches import Stop
from snl_desktop.engine.runtime.compiling import I64, U64, compile_for, kernel, subroutine
from snl_desktop.engine.simulation import lockstep, seat_by_seat
from snl_desktop.engine.simulation.counters import Counters, Histogram, new_counters
from snl_desktop.engine.simulation.lanes import branch
from snl_desktop.engine.simulation.stream import BOARD_GAMES_BRANCH, BOARDS_BRANCH
from snl_desktop.engine.simulation.tables import roll_table
from snl_desktop.engine.simulation.tally import Games
from snl_desktop.game.board import Board
from snl_desktop.game.checks import Array
from snl_desktop.studies.placing import END, START, BaseBoard, base_board, random_below, with_jumps
from snl_desktop.studies.survey.fit import SIMULATED


class Draw(NamedTuple):
    seed: int
    squares: Array  # those that jumps may use
    snakes: int
    max_offset: int


class Playing(NamedTuple):
    """How each board is simulated."""

    games: Games  # with the survey's seed, from which each board's follows
    stride: int
    counters: Counters


@kernel
def draw_boards(draw: Draw, first: int, tries: int, halt: Array, jumps: Array) -> int:
    """Fill `jumps[board, jump]` with starts and ends, from board `first` on. Returns how many
    boards were drawn before `tries` draws were used up.
    """
    deck = np.empty_like(draw.squares)
    for board in range(len(jumps)):
        key, used = branch(branch(draw.seed, BOARDS_BRANCH), first + board), 0
        for place in range(len(deck)):
            deck[place] = draw.squares[place]
        while True:
            if tries == 0 or halt[0]:
                return board
            tries -= 1
            for place in range(2 * jumps.shape[1]):  # the start of a shuffle
                used += 1
                other = place + random_below(key, used, len(deck) - place)
                deck[place], deck[other] = deck[other], deck[place]
            offset = 0
            for jump in range(jumps.shape[1]):
                one, two = deck[2 * jump], deck[2 * jump + 1]
                low, high = min(one, two), max(one, two)
                start, end = (high, low) if jump < draw.snakes else (low, high)
                jumps[board, jump, START], jumps[board, jump, END] = start, end
                offset += end - start
            if abs(offset) <= draw.max_offset:
                break
    return len(jumps)


@kernel
def solve_boards(base: BaseBoard, jumps: Array, halt: Array, means: Array) -> None:
    """Each board's mean: infinite if it may never end, NaN if the exact analysis must say."""
    for board in range(len(jumps)):
        if halt[0]:
            return
        found = quick_means(with_jumps(base, jumps[board]), base.seating, I64(PATIENCE), halt)
        means[board] = found.turns if found.sure else np.nan


@kernel
def play_boards(
    base: BaseBoard, jumps: Array, first: int, playing: Playing, results: Array
) -> None:
    """Fill in each board's record in `results`. The first of them is board number `first`."""
    seed, first_game, count, max_turns, halt = playing.games
    starts = np.empty(base.seating.players, np.int64)
    for board in range(len(jumps)):
        if halt[0]:
            return
        token = with_jumps(base, jumps[board])
        for seat in range(base.seating.players):
            starts[seat] = token.start
        key = branch(branch(seed, BOARD_GAMES_BRANCH), first + board)
        own_seed: Any = np.int64(key >> U64(11))
        games = Games(own_seed, first_game, count, max_turns, halt)
        rolls, stride = roll_table(token, starts, base.seating.plays_on), playing.stride
        if lockstep.fits(rolls, stride, max_turns):
            lockstep.play(lockstep.byte_table(rolls, stride), games, playing.counters)
        else:
            seat_by_seat.play(seat_by_seat.timed_table(rolls, stride), games, playing.counters)
        _sum_up(playing.counters.turns, count, results[board])


@subroutine
def _sum_up(lengths: Histogram, games: int, result: Any) -> None:
    """Empties the histogram."""
    shortest, longest, finished, total = np.nan, np.nan, 0, 0.0
    for turns in range(lengths.reach[0]):
        count, lengths.counts[turns] = lengths.counts[turns], 0
        if count > 0:
            shortest = shortest if finished else turns
            longest = turns
            finished += count
            total += float(count) * turns
    lengths.reach[0] = 0
    result["min"] = shortest
    result["max"] = longest
    result["simulated_mean"] = total / games if finished == games else np.nan
    result["unfinished"] = games - finished


def compile_kernels() -> None:
    base, jumps, halt = base_board(Board()), np.zeros((1, 1, 2), np.int16), Stop().halt
    playing = Playing(Games(0, 1, 0, 1, halt), 1, new_counters(1, 1, 0))
    compile_for(draw_boards, Draw(0, np.zeros(1, np.int64), 0, 0), 1, 0, halt, jumps)
    compile_for(solve_boards, base, jumps, halt, np.zeros(1))
    compile_for(play_boards, base, jumps, 1, playing, np.zeros(1, SIMULATED))
