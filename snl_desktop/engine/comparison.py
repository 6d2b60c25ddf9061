"""Simulated figures set beside exact ones, as text."""

from collections.abc import Callable, Iterable

from snl_desktop.engine.analysis import AT_LEAST, PERCENTILES, no_mean_reason
from snl_desktop.engine.exact import ExactLengths
from snl_desktop.engine.lengths import Lengths
from snl_desktop.engine.tally import Tally
from snl_desktop.game.board import Board
from snl_desktop.game.wording import MISSING, length_unit, number, percent, short

Row = tuple[str, str, str]


def comparison(
    board: Board, run: Tally | None, exact: ExactLengths | None, at_least: Iterable[int] = AT_LEAST
) -> list[Row]:
    """Rows of name, simulated and exact. A side that is missing is left blank."""
    run = run if run and run.games else None

    def row(name: str, figure: Callable[[Lengths], str]) -> Row:
        return name, figure(run) if run else "", figure(exact) if exact else ""

    def percentile(q: int) -> Row:
        return row(f"{q}th percentile", lambda side: _length(side.percentile(q)))

    def chance(turns: int) -> Row:
        name = f"At least {turns:,} {length_unit(board.rules)}s"
        return row(name, lambda side: percent(side.at_least(turns), 2))

    never = None if exact is None else 1 - exact.finish_probability
    return [
        ("Games", number(run.games) if run else "", ""),
        ("Unfinished", number(run.unfinished) if run else "", percent(never, 2) if never else ""),
        ("Mean", _simulated_mean(run) if run else "", _exact_mean(exact) if exact else ""),
        row("Std deviation", lambda side: _length(side.std, 3)),
        row("Minimum", lambda side: number(side.shortest)),
        ("Maximum", number(run.longest) if run else "", ""),
        row("Mode", lambda side: _length(side.mode)),
        row("Median", lambda side: _length(side.median)),
        *map(percentile, PERCENTILES),
        *map(chance, at_least),
    ]


def _length(turns: float | None, decimals: int = 0) -> str:
    return short(turns) if turns and turns >= 1e9 else number(turns, decimals)


def _simulated_mean(run: Tally) -> str:
    if run.mean is None:
        return MISSING
    return number(run.mean, 3) + ("" if run.margin is None else f" ± {number(run.margin, 3)}")


def _exact_mean(exact: ExactLengths) -> str:
    return no_mean_reason(exact) if exact.mean is None else _length(exact.mean, 3)
