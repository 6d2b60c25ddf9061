"""A survey thinned to what a scatter plot can show, whatever the number of boards."""

from contextlib import closing
from dataclasses import dataclass, field

import numpy as np

from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.game.frozen import Array
from snl_desktop.studies.survey.run import Surveyed, SurveyPlan, survey_steps

COLUMNS = 128
ROWS_A_DECADE = 64  # each about half a dot high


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
