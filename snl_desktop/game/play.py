"""One game, played roll by roll. Whose go it is and who has won are decided here alone."""

from dataclasses import dataclass, field
from enum import Enum, auto

from snl_desktop.game.automaton import STAYS, automaton, is_last_in_a_row
from snl_desktop.game.board import Board
from snl_desktop.game.dice import Roll, Throw
from snl_desktop.game.outcomes import Outcome, outcomes, read_roll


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
    faces: Throw = field(compare=False)  # of the dice; none if only their total was given
    # How the game stands after it:
    squares: tuple[int, ...]  # by seat
    winner: int | None
    next_player: int | None  # None once the game is over


class Game:
    """A game in progress. Seats and turns count from 1."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.token = automaton(board)
        self.states = [self.token.start] * board.rules.players
        self.turn = 1
        self.player: int | None = 1  # whose go it is; None once the game is over
        self.winner: int | None = None
        self._outcomes = outcomes(board.rules)

    @property
    def squares(self) -> tuple[int, ...]:
        return tuple(map(self.token.square.item, self.states))

    def play(self, roll: Roll) -> Move:
        """Play a total, or the faces that made it."""
        assert self.player is not None, "the game is over"
        token, turn, player = self.token, self.turn, self.player
        state = self.states[player - 1]
        index, faces = read_roll(roll, self.board.rules)
        landed = token.landed.item(state, index)
        again = token.turns.item(state, index) == 0
        self.states[player - 1] = token.after.item(state, index)
        if self.states[player - 1] == token.home:
            self.winner, self.player = player, None
        elif not again:
            self._pass_the_dice(player)
        squares = self.squares
        return Move(
            turn=turn,
            player=player,
            roll=self._outcomes[index].value,
            start=token.square.item(state),
            landed=None if landed == STAYS else min(landed, token.home),
            jumps=self.board.jump_ends(landed),
            end=squares[player - 1],
            step=self._step(state, self._outcomes[index], landed),
            again=again,
            faces=faces,
            squares=squares,
            winner=self.winner,
            next_player=self.player,
        )

    def _pass_the_dice(self, player: int) -> None:
        if player == len(self.states):
            self.turn += 1
        self.player = player % len(self.states) + 1

    def _step(self, state: int, outcome: Outcome, landed: int) -> Step:
        if outcome.earns_another and is_last_in_a_row(self.token, state):
            return Step.FORFEIT
        square = self.token.square.item(state)
        if square == 0 and self.board.rules.enter_on:
            return Step.WAIT if landed == STAYS else Step.ENTER
        if landed == STAYS:
            return Step.STAY
        return Step.BOUNCE if landed <= self.token.home < square + outcome.value else Step.WALK
