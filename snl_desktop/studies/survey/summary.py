"""A survey's findings, as text."""

from decimal import Decimal

from snl_desktop.i18n import tr
from snl_desktop.studies.survey.fit import Line
from snl_desktop.studies.survey.run import Surveyed
from snl_desktop.text.numbers import MISSING, Cell, Figure, figure, number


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
