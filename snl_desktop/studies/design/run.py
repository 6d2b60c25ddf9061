"""Runs the searches for a request, one a core, and keeps the best board."""

import math
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from snl_desktop.engine.distribution import Distribution
from snl_desktop.engine.distribution import minutes as minutes_of
from snl_desktop.engine.estimate import distribution
from snl_desktop.engine.runtime.batches import (
    HEARTBEAT_SECONDS,
    AbandonedError,
    Steps,
    Stop,
    abandoned_on,
    run_to_end,
    thread_count,
)
from snl_desktop.engine.runtime.compiled_code import CompiledCode
from snl_desktop.engine.simulation.run import GAME_CODE
from snl_desktop.game.board import Board
from snl_desktop.game.checks import Array, InputError, result_repr
from snl_desktop.game.setup import GameSetup
from snl_desktop.i18n import all_of, tr
from snl_desktop.studies.design.request import (
    SHARE,
    TIME_LIMIT,
    TOLERANCE,
    DesignRequest,
    design_request,
    one_goal,
)
from snl_desktop.studies.quota import ANY_OFFSET, JumpQuota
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
    request: DesignRequest
    seconds: float = 0.0
    board: Board | None = None
    history: tuple[Improvement, ...] = ()

    def improved_by(self, find: "Find") -> "Progress":
        in_time = None if self.request.within is None else 1 - find.late
        latest = Improvement(self.seconds, find.value * self.request.unit, find.draft, in_time)
        return replace(self, board=self.request.board(find.jumps), history=(*self.history, latest))


@dataclass(frozen=True)
class Design:
    board: Board
    mean: float | None
    minutes: float | None
    reached: bool
    within: float | None = None
    lengths: Distribution = field(repr=False, compare=False, kw_only=True)

    __repr__ = result_repr

    @classmethod
    def of(cls, progress: Progress) -> "Design":
        """The best board so far, with the figures that the analysis gives, not the search's."""
        request, board = progress.request, progress.board
        if board is None:
            raise InputError("The search was stopped before it had found any board.")
        lengths = distribution(GameSetup.of(board))
        minutes = minutes_of(board, lengths.mean_total_turns)
        value = minutes if request.in_minutes else lengths.mean
        in_time = None
        if request.within is not None:
            in_time = lengths.within(request.within, board.seconds_per_turn)
        reached = request.is_met_by(value or math.inf, in_time)
        return cls(board, lengths.mean, minutes, reached, in_time, lengths=lengths)


def design(
    board: Board | None = None,
    *,
    mean: float | None = None,
    minutes: float | None = None,
    fastest: bool = False,
    slowest: bool = False,
    snakes: int | None = None,
    ladders: int | None = None,
    max_offset: int | None = None,
    tolerance: float = TOLERANCE,
    time_limit: float = TIME_LIMIT,
    keep: Iterable[int] = (),
    seed: int | None = None,
    any_shape: bool = False,
    within: float | None = None,
    share: float = SHARE,
) -> Design:
    """Search for a board that meets one goal.

    Args:
        board: Gives the size, rules and special squares; 100 plain squares if not given.
        mean: A goal in turns on average.
        minutes: A goal in minutes on average.
        fastest: Whether the goal is the fastest board.
        slowest: Whether it is the slowest that is sure to end.
        snakes: How many snakes it has: 10, or fewer if the board is too small for those.
        ladders: How many ladders: likewise 9.
        max_offset: How far the offset may be from 0, or None for no limit.
        tolerance: How near to the goal is near enough, in its unit.
        time_limit: The seconds to search for.
        keep: The starts of jumps of `board` that must stay. They count among the others.
        seed: For the search's random choices.
        any_shape: Whether the board may be tangled.
        within: A time in minutes in which most games must end, beside a mean or alone.
        share: The share of games that must end in that time.

    Returns:
        The best board found, its figures, and whether it `reached` the goal.

    Raises:
        InputError: There is not exactly one goal, or no board can meet the settings.
    """
    goal, target = one_goal(mean, minutes, fastest, slowest, within)
    quota = JumpQuota.for_board(board, snakes, ladders, max_offset)
    request = design_request(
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
    return Design.of(run_to_end(design_steps(request)))


def design_steps(request: DesignRequest) -> Steps[Progress]:
    progress = Progress(request)
    yield progress
    DESIGN_CODE.wait()
    if request.kept.rules.tokens_interact:
        GAME_CODE.wait()
    stop = Stop()
    searches = _searches(request, stop.halt)
    bests: dict[int, Find] = {}

    def is_enough(find: "Find") -> bool:
        if request.quota.jumps == 0:
            return True
        return find.meets(request) and not find.draft and not request.is_open_ended

    def run(index: int) -> None:
        with suppress(AbandonedError), abandoned_on(stop):
            for find in _finds(searches[index], request):
                if is_enough(find):
                    bests[index] = find
                    return
                bests[index] = min(find, bests.get(index, find))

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
                if find is None and progress.seconds > request.patience:
                    raise InputError(_nothing_found(request))
                if find is not None and find is not best:
                    best = find
                    progress = progress.improved_by(find)
                over = bool(ended) or (best is not None and progress.seconds >= request.time_limit)
                yield progress
        finally:
            stop.set()


def _finds(search: "Search", request: DesignRequest) -> Iterator["Find"]:
    from snl_desktop.studies.design.capturing import judged_finds

    if request.kept.rules.tokens_interact:
        return judged_finds(search, request)
    return search.finds(request.time_limit)


def _searches(request: DesignRequest, halt: Array) -> list["Search"]:
    from snl_desktop.studies.design.search import Search

    return [
        Search(
            request.kept,
            request.quota,
            request.aim,
            playable=not request.any_shape,
            seed=f"{request.seed}/{index}",
            halt=halt,
        )
        for index in range(thread_count(None))
    ]


def _nothing_found(request: DesignRequest) -> str:
    needs = [tr("is sure to end")]
    if request.quota.max_offset != ANY_OFFSET:
        needs.append(tr("has an offset within ±{limit}", limit=request.quota.max_offset))
    if not request.any_shape:
        needs.append(
            tr(
                "has no jump within one row or from the last square, nor three snakes' heads "
                "in a row"
            )
        )
    return tr(
        "Almost no board meets these settings: in {patience} seconds none was found with "
        "{quota} added that {needs}.",
        patience=plain(request.patience),
        quota=request.quota,
        needs=all_of(needs),
    )
