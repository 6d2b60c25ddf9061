"""Says in sentences whether a class's games fit their board."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass

from snl_desktop.engine.distribution import Distribution
from snl_desktop.game.board import Board
from snl_desktop.i18n import N_, one_of, some_of, tr, trn
from snl_desktop.studies.class_games import (
    LEAST_EXPECTED,
    Bin,
    Fit,
    Surprise,
    fit,
    impossible_lengths,
    surprise,
)
from snl_desktop.text.numbers import Cell, figure, number, percent, short
from snl_desktop.text.statistics import no_mean_reason
from snl_desktop.text.wording import counted, length_text

MOST_LISTED = 6
RARE = 0.001


@dataclass(frozen=True)
class Verdict:
    lengths: tuple[int, ...]
    board: Board
    truth: Distribution
    surprise: Surprise | None
    fit: Fit
    impossible: tuple[int, ...]

    @classmethod
    def of(cls, lengths: Sequence[int], board: Board, truth: Distribution) -> "Verdict":
        """Judge at least one game. It may take a moment."""
        impossible = tuple(impossible_lengths(lengths, board))
        found = surprise(lengths, truth), fit(lengths, truth)
        return cls(tuple(lengths), board, truth, *found, impossible)

    @property
    def mean(self) -> float:
        return sum(self.lengths) / len(self.lengths)

    def on_the_mean(self) -> str:
        if (found := self.surprise) is None:
            reason = no_mean_reason(self.truth)
            return tr("The board has no mean ({reason}) to judge the class by.", reason=reason)
        judgement = N_("The class's mean of {mean} is surprisingly low for {games}.")
        chance = N_("{share} of classes would get one as low, and 19 in 20 get {low} to {high}.")
        if found.is_high:
            judgement = N_("The class's mean of {mean} is surprisingly high for {games}.")
            chance = N_(
                "{share} of classes would get one as high, and 19 in 20 get {low} to {high}."
            )
        if not found.is_surprising:
            judgement = N_("The class's mean of {mean} is not surprising for {games}.")
        mean, games = length_text(self.board.rules, self.mean), counted(len(self.lengths), "game")
        low, high = map(short, found.usual)
        first = tr(judgement, mean=mean, games=games)
        return f"{first} {tr(chance, share=_share(found.chance), low=low, high=high)}"

    def on_the_fit(self) -> str:
        if (chance := self.fit.p_value) is None:
            if len(self.lengths) < 4 * LEAST_EXPECTED and self.fit.bins:
                return tr("There are too few games to tell whether their spread fits the board.")
            return tr("This board's games are too alike for a test of their spread.")
        message = N_("The lengths fit this board. {share} of classes would be as far from it.")
        if self.fit.is_surprising:
            message = N_(
                "The lengths do not fit this board. {share} of classes would be as far from it."
            )
        return tr(message, share=_share(chance))

    def test_figures(self) -> str:
        if (chance := self.fit.p_value) is None:
            return ""
        return trn(
            "χ² = {statistic}, with {n} degree of freedom; {p}",
            "χ² = {statistic}, with {n} degrees of freedom; {p}",
            self.fit.freedom,
            statistic=number(self.fit.chi_squared, 2),
            p=f"p < {number(RARE, 3)}" if chance < RARE else f"p = {number(chance, 3)}",
        )

    def doubt(self) -> str:
        if not (listed := [number(length) for length in self.impossible]):
            return ""
        return tr(
            "No game on this board has a length of {listed}. Was it miscounted, or played "
            "by other rules? It is still counted here.",
            listed=some_of(listed, MOST_LISTED) if listed[MOST_LISTED:] else one_of(listed),
        )

    def bin_rows(self) -> list[list[Cell]]:
        return [[_span(b), figure(b.observed), figure(b.expected, 1)] for b in self.fit.bins]


def figure_rows(lengths: Sequence[int], truth: Distribution | None) -> list[list[Cell]]:
    """Give the class's figures beside the board's, if those may be shown."""
    middle, spread = statistics.median(lengths), statistics.stdev(lengths) if lengths[1:] else None
    rows = [
        (tr("Mean"), figure(statistics.fmean(lengths), 1), truth and figure(truth.mean, 1)),
        (tr("Median"), figure(middle, int(middle % 1 > 0)), truth and figure(truth.median)),
        (tr("Std deviation"), figure(spread, 1), truth and figure(truth.std, 1)),
    ]
    return [[name, own, exact or "?"] for name, own, exact in rows]


def _span(lengths: Bin) -> str:
    first = number(lengths.first)
    if lengths.last is None:
        return tr("{length} or more", length=first)
    if lengths.last == lengths.first:
        return first
    return tr("{low} to {high}", low=first, high=number(lengths.last))


def _share(chance: float) -> str:
    if chance < RARE:
        return tr("Under {share}", share=percent(RARE))
    return tr("About {share}", share=percent(chance, 0 if chance >= 0.1 else 1))
