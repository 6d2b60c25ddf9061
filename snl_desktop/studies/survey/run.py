"""The survey of random boards: how well does the offset predict the mean?"""

import math
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace

import numpy as np

from snl_desktop.engine.exact.distribution import mean_turns
from snl_desktop.engine.runtime.batches import (
    Steps,
    Stop,
    Work,
    checkpoint,
    current_halt,
    in_batches,
    run_to_end,
    thread_count,
)
from snl_desktop.engine.runtime.compiled_code import CompiledCode
from snl_desktop.engine.simulation.run import GAME_CODE, TURN_LIMIT, compiled_player
from snl_desktop.engine.simulation.stream import (
    BOARD_GAMES_BRANCH,
    MAX_GAMES,
    branch,
    chosen_seed,
    rolls_per_stride,
)
from snl_desktop.engine.simulation.tally import Games
from snl_desktop.game.board import Board, require_board
from snl_desktop.game.checks import Array, InputError, read_only, require_int, result_repr
from snl_desktop.game.setup import GameSetup
from snl_desktop.studies.quota import MAX_OFFSET, JumpQuota, free_squares
from snl_desktop.studies.survey.fit import SIMULATED, Line, Predictor, Sums, high_snakes
from snl_desktop.text.numbers import number

BOARDS, MAX_BOARDS = 10_000, 10_000_000
LARGEST_BATCH = 8192
TRIAL_DRAWS, TRIAL_BOARDS = 200_000, 20
CAPTURING_GAMES = 2000  # for the mean of a board whose tokens meet, which is then good to about 2%
ENDLESS_TRIES = -1  # which never counts down to 0
SURVEY_CODE = CompiledCode("snl_desktop.studies.survey.kernel")


@dataclass(frozen=True)
class SurveyPlan:
    blank: Board  # the size, rules and special squares
    quota: JumpQuota
    boards: int
    games: int  # on each board; 0 for none
    seed: int

    def jumps(self, first: int, count: int, tries: int = ENDLESS_TRIES) -> Array:
        """[board, jump]: start and end, from board `first` on. Short if out of tries."""
        from snl_desktop.studies.survey.kernel import Draw, draw_boards

        SURVEY_CODE.wait()
        jumps = np.empty((count, self.quota.jumps, 2), np.int16)
        squares = np.array(free_squares(self.blank), np.int64)
        draw = Draw(self.seed, squares, self.quota.snakes, self.quota.max_offset)
        drawn = draw_boards(draw, first, tries, current_halt(), jumps)
        checkpoint()
        return jumps[:drawn]

    def board(self, number: int) -> Board:
        jumps = dict(self.jumps(number, 1)[0].tolist())
        return replace(self.blank, jumps=jumps)


@dataclass(frozen=True, eq=False)
class Surveyed:
    """The boards so far. Board k is at index k - 1."""

    plan: SurveyPlan
    offsets: Array
    high_snakes: Array
    means: Array  # infinite for a board that may never end
    simulated: Array  # a SIMULATED record a board, NaN where undefined; empty without games
    by_offset: Sums
    by_high_snakes: Sums
    seconds: float

    def values(self, predictor: Predictor) -> Array:
        return self.offsets if predictor is Predictor.OFFSET else self.high_snakes

    def sums(self, predictor: Predictor) -> Sums:
        return self.by_offset if predictor is Predictor.OFFSET else self.by_high_snakes

    def line(self, predictor: Predictor) -> Line | None:
        if predictor is Predictor.OFFSET:
            return self.by_offset.line()
        return self.by_high_snakes.line_by_board()

    @property
    def boards(self) -> int:
        return len(self.means)

    @property
    def endless(self) -> int:
        return self.boards - int(self.by_offset.boards.sum())

    def chunks(self, size: int) -> Iterator[slice]:
        return (slice(at, min(at + size, self.boards)) for at in range(0, self.boards, size))


@dataclass(frozen=True)
class Survey:
    boards: int
    endless: int
    slope: float | None
    intercept: float | None
    r_squared: float | None
    seconds: float
    seed: int
    offsets: Array = field(repr=False, compare=False)
    means: Array = field(repr=False, compare=False)

    __repr__ = result_repr

    @classmethod
    def of(cls, done: Surveyed) -> "Survey":
        line = done.by_offset.line()
        return cls(
            boards=done.boards,
            endless=done.endless,
            slope=line.slope if line else None,
            intercept=line.intercept if line else None,
            r_squared=done.by_offset.r_squared(),
            seconds=done.seconds,
            seed=done.plan.seed,
            offsets=done.offsets,
            means=done.means,
        )


