"""What to say of a designed board."""

from snl_desktop.i18n import N_, all_of, tr
from snl_desktop.studies.design.order import DesignRequest
from snl_desktop.studies.design.run import Design, Improvement
from snl_desktop.text.numbers import duration, number, percent, plain, rough_percent
from snl_desktop.text.wording import capturing_note, jump_counts, length_text
from snl_desktop.ui.plots.search import goal_unit
from snl_desktop.ui.plots.spread import Spread


def share_of_games(share: float) -> str:
    if share == 0.9:
        return tr("nine games in ten")
    return tr("{share}% of games", share=plain(100 * share))


def headline(order: DesignRequest, best: Improvement) -> str:
    lines = []
    if order.goal != "within":
        length = goal_unit(order).amount(best.value, number(best.value, _decimals(order)))
        lines.append(tr("{length} on average", length=length))
    if order.within is not None:
        lines.append(_share_within(order, _in_time(order, best.within)))
    return "\n".join(lines)


def verdict(order: DesignRequest, found: Design) -> str:
    if order.is_open_ended:
        return tr("The best found; a better one may exist.")
    if found.reached:
        return tr("On target.")
    missed = []
    mean = found.minutes if order.in_minutes else found.mean
    if order.target is not None and (mean is None or abs(mean - order.target) > order.tolerance):
        length = goal_unit(order).amount(float(order.target), plain(order.target))
        missed.append(tr("an average of {length}", length=length))
    if order.within is not None and (found.within or 0) < order.share:
        missed.append(_share_within(order, share_of_games(order.share)))
    return tr("Not reached: {goals}. This is the nearest board found.", goals=all_of(missed))


def details(found: Design, spread: Spread | None) -> str:
    board = found.board
    if found.mean is None or found.minutes is None or spread is None:
        lines = [tr("Its games are too long to count.")]
    else:
        length = length_text(board.rules, found.mean, number(found.mean, 2))
        time, seconds = duration(found.minutes), plain(board.seconds_per_turn)
        average = N_("{length} on average: {time} at {seconds} s a turn.")
        lines = [spread.in_words(), tr(average, length=length, time=time, seconds=seconds)]
    jumps, offset = jump_counts(board), number(board.offset)
    lines.append(tr("{jumps}; offset {offset}.", jumps=jumps, offset=offset))
    return "\n".join([*lines, capturing_note(board.rules)]).strip()


def _share_within(order: DesignRequest, share: str) -> str:
    return tr("{share} within {limit} min", share=share, limit=plain(order.within or 0))


def _in_time(order: DesignRequest, share: float | None) -> str:
    """A share that falls short is never rounded up to the one that was asked for."""
    if share is None or share >= order.share:
        return percent(share)
    if share < 0.001:
        return rough_percent(share)
    enough = (d for d in range(1, 7) if percent(share, d) != percent(order.share, d))
    return percent(share, next(enough, 1))


def _decimals(order: DesignRequest) -> int:
    """Enough to show the difference that the search is after."""
    if order.target is None:
        return 5 if order.goal == "fastest" else 1
    return next((places for places in range(2, 9) if 10**-places <= order.tolerance), 9)
