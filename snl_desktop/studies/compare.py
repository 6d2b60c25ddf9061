"""What if? A board beside the boards that differ from it in one way."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal, NamedTuple, get_args

from snl_desktop.engine import estimate
from snl_desktop.engine.distribution import minutes
from snl_desktop.engine.runtime.batches import Steps, run_to_end
from snl_desktop.game.board import Board, require_board
from snl_desktop.game.checks import InputError, require_choice, require_positive
from snl_desktop.game.rules import MAX_PLAYERS, RULES
from snl_desktop.game.setup import GameSetup
from snl_desktop.i18n import tr, trn
from snl_desktop.studies.analysis import MAX_MINUTES
from snl_desktop.text.numbers import duration, number
from snl_desktop.text.statistics import no_mean_reason
from snl_desktop.text.wording import Unit, dice_to_roll, fill, rule_phrase, special_name

Vary = Literal["changes", "dice", "players"]
COMMON_DICE = ("d4", "d6", "d8", "d12", "d20", "2d6")
ALL_DICE = (*(f"d{sides}" for sides in range(2, 31)), "2d6")


@dataclass(frozen=True)
class Row:
    change: str
    board: Board
    mean: float | None
    minutes: float | None
    within: float | None  # the chance of finishing in the time given
    exact: bool
    margin: float | None  # of an estimated mean
    no_mean_reason: str = field(repr=False)  # "" if there is a mean
    within_margin: float | None = field(repr=False)

    def effect(self, unchanged: "Row") -> str:
        """Write "4.0 minutes shorter"."""
        if self is unchanged:
            return ""
        if self.minutes is None:
            return self.no_mean_reason
        if unchanged.minutes is None:
            return tr("sure to end") if self.exact else tr("every game ended")
        if not self.differs_from(unchanged):
            if self.exact and unchanged.exact:
                return tr("no difference")
            return tr("no clear difference")
        change = self.minutes - unchanged.minutes
        time = Unit.MINUTE.amount(abs(change)) if abs(change) < 120 else duration(abs(change))
        if abs(change) < 1:
            time = trn("{n} second", "{n} seconds", round(60 * abs(change)))
        return tr("{time} shorter", time=time) if change < 0 else tr("{time} longer", time=time)

    def differs_from(self, unchanged: "Row") -> bool:
        """Say whether their times are known, and further apart than chance or half a second."""
        if self.minutes is None or unchanged.minutes is None:
            return False
        margin = max(self.minutes_margin + unchanged.minutes_margin, 0.5 / 60)
        return abs(self.minutes - unchanged.minutes) > margin

    @property
    def minutes_margin(self) -> float:
        return (self.margin or 0) / (self.mean or 1) * (self.minutes or 0)


@dataclass(frozen=True)
class Comparison:
    rows: tuple[Row, ...]  # the unchanged board first
    share_done: float = field(default=1.0, repr=False)
    is_whole: bool = field(default=True, repr=False)  # every row is there, if only roughly

    def __repr__(self) -> str:
        lines = (f"    {row.change}: mean {number(row.mean, 2)}" for row in self.rows)
        return "\n".join(["Comparison(rows=(", *lines, "))"])


class _Variant(NamedTuple):
    change: str
    board: Board


def compare(board: Board, *, vary: Vary = "changes", within: float | None = None) -> Comparison:
    """Compare a board with those that differ from it in one way.

    Args:
        board: The board, with its rules.
        vary: "changes" for single changes, or "dice", or "players".
        within: A time in minutes, for each row's chance of being over by then.

    Returns:
        A row for each board: the unchanged one first, and changes from the shortest game up.

    Raises:
        InputError: An argument is out of range, or of the wrong kind.
    """
    return run_to_end(comparison_steps(board, vary, within))


def comparison_steps(board: Board, vary: Vary, within: float | None) -> Steps[Comparison]:
    """Yield rows once the unchanged board is known. Estimates come last, and roughly at first."""
    require_board(board)
    require_choice(vary, "vary", get_args(Vary))
    time = None if within is None else require_positive(within, "within", MAX_MINUTES)
    yield Comparison((), share_done=0.0, is_whole=False)
    board = board.without_lesson()
    variants = [_Variant(tr("As it is"), board), *_VARIANTS[vary](board)]
    estimated = [each for each in variants if each.board.rules.tokens_interact]
    work = [(each, estimate.GAMES) for each in variants if each not in estimated]
    for games in (estimate.LEAST_GAMES, estimate.GAMES):
        work += [(each, games) for each in estimated]
    found: dict[str, Row] = {}
    for done, (variant, games) in enumerate(work, 1):
        found[variant.change] = _row(variant, games, time)
        if variants[0].change in found:
            unchanged, *others = (found[each.change] for each in variants if each.change in found)
            if vary == "changes":
                others.sort(key=lambda row: (row.minutes is None, row.minutes))
            is_whole = len(found) == len(variants)
            yield Comparison((unchanged, *others), done / len(work), is_whole)


def _row(variant: _Variant, games: int, within: float | None) -> Row:
    board = variant.board
    lengths = run_to_end(estimate.distribution_steps(GameSetup.of(board), games))
    share = None if within is None else lengths.within(within, board.seconds_per_turn)
    return Row(
        change=variant.change,
        board=board,
        mean=lengths.mean,
        minutes=minutes(board, lengths.mean_total_turns),
        within=share,
        exact=lengths.exact,
        margin=lengths.margin,
        no_mean_reason="" if lengths.mean else no_mean_reason(lengths),
        within_margin=None if share is None else lengths.share_margin(share),
    )


def _with_each(board: Board, rule: str, values: Iterable[object]) -> Iterator[Board]:
    """Leaves out the board itself, and what its other rules forbid."""
    for value in values:
        with suppress(InputError):
            if (rules := board.rules.changed(rule, value)) != board.rules:
                yield replace(board, rules=rules)


def _other_dice(board: Board, dice: Iterable[str]) -> Iterator[_Variant]:
    for other in _with_each(board, "dice", dice):
        yield _Variant(tr("Roll {dice}", dice=dice_to_roll(other.rules)), other)


def _other_players(board: Board) -> Iterator[_Variant]:
    for other in _with_each(board, "players", range(1, MAX_PLAYERS + 1)):
        yield _Variant(rule_phrase(other.rules, "players"), other)


def _single_changes(board: Board) -> Iterator[_Variant]:
    for rule in (rule for rule in RULES if rule.applies(board.rules)):
        for other in _with_each(board, rule.name, rule.values.offered):
            if words := rule.values.words(getattr(other.rules, rule.name)).change:
                yield _Variant(fill(words, other.rules, other.squares), other)
    yield from _other_dice(board, COMMON_DICE)
    for start, end in board.jumps.items():
        if end < start:
            with suppress(InputError):  # without it, a turn might never end
                yield _Variant(
                    tr("Take out the snake {start} → {end}", start=start, end=end),
                    board.without_jump(start),
                )
    for square, special in board.specials.items():
        with suppress(InputError):
            change = tr(
                "Take “{special}” off {square}", special=special_name(special), square=square
            )
            yield _Variant(change, board.with_special(square, None))


_VARIANTS: dict[Vary, Callable[[Board], Iterator[_Variant]]] = {
    "changes": _single_changes,
    "dice": partial(_other_dice, dice=ALL_DICE),
    "players": _other_players,
}
