"""One thread's design search: when to heat, cool and start again."""

import math
import random
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from snl_desktop.engine.distribution import TIE
from snl_desktop.engine.runtime.batches import Stop
from snl_desktop.engine.runtime.compiling import compile_for
from snl_desktop.game.board import Board, Jump
from snl_desktop.game.checks import Array
from snl_desktop.studies.design.anneal import Task, Weights, anneal, grid_of
from snl_desktop.studies.design.request import FASTEST, SLOWEST, Aim, DesignRequest
from snl_desktop.studies.placing import base_board
from snl_desktop.studies.quota import JumpQuota, free_squares

CALL_SECONDS = 0.004


@dataclass(frozen=True, order=True)
class Find:
    """A board found, which sorts best first. A draft's shape is still being worked on."""

    draft: bool
    miss: float
    value: float
    late: float
    jumps: tuple[tuple[int, int], ...]
    margin: float = 0  # of a simulated value
    late_margin: float = 0

    def meets(self, request: DesignRequest, doubt: float = 1) -> bool:
        """Say whether it meets the goal even if its figures are out by `doubt` margins."""
        off = abs(self.value * request.unit - (request.target or 0))
        on_target = (
            request.target is None or off + doubt * self.margin * request.unit <= request.tolerance
        )
        in_time = self.late + doubt * self.late_margin <= 1 - request.share + TIE
        return on_target and (request.within is None or in_time)


