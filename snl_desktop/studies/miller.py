"""Both experiments of Vernon Miller's 2016 study, with his claims beside what they give now."""

from contextlib import closing
from dataclasses import dataclass, replace

import numpy as np

from snl_desktop.engine.exact.distribution import ExactDistribution, mean_turns
from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.engine.simulation.run import new_run, simulation_steps
from snl_desktop.engine.simulation.tally import Tally
from snl_desktop.game.board import Board
from snl_desktop.game.formatting import number, percent
from snl_desktop.studies.quota import LADDERS, MAX_OFFSET, SNAKES, JumpQuota
from snl_desktop.studies.survey.fit import ByOffset, Line
from snl_desktop.studies.survey.run import BOARDS, SurveyPlan, plan_survey
from snl_desktop.studies.survey.summary import summary
from snl_desktop.studies.survey.thinning import ThinnedSurvey, thinned_steps

GAMES, GAMES_A_BOARD = 1_000_000, 10_000
QUOTA = JumpQuota(SNAKES, LADDERS, MAX_OFFSET)
# Through the three points that he gives: 35.54 at offset 0, 38.5 at -33 and 31 at 50.
HIS_LINE = Line(slope=(31 - 38.5) / (50 + 33), intercept=35.54, r_squared=None)

Claim = tuple[str, str, str, str]  # what; his figure; simulated now; exact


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
        return (
            0.05 * self.run.games / GAMES
            + (self.thinned.done.boards if self.thinned else 0) * 0.95 / BOARDS
        )


def reproduction_steps(classic: Board, seed: int | None) -> Steps[Reproduction]:
    now = Reproduction(ExactDistribution(classic), new_run(classic, GAMES, seed))
    with closing(simulation_steps(now.run)) as runs:
        for run in runs:
            now = replace(now, run=run)
            yield now
    now = replace(now, claims=_one_board(now.run, now.exact))
    first = now.claims
    with closing(
        thinned_steps(plan_survey(None, QUOTA, BOARDS, GAMES_A_BOARD, now.run.seed))
    ) as surveys:
        for thinned in surveys:
            if now.thinned is not thinned:
                now = replace(now, thinned=thinned, claims=first + _many_boards(thinned))
            yield now


def _one_board(run: Tally, exact: ExactDistribution) -> tuple[Claim, ...]:
    board, empty = run.board, Board()
    return (
        ("1. The classic board", "", "", ""),
        ("Mean turns", "36.2", number(run.mean, 3), number(exact.mean, 5)),
        *(
            (f"At least {n} turns", his, percent(run.at_least(n), 2), percent(exact.at_least(n), 2))
            for n, his in ((50, "about 20%"), (80, "about 5%"))
        ),
        ("Longest of a million", "316", number(run.longest), ""),
        ("Offset", "−33", "", number(board.offset)),
        ("Estimate from the offset", "38", "", number(board.estimate, 1)),
        ("Mean of the empty board", "28.6", "", number(mean_turns(empty), 5)),
    )


def _many_boards(thinned: ThinnedSurvey) -> tuple[Claim, ...]:
    done = thinned.done
    sides = [np.where(np.isfinite(m), m, np.nan) for m in (done.simulated[:, 2], done.means)]
    fits = [ByOffset().adding(done.offsets, means) for means in sides]
    lines = [line for fit in fits if (line := fit.line())]
    if len(lines) < 2:
        return ()

    def claim(what: str, his: str, figures: list[str]) -> Claim:
        return what, his, figures[0], figures[1]

    his_points = (0, "35.54"), (-33, "38.5"), (50, "31")
    return (
        ("2. Random boards", "", "", ""),
        *(
            claim(f"The line at offset {number(at)}", his, [number(x.at(at), 2) for x in lines])
            for at, his in his_points
        ),
        claim("Slowest board", "323", [number(np.nanmax(means), 1) for means in sides]),
        claim("Fastest board", "15", [number(np.nanmin(means), 1) for means in sides]),
        claim("Boards over 100 turns", "", [percent((m > 100).mean(), 2) for m in sides]),
        claim("Boards under 15 turns", "", [percent((m < 15).mean(), 2) for m in sides]),
        claim("R² of the averages", "", [number(line.r_squared, 3) for line in lines]),
        claim("R² board by board", "", [number(fit.r_squared(), 3) for fit in fits]),
        claim("Boards that may never end", "", ["", number(done.endless)]),
        claim("Boards that exist", "5.67e27", ["", dict(summary(done))["Boards that exist"]]),
    )
