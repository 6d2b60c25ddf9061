"""What to design, checked, and what the search then aims at."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from snl_desktop.engine.distribution import TIE, turns_in
from snl_desktop.engine.simulation.stream import chosen_seed
from snl_desktop.game.board import Board, require_board
from snl_desktop.game.checks import InputError, require_int, require_list, require_positive
from snl_desktop.i18n import tr
from snl_desktop.studies.analysis import MAX_MINUTES
from snl_desktop.studies.quota import JumpQuota, free_squares
from snl_desktop.text.numbers import plain

FASTEST, SLOWEST, ANY_MEAN = 0.0, math.inf, -1.0  # in place of a mean
Goal = Literal["mean", "minutes", "fastest", "slowest", "within"]  # the last: a deadline alone
TOLERANCE, TIME_LIMIT = 0.01, 10.0
SHARE = 0.9
ESTIMATE_TOLERANCE = 0.01  # of the target: as near as an estimated mean is asked to come
MAX_TIME_LIMIT = 86_400
LEAST_PATIENCE = 4  # seconds to look for a first legal board, however short the time limit


class Aim(NamedTuple):
    mean: float
    in_total_turns: bool  # rather than in rounds
    deadline: float  # in total turns; infinite for none
    late: float  # the share of games that may pass it


@dataclass(frozen=True)
class DesignRequest:
    """What to design. Made by `design_request`, which checks it."""

    kept: Board  # the size, the rules, and the jumps that stay
    quota: JumpQuota  # the jumps to add
    goal: Goal
    target: float | None
    tolerance: float
    time_limit: float
    any_shape: bool
    seed: int
    within: float | None = None  # minutes, in which `share` of the games are to end
    share: float = SHARE

    @property
    def in_minutes(self) -> bool:
        return self.goal in ("minutes", "within")

    @property
    def aim(self) -> Aim:
        mean = {"fastest": FASTEST, "slowest": SLOWEST}.get(self.goal, ANY_MEAN)
        deadline = math.inf
        if self.within is not None:
            deadline = float(turns_in(self.within, self.kept.seconds_per_turn))
        return Aim(
            mean=mean if self.target is None else self.target / self.unit,
            in_total_turns=self.in_minutes,
            deadline=deadline,
            late=1 - self.share,
        )

    @property
    def is_open_ended(self) -> bool:
        return self.goal in ("fastest", "slowest")

    @property
    def unit(self) -> float:
        """How much of the goal's unit a turn is: total turns are what make minutes."""
        return self.kept.seconds_per_turn / 60 if self.in_minutes else 1.0

    @property
    def patience(self) -> float:
        """Seconds to look for a first legal board. With no jump to place, there is no looking."""
        return max(self.time_limit if self.quota.jumps else 0, LEAST_PATIENCE)

    def is_met_by(self, value: float, in_time: float | None) -> bool:
        return self.is_on_target(value) and (
            self.within is None or (in_time or 0) >= self.share - TIE
        )

    def is_on_target(self, value: float) -> bool:
        return self.target is None or abs(value - self.target) <= self.tolerance

    def board(self, jumps: Iterable[tuple[int, int]]) -> Board:
        return replace(self.kept, jumps=dict(jumps), name="")


def one_goal(
    mean: float | None, minutes: float | None, fastest: bool, slowest: bool, within: float | None
) -> tuple[Goal, float | None]:
    goals: list[tuple[Goal, float | None, bool]] = [
        ("mean", mean, mean is not None),
        ("minutes", minutes, minutes is not None),
        ("fastest", None, fastest),
        ("slowest", None, slowest),
    ]
    chosen = [(goal, target) for goal, target, given in goals if given]
    if not chosen and within is not None:
        return "within", None
    if len(chosen) != 1:
        raise InputError("Give exactly one goal: mean, minutes, fastest or slowest; or within.")
    return chosen[0]


def design_request(
    board: Board | None,
    goal: Goal,
    target: float | None,
    quota: JumpQuota,
    *,
    tolerance: float,
    time_limit: float,
    keep: Iterable[int],
    seed: int | None,
    any_shape: bool,
    within: float | None = None,
    share: float = SHARE,
) -> DesignRequest:
    board = Board() if board is None else board
    require_board(board)
    kept = _kept_jumps(board, keep)
    ladders = sum(end > start for start, end in kept.jumps.items())
    have = JumpQuota(len(kept.jumps) - ladders, ladders, quota.max_offset)
    added = JumpQuota(quota.snakes - have.snakes, quota.ladders - have.ladders, quota.max_offset)
    if min(added.snakes, added.ladders) < 0:
        raise InputError(
            "{have} are to be kept, but the board is to have only {quota}.", have=have, quota=quota
        )
    added.require_room(len(free_squares(kept)), kept.offset)
    if added.jumps and board.rows == 1 and not any_shape:
        raise InputError("On a board of one row, jumps must lie within a row: allow any shape.")
    if target is not None:
        target = require_positive(target, goal, 1e100)
        if goal == "mean" and target < 1:
            raise InputError(
                "No game is shorter than one turn, so the mean cannot be {target}.",
                target=plain(target),
            )
    if within is not None and goal in ("fastest", "slowest"):
        raise InputError(
            "within goes beside a mean or minutes, or alone, but not with {goal}.", goal=goal
        )
    if within is not None or goal == "within":
        within = require_positive(within, "within", MAX_MINUTES)
    tolerance = require_positive(tolerance, "tolerance", 1e100)
    if target is not None and board.rules.tokens_interact:
        tolerance = max(tolerance, ESTIMATE_TOLERANCE * target)
    return DesignRequest(
        kept=kept,
        quota=added,
        goal=goal,
        target=target,
        tolerance=tolerance,
        time_limit=require_positive(time_limit, "time_limit", MAX_TIME_LIMIT),
        any_shape=bool(any_shape),
        seed=chosen_seed(seed),
        within=within,
        share=require_positive(share, "share", 1),
    )


def _kept_jumps(board: Board, keep: Iterable[int]) -> Board:
    squares = require_list(keep, "keep", "[16, 48]")
    starts = [require_int(start, tr("A square to keep"), 1, board.squares) for start in squares]
    for start in starts:
        if start not in board.jumps:
            raise InputError(
                "No jump starts on square {start}, so there is none to keep.", start=start
            )
    return replace(board.without_lesson(), jumps={start: board.jumps[start] for start in starts})