class Search:
    def __init__(
        self,
        kept: Board,
        quota: JumpQuota,
        aim: Aim,
        *,
        playable: bool,
        seed: str,
        halt: Array,
    ) -> None:
        """`quota` counts the jumps to add to those of `kept`."""
        self._kept, self._quota, self._halt = kept, quota, halt
        self._random = random.Random(seed)
        self._free = free_squares(kept)
        self._task = _task(kept, quota.max_offset, aim, playable)
        if playable and len(self._free) > 2 * quota.jumps + 1:  # at first, keep off both ends
            self._free = [square for square in self._free if 1 < square < kept.squares]
        self._shape = 0.0
        self._restart()
        self._steps = -1  # none at all: just load the kernel, before the clock starts
        self._walk(Weights(miss=0.0, shape=0.0, offset=0.0, shape_limit=0.0), draft=True)
        self._steps = 8

    def aim_at(self, aim: Aim) -> None:
        """Go on from the same board towards another aim."""
        seating = self._task.base.seating._replace(deadline=aim.deadline)
        self._task = self._task._replace(aim=aim, base=self._task.base._replace(seating=seating))

    def finds(self, seconds: float) -> Iterator[Find]:
        """Good boards, not always better than the last, until halted."""
        deadline, attempt = time.perf_counter() + seconds, 0
        while not self._halt[0]:
            left = max(deadline - time.perf_counter(), 0.05)
            if self._task.playable:
                yield from self._playable(attempt, left)
            elif self._task.aim.mean == SLOWEST:
                yield from self._slowest(attempt, left)
            elif self._task.aim.mean == FASTEST:
                yield from self._cool(min(0.6, left), hot=50, cold=1e5, offset=0.0003)
            else:
                yield from self._on_target(left)
            attempt += 1
            self._restart()

    def _playable(self, attempt: int, left: float) -> Iterator[Find]:
        """Cool into a good shape near the goal, then close in without spoiling it."""
        # A target that eludes gets more say against the shape each time.
        aimed = self._task.aim.mean not in (FASTEST, SLOWEST)
        pull = 30.0 * 2 ** min(attempt, 6) if aimed else 12.0
        seconds = min(0.5 * max(1.0, len(self._jumps) / 25) * (1 + attempt / 2), left / 2)

        def cooling(done: float) -> Weights:
            cold = _between(0.8, 9, done)
            return Weights(miss=pull * cold, shape=cold, offset=cold, shape_limit=math.inf)

        yield from self._phase(seconds, cooling, draft=True)
        closing_in = Weights(miss=pull * 9, shape=5.0, offset=9.0, shape_limit=self._shape + 2)
        yield from self._phase(seconds / 2, lambda _: closing_in)

    def _slowest(self, attempt: int, left: float) -> Iterator[Find]:
        """Quick coolings make sure of a good board; the best of all take long ones. The offset is
        left for last, since a few spare ladders can mend it.
        """
        seconds = min(0.8 * 2 ** max(0, attempt - 2), 15, 0.85 * left)
        yield from self._cool(seconds, hot=3, cold=8, offset=0.0003 if attempt < 3 else 0)
        yield from self._cool(seconds / 8, hot=10, cold=60, offset=0.02)

    def _on_target(self, left: float) -> Iterator[Find]:
        """Hover near the target rather than freeze: every board tried is a chance of a hit."""
        yield from self._cool(min(0.05, left), hot=5, cold=500, offset=0.01)
        yield from self._cool(min(1, left), hot=500, cold=1500, offset=0.01)

    def _cool(self, seconds: float, hot: float, cold: float, offset: float) -> Iterator[Find]:
        """Take the weight of the miss from `hot` to `cold`. `offset` is the miss that one square
        of offset beyond the limit counts as.
        """

        def cooling(done: float) -> Weights:
            miss = _between(hot, cold, done)
            return Weights(miss=miss, shape=0.0, offset=miss * offset, shape_limit=math.inf)

        return self._phase(seconds, cooling)

    def _phase(
        self, seconds: float, weights_at: Callable[[float], Weights], *, draft: bool = False
    ) -> Iterator[Find]:
        began = now = time.perf_counter()
        while now - began < seconds and not self._halt[0]:
            find = self._walk(weights_at((now - began) / seconds), draft)
            before, now = now, time.perf_counter()
            fitting = self._steps * CALL_SECONDS / max(now - before, 1e-6)
            self._steps = max(4, min(int(fitting), 2 * self._steps, 100_000))
            if find is not None:
                yield find

    def _walk(self, weights: Weights, draft: bool) -> Find | None:
        best, key = np.empty_like(self._jumps), self._random.getrandbits(62)
        miss, value, late, self._shape = anneal(
            self._task, weights, key, self._steps, self._halt, self._jumps, best
        )
        if miss == math.inf:
            return None
        return Find(draft, miss, value, late, tuple((start, end) for start, end in best.tolist()))

    def _restart(self) -> None:
        added = self._quota.random_jumps(self._free, self._random)
        if self._task.playable:
            self._part_rows(added)
            self._part_heads(added)
        self._jumps = np.array([*self._kept.jumps.items(), *added], np.int64).reshape(-1, 2)

    def _part_rows(self, jumps: list[Jump]) -> None:
        """Trade ends until few jumps lie within a row: on a large board, annealing is too slow."""
        row = self._task.grid.y
        for one in [*range(len(jumps))] * 8:
            two = self._random.randrange(len(jumps))
            (a, b), (c, d) = jumps[one], jumps[two]
            if one != two and row[a] == row[b]:
                jumps[one] = (a, d) if (d > a) == (b > a) else (d, a)
                jumps[two] = (c, b) if (b > c) == (d > c) else (b, c)

    def _part_heads(self, jumps: list[Jump]) -> None:
        """Move the middle head of each three side by side to an unused square."""
        row = self._task.grid.y
        heads = {start for start, end in (*self._kept.jumps.items(), *jumps) if end < start}
        unused = {*self._free}.difference(*jumps)
        for index, (start, end) in enumerate(jumps):
            if {start - 1, start, start + 1} <= heads:
                clear = [s for s in unused if row[s] > row[end] and not {s - 1, s + 1} & heads]
                if clear:
                    head = self._random.choice(sorted(clear))
                    jumps[index] = head, end
                    heads, unused = heads - {start} | {head}, unused - {head}


def _task(kept: Board, max_offset: int, aim: Aim, playable: bool) -> Task:
    return Task(
        base=base_board(kept, aim.deadline),
        grid=grid_of(kept),
        free=np.isin(np.arange(kept.squares + 1), free_squares(kept)),
        start=kept.rules.start,
        kept=len(kept.jumps),
        max_offset=max_offset,
        playable=playable,
        aim=aim,
    )


def compile_kernels() -> None:
    task = _task(Board(), 0, Aim(FASTEST, False, math.inf, 0.0), playable=True)
    weights, jumps = Weights(0.0, 0.0, 0.0, 0.0), np.zeros((1, 2), np.int64)
    compile_for(anneal, task, weights, 0, 0, Stop().halt, jumps, jumps)


def _between(first: float, last: float, done: float) -> float:
    return float(first * (last / first) ** done)
