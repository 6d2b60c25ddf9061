"""How a game swung, roll by roll."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor

from snl_desktop.art.chart import Axis, Chart, Curve, Frame, Readout, as_percent, in_a_row
from snl_desktop.game.checks import finite
from snl_desktop.i18n import tr
from snl_desktop.text.numbers import number, percent
from snl_desktop.text.statistics import about
from snl_desktop.text.wording import rules_summary
from snl_desktop.ui.state.forecast import Forecast, Outlook
from snl_desktop.ui.state.match import GameSnapshot, Match

LEAST_ROLLS = 10


@dataclass(frozen=True)
class Swing:
    name: str
    colour: int  # among the theme's tokens
    values: tuple[float, ...]


@dataclass(frozen=True)
class Swings:
    """Each player's chance of winning; or, for one alone, the turns to go."""

    rolls: tuple[int, ...]
    lines: tuple[Swing, ...]
    estimated: bool
    caption: str

    @property
    def alone(self) -> bool:
        return len(self.lines) == 1


def chances_chart(data: Swings | None, frame: Frame) -> Chart:
    title, theme = tr("How the game has swung"), frame.theme
    x = Axis(tr("Rolls"), (0, LEAST_ROLLS), whole=True)
    y = Axis(
        tr("Estimate") if data and data.estimated else tr("Chance"), words=as_percent, widest="100%"
    )
    if data is not None and data.alone:
        y = Axis(tr("Turns left"), widest="100%")
    if data is None or len(data.rolls) < 2:
        return Chart(title, x, y, hint=tr("Roll, and see how the game swings."))
    rolls, values = np.array(data.rolls, float), np.array([line.values for line in data.lines])
    highest = values[np.isfinite(values)].max(initial=0)
    top = max(1.1 * highest, 1) if data.alone else min(1.02, max(1.2 * highest, 2 / len(values)))
    colours = (QColor(theme.tokens[line.colour]) for line in data.lines)
    inks = (colour.lighter(140 if theme.dark else 100).name() for colour in colours)
    return Chart(
        title,
        replace(x, span=(0, max(1.03 * rolls[-1], LEAST_ROLLS))),
        replace(y, span=(-0.02 * top, top)),
        [Curve(rolls, own, ink, 2.4) for own, ink in zip(values, inks, strict=True)],
        caption=data.caption,
        summary=_reading(data, len(rolls) - 1, data.lines),
        read=partial(_read, data),
        stops=partial(in_a_row, rolls, np.nan_to_num(values.max(axis=0))),  # whoever led
    )


def _read(data: Swings, at: QPointF) -> Readout:
    index = int(np.abs(np.array(data.rolls) - at.x()).argmin())
    nearest = min(data.lines, key=lambda line: abs(line.values[index] - at.y()))
    return Readout(_reading(data, index, [nearest]))


def _reading(data: Swings, index: int, lines: Sequence[Swing]) -> str:
    roll = data.rolls[index]
    when = tr("After roll {roll}", roll=number(roll)) if roll else tr("At the start")
    if data.alone:
        turns = number(lines[0].values[index], 1)
        return tr("{when}: {turns} turns left", when=when, turns=turns)
    shares = (about(percent(finite(line.values[index])), not data.estimated) for line in lines)
    return f"{when}: " + ", ".join(
        f"{line.name} {share}" for line, share in zip(lines, shares, strict=True)
    )


def swings(match: Match, forecast: Forecast) -> Swings:
    known = forecast.so_far
    while len(known) > 1 and all(snapshot.game.winner for snapshot, _ in known[-2:]):
        known.pop()  # play that goes on after the win changes nothing here

    def value(seat: int, snapshot: GameSnapshot, outlook: Outlook) -> float:
        if len(match.seats) == 1:
            return math.nan if outlook.turns is None else outlook.turns
        winner = snapshot.game.winner
        share = outlook.next_home[seat - 1] if winner is None else float(seat == winner)
        return math.nan if share is None else share

    def line(seat: int) -> Swing:
        values = tuple(value(seat, snapshot, outlook) for snapshot, outlook in known)
        return Swing(match.name_of(seat), match.players[seat - 1].colour, values)

    return Swings(
        rolls=tuple(snapshot.rolls for snapshot, _ in known),
        lines=tuple(map(line, match.seats)),
        estimated=any(outlook.margin is not None for _, outlook in known),
        caption=rules_summary(match.board.rules),
    )
