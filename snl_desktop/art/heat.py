"""Heat maps: a value for each square, shown as its colour."""

import math
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QLinearGradient, QPainter

from snl_desktop.art.geometry import Geometry
from snl_desktop.art.strokes import inset
from snl_desktop.art.theme import Theme
from snl_desktop.engine.exact import squares
from snl_desktop.game.board import Board
from snl_desktop.game.checks import Array
from snl_desktop.i18n import tr
from snl_desktop.text.numbers import number, percent, short
from snl_desktop.text.wording import counted

VISITS, TURNS_LEFT, SPREAD = "visits", "turns_left", "spread"


@dataclass(frozen=True, eq=False)
class HeatMap:
    """A value for each square; NaN where there is none."""

    kind: str
    values: Array
    turn: int = 0  # of the spread

    @property
    def title(self) -> str:
        return {
            VISITS: tr("Turns that end on each square, per game"),
            TURNS_LEFT: tr("Turns left, for one token"),
            SPREAD: tr("Where a token is after {turns}", turns=counted(self.turn, "turn")),
        }[self.kind]

    @cached_property
    def high(self) -> float:
        """The top of the scale, which starts at 0. Start and home would take up all of it."""
        between = self.values[1:-1]
        return float(between[np.isfinite(between)].max(initial=0)) or 1.0

    @property
    def at_home(self) -> float:
        return float(self.values[-1])

    def shades(self) -> Array:
        """Return each square's shade, from 0 to 1; NaN for a square to leave as it is."""
        shades = np.clip(self.values / self.high, 0, 1)
        blank = ~np.isfinite(self.values)
        if self.kind != TURNS_LEFT:
            blank |= self.values == 0
        return np.where(blank, np.nan, shades)

    def text(self, value: float) -> str:
        if self.kind == SPREAD:
            return percent(value)
        return number(value, 2) if self.kind == VISITS and value < 10 else short(value)

    @property
    def square_texts(self) -> dict[int, str]:
        """Return each coloured square's value, short enough to be written on it."""
        shown = [int(square) for square in np.flatnonzero(np.isfinite(self.shades())) if square]
        slight = self.values < 0.001 if self.kind == SPREAD else np.zeros(len(self.values), bool)
        return {at: "<0.1%" if slight[at] else self.text(float(self.values[at])) for at in shown}


def heat_maps(board: Board, kind: str) -> tuple[HeatMap, ...]:
    """One; or for the spread, one a turn."""
    if kind == SPREAD:
        return tuple(HeatMap(kind, each, turn) for turn, each in enumerate(squares.spread(board)))
    return (HeatMap(kind, squares.visits(board) if kind == VISITS else squares.turns_left(board)),)


@cache
def heat_colours(theme: Theme) -> list[QColor]:
    """256 steps along the theme's scale."""
    stops = np.array([(c.red(), c.green(), c.blue()) for c in map(QColor, theme.heat)])
    at = np.linspace(0, len(stops) - 1, 256)
    channels = [np.interp(at, np.arange(len(stops)), channel) for channel in stops.T]
    return [QColor(*map(round, rgb)) for rgb in zip(*channels, strict=True)]


@lru_cache(maxsize=2)
def _tiles(squares: int, columns: int) -> list[QRectF]:
    geometry = Geometry(Board(squares=squares, columns=columns))
    return [inset(geometry.box(square), 1) for square in range(1, squares + 1)]


def paint_heat(painter: QPainter, board: Board, shades: Array, theme: Theme) -> None:
    colours = heat_colours(theme)
    for tile, shade in zip(_tiles(board.squares, board.columns), shades[1:].tolist(), strict=True):
        if not math.isnan(shade):
            painter.fillRect(tile, colours[round(shade * 255)])


def paint_scale(painter: QPainter, box: QRectF, theme: Theme) -> None:
    gradient = QLinearGradient(box.topLeft(), box.topRight())
    gradient.setStops([(at / 255, heat_colours(theme)[at]) for at in range(0, 256, 51)])
    painter.fillRect(box, gradient)
