"""Results shown on the squares themselves."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from snl_desktop.art import heat
from snl_desktop.art.heat import HeatMap
from snl_desktop.engine.exact import squares
from snl_desktop.engine.simulation.replay import given_moves
from snl_desktop.game.board import Board
from snl_desktop.game.play import Move
from snl_desktop.game.setup import GameSetup
from snl_desktop.i18n import tr
from snl_desktop.text.wording import counted

MOST_MOVES_NAMED = 3  # for one square


class OverlayKind(StrEnum):
    NONE = auto()
    VISITS = heat.VISITS
    TURNS_LEFT = heat.TURNS_LEFT
    SPREAD = heat.SPREAD  # where a token is after so many turns
    SHORTEST_GAME = auto()


_IF_ENDLESS = {
    OverlayKind.VISITS: tr("visited for ever"),
    OverlayKind.TURNS_LEFT: tr("may never finish from here"),
}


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
            return "; ".join(
                tr("turn {turn}: roll {roll}", turn=m.turn, roll=m.roll)
                for m in moves[:MOST_MOVES_NAMED]
            )
        if self.heat_map is None:
            return ""
        value = float(self.heat_map.values[square])
        if not math.isfinite(value):
            return tr("too many to count") if too_long else _IF_ENDLESS[self.kind]
        figure = self.heat_map.text(value)
        if self.kind is OverlayKind.SPREAD:
            return tr("{figure} after {turns}", figure=figure, turns=counted(self.turn, "turn"))
        if self.kind is OverlayKind.VISITS:
            return tr("{figure} visits a game", figure=figure)
        return tr("{figure} turns left", figure=figure)


NO_OVERLAY = Overlay(OverlayKind.NONE)


def shortest_game(board: Board) -> tuple[Move, ...]:
    """Return the shortest game of one token alone."""
    alone = replace(board, rules=replace(board.rules, players=1))
    return tuple(given_moves(GameSetup.of(alone), squares.shortest_rolls(alone)))


def work_out_overlay(kind: OverlayKind, board: Board) -> Overlay:
    if kind is OverlayKind.SHORTEST_GAME:
        return Overlay(kind, shortest_game=shortest_game(board))
    return Overlay(kind, heat.heat_maps(board, kind))
