"""What the automaton leaves out: where several tokens begin, when they stop, and how they meet."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from snl_desktop.game.automaton import STAYS, Automaton, automaton
from snl_desktop.game.board import Board
from snl_desktop.game.checks import Array, InputError, require_int, require_list
from snl_desktop.game.rules import MAX_PLAYERS
from snl_desktop.i18n import tr


class Captures(NamedTuple):
    happens: Array  # [state, outcome]: whether any others where that roll ends are captured
    sent_to: Array  # [the roller's state]: the square, and so the state, that they go to


@dataclass(frozen=True)
class GameSetup:
    board: Board
    starts: tuple[int, ...]  # each seat's state; the first seat moves first

    @classmethod
    def of(cls, board: Board, positions: object = None) -> "GameSetup":
        """Begin at the start, or on a square for each player. A board for one takes any number."""
        if positions is None:
            return cls(board, (board.rules.start,) * board.rules.players)
        given = require_list(positions, "positions", "[22, 11]")
        squares = tuple(
            require_int(square, tr("Each of the positions"), 0, board.squares - 1)
            for square in islice(given, MAX_PLAYERS + 1)
        )
        if not 1 <= len(squares) <= MAX_PLAYERS:
            raise InputError(
                "positions must give a square each for 1 to {most} players.", most=MAX_PLAYERS
            )
        if board.rules.players not in (1, len(squares)):
            raise players_mismatch(board.rules.players, len(squares))
        return cls(replace(board, rules=replace(board.rules, players=len(squares))), squares)

    @cached_property
    def automaton(self) -> Automaton:
        return automaton(self.board)

    @property
    def players(self) -> int:
        return len(self.starts)

    @property
    def plays_on(self) -> bool:
        return self.board.rules.plays_on

    @cached_property
    def captures(self) -> Captures | None:
        """Return None if the tokens never meet."""
        rules, token = self.board.rules, self.automaton
        if not rules.tokens_interact:
            return None
        ends_on = token.square[token.after]
        return Captures(
            happens=(token.landed != STAYS) & (ends_on != token.start) & (ends_on != token.home),
            sent_to=(
                token.square if rules.capture == "swap" else np.full_like(token.square, token.start)
            ),
        )


def players_mismatch(players: int, positions: int) -> InputError:
    return InputError(
        "positions must give a square for each player: {players}, not {positions}.",
        players=players,
        positions=positions,
    )
