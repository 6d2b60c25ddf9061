"""A survey made small enough to show: its findings as text, and its boards as a plot's dots."""

from contextlib import closing
from dataclasses import dataclass, field
from decimal import Decimal

import numpy as np

from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.game.checks import Array
from snl_desktop.game.rules import Rules
from snl_desktop.i18n import N_, localised, tr
from snl_desktop.studies.survey.fit import Line, Predictor
from snl_desktop.studies.survey.run import CAPTURING_GAMES, Surveyed, SurveyPlan, survey_steps
from snl_desktop.text.numbers import MISSING, Cell, Figure, figure, number, plain, signed
from snl_desktop.text.wording import counted

COLUMNS = 128
ABREAST = 7  # dots side by side, at each count of high snakes
ROWS_A_DECADE = 64  # each about half a dot high


def equation(line: Line | None, predictor: Predictor = Predictor.OFFSET) -> str:
    if line is None:
        return MISSING
    is_offset = predictor is Predictor.OFFSET
    return tr(
        N_("{intercept} {sign} {slope} × offset")
        if is_offset
        else N_("{intercept} {sign} {slope} × heads"),
        intercept=number(line.intercept, 2),
        sign="−" if line.slope < 0 else "+",
        slope=number(abs(line.slope), 4 if is_offset else 2),
    )


def explanation(done: Surveyed, predictor: Predictor) -> str:
    """Say what the line's slope means."""
    line, rules = done.line(predictor), done.plan.blank.rules
    if line is None:
        return ""
    if predictor is Predictor.HIGH_SNAKES:
        return tr(
            "No ladder leads past these snakes. Each changes the mean by {slope}, and their count "
            "has an R² of {heads}, where the offset has {offset}.",
            slope=signed(line.slope, 1),
            heads=number(line.r_squared, 3),
            offset=number(done.by_offset.r_squared(), 3),
        )
    if rules.players > 1 or rules.roll_again:
        return ""
    roll = rules.odds.mean
    return tr(
        "The study's estimate implies a slope of {implied}, but a token lands on only 1 square in "
        "{roll}, and so misses most jumps. That suggests {expected}; the line has {slope}.",
        implied=number(-1 / roll, 3),
        roll=plain(round(roll, 2)),
        expected=number(-1 / roll**2, 3),
        slope=number(line.slope, 3),
    )


def scientific(value: Decimal) -> str:
    """Numbers of boards go far beyond what a float holds."""
    if value >= 10**9 or 0 < value < Decimal("0.001"):
        return localised(f"{value:.2e}").replace("e+", "e")
    return localised(f"{value:,}" if value == int(value) else f"{value:.3g}")


def boards_that_exist(done: Surveyed) -> Decimal:
    return Decimal(done.plan.quota.possible_boards(done.plan.blank.squares))


def findings(done: Surveyed) -> list[tuple[str, Cell]]:
    line, possible = done.by_offset.line(), boards_that_exist(done)
    sampled = done.boards / possible
    return [
        (tr("May never end"), figure(done.endless)),
        (tr("R² of the averages"), figure(line.r_squared if line else None, 3)),
        (tr("R² board by board"), figure(done.by_offset.r_squared(), 3)),
        (tr("R² of the high snakes"), figure(done.by_high_snakes.r_squared(), 3)),
        (tr("Boards that exist"), Figure(float(possible), scientific(possible))),
        (tr("Share sampled"), Figure(float(sampled), scientific(sampled))),
    ]


@dataclass(frozen=True, eq=False)
class Cloud:
    """The plot is cut into small cells. The first board in each stands for all that fall there,
    so every outlier keeps its own dot.
    """

    cells: Array = field(default_factory=lambda: np.zeros(0, np.int64))
    indices: Array = field(default_factory=lambda: np.zeros(0, np.int64))
    counts: Array = field(default_factory=lambda: np.zeros(0))

    def adding(self, new: Array, columns: Array, rows: Array) -> "Cloud":
        cells, first, where = np.unique(
            np.r_[self.cells, rows * 2**24 + columns], return_index=True, return_inverse=True
        )
        counts = np.bincount(where, np.r_[self.counts, np.ones(len(new))], len(cells))
        return Cloud(cells, np.r_[self.indices, new][first], counts)


@dataclass(frozen=True, eq=False)
class ThinnedSurvey:
    done: Surveyed
    by_offset: Cloud = field(default_factory=Cloud)
    by_high_snakes: Cloud = field(default_factory=Cloud)

    def cloud(self, predictor: Predictor) -> Cloud:
        return self.by_offset if predictor is Predictor.OFFSET else self.by_high_snakes

    def grown_to(self, done: Surveyed) -> "ThinnedSurvey":
        new = self.done.boards + np.flatnonzero(np.isfinite(done.means[self.done.boards :]))
        rows = (np.log10(done.means[new]) * ROWS_A_DECADE).astype(np.int64)
        offsets = done.offsets[new] // _column_width(done.plan)
        heads = done.high_snakes[new].astype(np.int64) * ABREAST + new % ABREAST
        clouds = (
            self.by_offset.adding(new, offsets, rows),
            self.by_high_snakes.adding(new, heads, rows),
        )
        return ThinnedSurvey(done, *clouds)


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
