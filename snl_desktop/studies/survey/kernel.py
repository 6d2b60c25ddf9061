"""The compiled loops of the survey. Changing how boards are drawn changes every seed's boards."""

from typing import Any, NamedTuple

import numpy as np

from snl_desktop.engine.exact.mean_kernel import PATIENCE, Workspace, fill_automaton, quick_mean
from snl_desktop.engine.runtime.compiling import U64, kernel
from snl_desktop.engine.simulation.game_kernel import Counters, branch, play_any, play_solo
from snl_desktop.engine.simulation.strides import Route, solo_table, timed_table
from snl_desktop.game.arrays import Array
from snl_desktop.game.automaton import RuleTables
from snl_desktop.studies.placing import below, place_jumps

# A seed's branch 1 is its games; see engine/stream.py.
BOARDS_BRANCH, BOARD_GAMES_BRANCH = 2, 3


class Draw(NamedTuple):
    seed: int
    squares: int
    snakes: int
    ladders: int
    max_offset: int


@kernel
def draw_boards(draw: Draw, first: int, tries: int, halt: Array, jumps: Array) -> int:
    """Fill `jumps[board, jump]` with starts and ends, from board `first` on. Returns how many
    boards were drawn before `tries` draws were used up.
    """
    deck = np.empty(draw.squares, np.int64)
    for board in range(len(jumps)):
        key, used = branch(branch(draw.seed, BOARDS_BRANCH), first + board), 0
        for place in range(draw.squares):
            deck[place] = place + 1
        while True:
            if tries == 0 or halt[0]:
                return board
            tries -= 1
            for place in range(2 * jumps.shape[1]):  # the start of a shuffle
                used += 1
                other = place + below(key, used, draw.squares - place)
                deck[place], deck[other] = deck[other], deck[place]
            offset = 0
            for jump in range(jumps.shape[1]):
                one, two = deck[2 * jump], deck[2 * jump + 1]
                low, high = min(one, two), max(one, two)
                start, end = (high, low) if jump < draw.snakes else (low, high)
                jumps[board, jump, 0], jumps[board, jump, 1] = start, end
                offset += end - start
            if abs(offset) <= draw.max_offset:
                break
    return len(jumps)


@kernel
def solve_boards(
    jumps: Array, rules: RuleTables, plain: Array, work: Workspace, halt: Array, means: Array
) -> None:
    """Each board's mean: infinite if it may never end, NaN if the exact analysis must say."""
    leads = np.empty(len(plain), np.uint16)
    for board in range(len(jumps)):
        if halt[0]:
            return
        place_jumps(jumps[board], plain, leads)
        mean, _, sure = quick_mean(rules, leads, work, PATIENCE)
        means[board] = mean if sure else np.nan


@kernel
def play_boards(
    seed: int,
    first: int,
    jumps: Array,
    rules: RuleTables,
    plain: Array,
    work: Workspace,
    route: Route,
    games: int,
    max_turns: int,
    counters: Counters,
    halt: Array,
    results: Array,
) -> None:
    """`results[board]`: the shortest, longest and mean game, and how many were unfinished."""
    leads, home = np.empty(len(plain), np.uint16), len(rules.landing)
    for board in range(len(jumps)):
        if halt[0]:
            return
        place_jumps(jumps[board], plain, leads)
        fill_automaton(rules, leads, work.after, work.again, work.square)
        own: Any = np.int64(branch(branch(seed, BOARD_GAMES_BRANCH), first + board) >> U64(11))
        one: Any = np.int64(1)  # a literal would have the players compiled a second time
        if route.solo:
            table = solo_table(work.after, work.again, home, route)
            play_solo(table, home, route, rules.start, own, one, games, max_turns, halt, counters)
        else:
            timed = timed_table(work.after, work.again, home, route)
            play_any(
                timed, home, rules.start, rules.players, own, one, games, max_turns, halt, counters
            )
        shortest, longest, finished, total = np.nan, np.nan, 0, 0.0
        for turns in range(counters.used[0]):
            count, counters.counts[turns] = counters.counts[turns], 0
            if count > 0:
                shortest, longest = shortest if finished else turns, turns
                finished += count
                total += float(count) * turns
        counters.used[0] = 0
        results[board, 0], results[board, 1] = shortest, longest
        results[board, 2] = total / games if finished == games else np.nan
        results[board, 3] = games - finished
