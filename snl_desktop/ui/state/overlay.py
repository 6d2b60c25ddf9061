"""Figures shown on the squares themselves."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property, partial

import numpy as np
from PySide6.QtCore import QObject, Signal

from snl_desktop.engine.exact import squares
from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.engine.simulation.replay import given_moves
from snl_desktop.game.arrays import Array
from snl_desktop.game.board import Board
from snl_desktop.game.contest import Contest
from snl_desktop.game.formatting import counted, number, percent, short
from snl_desktop.game.play import Move
from snl_desktop.ui.state.calculation import Calculation
from snl_desktop.ui.state.document import Document
from snl_desktop.ui.state.worker import once

MOST_MOVES_NAMED = 3  # for one square


class OverlayKind(StrEnum):
    NONE = auto()
    VISITS = auto()
    TURNS_LEFT = auto()
    SPREAD = auto()  # where a token is after so many turns
    SHORTEST_GAME = auto()


_UNITS = {OverlayKind.VISITS: "visits a game", OverlayKind.TURNS_LEFT: "turns left"}
_IF_ENDLESS = {
    OverlayKind.VISITS: "visited for ever",
    OverlayKind.TURNS_LEFT: "may never finish from here",
}


@dataclass(frozen=True, eq=False)
class HeatMap:
    """A value for each square; NaN where there is none."""

    kind: OverlayKind
    values: Array

    @cached_property
    def high(self) -> float:
        """The top of the scale, which starts at 0. Start and home would take up all of it."""
        between = self.values[1:-1]
        return float(between[np.isfinite(between)].max(initial=0)) or 1.0

    @property
    def at_home(self) -> float:
        return float(self.values[-1])

    def shades(self) -> Array:
        """From 0 to 1; NaN for a square to leave as it is."""
        shades = np.clip(self.values / self.high, 0, 1)
        blank = ~np.isfinite(self.values)
        if self.kind is not OverlayKind.TURNS_LEFT:
            blank |= self.values == 0
        return np.where(blank, np.nan, shades)

    def text(self, value: float) -> str:
        if self.kind is OverlayKind.SPREAD:
            return percent(value)
        return number(value, 2) if self.kind is OverlayKind.VISITS and value < 10 else short(value)


@dataclass(frozen=True)
class Overlay:
    """It has neither heat maps nor a game while it is being worked out."""

    kind: OverlayKind
    heat_maps: tuple[HeatMap, ...] = ()  # for the spread, one a turn
    turn: int = 0
    shortest_game: tuple[Move, ...] | None = None  # empty if no game can end

    @property
    def tints(self) -> bool:
        return self.kind not in (OverlayKind.NONE, OverlayKind.SHORTEST_GAME)

    @property
    def heat_map(self) -> HeatMap | None:
        return self.heat_maps[self.turn] if self.heat_maps else None

    @property
    def last_turn(self) -> int:
        return max(len(self.heat_maps) - 1, 0)

    def describe(self, square: int, *, too_long: bool) -> str:
        """What pointing at a square says. `too_long` games end, but take too long to count."""
        if self.shortest_game:
            moves = [move for move in self.shortest_game if square in (move.landed, move.end)]
            return "; ".join(f"turn {m.turn}: roll {m.roll}" for m in moves[:MOST_MOVES_NAMED])
        if self.heat_map is None:
            return ""
        value = float(self.heat_map.values[square])
        if not math.isfinite(value):
            return "too many to count" if too_long else _IF_ENDLESS[self.kind]
        figure = self.heat_map.text(value)
        if self.kind is OverlayKind.SPREAD:
            return f"{figure} after {counted(self.turn, 'turn')}"
        return f"{figure} {_UNITS[self.kind]}"


NO_OVERLAY = Overlay(OverlayKind.NONE)


def shortest_game(board: Board) -> tuple[Move, ...]:
    """Of one token alone."""
    alone = replace(board, rules=replace(board.rules, players=1))
    return tuple(given_moves(Contest.of(alone), squares.shortest_rolls(alone)))


def _work_out(kind: OverlayKind, board: Board) -> Overlay:
    if kind is OverlayKind.SHORTEST_GAME:
        return Overlay(kind, shortest_game=shortest_game(board))
    if kind is OverlayKind.SPREAD:
        return Overlay(kind, tuple(HeatMap(kind, turn) for turn in squares.spread(board)))
    values = squares.visits(board) if kind is OverlayKind.VISITS else squares.turns_left(board)
    return Overlay(kind, (HeatMap(kind, values),))


class OverlaySource(QObject):
    changed = Signal()

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._kind = OverlayKind.NONE
        self._turn = 1
        self._calculation = Calculation(document, self._steps, self, wait_ms=5)
        self._calculation.changed.connect(self.changed)

    @property
    def current(self) -> Overlay:
        overlay = self._calculation.result or Overlay(self._kind)
        return replace(overlay, turn=min(self._turn, overlay.last_turn))

    def choose(self, kind: OverlayKind) -> None:
        self._kind = kind
        self._calculation.forget()
        self._calculation.set_wanted(kind is not OverlayKind.NONE)
        self.changed.emit()

    def set_turn(self, turn: int) -> None:
        self._turn = turn
        self.changed.emit()

    def _steps(self, board: Board) -> Steps[Overlay]:
        return once(partial(_work_out, self._kind, board))
