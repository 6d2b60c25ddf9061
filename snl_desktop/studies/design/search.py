"""One thread's design search: when to heat, cool and start again."""

import math
import random
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from snl_desktop.engine.exact.mean_kernel import new_workspace
from snl_desktop.game.arrays import Array
from snl_desktop.game.automaton import landing_leads, rule_tables
from snl_desktop.game.board import Board, Jump
from snl_desktop.studies.design.anneal import FASTEST, SLOWEST, Heat, Task, anneal
from snl_desktop.studies.quota import JumpQuota

CALL_SECONDS = 0.004


@dataclass(frozen=True, order=True)
class Find:
    """Ordered best first. A draft is a playable board whose shape is still being worked on."""

    draft: bool
    miss: float
    value: float
    jumps: tuple[tuple[int, int], ...]


class Search:
    def __init__(
        self,
        kept: Board,
        quota: JumpQuota,
        target: float,
        *,
        in_total_turns: bool,
        playable: bool,
        seed: str,
        halt: Array,
    ) -> None:
        """`quota` counts the jumps to add to those of `kept`."""
        squares = range(1, kept.squares + 1)
        rules = rule_tables(kept.rules, kept.squares)
        places = np.array([(kept.columns, kept.rows), *map(kept.place, squares)], float)
        self._task = Task(
            rules,
            landing_leads(kept),
            places,
            len(kept.jumps),
            quota.max_offset,
            playable,
            target,
            in_total_turns,
        )
        self._kept, self._quota, self._halt = kept, quota, halt
        self._work, self._random = new_workspace(rules), random.Random(seed)
        self._free = sorted({*squares} - {*kept.jumps, *kept.jumps.values()})
        if playable and len(self._free) > 2 * quota.jumps + 1:  # at first, keep off both ends
            self._free = [square for square in self._free if 1 < square < kept.squares]
        self._shape = 0.0
        self._restart()
        self._steps = -1  # none at all: just compile, before the clock starts
        self._walk(Heat(0.0, 0.0, 0.0, 0.0), draft=True)
        self._steps = 8

    def finds(self, seconds: float) -> Iterator[Find]:
        """Good boards, not always better than the last, until halted."""
        deadline, attempt = time.perf_counter() + seconds, 0
        while not self._halt[0]:
            left = max(deadline - time.perf_counter(), 0.05)
            if self._task.playable:
                yield from self._playable(attempt, left)
            elif self._task.target == SLOWEST:
                yield from self._slowest(attempt, left)
            elif self._task.target == FASTEST:
                yield from self._cool(min(0.6, left), 50, 1e5, 0.0003)
            else:
                yield from self._on_target(left)
            attempt += 1
            self._restart()

    def _playable(self, attempt: int, left: float) -> Iterator[Find]:
        """Cool into a good shape near the goal, then close in without spoiling it."""
        # A target that eludes gets more say against the shape each time.
        aimed = self._task.target not in (FASTEST, SLOWEST)
        pull = 30.0 * 2 ** min(attempt, 6) if aimed else 12.0
        seconds = min(0.5 * max(1.0, len(self._jumps) / 25) * (1 + attempt / 2), left / 2)

        def cooling(done: float) -> Heat:
            cold = _between(0.8, 9, done)
            return Heat(pull * cold, cold, cold, math.inf)

        yield from self._phase(seconds, cooling, draft=True)
        limit = self._shape + 2
        yield from self._phase(seconds / 2, lambda _: Heat(pull * 9, 5.0, 9.0, limit))

    def _slowest(self, attempt: int, left: float) -> Iterator[Find]:
        """Quick coolings make sure of a good board; the best of all take long ones. The offset is
        left for last, since a few spare ladders can mend it.
        """
        seconds = min(0.8 * 2 ** max(0, attempt - 2), 15, 0.85 * left)
        yield from self._cool(seconds, 3, 8, 0.0003 if attempt < 3 else 0)
        yield from self._cool(seconds / 8, 10, 60, 0.02)

    def _on_target(self, left: float) -> Iterator[Find]:
        """Hover near the target rather than freeze: every board tried is a chance of a hit."""
        yield from self._cool(min(0.05, left), 5, 500, 0.01)
        yield from self._cool(min(1, left), 500, 1500, 0.01)

    def _cool(self, seconds: float, hot: float, cold: float, offset: float) -> Iterator[Find]:
        """Take the weight of the miss from `hot` to `cold`. `offset` is the miss that one square
        of offset beyond the limit counts as.
        """

        def cooling(done: float) -> Heat:
            miss = _between(hot, cold, done)
            return Heat(miss, 0.0, miss * offset, math.inf)

        return self._phase(seconds, cooling)

    def _phase(
        self, seconds: float, heat: Callable[[float], Heat], *, draft: bool = False
    ) -> Iterator[Find]:
        began = now = time.perf_counter()
        while now - began < seconds and not self._halt[0]:
            find = self._walk(heat((now - began) / seconds), draft)
            before, now = now, time.perf_counter()
            fitting = self._steps * CALL_SECONDS / max(now - before, 1e-6)
            self._steps = max(4, min(int(fitting), 2 * self._steps, 100_000))
            if find is not None:
                yield find

    def _walk(self, heat: Heat, draft: bool) -> Find | None:
        best, key = np.empty_like(self._jumps), self._random.getrandbits(62)
        miss, value, self._shape = anneal(
            self._task, heat, self._work, key, self._steps, self._halt, self._jumps, best
        )
        if miss == math.inf:
            return None
        return Find(draft, miss, value, tuple((start, end) for start, end in best.tolist()))

    def _restart(self) -> None:
        added = self._quota.random_jumps(self._free, self._random)
        if self._task.playable:
            self._part_rows(added)
        self._jumps = np.array([*self._kept.jumps.items(), *added], np.int64).reshape(-1, 2)

    def _part_rows(self, jumps: list[Jump]) -> None:
        """Trade ends until few jumps lie within a row: on a large board, annealing is too slow."""
        places = self._task.places
        for one in [*range(len(jumps))] * 8:
            two = self._random.randrange(len(jumps))
            if one != two and places[jumps[one][0], 1] == places[jumps[one][1], 1]:
                (a, b), (c, d) = jumps[one], jumps[two]
                jumps[one] = (a, d) if (d > a) == (b > a) else (d, a)
                jumps[two] = (c, b) if (b > c) == (d > c) else (b, c)


def _between(first: float, last: float, done: float) -> float:
    return float(first * (last / first) ** done)
