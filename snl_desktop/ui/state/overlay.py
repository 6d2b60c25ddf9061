"""Figures shown on the squares themselves."""

import math
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QObject, Signal

from snl_desktop.engine.exact import squares
from snl_desktop.engine.simulation.replay import given_moves
from snl_desktop.game.arrays import Array
from snl_desktop.game.board import Board
from snl_desktop.game.formatting import counted, number, percent, short
from snl_desktop.game.play import Move
from snl_desktop.ui.state.lab import Lab
from snl_desktop.ui.state.worker import Worker, once

KINDS = ("none", "visits", "turns_left", "spread", "shortest_game")


@dataclass(frozen=True, eq=False)
class HeatMap:
    """A value for each square; NaN where there is none."""

    kind: str
    values: Array
    low: float
    high: float

    @classmethod
    def of(cls, kind: str, values: Array) -> "HeatMap":
        # Start and home would take up the whole scale.
        known = values[1:-1][np.isfinite(values[1:-1])]
        high = float(known.max(initial=0)) or 1.0
        return cls(
            kind, values, float(known.min(initial=high)) if kind == "turns_left" else 0, high
        )

    def shades(self) -> Array:
        """From 0 to 1; NaN for a square to leave as it is."""
        shades = np.clip((self.values - self.low) / ((self.high - self.low) or 1), 0, 1)
        blank = ~np.isfinite(self.values) | ((self.values == 0) & (self.kind != "turns_left"))
        return np.where(blank, np.nan, shades)

    def text(self, value: float) -> str:
        if self.kind == "spread":
            return percent(value)
        return number(value, 2) if self.kind == "visits" and value < 10 else short(value)


def _figures(kind: str, board: Board) -> Array | tuple[Move, ...]:
    if kind == "shortest_game":
        alone = replace(board, rules=replace(board.rules, players=1))
        return tuple(given_moves(alone, squares.shortest_rolls(alone)))
    work = {"visits": squares.visits, "turns_left": squares.turns_left, "spread": squares.spread}
    return work[kind](board)


class Overlay(QObject):
    changed = Signal()

    def __init__(self, lab: Lab, parent: QObject) -> None:
        super().__init__(parent)
        self.kind = "none"
        self.heat_map: HeatMap | None = None
        self.shortest_game: tuple[Move, ...] | None = None
        self.turn, self.last_turn = 1, 1  # for the spread
        self._spread: Array | None = None
        self._lab, self._worker = lab, Worker(self)
        lab.document.game_changed.connect(self._ask)

    @property
    def tints(self) -> bool:
        return self.kind not in ("none", "shortest_game")

    def choose(self, kind: str) -> None:
        self.kind = kind
        self._ask()

    def set_turn(self, turn: int) -> None:
        if self._spread is not None:
            self.turn = min(turn, self.last_turn)
            self.heat_map = HeatMap.of(self.kind, self._spread[self.turn])
            self.changed.emit()

    def value_on(self, square: int) -> str:
        """What hovering over a square says."""
        if self.shortest_game:
            moves = [move for move in self.shortest_game if square in (move.landed, move.end)]
            return "; ".join(f"turn {move.turn}: roll {move.roll}" for move in moves[:3])
        if self.heat_map is None:
            return ""
        value = float(self.heat_map.values[square])
        if not math.isfinite(value):
            return "visited for ever" if self.kind == "visits" else "may never finish from here"
        return (
            self.heat_map.text(value)
            + {
                "visits": " visits a game",
                "turns_left": " turns left",
                "spread": f" after {counted(self.turn, 'turn')}",
            }[self.kind]
        )

    def _ask(self) -> None:
        self.heat_map = self.shortest_game = self._spread = None
        kind, board = self.kind, self._lab.board
        self._worker.drop()
        if kind != "none":
            self._worker.submit_for(board, once(lambda: _figures(kind, board)), self._take, 5)
        self.changed.emit()

    def _take(self, figures: Array | tuple[Move, ...]) -> None:
        if isinstance(figures, tuple):
            self.shortest_game = figures
        elif self.kind == "spread":
            self._spread, self.last_turn = figures, len(figures) - 1
            self.set_turn(self.turn)
        else:
            self.heat_map = HeatMap.of(self.kind, figures)
        self.changed.emit()
