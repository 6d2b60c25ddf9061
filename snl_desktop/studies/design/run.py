"""Boards made to order."""

import math
import time
from collections.abc import Iterable
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from snl_desktop.engine.analysis import minutes as minutes_of
from snl_desktop.engine.exact.distribution import without_capturing
from snl_desktop.engine.runtime.batches import HEARTBEAT_SECONDS, Steps, last, thread_count
from snl_desktop.engine.simulation.stream import chosen_seed
from snl_desktop.game.arrays import Array
from snl_desktop.game.board import Board, require_board
from snl_desktop.game.checks import items_of, positive, whole
from snl_desktop.game.errors import InputError, shown
from snl_desktop.studies.quota import ANY_OFFSET, LADDERS, SNAKES, JumpQuota, free_squares

if TYPE_CHECKING:
    from snl_desktop.studies.design.search import Find, Search

Goal = Literal["mean", "minutes", "fastest", "slowest"]
TOLERANCE, TIME_LIMIT = 0.01, 10.0
MAX_TIME_LIMIT = 86_400
LEAST_PATIENCE = 4  # seconds to look for a first legal board, however short the time limit


@dataclass(frozen=True)
class Order:
    """What to design. Made by `place_order`, which checks it."""

    kept: Board  # the size, the rules, and the jumps that stay
    quota: JumpQuota  # the jumps to add
    goal: Goal
    target: float | None
    tolerance: float
    time_limit: float
    any_shape: bool
    seed: int

    @property
    def unit(self) -> float:
        """How much of the goal's unit a turn is: total turns are what make minutes."""
        return self.kept.seconds_per_turn / 60 if self.goal == "minutes" else 1.0

    @property
    def patience(self) -> float:
        """Seconds to look for a first legal board. With no jump to place, there is no looking."""
        return max(self.time_limit if self.quota.jumps else 0, LEAST_PATIENCE)

    def is_met_by(self, value: float) -> bool:
        return self.target is not None and abs(value - self.target) <= self.tolerance

    def board(self, jumps: Iterable[tuple[int, int]]) -> Board:
        return replace(self.kept, jumps=dict(jumps), name="Designed board")


class Improvement(NamedTuple):
    seconds: float
    value: float  # in the goal's unit
    draft: bool


@dataclass(frozen=True)
class Progress:
    order: Order
    seconds: float = 0.0
    board: Board | None = None
    history: tuple[Improvement, ...] = ()


@dataclass(frozen=True)
class Design:
    board: Board
    mean: float | None
    minutes: float | None
    reached: bool

    @classmethod
    def of(cls, progress: Progress) -> "Design":
        """The best board so far, with figures from the exact analysis rather than the search's."""
        order, board = progress.order, progress.board
        if board is None:
            raise InputError("The search was stopped before it had found any board.")
        exact = without_capturing(board)
        minutes = minutes_of(board, exact.mean_total_turns)
        value = minutes if order.goal == "minutes" else exact.mean
        reached = order.target is None or order.is_met_by(value or math.inf)
        return cls(board, exact.mean, minutes, reached)


def design(
    board: Board | None = None,
    *,
    mean: float | None = None,
    minutes: float | None = None,
    fastest: bool = False,
    slowest: bool = False,
    snakes: int = SNAKES,
    ladders: int = LADDERS,
    max_offset: int | None = None,
    tolerance: float = TOLERANCE,
    time_limit: float = TIME_LIMIT,
    keep: Iterable[int] = (),
    seed: int | None = None,
    any_shape: bool = False,
) -> Design:
    """Search for a board of `board`'s size and rules that meets one goal.

    `keep` lists the start squares of `board`'s jumps that must stay; they count towards `snakes`
    and `ladders`.
    """
    goal, target = one_goal(mean, minutes, fastest, slowest)
    quota = JumpQuota.checked(snakes, ladders, max_offset)
    order = place_order(board, goal, target, quota, tolerance, time_limit, keep, seed, any_shape)
    return Design.of(last(design_steps(order)))


def one_goal(
    mean: float | None, minutes: float | None, fastest: bool, slowest: bool
) -> tuple[Goal, float | None]:
    goals: list[tuple[Goal, float | None, bool]] = [
        ("mean", mean, mean is not None),
        ("minutes", minutes, minutes is not None),
        ("fastest", None, fastest),
        ("slowest", None, slowest),
    ]
    chosen = [(goal, target) for goal, target, given in goals if given]
    if len(chosen) != 1:
        raise InputError("Give exactly one goal: mean, minutes, fastest or slowest.")
    return chosen[0]


