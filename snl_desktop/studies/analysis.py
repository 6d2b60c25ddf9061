"""A board's figures: exact, unless its tokens capture each other."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from snl_desktop.engine.distribution import LONGEST_LISTED, Distribution, minutes
from snl_desktop.engine.estimate import distribution, jump_effect_steps
from snl_desktop.engine.exact.squares import JumpEffect
from snl_desktop.engine.runtime.batches import run_to_end
from snl_desktop.game.board import Board, require_board
from snl_desktop.game.checks import (
    Array,
    FrozenMap,
    items_of,
    read_only,
    require_int,
    require_positive,
    result_repr,
)
from snl_desktop.game.setup import GameSetup
from snl_desktop.text.statistics import AT_LEAST, PERCENTILES, ending_warnings

MAX_AT_LEAST = 10**18
MAX_MINUTES = 1e15


@dataclass(frozen=True)
class Analysis:
    board: Board
    offset: int
    estimate: float
    finish_probability: float | None
    mean: float | None
    std: float | None
    median: int | None
    mode: int | None
    shortest: int | None
    percentiles: Mapping[int, int | None]
    at_least: Mapping[int, float | None]
    win_share: tuple[float | None, ...]
    mean_total_turns: float | None
    minutes: float | None
    warnings: tuple[str, ...]
    exact: bool
    margin: float | None  # of an estimated mean
    within: Mapping[float, float | None]
    jumps: tuple[JumpEffect, ...] | None
    lengths: Distribution = field(repr=False, compare=False)

    __repr__ = result_repr

    @cached_property
    def distribution(self) -> Array:
        """[n]: the probability that a game takes n turns, up to a million."""
        edges = np.arange(min(self.lengths.horizon, LONGEST_LISTED) + 1.0)
        return read_only(np.r_[0, np.trim_zeros(self.lengths.between(edges), "b")])

    @classmethod
    def of(
        cls,
        board: Board,
        lengths: Distribution,
        at_least: Iterable[int] = (),
        within: Iterable[float] = (),
        jumps: tuple[JumpEffect, ...] | None = None,
    ) -> "Analysis":
        return cls(
            board=board.without_lesson(),
            offset=board.offset,
            estimate=board.estimate,
            finish_probability=None if lengths.cut_off else lengths.finish_probability,
            mean=lengths.mean,
            std=lengths.std,
            median=lengths.median,
            mode=lengths.mode,
            shortest=lengths.shortest,
            percentiles=FrozenMap({q: lengths.percentile(q) for q in PERCENTILES}),
            at_least=FrozenMap(
                {n: lengths.at_least(n) if lengths.knows(n) else None for n in at_least}
            ),
            win_share=lengths.known_win_shares,
            mean_total_turns=lengths.mean_total_turns,
            minutes=minutes(board, lengths.mean_total_turns),
            warnings=board.warnings + ending_warnings(lengths),
            exact=lengths.exact,
            margin=lengths.margin,
            within=FrozenMap({m: lengths.within(m, board.seconds_per_turn) for m in within}),
            jumps=jumps,
            lengths=lengths,
        )


def analyze(
    board: Board,
    *,
    at_least: Iterable[int] = AT_LEAST,
    jumps: bool = False,
    within: Iterable[float] | float = (),
    positions: Iterable[int] | None = None,
) -> Analysis:
    """Work out how long a board's game takes.

    Args:
        board: The board, with its rules.
        at_least: Lengths, for the chance that a game takes at least so long.
        jumps: Whether to add each snake's and ladder's uses and effect.
        within: Times in minutes, for the chance that a game is over by then.
        positions: A square for each player, the next to move first, to begin in mid-game.

    Returns:
        The figures. They are exact, unless tokens capture each other.

    Raises:
        InputError: An argument is out of range, or of the wrong kind.
    """
    require_board(board)
    setup = GameSetup.of(board, positions)
    thresholds, times = checked_thresholds(at_least), checked_times(within)
    effects = run_to_end(jump_effect_steps(setup)) if jumps else None
    return Analysis.of(setup.board, distribution(setup), thresholds, times, effects)


def checked_thresholds(at_least: object) -> list[int]:
    return [
        require_int(turns, "at_least", 0, MAX_AT_LEAST)
        for turns in items_of(at_least) or [at_least]
    ]


def checked_times(within: object) -> list[float]:
    """Whole minutes become ints, which read better as keys."""
    times = [require_positive(time, "within", MAX_MINUTES) for time in items_of(within) or [within]]
    return [int(time) if time.is_integer() else time for time in times]
