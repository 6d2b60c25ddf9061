"""A board's exact figures."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from snl_desktop.engine.exact.distribution import ExactDistribution
from snl_desktop.engine.exact.jump_effects import JumpEffect, jump_effect_steps
from snl_desktop.engine.runtime.batches import last
from snl_desktop.game.board import Board, require_board
from snl_desktop.game.checks import items_of, whole
from snl_desktop.game.formatting import percent
from snl_desktop.game.frozen import FrozenMap

PERCENTILES = (90, 95, 99)
AT_LEAST = (50, 80)
MAX_AT_LEAST = 10**18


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
    at_least: Mapping[int, float]
    win_share: tuple[float, ...]
    mean_total_turns: float | None
    minutes: float | None
    warnings: tuple[str, ...]
    jumps: tuple[JumpEffect, ...] | None
    lengths: ExactDistribution = field(repr=False, compare=False)


def analyze(board: Board, *, at_least: Iterable[int] = AT_LEAST, jumps: bool = False) -> Analysis:
    """The exact figures of a board; with `jumps`, also what each snake and ladder is worth."""
    require_board(board)
    asked = items_of(at_least) or [at_least]
    thresholds = [whole(turns, "at_least", 0, MAX_AT_LEAST) for turns in asked]
    lengths = ExactDistribution(board)
    return Analysis(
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
        at_least=FrozenMap({turns: lengths.at_least(turns) for turns in thresholds}),
        win_share=lengths.win_share,
        mean_total_turns=lengths.mean_total_turns,
        minutes=minutes(board, lengths.mean_total_turns),
        warnings=board.warnings + ending_warnings(lengths),
        jumps=last(jump_effect_steps(board)) if jumps else None,
        lengths=lengths,
    )


def minutes(board: Board, total_turns: float | None) -> float | None:
    return None if total_turns is None else total_turns / 60 * board.seconds_per_turn


def ending_warnings(lengths: ExactDistribution) -> tuple[str, ...]:
    if lengths.shortest is None:
        return ("This game never ends: there is no way to finish.",)
    if not lengths.surely_ends:
        chance = percent(lengths.finish_probability, 2)
        return (f"This game may never end: the chance that it does is {chance}.",)
    if lengths.mean is None:
        return ("This game ends, but takes too long to count: over 1e290 turns.",)
    return ()


def no_mean_reason(lengths: ExactDistribution) -> str:
    if lengths.shortest is None:
        return "never ends"
    return "too long to count" if lengths.surely_ends else "may never end"
