"""A board's figures: exact, unless its tokens capture each other."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from snl_desktop.engine.distribution import LONGEST_LISTED, Distribution
from snl_desktop.engine.estimate import distribution
from snl_desktop.engine.exact.distribution import ExactDistribution
from snl_desktop.engine.exact.jump_effects import JumpEffect, jump_effect_steps
from snl_desktop.engine.runtime.batches import last
from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.game.arrays import Array, read_only
from snl_desktop.game.board import Board, require_board
from snl_desktop.game.checks import items_of, positive, whole
from snl_desktop.game.contest import Contest
from snl_desktop.game.formatting import counted, percent
from snl_desktop.game.frozen import FrozenMap

PERCENTILES = (90, 95, 99)
AT_LEAST = (50, 80)
MAX_AT_LEAST = 10**18
MAX_MINUTES = 1e15


@dataclass(frozen=True)
class Analysis:
    board: Board
    offset: int
    estimate: float
    finish_probability: float
    mean: float | None
    std: float | None
    median: int | None
    mode: int | None
    shortest: int | None
    percentiles: Mapping[int, int | None]
    at_least: Mapping[int, float | None]
    win_share: tuple[float, ...]
    mean_total_turns: float | None
    minutes: float | None
    warnings: tuple[str, ...]
    exact: bool
    margin: float | None  # of an estimated mean
    within: Mapping[float, float | None]
    jumps: tuple[JumpEffect, ...] | None
    lengths: Distribution = field(repr=False, compare=False)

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
            board=board,
            offset=board.offset,
            estimate=board.estimate,
            finish_probability=lengths.finish_probability,
            mean=lengths.mean,
            std=lengths.std,
            median=lengths.median,
            mode=lengths.mode,
            shortest=lengths.shortest,
            percentiles=FrozenMap({q: lengths.percentile(q) for q in PERCENTILES}),
            at_least=FrozenMap(
                {n: lengths.at_least(n) if lengths.knows(n) else None for n in at_least}
            ),
            win_share=lengths.win_share,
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
    """The figures of a board, or of the rest of a game from `positions`.

    `within` lists times in minutes. `jumps` adds each snake's and ladder's uses and effect.
    """
    require_board(board)
    contest = Contest.of(board, positions)
    thresholds, times = checked_thresholds(at_least), checked_times(within)
    effects = last(jump_effect_steps(contest)) if jumps else None
    return Analysis.of(contest.board, distribution(contest), thresholds, times, effects)


def checked_thresholds(at_least: object) -> list[int]:
    return [whole(turns, "at_least", 0, MAX_AT_LEAST) for turns in items_of(at_least) or [at_least]]


def checked_times(within: object) -> list[float]:
    """Whole minutes become ints, which read better as keys."""
    times = [positive(time, "within", MAX_MINUTES) for time in items_of(within) or [within]]
    return [int(time) if time.is_integer() else time for time in times]


def minutes(board: Board, total_turns: float | None) -> float | None:
    return None if total_turns is None else total_turns / 60 * board.seconds_per_turn


def ending_warnings(lengths: Distribution) -> tuple[str, ...]:
    if isinstance(lengths, Tally) and lengths.unfinished:
        share, limit = percent(1 - lengths.finish_probability), counted(lengths.max_turns, "round")
        return (f"Of the games behind this estimate, {share} were stuck, or not over in {limit}.",)
    if not isinstance(lengths, ExactDistribution):
        return ()
    if lengths.shortest is None:
        return ("This game never ends: there is no way to finish.",)
    if not lengths.surely_ends:
        chance = percent(lengths.finish_probability, 2)
        return (f"This game may never end: the chance that it does is {chance}.",)
    if lengths.mean is None:
        return ("This game ends, but takes too long to count: over 1e290 turns.",)
    return ()


def no_mean_reason(lengths: Distribution) -> str:
    if not isinstance(lengths, ExactDistribution):
        return "not all ended"
    if lengths.shortest is None:
        return "never ends"
    return "too long to count" if lengths.surely_ends else "may never end"
