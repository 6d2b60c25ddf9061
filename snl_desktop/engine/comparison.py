"""Simulated figures set beside exact or estimated ones, as text."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from snl_desktop.engine.analysis import AT_LEAST, PERCENTILES, no_mean_reason
from snl_desktop.engine.distribution import Distribution
from snl_desktop.engine.exact.distribution import ExactDistribution
from snl_desktop.engine.runtime.batches import thread_count
from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.game.board import Board
from snl_desktop.game.chances import complement
from snl_desktop.game.formatting import MISSING, counted, duration, number, percent, short
from snl_desktop.game.rules import Rules
from snl_desktop.game.wording import length_unit

UNKNOWN = "unknown"
SLOW_SECONDS = 20
TURNS_A_SECOND = 2e9  # a rough figure for one core, used only to decide whether to warn


class Row(NamedTuple):
    name: str
    simulated: str
    answer: str


def answer_title(rules: Rules) -> str:
    return "Estimate" if rules.tokens_interact else "Exact"


def comparison(
    board: Board, run: Tally | None, answer: Distribution | None, at_least: Iterable[int] = AT_LEAST
) -> list[Row]:
    """A side that is missing is left blank."""
    run = run if run and run.games else None

    def row(name: str, figure: Callable[[Distribution], str]) -> Row:
        return Row(name, figure(run) if run else "", figure(answer) if answer else "")

    def percentile(q: int) -> Row:
        return row(f"{q}th percentile", lambda side: _length(side.percentile(q)))

    def chance(turns: int) -> Row:
        def figure(side: Distribution) -> str:
            share = side.at_least(turns) if side.knows(turns) else None
            return share_text(share, side if side is answer else None)

        return row(f"At least {turns:,} {length_unit(board.rules)}s", figure)

    never = complement(answer.finish_probability) if answer else 0
    return [
        Row("Games", number(run.games) if run else "", ""),
        Row(
            "Unfinished",
            number(run.unfinished) if run else "",
            share_text(never, answer) if never else "",
        ),
        Row("Mean", _simulated_mean(run) if run else "", mean_text(answer) if answer else ""),
        row("Std deviation", lambda side: _length(side.std, 3)),
        row("Minimum", lambda side: number(side.shortest)),
        Row("Maximum", _longest(run) if run else "", ""),
        row("Mode", lambda side: _length(side.mode)),
        row("Median", lambda side: _length(side.median)),
        *map(percentile, PERCENTILES),
        *map(chance, at_least),
    ]


def mean_text(lengths: Distribution, decimals: int = 3, *, in_full: bool = False) -> str:
    """With its margin, if it has one."""
    if lengths.mean is None:
        return no_mean_reason(lengths)
    write = number if in_full else _length
    margin = "" if lengths.margin is None else f" ± {number(lengths.margin, decimals)}"
    return write(lengths.mean, decimals) + margin


def share_text(share: float | None, source: Distribution | None, decimals: int = 2) -> str:
    """With its margin, if its source gives it one."""
    if share is None:
        return UNKNOWN
    margin = source.share_margin(share) if source else None
    if margin is None:
        return percent(share, decimals)
    return f"{percent(share, decimals)} ± {max(100 * margin, 10**-decimals):.{decimals}f}"


def _length(turns: float | None, decimals: int = 0) -> str:
    return short(turns) if turns and turns >= 1e9 else number(turns, decimals)


def _longest(run: Tally) -> str:
    return f"over {number(run.max_turns)}" if run.unfinished else number(run.longest)


def _simulated_mean(run: Tally) -> str:
    return MISSING if run.mean is None else mean_text(run)


def slow_run_warning(run: Tally, answer: Distribution, threads: int | None = None) -> str:
    """Why a run will be slow on account of its board, or ""."""
    if not isinstance(answer, ExactDistribution):
        if answer.finish_probability > 0.99:
            return ""
        return "Many games on this board are very long, or never end, so this may take a while."
    turns = min(answer.turns_of_play, run.max_turns)
    seconds = run.wanted * turns * run.board.rules.players / TURNS_A_SECOND / thread_count(threads)
    cut_off = answer.at_least(run.max_turns + 1) - (1 - answer.finish_probability)
    if turns < 1000 or (seconds < SLOW_SECONDS and cut_off < 0.01):
        return ""
    length = answer.turns_of_play
    how_long = f"about {short(length)} turns" if math.isfinite(length) else "too long to count"
    warning = f"Games on this board are very long: {how_long}."
    if seconds >= 1:
        warning += f" Playing {counted(run.wanted, 'game')} may take {duration(seconds / 60)}."
    if cut_off >= 0.01:
        share = f"About {percent(cut_off, 0)}" if cut_off < 0.99 else "Nearly all"
        warning += f" {share} will be given up after {run.max_turns:,} turns."
    return warning