def place_order(
    board: Board | None,
    goal: Goal,
    target: float | None,
    quota: JumpQuota,
    tolerance: float,
    time_limit: float,
    keep: Iterable[int],
    seed: int | None,
    any_shape: bool,
) -> Order:
    board = Board() if board is None else board
    require_board(board)
    kept = _kept_jumps(board, keep)
    ladders = sum(end > start for start, end in kept.jumps.items())
    have = JumpQuota(len(kept.jumps) - ladders, ladders, quota.max_offset)
    added = JumpQuota(quota.snakes - have.snakes, quota.ladders - have.ladders, quota.max_offset)
    if min(added.snakes, added.ladders) < 0:
        raise InputError(f"{have} are to be kept, but the board is to have only {quota}.")
    added.require_room(len(free_squares(kept)), kept.offset)
    if added.jumps and board.rows == 1 and not any_shape:
        raise InputError("On a board of one row, jumps must lie within a row: allow any shape.")
    if target is not None:
        target = positive(target, goal, 1e100)
        if goal == "mean" and target < 1:
            raise InputError(f"No game is shorter than one turn, so the mean cannot be {target:g}.")
    return Order(
        kept,
        added,
        goal,
        target,
        positive(tolerance, "tolerance", 1e100),
        positive(time_limit, "time_limit", MAX_TIME_LIMIT),
        bool(any_shape),
        chosen_seed(seed),
    )


def _kept_jumps(board: Board, keep: Iterable[int]) -> Board:
    if (squares := items_of(keep)) is None:
        raise InputError(f"keep must be a list of squares, not {shown(keep)}.")
    starts = [whole(start, "A square to keep", 1, board.squares) for start in squares]
    for start in starts:
        if start not in board.jumps:
            raise InputError(f"No jump starts on square {start}, so there is none to keep.")
    return replace(board, jumps={start: board.jumps[start] for start in starts})


def design_steps(order: Order) -> Steps[Progress]:
    progress = Progress(order)
    yield progress
    halt = np.zeros(1, np.uint8)
    searches = _searches(order, halt)
    bests: dict[int, Find] = {}

    def is_enough(find: "Find") -> bool:
        return order.quota.jumps == 0 or (
            not find.draft and order.is_met_by(find.value * order.unit)
        )

    def run(index: int) -> None:
        for find in searches[index].finds(order.time_limit):
            bests[index] = min(find, bests.get(index, find))
            if is_enough(find):
                return

    began, best, over = time.perf_counter(), None, False
    with ThreadPoolExecutor(len(searches), thread_name_prefix="snl-design") as pool:
        try:
            running = [pool.submit(run, index) for index in range(len(searches))]
            while not over:
                ended = wait(running, HEARTBEAT_SECONDS, FIRST_COMPLETED).done
                for search in ended:
                    search.result()
                progress = replace(progress, seconds=time.perf_counter() - began)
                finds = list(bests.values())
                find = min(filter(is_enough, finds), default=min(finds, default=None))
                if find is None and progress.seconds > order.patience:
                    raise InputError(_nothing_found(order))
                if find is not None and find is not best:
                    best = find
                    latest = Improvement(progress.seconds, find.value * order.unit, find.draft)
                    progress = replace(
                        progress, board=order.board(find.jumps), history=(*progress.history, latest)
                    )
                over = bool(ended) or (best is not None and progress.seconds >= order.time_limit)
                yield progress
        finally:
            halt[0] = 1


def _searches(order: Order, halt: Array) -> list["Search"]:
    from snl_desktop.studies.design.anneal import FASTEST, SLOWEST
    from snl_desktop.studies.design.search import Search

    extreme = FASTEST if order.goal == "fastest" else SLOWEST
    return [
        Search(
            order.kept,
            order.quota,
            extreme if order.target is None else order.target / order.unit,
            in_total_turns=order.goal == "minutes",
            playable=not order.any_shape,
            seed=f"{order.seed}/{index}",
            halt=halt,
        )
        for index in range(thread_count(None))
    ]


def _nothing_found(order: Order) -> str:
    needs = ["is sure to end"]
    if order.quota.max_offset != ANY_OFFSET:
        needs.append(f"has an offset within ±{order.quota.max_offset}")
    if not order.any_shape:
        needs.append("has no jump within one row or from the last square")
    return (
        f"Almost no board meets these settings: in {order.patience:g} seconds none was found with "
        f"{order.quota} added that {' and '.join(needs)}."
    )
