"""One game, played roll by roll."""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import Enum, auto

from snl_desktop.game.automaton import automaton
from snl_desktop.game.board import Board
from snl_desktop.game.errors import InputError, shown


class Step(Enum):
    """What a roll did, before any jump."""

    WALK = auto()
    ENTER = auto()
    BOUNCE = auto()
    WAIT = auto()
    STAY = auto()
    FORFEIT = auto()


@dataclass(frozen=True, slots=True)
class Move:
    turn: int
    player: int
    roll: int
    start: int
    landed: int | None  # None if the token stayed; the last square if it passed that
    jumps: tuple[int, ...]
    end: int
    step: Step
    again: bool


class Game:
    """A game in progress. Seats and turns count from 1."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.turn = 1
        self.seat = 1
        self.winner: int | None = None
        self.states = [board.rules.start] * board.rules.players
        self._token = automaton(board)
        self._index_of = {roll: index for index, roll in enumerate(board.rules.odds.values)}

    def play(self, roll: int) -> Move:
        if isinstance(roll, bool) or not isinstance(roll, Hashable) or roll not in self._index_of:
            raise InputError(f"These dice never show {shown(roll)}.")
        token, state, value = self._token, self.states[self.seat - 1], self._index_of[roll]
        is_top = value == len(self._index_of) - 1
        start = int(token.square[state])
        if is_top and state >= token.first_forfeiting_state:
            step, landing = Step.FORFEIT, None
        else:
            step, landing = self._land(start, int(roll), value)
        following = self.states[self.seat - 1] = int(token.after[state, value])
        move = Move(
            turn=self.turn,
            player=self.seat,
            roll=int(roll),
            start=start,
            landed=None if landing is None else min(landing, token.home),
            jumps=() if landing is None else self.board.jump_ends(landing),
            end=int(token.square[following]),
            step=step,
            again=is_top and bool(token.again[state]),
        )
        if following == token.home:
            self.winner = self.seat
        elif not move.again:
            self.turn += self.seat == len(self.states)
            self.seat = self.seat % len(self.states) + 1
        return move

    def _land(self, start: int, roll: int, value: int) -> tuple[Step, int | None]:
        landing, home = int(self._token.rules.landing[start, value]), self._token.home
        waiting = start == 0 and bool(self.board.rules.enter_on)
        if landing > home + 1:
            return (Step.WAIT if waiting else Step.STAY), None
        if waiting:
            return Step.ENTER, landing
        return (Step.BOUNCE if landing <= home < start + roll else Step.WALK), landing
