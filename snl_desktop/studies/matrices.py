"""The matrices of a lesson on the chain, with their rows' names, and as text to copy."""

import math
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property

import numpy as np

from snl_desktop.engine.exact.chain import MarkovChain
from snl_desktop.game.checks import Array
from snl_desktop.i18n import tr
from snl_desktop.text.numbers import number, short
from snl_desktop.text.wording import counted

FEW_STATES = 16  # with no more, entries are written as fractions where they all are simple ones
LARGEST_DENOMINATOR = 10_000
OWING = "*"  # after a square on which the next turn is missed


class Step(Enum):
    """Each follows from the one before."""

    TRANSITIONS = auto()
    POWER = auto()
    FUNDAMENTAL = auto()
    TURNS_LEFT = auto()


@dataclass(frozen=True, eq=False)
class Matrix:
    chain: MarkovChain
    step: Step
    turns: int  # the power
    rows: list[int]  # places among the chain's states
    columns: list[int]  # empty for the turns left, which are a single column
    values: Array

    @classmethod
    def of(cls, chain: MarkovChain, step: Step, turns: int = 1) -> "Matrix":
        every = list(range(len(chain.states)))
        if step is Step.FUNDAMENTAL:
            transient = np.flatnonzero(chain.transient).tolist()
            return cls(chain, step, 1, transient, transient, chain.fundamental)
        if step is Step.TURNS_LEFT:
            return cls(chain, step, 1, every[:-1], [], chain.turns_left[:-1, None])
        turns = turns if step is Step.POWER else 1
        return cls(chain, step, turns, every, every, np.linalg.matrix_power(chain.matrix, turns))

    @property
    def title(self) -> str:
        return {
            Step.TRANSITIONS: tr("The transition matrix"),
            Step.POWER: tr("Where a token is after {turns}", turns=counted(self.turns, "turn")),
            Step.FUNDAMENTAL: tr("The fundamental matrix"),
            Step.TURNS_LEFT: tr("Turns left on average"),
        }[self.step]

    @cached_property
    def row_names(self) -> list[str]:
        chain = self.chain
        return [f"{chain.states[row]}{OWING * chain.owes_turn[row]}" for row in self.rows]

    @property
    def column_names(self) -> list[str]:
        return self.row_names if self.columns else [tr("turns left")]

    @cached_property
    def in_fractions(self) -> bool:
        few = len(self.chain.states) <= FEW_STATES
        return few and all(_fraction(value) is not None for value in self.values.ravel().tolist())

    def text(self, row: int, column: int) -> str:
        value = float(self.values[row, column])
        if not math.isfinite(value):
            return "∞"
        if self.in_fractions or value == 0:
            return str(_fraction(value))
        if value >= 10:
            return short(value)
        return f"{value:.0e}" if value < 0.0005 else number(value, 3)

    def meaning(self, row: int, column: int) -> str:
        start, end, value = self.row_names[row], self.column_names[column], self.text(row, column)
        if self.step is Step.TURNS_LEFT:
            return tr("From {start}, turns left: {value} on average", start=start, value=value)
        if self.step is Step.FUNDAMENTAL:
            return tr(
                "From {start}, turns begun on {end}: {value} on average",
                start=start,
                end=end,
                value=value,
            )
        return tr(
            "From {start} to {end} in {turns}: probability {value}",
            start=start,
            end=end,
            turns=counted(self.turns, "turn"),
            value=value,
        )

    def for_spreadsheet(self, decimal_mark: str = ".") -> str:
        """Write it in decimals, since a spreadsheet would take 1/2 for a date."""
        lines = [["from", *self.column_names]]
        for name, row in zip(self.row_names, self.values.tolist(), strict=True):
            lines.append([name, *(f"{value:.15g}" if value else "0" for value in row)])
        return "".join("\t".join(line) + "\n" for line in lines).replace(".", decimal_mark)

    def as_latex(self) -> str:
        """An `array`, which needs no package and takes any number of columns."""
        headings = self.column_names if self.columns else ["t"]
        rows = [
            " & ".join([name, *map(self._latex, row)]) + r" \\"
            for name, row in zip(self.row_names, self.values.tolist(), strict=True)
        ]
        top = [rf"\begin{{array}}{{r|{'c' * len(headings)}}}", " & ".join(["", *headings]) + r" \\"]
        lines = [r"\[", *top, r"\hline", *rows, r"\end{array}", r"\]", ""]
        return "\n".join(lines).replace(OWING, "^*")

    def _latex(self, value: float) -> str:
        if not math.isfinite(value):
            return r"\infty"
        if self.in_fractions and (exact := _fraction(value)) and exact.denominator > 1:
            return rf"\frac{{{exact.numerator}}}{{{exact.denominator}}}"
        digits, _, power = f"{value:.6g}".partition("e")
        return rf"{digits} \times 10^{{{int(power)}}}" if power else digits


def _fraction(value: float) -> Fraction | None:
    """The simple fraction that it is but for rounding, if any."""
    if not value < LARGEST_DENOMINATOR:
        return None
    near = Fraction(value).limit_denominator(LARGEST_DENOMINATOR)
    return near if math.isclose(near, value, rel_tol=1e-14) else None
