"""A survey's findings, as text."""

from decimal import Decimal

from snl_desktop.studies.survey.fit import Line
from snl_desktop.studies.survey.run import Surveyed
from snl_desktop.text.numbers import MISSING, Cell, Figure, figure, number


def equation(line: Line | None) -> str:
    if line is None:
        return MISSING
    sign = "−" if line.slope < 0 else "+"
    return f"{number(line.intercept, 2)} {sign} {number(abs(line.slope), 4)} × offset"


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
        ("May never end", figure(done.endless)),
        ("R² of the averages", figure(line.r_squared if line else None, 3)),
        ("R² board by board", figure(done.by_offset.r_squared(), 3)),
        ("Boards that exist", Figure(float(possible), scientific(possible))),
        ("Share sampled", Figure(float(sampled), scientific(sampled))),
    ]
