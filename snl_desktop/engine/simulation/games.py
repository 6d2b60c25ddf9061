"""What any kernel is asked to play, and what it gives back."""

from typing import NamedTuple

import numpy as np

from snl_desktop.engine.simulation.tally import LengthCounts
from snl_desktop.game.frozen import Array

UNFINISHED = NOBODY = 0
LARGEST_BATCH = 2**22


class Games(NamedTuple):
    """`count` games of a seed, from game `first` on."""

    seed: int
    first: int
    count: int  # type: ignore[assignment]  # hides tuple.count
    max_turns: int
    halt: Array  # once its one item is set, give up


class Endings(NamedTuple):
    """How each game ended."""

    turns: Array  # or UNFINISHED
    total_turns: Array  # of a finished game
    winner: Array  # a seat from 1, or NOBODY


class Counts(NamedTuple):
    turns: LengthCounts
    total_turns: LengthCounts
    wins: Array  # [seat]

    @classmethod
    def of(cls, endings: Endings, first_game: int, players: int) -> "Counts":
        finished = np.flatnonzero(endings.turns != UNFINISHED)
        games = first_game + finished
        turns = LengthCounts.of(endings.turns[finished], games)
        totals = turns if players == 1 else LengthCounts.of(endings.total_turns[finished], games)
        return cls(turns, totals, np.bincount(endings.winner, minlength=players + 1)[1:])
