"""A survey made small enough to show: its findings as text, and its boards as a plot's dots."""

from contextlib import closing
from dataclasses import dataclass, field
from decimal import Decimal

import numpy as np

from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.game.checks import Array
from snl_desktop.game.rules import Rules
from snl_desktop.i18n import tr
from snl_desktop.studies.survey.fit import Line
from snl_desktop.studies.survey.run import CAPTURING_GAMES, Surveyed, SurveyPlan, survey_steps
from snl_desktop.text.numbers import MISSING, Cell, Figure, figure, number
from snl_desktop.text.wording import counted

COLUMNS = 128
ROWS_A_DECADE = 64  # each about half a dot high


def equation(line: Line | None) -> str:
    if line is None:
        return MISSING
    sign = "−" if line.slope < 0 else "+"
    return tr(
        "{intercept} {sign} {slope} × offset",
        intercept=number(line.intercept, 2),
        sign=sign,
        slope=number(abs(line.slope), 4),
    )


def scientific(value: Decimal) -> str:
    """Numbers of boards go far beyond what a float holds."""
    if value >= 10**9 or 0 < value < Decimal("0.001"):
        return f"{value:.2e}".replace("e+", "e")
    return f"{value:,}" if value == int(value) else f"{value:.3g}"


def boards_that_exist(done: Surveyed) -> Decimal:
    return Decimal(done.plan.quota.possible_boards(done.plan.blank.squares))


def findings(done: Surveyed) -> list[tuple[str, Cell]]:
    line, possible = done.by_offset.line(), boards_that_exist(done)
    sampled = done.boards / possible
    return [
        (tr("May never end"), figure(done.endless)),
        (tr("R² of the averages"), figure(line.r_squared if line else None, 3)),
        (tr("R² board by board"), figure(done.by_offset.r_squared(), 3)),
        (tr("Boards that exist"), Figure(float(possible), scientific(possible))),
        (tr("Share sampled"), Figure(float(sampled), scientific(sampled))),
    ]


@dataclass(frozen=True, eq=False)
class ThinnedSurvey:
    """The plot is cut into small cells. The first board in each stands for all that fall there,
    so every outlier keeps its own dot.
    """

    done: Surveyed
    cells: Array = field(default_factory=lambda: np.zeros(0, np.int64))
    indices: Array = field(default_factory=lambda: np.zeros(0, np.int64))
    counts: Array = field(default_factory=lambda: np.zeros(0))

    def grown_to(self, done: Surveyed) -> "ThinnedSurvey":
        new = self.done.boards + np.flatnonzero(np.isfinite(done.means[self.done.boards :]))
        columns = done.offsets[new] // _column_width(done.plan)
        rows = (np.log10(done.means[new]) * ROWS_A_DECADE).astype(np.int64)
        cells, first, where = np.unique(
            np.r_[self.cells, rows * 2**24 + columns], return_index=True, return_inverse=True
        )
        counts = np.bincount(where, np.r_[self.counts, np.ones(len(new))], len(cells))
        return ThinnedSurvey(done, cells, np.r_[self.indices, new][first], counts)


def _column_width(plan: SurveyPlan) -> int:
    usual_reach = 0.8 * plan.blank.squares * plan.quota.jumps**0.5  # three standard deviations
    return int(2 * min(plan.quota.max_offset, usual_reach) // COLUMNS) + 1


def thinned_steps(plan: SurveyPlan) -> Steps[ThinnedSurvey]:
    with closing(survey_steps(plan)) as steps:
        thinned = ThinnedSurvey(next(steps))
        yield thinned
        for done in steps:
            if done is not thinned.done:
                thinned = thinned.grown_to(done)
            yield thinned


def capturing_note(rules: Rules) -> str:
    if not rules.tokens_interact:
        return ""
    return tr(
        "With capturing, each mean is an estimate from {games}.",
        games=counted(CAPTURING_GAMES, "game"),
    )
