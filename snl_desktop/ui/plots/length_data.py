"""What the plots of a game's length draw, and the words for it."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from snl_desktop.art.chart import round_step
from snl_desktop.engine.distribution import Distribution, Survival, complement
from snl_desktop.engine.simulation.tally import CountedSurvival, Tally
from snl_desktop.game.board import Board
from snl_desktop.game.checks import Array
from snl_desktop.i18n import tr, trn
from snl_desktop.text.numbers import number, percent, plus_minus, short
from snl_desktop.text.wording import Unit, board_caption, counted, run_caption
from snl_desktop.ui.state.pins import Pin
from snl_desktop.ui.state.playback import GameLength

FURTHEST = 1e30
ROUNDING = 1e-11  # the relative error that a sum over a million turns may have
UNUSUAL = 0.25  # the share of games, at either end, that are not of a usual length
PAST_THE_LIMIT = tr("not known past the turn limit")


def caption(board: Board, run: Tally | None, answer: Distribution | None) -> str:
    parts = [board_caption(board)]
    if isinstance(answer, Tally):
        parts.append(trn("estimate from {n} game", "estimate from {n} games", answer.games))
    if run is not None:
        parts.append(run_caption(run.games, run.seed))
    elif answer is not None and answer.exact:
        parts.append(tr("exact figures, no games"))
    return "; ".join(parts)


def shares(lengths: Survival, edges: Array) -> Array:
    """Return each bin's share: a difference, which is dropped if rounding could be all of it."""
    between = lengths.between(edges)
    if isinstance(lengths, CountedSurvival):  # counted, so exact however small
        return between
    return np.where(between > ROUNDING * lengths.longer_than(edges[:-1]), between, 0)


class _AtAnotherPace(Survival):
    """Total turns, counted in turns that take `ratio` times as long."""

    def __init__(self, total_turns: Survival, ratio: float) -> None:
        self._total_turns, self._ratio = total_turns, ratio
        self.horizon: int = math.ceil(min(total_turns.horizon / ratio, FURTHEST))

    def longer_than(self, turns: Array) -> Array:
        return self._total_turns.longer_than(np.floor(turns * self._ratio * (1 + 1e-14)))


