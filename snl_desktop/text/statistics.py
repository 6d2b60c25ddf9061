"""A board's figures in words: tables of statistics, warnings and notes."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from snl_desktop.engine.distribution import Distribution, complement
from snl_desktop.engine.exact.distribution import ExactDistribution
from snl_desktop.engine.exact.squares import JumpEffect
from snl_desktop.engine.runtime.batches import thread_count
from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.game.board import Board
from snl_desktop.game.rules import Rules
from snl_desktop.i18n import N_, tr
from snl_desktop.text.numbers import (
    MISSING,
    Cell,
    Figure,
    duration,
    figure,
    number,
    percent,
    plus_minus,
    short,
    signed,
)
from snl_desktop.text.wording import Unit, counted, length_text

AT_LEAST = (50, 80)
PERCENTILES = (90, 95, 99)
SLOW_SECONDS = 20
TURNS_A_SECOND = 2e9  # a rough figure for one core, used only to decide whether to warn


class StatisticsRow(NamedTuple):
    name: str
    simulated: Cell
    answer: Cell


def answer_title(rules: Rules) -> str:
    return tr("Estimate") if rules.tokens_interact else tr("Exact")


def about(text: str, exact: bool) -> str:
    """Mark an estimate."""
    return text if exact else f"≈ {text}"


def statistics_rows(
    board: Board, run: Tally | None, answer: Distribution | None, at_least: Iterable[int] = AT_LEAST
) -> list[StatisticsRow]:
    """Set simulated figures beside exact or estimated ones. A side that is missing is blank."""
    run = run if run and run.games else None

    def row(name: str, cell: Callable[[Distribution], Cell]) -> StatisticsRow:
        return StatisticsRow(name, cell(run) if run else "", cell(answer) if answer else "")

    def percentile(q: int) -> StatisticsRow:
        return row(tr("{q}th percentile", q=q), lambda side: _length(side.percentile(q)))

    def chance(turns: int) -> StatisticsRow:
        def cell(side: Distribution) -> Figure:
            share = side.at_least(turns) if side.knows(turns) else None
            return share_figure(share, side if side is answer else None)

        return row(tr("At least {length}", length=length_text(board.rules, turns)), cell)

    never = complement(answer.finish_probability) if answer else 0
    return [
        StatisticsRow(tr("Games"), figure(run.games) if run else "", ""),
        StatisticsRow(
            tr("Unfinished"),
            figure(run.unfinished) if run else "",
            share_figure(None if answer and answer.cut_off else never, answer) if never else "",
        ),
        row(
            tr("Mean"),
            lambda side: MISSING if side is run and run.unfinished else mean_figure(side),
        ),
        row(tr("Std deviation"), lambda side: _length(side.std, 3)),
        row(tr("Minimum"), lambda side: figure(side.shortest)),
        StatisticsRow(tr("Maximum"), _longest(run) if run else "", ""),
        row(tr("Mode"), lambda side: _length(side.mode)),
        row(tr("Median"), lambda side: _length(side.median)),
        *map(percentile, PERCENTILES),
        *map(chance, at_least),
    ]


def mean_figure(lengths: Distribution, decimals: int = 3, *, in_full: bool = False) -> Figure:
    """Give the mean with any margin, or else why there is none."""
    if lengths.mean is None:
        return Figure(None, no_mean_reason(lengths))
    text = (figure if in_full else _length)(lengths.mean, decimals).text
    if lengths.margin is not None:
        text += f" ± {number(lengths.margin, decimals)}"
    return Figure(lengths.mean, text, lengths.margin)


def share_figure(share: float | None, source: Distribution | None, decimals: int = 2) -> Figure:
    """Give a share with its margin, if its source has one."""
    if share is None:
        return Figure(None, tr("unknown"))
    text, margin = percent(share, decimals), source.share_margin(share) if source else None
    if margin is not None:
        text += f" ± {number(max(100 * margin, 10**-decimals), decimals)}"
    return Figure(share, text, margin, is_share=True)


def _length(turns: float | None, decimals: int = 0) -> Figure:
    return Figure(turns, short(turns)) if turns and turns >= 1e9 else figure(turns, decimals)


def _longest(run: Tally) -> Cell:
    if run.unfinished:
        return tr("over {limit}", limit=number(run.max_turns))
    return figure(run.longest)


def no_mean_reason(lengths: Distribution) -> str:
    if not isinstance(lengths, ExactDistribution):
        return tr("not all ended")
    if lengths.shortest is None:
        return tr("never ends")
    return tr("too long to count") if lengths.surely_ends else tr("may never end")


def ending_warnings(lengths: Distribution) -> tuple[str, ...]:
    if isinstance(lengths, Tally) and lengths.unfinished:
        share, limit = percent(1 - lengths.finish_probability), Unit.ROUND.amount(lengths.max_turns)
        message = N_(
            "Of the games behind this estimate, {share} were stuck, or not over in {limit}."
        )
        if lengths.cut_off:
            message = N_(
                "Of the games behind this estimate, {share} were not over in {limit}. "
                "Whether they end is unknown."
            )
        return (tr(message, share=share, limit=limit),)
    if not isinstance(lengths, ExactDistribution):
        return ()
    if lengths.shortest is None:
        return (tr("This game never ends: there is no way to finish."),)
    if not lengths.surely_ends:
        chance = percent(lengths.finish_probability, 2)
        return (tr("This game may never end: the chance that it does is {chance}.", chance=chance),)
    if lengths.mean is None:
        return (tr("This game ends, but takes too long to count: over 1e290 turns."),)
    return ()


def unfinished_note(run: Tally) -> str:
    if not run.unfinished:
        return ""
    games, limit = counted(run.games, "game"), counted(run.max_turns, "turn")
    return tr(
        "{unfinished} of {games} did not finish (trapped, or over {limit}), so there is no "
        "mean, and nothing is known past that limit.",
        unfinished=number(run.unfinished),
        games=games,
        limit=limit,
    )


def effect_figure(jump: JumpEffect, decimals: int) -> Figure:
    if jump.effect is None or jump.margin is None:
        return Figure(jump.effect, signed(jump.effect, decimals))
    return Figure(jump.effect, f"≈ {signed(jump.effect, 2)} {plus_minus(jump.margin)}", jump.margin)


def surprise_note(jump: JumpEffect) -> str:
    """Point out a jump that does the opposite of what it seems to."""
    if jump.effect is None or abs(jump.effect) < (jump.margin or 1e-9):
        return ""
    if jump.end > jump.start:
        return tr("a ladder that slows the game") if jump.effect > 0 else ""
    return tr("a snake that speeds the game") if jump.effect < 0 else ""


def slow_run_warning(run: Tally, answer: Distribution, threads: int | None = None) -> str:
    """Say why a run will be slow on account of its board, if it will."""
    if not isinstance(answer, ExactDistribution):
        if answer.finish_probability > 0.99:
            return ""
        return tr("Many games on this board are very long, or never end, so this may take a while.")
    turns = min(answer.turns_of_play, run.max_turns)
    seconds = run.wanted * turns * run.board.rules.players / TURNS_A_SECOND / thread_count(threads)
    cut_off = answer.at_least(run.max_turns + 1) - (1 - answer.finish_probability)
    if turns < 1000 or (seconds < SLOW_SECONDS and cut_off < 0.01):
        return ""
    length, limit = answer.turns_of_play, counted(run.max_turns, "turn")
    warnings = [tr("Games on this board are very long: too long to count.")]
    if math.isfinite(length):
        warnings = [
            tr(
                "Games on this board are very long: about {length}.",
                length=Unit.TURN.amount(length),
            )
        ]
    if seconds >= 1:
        games, time = counted(run.wanted, "game"), duration(seconds / 60)
        warnings.append(tr("Playing {games} may take {time}.", games=games, time=time))
    if cut_off >= 0.99:
        warnings.append(tr("Nearly all will be given up after {limit}.", limit=limit))
    elif cut_off >= 0.01:
        share = percent(cut_off, 0)
        warnings.append(
            tr("About {share} will be given up after {limit}.", share=share, limit=limit)
        )
    return " ".join(warnings)
