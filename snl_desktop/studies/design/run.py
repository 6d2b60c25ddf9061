"""Runs the searches for an order, one a core, and keeps the best board."""

import math
import time
from collections.abc import Iterable
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from snl_desktop.engine.distribution import minutes as minutes_of
from snl_desktop.engine.exact.distribution import without_capturing
from snl_desktop.engine.runtime.batches import (
    HEARTBEAT_SECONDS,
    Steps,
    Stop,
    run_to_end,
    thread_count,
)
from snl_desktop.engine.runtime.compiled_code import CompiledCode
from snl_desktop.game.board import Board
from snl_desktop.game.checks import Array, InputError
from snl_desktop.i18n import all_of, tr
from snl_desktop.studies.design.request import (
    SHARE,
    TIME_LIMIT,
    TOLERANCE,
    DesignRequest,
    design_request,
    one_goal,
)
from snl_desktop.studies.quota import ANY_OFFSET, LADDERS, SNAKES, JumpQuota
from snl_desktop.text.numbers import plain

if TYPE_CHECKING:
    from snl_desktop.studies.design.search import Find, Search

DESIGN_CODE = CompiledCode("snl_desktop.studies.design.search")


class Improvement(NamedTuple):
    seconds: float
    value: float  # in the goal's unit
    draft: bool
    within: float | None = None  # the share of games in time, if that was asked for


@dataclass(frozen=True)
class Progress:
    order: DesignRequest
    seconds: float = 0.0
    board: Board | None = None
    history: tuple[Improvement, ...] = ()

    def improved_by(self, find: "Find") -> "Progress":
        in_time = None if self.order.within is None else 1 - find.late
        latest = Improvement(self.seconds, find.value * self.order.unit, find.draft, in_time)
        return replace(self, board=self.order.board(find.jumps), history=(*self.history, latest))


@dataclass(frozen=True)
class Design:
    board: Board
    mean: float | None
    minutes: float | None
    reached: bool
    within: float | None = None

    @classmethod
    def of(cls, progress: Progress) -> "Design":
        """The best board so far, with figures from the exact analysis rather than the search's."""
        order, board = progress.order, progress.board
        if board is None:
            raise InputError("The search was stopped before it had found any board.")
        exact = without_capturing(board)
        minutes = minutes_of(board, exact.mean_total_turns)
        value = minutes if order.in_minutes else exact.mean
        in_time = None
        if order.within is not None:
            in_time = exact.within(order.within, board.seconds_per_turn)
        reached = order.is_met_by(value or math.inf, in_time)
        return cls(board, exact.mean, minutes, reached, in_time)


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
    within: float | None = None,
    share: float = SHARE,
) -> Design:
    """Search for a board of `board`'s size and rules that meets one goal.

    `within` asks that at least `share` of its games end in so many minutes, beside a mean or alone.
    `keep` lists the start squares of `board`'s jumps that must stay; they count towards `snakes`
    and `ladders`.
    """
    goal, target = one_goal(mean, minutes, fastest, slowest, within)
    quota = JumpQuota.checked(snakes, ladders, max_offset)
    order = design_request(
        board,
        goal,
        target,
        quota,
        tolerance=tolerance,
        time_limit=time_limit,
        keep=keep,
        seed=seed,
        any_shape=any_shape,
        within=within,
        share=share,
    )
    return Design.of(run_to_end(design_steps(order)))


def design_steps(order: DesignRequest) -> Steps[Progress]:
    progress = Progress(order)
    yield progress
    DESIGN_CODE.wait()
    stop = Stop()
    searches = _searches(order, stop.halt)
    bests: dict[int, Find] = {}

    def is_enough(find: "Find") -> bool:
        if order.quota.jumps == 0:
            return True
        is_met = order.is_met_by(find.value * order.unit, 1 - find.late)
        return is_met and not find.draft and not order.is_open_ended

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
                    progress = progress.improved_by(find)
                over = bool(ended) or (best is not None and progress.seconds >= order.time_limit)
                yield progress
        finally:
            stop.set()


def _searches(order: DesignRequest, halt: Array) -> list["Search"]:
    from snl_desktop.studies.design.search import Search

    return [
        Search(
            order.kept,
            order.quota,
            order.aim,
            playable=not order.any_shape,
            seed=f"{order.seed}/{index}",
            halt=halt,
        )
        for index in range(thread_count(None))
    ]


def _nothing_found(order: DesignRequest) -> str:
    needs = [tr("is sure to end")]
    if order.quota.max_offset != ANY_OFFSET:
        needs.append(tr("has an offset within ±{limit}", limit=order.quota.max_offset))
    if not order.any_shape:
        needs.append(
            tr(
                "has no jump within one row or from the last square, nor three snakes' heads "
                "in a row"
            )
        )
    return tr(
        "Almost no board meets these settings: in {patience} seconds none was found with "
        "{quota} added that {needs}.",
        patience=plain(order.patience),
        quota=order.quota,
        needs=all_of(needs),
    )