@dataclass(frozen=True)
class LengthData:
    """A length is in rounds; or, for minutes, in all players' turns, which the axis converts."""

    board: Board
    answer: Distribution | None  # exact, or an estimate
    run: Tally | None
    pins: tuple[Pin, ...] = ()
    logarithmic: bool = False
    why_missing: str = ""  # the answer
    in_minutes: bool = False
    side_by_side: bool = False  # so the histogram cannot share the other's axis
    watched: GameLength | None = None  # a game that has just been watched to its end

    @property
    def leading(self) -> Distribution | None:
        """Whose figures the markers and the read-out give."""
        return self.answer or self.run

    @property
    def unit(self) -> Unit:
        return Unit.MINUTE if self.in_minutes else Unit.of(self.board.rules)

    @property
    def per_length(self) -> float:
        """How many of `unit` a length of one is."""
        return self.board.seconds_per_turn / 60 if self.in_minutes else 1.0

    def lengths_of(self, side: Distribution) -> Survival:
        return side.total_turns if self.in_minutes else side

    def mean_of(self, side: Distribution) -> float | None:
        return side.mean_total_turns if self.in_minutes else side.mean

    @property
    def watched_length(self) -> int | None:
        if self.watched is None:
            return None
        return self.watched.total_turns if self.in_minutes else self.watched.rounds

    def how_unusual(self, length: int) -> str:
        """Say how many games are as short or as long; nothing if that is not known."""
        if self.leading is None or not (lengths := self.lengths_of(self.leading)).knows(length + 1):
            return ""
        as_short, as_long = complement(lengths.at_least(length + 1)), lengths.at_least(length)
        share, is_short = min(as_short, as_long), as_short < as_long
        if share > UNUSUAL:
            return tr("A usual length")
        if share < 1e-12:  # lost in rounding, or never seen in a run
            if is_short:
                return tr("Hardly any game is this short")
            return tr("Hardly any game is this long")
        many = short(round(float(f"{1 / share:.2g}")))
        if is_short:
            return tr("1 game in {many} is this short", many=many)
        return tr("1 game in {many} is this long", many=many)

    @cached_property
    def played(self) -> CountedSurvival | None:
        """The run's lengths."""
        return self.run.total_turns if self.run and self.in_minutes else self.run

    @cached_property
    def pinned(self) -> list[tuple[Pin, Survival]]:
        found = []
        for pin in self.pins:
            if pin.lengths is not None:
                lengths = self.lengths_of(pin.lengths)
                ratio = self.board.seconds_per_turn / pin.board.seconds_per_turn
                rescaled = self.in_minutes and ratio != 1
                found.append((pin, _AtAnotherPace(lengths, ratio) if rescaled else lengths))
        return found

    @cached_property
    def reach(self) -> float:
        """How long a length to show unless zoomed."""
        left_out = 1e-6 if self.logarithmic else 0.005
        sides = [(pin.lengths, lengths) for pin, lengths in self.pinned if pin.lengths]
        if self.leading is not None:
            sides.append((self.leading, self.lengths_of(self.leading)))
        ends = [
            lengths.percentile(100 * side.finish_probability * (1 - left_out))
            for side, lengths in sides
        ]
        if self.played and (self.logarithmic or (self.answer is None and self.played.games < 200)):
            ends.append(self.played.longest)
        ends.append(self.watched_length)
        reach = min(max([float(end or 0) for end in ends], default=0), FURTHEST)
        if reach <= 1:
            return 10.0 if any(side.shortest for side, _ in sides) else 100.0
        step = round_step(reach / 20)  # so that the axis does not twitch during a run
        return max(6.0, step * math.ceil(reach * 1.03 / step))

    def figure(self, length: float) -> str:
        return short(length * self.per_length if self.in_minutes else length)

    def span(self, fewest: int, most: int) -> str:
        """Write "20 turns", "21 to 40 rounds" or "9.83 minutes"."""
        decimals = max(1, math.ceil(-math.log10(self.per_length))) if self.in_minutes else 0
        ends = [number(end * self.per_length, decimals) for end in sorted({fewest, most})]
        written = tr("{low} to {high}", low=ends[0], high=ends[1]) if ends[1:] else ends[0]
        return self.unit.amount(float(most) if self.in_minutes else most, written)

    def mean_words(self, side: Distribution) -> str:
        """Write the mean, with an estimate's margin, or "" if there is none."""
        mean = self.mean_of(side)
        if mean is None or side.mean is None:
            return ""
        if side is not self.answer or side.margin is None:
            return self.figure(mean)
        margin = side.margin / side.mean * mean * self.per_length
        return f"{self.figure(mean)} {plus_minus(margin)}"

    def share_words(self, side: Distribution, share: float) -> str:
        margin = side.share_margin(share) if side is self.answer else None
        if margin is None:
            return percent(share)
        return f"≈ {percent(share)} {plus_minus(100 * margin)}"

    def one_bar(self, fewest: int, most: int) -> str:
        """Its own probability, and its count in the run."""
        edges, lines = np.array([fewest - 1.0, most]), []
        if self.answer is not None:
            lengths = self.lengths_of(self.answer)
            share = self.share_words(self.answer, float(shares(lengths, edges)[0]))
            lines.append(
                tr("probability {share}", share=share)
                if lengths.knows(most + 1)
                else PAST_THE_LIMIT
            )
        if self.played is not None and self.played.knows(most + 1):
            count, games = self.played.count_between(fewest, most), self.played.games
            lines.append(
                tr(
                    "{count} of {games} ({share})",
                    count=number(count),
                    games=counted(games, "game"),
                    share=percent(count / games),
                )
            )
        return f"{self.span(fewest, most)}: " + ("\n".join(lines) or PAST_THE_LIMIT)

    def or_more(self, length: int) -> str:
        def at_least(side: Distribution) -> str:
            lengths = self.lengths_of(side)
            known = lengths.knows(length)
            return self.share_words(side, lengths.at_least(length)) if known else PAST_THE_LIMIT

        if self.leading is None:
            return ""
        span, share = self.span(length, length), at_least(self.leading)
        if self.answer is None or self.run is None:
            return tr("{span} or more: {share}", span=span, share=share)
        simulated = at_least(self.run)
        return tr(
            "{span} or more: {share} (simulated {simulated})",
            span=span,
            share=share,
            simulated=simulated,
        )

    def within(self, length: int) -> str:
        if self.leading is None or not (lengths := self.lengths_of(self.leading)).knows(length + 1):
            return ""
        done = complement(lengths.at_least(length + 1))
        share, span = self.share_words(self.leading, done), self.span(length, length)
        return tr("{share} finish within {span}", share=share, span=span)
