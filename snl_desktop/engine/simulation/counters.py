"""Where the compiled kernels count their games."""

from typing import NamedTuple

import numpy as np

from snl_desktop.engine.runtime.compiling import U64, inlined, leaf
from snl_desktop.engine.simulation.tally import NOBODY, UNFINISHED, Endings, LengthCounts
from snl_desktop.game.checks import Array

COUNTED_TURNS = 2**17  # lengths below this are counted in an array, and longer ones listed
LARGEST_WAVE = 4096


class Histogram(NamedTuple):
    counts: Array  # [length]
    first_game: Array  # [length], where its count is not 0
    reach: Array  # one item: the counts from here on are all 0
    long_lengths: Array  # of the games too long for `counts`
    long_games: Array
    long_count: Array  # one item: how many of those there are


class Counters(NamedTuple):
    turns: Histogram
    total_turns: Histogram  # left empty for one player, whose turns are the total
    wins: Array  # [seat]
    endings: Endings  # of the wave in hand


def new_counters(max_turns: int, players: int, most_games: int) -> Counters:
    return Counters(
        turns=_new_histogram(max_turns, COUNTED_TURNS, most_games),
        total_turns=_new_histogram(players * max_turns, players * COUNTED_TURNS, most_games),
        wins=np.zeros(players, np.int64),
        endings=Endings(*(np.empty(LARGEST_WAVE, np.int64) for _ in Endings._fields)),
    )


def _new_histogram(longest: int, room: int, most_games: int) -> Histogram:
    size = min(longest + 1, room)
    listed = most_games if longest >= size else 0
    return Histogram(
        counts=np.zeros(size, np.int64),
        first_game=np.empty(size, np.int64),
        reach=np.zeros(1, np.int64),
        long_lengths=np.empty(listed, np.int64),
        long_games=np.empty(listed, np.int64),
        long_count=np.zeros(1, np.int64),
    )


def emptied(histogram: Histogram) -> LengthCounts:
    """What it held."""
    reach, long_count = histogram.reach.item(), histogram.long_count.item()
    lengths = np.flatnonzero(histogram.counts[:reach])
    held = LengthCounts(lengths, histogram.counts[lengths], histogram.first_game[lengths])
    if long_count:
        long = LengthCounts.of(histogram.long_lengths[:long_count], histogram.long_games)
        held = held.followed_by(long)
    histogram.counts[:reach] = histogram.reach[:] = histogram.long_count[:] = 0
    return held


@inlined
def note_first(histogram: Histogram, length: int, game: int) -> None:
    histogram.first_game[length] = game
    histogram.reach[0] = max(histogram.reach[0], length + 1)


@leaf
def count_endings(out: Counters, first_game: int, games: int, players: int) -> None:
    turns, total_turns, winner = out.endings
    for game in range(games):
        if winner[game] != NOBODY:
            out.wins[U64(winner[game] - 1)] += 1
        if turns[game] == UNFINISHED:
            total_turns[game] = UNFINISHED
    _count_lengths(out.turns, turns[:games], first_game)
    if players > 1:
        _count_lengths(out.total_turns, total_turns[:games], first_game)


@leaf
def _count_lengths(histogram: Histogram, lengths: Array, first_game: int) -> None:
    counts = histogram.counts
    for index in range(len(lengths)):
        length = lengths[index]
        if length >= len(counts):
            histogram.long_lengths[histogram.long_count[0]] = length
            histogram.long_games[histogram.long_count[0]] = first_game + index
            histogram.long_count[0] += 1
        elif length != UNFINISHED:
            if counts[U64(length)] == 0:
                note_first(histogram, length, first_game + index)
            counts[U64(length)] += 1
