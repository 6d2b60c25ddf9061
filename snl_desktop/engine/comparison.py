"""Simulated figures set beside exact ones, as text."""

import math
from collections.abc import Callable, Iterable

from snl_desktop.engine.analysis import AT_LEAST, PERCENTILES, no_mean_reason
from snl_desktop.engine.distribution import Distribution
from snl_desktop.engine.exact.distribution import ExactDistribution
from snl_desktop.engine.runtime.batches import thread_count
from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.game.board import Board
from snl_desktop.game.formatting import MISSING, counted, duration, number, percent, short
from snl_desktop.game.wording import length_unit

UNKNOWN = "unknown"
SLOW_SECONDS = 20
TURNS_A_SECOND = 2e9  # a rough figure for one core, used only to decide whether to warn
Row = tuple[str, str, str]


def comparison(
    board: Board,
    run: Tally | None,
    exact: ExactDistribution | None,
    at_least: Iterable[int] = AT_LEAST,
) -> list[Row]:
    """Rows of name, simulated and exact. A side that is missing is left blank."""
    run = run if run and run.games else None

    def row(name: str, figure: Callable[[Distribution], str]) -> Row:
        return name, figure(run) if run else "", figure(exact) if exact else ""

    def percentile(q: int) -> Row:
        return row(f"{q}th percentile", lambda side: _length(side.percentile(q)))

    def chance(turns: int) -> Row:
        name = f"At least {turns:,} {length_unit(board.rules)}s"
        return row(
            name, lambda side: percent(side.at_least(turns), 2) if side.knows(turns) else UNKNOWN
        )

    never = None if exact is None else 1 - exact.finish_probability
    return [
        ("Games", number(run.games) if run else "", ""),
        ("Unfinished", number(run.unfinished) if run else "", percent(never, 2) if never else ""),
        ("Mean", _simulated_mean(run) if run else "", _exact_mean(exact) if exact else ""),
        row("Std deviation", lambda side: _length(side.std, 3)),
        row("Minimum", lambda side: number(side.shortest)),
        ("Maximum", _longest(run) if run else "", ""),
        row("Mode", lambda side: _length(side.mode)),
        row("Median", lambda side: _length(side.median)),
        *map(percentile, PERCENTILES),
        *map(chance, at_least),
    ]


def _length(turns: float | None, decimals: int = 0) -> str:
    return short(turns) if turns and turns >= 1e9 else number(turns, decimals)


def _longest(run: Tally) -> str:
    return f"over {number(run.max_turns)}" if run.unfinished else number(run.longest)


def _simulated_mean(run: Tally) -> str:
    if run.mean is None:
        return MISSING
    return number(run.mean, 3) + ("" if run.margin is None else f" ± {number(run.margin, 3)}")


def _exact_mean(exact: ExactDistribution) -> str:
    return no_mean_reason(exact) if exact.mean is None else _length(exact.mean, 3)


def slow_run_warning(run: Tally, exact: ExactDistribution, threads: int | None = None) -> str:
    """Why a run will be slow on account of its board, or ""."""
    turns = min(exact.turns_of_play, run.max_turns)
    seconds = run.wanted * turns * run.board.rules.players / TURNS_A_SECOND / thread_count(threads)
    cut_off = exact.at_least(run.max_turns + 1) - (1 - exact.finish_probability)
    if turns < 1000 or (seconds < SLOW_SECONDS and cut_off < 0.01):
        return ""
    length = exact.turns_of_play
    how_long = f"about {short(length)} turns" if math.isfinite(length) else "too long to count"
    warning = f"Games on this board are very long: {how_long}."
    if seconds >= 1:
        warning += f" Playing {counted(run.wanted, 'game')} may take {duration(seconds / 60)}."
    if cut_off >= 0.01:
        share = f"About {percent(cut_off, 0)}" if cut_off < 0.99 else "Nearly all"
        warning += f" {share} will be given up after {run.max_turns:,} turns."
    return warning