def survey(
    board: Board | None = None,
    *,
    boards: int = BOARDS,
    snakes: int | None = None,
    ladders: int | None = None,
    max_offset: int | None = MAX_OFFSET,
    games: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Survey:
    """Solve random boards, and fit their means against their offsets.

    Args:
        board: Gives the size, rules and special squares; 100 plain squares if not given.
        boards: How many to draw, up to ten million.
        snakes: How many snakes each has: 10, or fewer if the board is too small for those.
        ladders: How many ladders: likewise 9.
        max_offset: How far the offset may be from 0, or None for no limit.
        games: How many games to simulate on each as well.
        seed: The same seed gives the same boards.
        threads: How many to use; one for each core if not given.

    Returns:
        The fitted line, with every board's offset and mean.

    Raises:
        InputError: The jumps do not fit, or almost no board has such an offset.
    """
    quota = JumpQuota.for_board(board, snakes, ladders, max_offset)
    plan = plan_survey(board, quota, boards, games, seed)
    return Survey.of(run_to_end(survey_steps(plan, threads)))


def plan_survey(
    board: Board | None, quota: JumpQuota, boards: int, games: int | None, seed: int | None
) -> SurveyPlan:
    board = Board() if board is None else board
    require_board(board)
    blank = replace(board.without_lesson(), jumps={}, name="")
    quota.require_room(len(free_squares(blank)))
    return SurveyPlan(
        blank,
        quota,
        require_int(boards, "boards", 1, MAX_BOARDS),
        require_int(0 if games is None else games, "games", 0, MAX_GAMES),
        chosen_seed(seed),
    )


def survey_steps(plan: SurveyPlan, threads: int | None = None) -> Steps[Surveyed]:
    threads = thread_count(threads)
    offsets, means = np.empty(plan.boards, np.int32), np.empty(plan.boards)
    heads = np.empty(plan.boards, np.int16)
    simulated = np.empty(plan.boards if plan.games else 0, SIMULATED)

    def so_far(count: int, by_offset: Sums, by_heads: Sums, seconds: float) -> Surveyed:
        return Surveyed(
            plan=plan,
            offsets=read_only(offsets[:count]),
            high_snakes=read_only(heads[:count]),
            means=read_only(means[:count]),
            simulated=read_only(simulated[:count]),
            by_offset=by_offset,
            by_high_snakes=by_heads,
            seconds=seconds,
        )

    done = so_far(0, Sums(), Sums(), seconds=0.0)
    yield done
    _require_draws_to_succeed(plan)
    if plan.blank.rules.tokens_interact:
        GAME_CODE.wait()
    work = _surveyor(plan, offsets, heads, means, simulated)
    first_size = (
        1 if plan.games or plan.blank.squares > 200 or plan.blank.rules.tokens_interact else 16
    )
    batches = in_batches(work, plan.boards, threads, first_size=first_size, largest=LARGEST_BATCH)
    with closing(batches):
        for batch in batches:
            if batch is not None:
                new = slice(done.boards, done.boards + batch.count)
                by_offset = done.by_offset.adding(offsets[new], means[new])
                by_heads = done.by_high_snakes.adding(heads[new], means[new])
                done = so_far(new.stop, by_offset, by_heads, batch.seconds)
            yield done


def _require_draws_to_succeed(plan: SurveyPlan) -> None:
    # One fixed seed, so that settings are accepted or refused whatever the seed.
    drawn = len(replace(plan, seed=0).jumps(1, TRIAL_BOARDS, tries=TRIAL_DRAWS))
    if drawn < TRIAL_BOARDS:
        raise InputError(
            "Almost no board with {quota} has an offset within ±{limit}: {drawn} of {draws} draws "
            "did. Allow a greater offset, or even up the snakes and ladders.",
            quota=plan.quota,
            limit=plan.quota.max_offset,
            drawn=drawn,
            draws=number(TRIAL_DRAWS),
        )


def _surveyor(
    plan: SurveyPlan, offsets: Array, heads: Array, means: Array, simulated: Array
) -> Work[None]:
    from snl_desktop.engine.simulation.counters import new_counters
    from snl_desktop.studies.placing import END, START, base_board
    from snl_desktop.studies.survey.kernel import Playing, play_boards, solve_boards

    def work(first: int, count: int, halt: Array) -> None:
        # Tables of its own: threads that share arrays fight over their reference counts.
        base, jumps = base_board(plan.blank), plan.jumps(first, count)
        rows = slice(first - 1, first - 1 + len(jumps))
        offsets[rows] = (jumps[..., END] - jumps[..., START]).sum(axis=1)
        heads[rows] = high_snakes(jumps)
        if plan.blank.rules.tokens_interact:
            for board, pairs in enumerate(jumps.tolist(), first):
                means[board - 1], record = _with_capturing(plan, board, dict(pairs), halt)
                simulated[board - 1 : board] = record
            return
        solve_boards(base, jumps, halt, means[rows])
        for index in rows.start + np.flatnonzero(np.isnan(means[rows])):
            checkpoint()
            means[index] = mean_turns(plan.board(int(index) + 1)) or math.inf
        if plan.games:
            playing = Playing(
                games=Games(plan.seed, first=1, count=plan.games, max_turns=TURN_LIMIT, halt=halt),
                stride=rolls_per_stride(plan.blank.rules),
                counters=new_counters(TURN_LIMIT, plan.blank.rules.players, most_games=0),
            )
            play_boards(base, jumps, first, playing, simulated[rows])

    work(first=1, count=0, halt=Stop().halt)  # load the kernels before the clock starts
    return work


def _with_capturing(
    plan: SurveyPlan, number: int, jumps: dict[int, int], halt: Array
) -> tuple[float, tuple[float, ...]]:
    """Return one board's estimated mean, and its `SIMULATED` record."""
    checkpoint()
    player = compiled_player(GameSetup.of(replace(plan.blank, jumps=jumps)), TURN_LIMIT)
    seed = branch(branch(plan.seed, BOARD_GAMES_BRANCH), number) >> 11

    def played(games: int) -> tuple[float, ...]:
        counted = player.counts(Games(seed, 1, games, TURN_LIMIT, halt)).turns
        unfinished = games - int(counted.counts.sum())
        mean = math.nan if unfinished or not games else counted.turns @ counted.counts / games
        ends = counted.turns[[0, -1]] if len(counted.turns) else [math.nan] * 2
        return *ends, mean, unfinished

    *_, mean, unfinished = played(CAPTURING_GAMES)
    return math.inf if unfinished else mean, played(plan.games)
