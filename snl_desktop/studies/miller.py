"""Both experiments of Vernon Miller's 2016 study, with his claims beside what they give now."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from snl_desktop.engine.exact.distribution import ExactDistribution, mean_turns
from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.engine.simulation.run import new_run, simulation_steps
from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.game.board import Board
from snl_desktop.game.checks import Array
from snl_desktop.game.setup import GameSetup
from snl_desktop.i18n import tr
from snl_desktop.studies.quota import LADDERS, MAX_OFFSET, SNAKES, JumpQuota
from snl_desktop.studies.survey.fit import Line, Sums
from snl_desktop.studies.survey.run import BOARDS, Surveyed, SurveyPlan, plan_survey
from snl_desktop.studies.survey.summary import (
    ThinnedSurvey,
    boards_that_exist,
    scientific,
    thinned_steps,
)
from snl_desktop.text.numbers import Cell, Figure, figure, number
from snl_desktop.text.statistics import share_figure

GAMES, GAMES_A_BOARD = 1_000_000, 10_000
QUOTA = JumpQuota(SNAKES, LADDERS, MAX_OFFSET)
# Through the three points that he gives: 35.54 at offset 0, 38.5 at -33 and 31 at 50.
HIS_LINE = Line(slope=(31 - 38.5) / (50 + 33), intercept=35.54, r_squared=None)

HIS_MEAN, NEAR_HIS_MEAN = 36.2, 0.1  # four standard errors of a million games
# Turns. At its ends, the lines of two surveys of this size differ by about 0.5 through chance.
NEAR_HIS_LINE = 1.5


class Claim(NamedTuple):
    """One of his findings, beside ours. With `what` alone, it is a heading."""

    what: str
    his: Cell = ""
    simulated: Cell = ""
    exact: Cell = ""


def has_his_settings(plan: SurveyPlan) -> bool:
    return plan.quota == QUOTA and plan.blank.plays_like(Board())


@dataclass(frozen=True)
class Reproduction:
    exact: ExactDistribution
    run: Tally
    thinned: ThinnedSurvey | None = None
    claims: tuple[Claim, ...] = ()

    @property
    def share_done(self) -> float:
        boards = self.thinned.done.boards if self.thinned else 0
        return 0.05 * self.run.games / GAMES + 0.95 * boards / BOARDS

    @property
    def verdict(self) -> str:
        """Whether his two main findings hold; "" until both experiments are done."""
        done = self.thinned.done if self.thinned else None
        line = done.by_offset.line() if done and done.boards == BOARDS else None
        return "" if line is None or self.run.mean is None else verdict(self.run.mean, line)


def verdict(mean: float, line: Line) -> str:
    gap = max(abs(line.at(end) - HIS_LINE.at(end)) for end in (-MAX_OFFSET, MAX_OFFSET))
    miss = abs(mean - HIS_MEAN)
    by, at_most = number(miss, 2), number(gap, 1)
    if miss <= NEAR_HIS_MEAN and gap <= NEAR_HIS_LINE:
        return tr(
            "Both experiments agree with his: the mean differs by {by} turns, and the line "
            "by at most {at_most}.",
            by=by,
            at_most=at_most,
        )
    return tr(
        "This run is unusually far from his: the mean differs by {by} turns, and the line "
        "by at most {at_most}.",
        by=by,
        at_most=at_most,
    )


def reproduction_steps(classic: Board, seed: int | None) -> Steps[Reproduction]:
    setup = GameSetup.of(classic)
    now = Reproduction(ExactDistribution(setup), new_run(setup, GAMES, seed))
    with closing(simulation_steps(now.run)) as runs:
        for run in runs:
            now = replace(now, run=run)
            yield now
    now = replace(now, claims=_one_board(now.run, now.exact))
    first = now.claims
    plan = plan_survey(None, QUOTA, BOARDS, GAMES_A_BOARD, now.run.seed)
    with closing(thinned_steps(plan)) as surveys:
        for thinned in surveys:
            if now.thinned is not thinned:
                now = replace(now, thinned=thinned, claims=first + _many_boards(thinned.done))
            yield now


def _one_board(run: Tally, exact: ExactDistribution) -> tuple[Claim, ...]:
    def at_least(turns: int, his: Cell) -> Claim:
        return Claim(
            tr("At least {turns} turns", turns=turns),
            his,
            simulated=share_figure(run.at_least(turns), None),
            exact=share_figure(exact.at_least(turns), None),
        )

    return (
        Claim(tr("1. The classic board")),
        Claim(
            tr("Mean turns"),
            figure(HIS_MEAN, 1),
            simulated=figure(run.mean, 3),
            exact=figure(exact.mean, 5),
        ),
        at_least(50, tr("about 20%")),
        at_least(80, tr("about 5%")),
        Claim(tr("Longest of a million"), figure(316), simulated=figure(run.longest)),
        Claim(tr("Offset"), figure(-33), exact=figure(run.board.offset)),
        Claim(tr("Estimate from the offset"), figure(38), exact=figure(run.board.estimate, 1)),
        Claim(tr("Mean of the empty board"), figure(28.6, 1), exact=figure(mean_turns(Board()), 5)),
    )


class _Findings(NamedTuple):
    """The fit from the boards' simulated means, or from their exact ones."""

    means: Array
    fit: Sums
    line: Line

    @classmethod
    def of(cls, offsets: Array, means: Array) -> "_Findings | None":
        fit = Sums().adding(offsets, means)
        line = fit.line()
        return cls(np.where(np.isfinite(means), means, np.nan), fit, line) if line else None


def _many_boards(done: Surveyed) -> tuple[Claim, ...]:
    simulated = _Findings.of(done.offsets, done.simulated["simulated_mean"])
    exact = _Findings.of(done.offsets, done.means)
    if simulated is None or exact is None:
        return ()

    possible = boards_that_exist(done)

    def claim(what: str, his: Cell, cell: Callable[[_Findings], Cell]) -> Claim:
        return Claim(what, his, simulated=cell(simulated), exact=cell(exact))

    def line_at(offset: int, his: Cell) -> Claim:
        what = tr("The line at offset {offset}", offset=number(offset))
        return claim(what, his, lambda found: figure(found.line.at(offset), 2))

    return (
        Claim(tr("2. Random boards")),
        line_at(0, figure(35.54, 2)),
        line_at(-33, figure(38.5, 1)),
        line_at(50, figure(31)),
        claim(tr("Slowest board"), figure(323), lambda found: figure(np.nanmax(found.means), 1)),
        claim(tr("Fastest board"), figure(15), lambda found: figure(np.nanmin(found.means), 1)),
        claim(tr("R² board by board"), "", lambda found: figure(found.fit.r_squared(), 3)),
        Claim(tr("Boards that may never end"), exact=figure(done.endless)),
        Claim(
            tr("Boards that exist"),
            Figure(5.67e27, "5.67e27"),
            exact=Figure(float(possible), scientific(possible)),
        ),
    )
