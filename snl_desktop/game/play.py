"""One game, roll by roll. Whose go it is, who is captured and who has won are decided here."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from snl_desktop.game.automaton import (
    STAYS,
    automaton,
    is_last_in_a_row,
    outcomes,
    owes_a_turn,
    read_roll,
    written_roll,
)
from snl_desktop.game.board import Board
from snl_desktop.game.checks import InputError, require_int
from snl_desktop.game.dice import Roll, Throw
from snl_desktop.game.rules import Special
from snl_desktop.game.setup import GameSetup
from snl_desktop.i18n import tr


class Step(Enum):
    """What a roll did, before any jump."""

    WALK = auto()
    ENTER = auto()
    BOUNCE = auto()
    WAIT = auto()
    STAY = auto()
    FORFEIT = auto()
    WRONG = auto()  # it stayed for a wrong answer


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
    special: Special | None  # of the square where it stopped, if that acted
    captured: tuple[int, ...]  # seats
    right: bool | None  # None where an answer would change nothing, so that none was asked for
    # How the game stands after it:
    squares: tuple[int, ...]  # by seat
    winner: int | None  # the first home
    passed: tuple[int, ...]  # the seats whose turns now pass without a roll: missed, or home
    next_player: int | None  # None once the game is over
    owing: tuple[int, ...] = field(default=(), compare=False)  # the seats with a turn yet to miss


class Game:
    """A game in progress. Seats and turns count from 1."""

    def __init__(self, setup: GameSetup) -> None:
        self.board = setup.board
        rules = self.board.rules
        if (
            rules.questions != "none" and len(rules.answers) == 1
        ):  # people can be wrong all the same
            setup = replace(
                setup, board=replace(self.board, rules=replace(rules, right_answers=50))
            )
        self.setup, self.token = setup, setup.automaton
        self.states = list(setup.starts)
        self.turn = 1
        self.player: int | None = 1  # whose go it is; None once the game is over
        self.home: tuple[int, ...] = ()  # seats, in the order in which they got there
        self.gone: tuple[int, ...] = ()  # seats that have left, whose tokens count as home
        self._outcomes = outcomes(setup.board.rules)

    def __copy__(self) -> "Game":
        twin = Game(self.setup)
        twin.__dict__.update(self.__dict__, states=list(self.states))
        return twin

    @property
    def winner(self) -> int | None:
        return self.home[0] if self.home else None

    @property
    def squares(self) -> tuple[int, ...]:
        return tuple(map(self.token.square.item, self.states))

    @property
    def owing(self) -> tuple[int, ...]:
        """The seats that have a turn to miss."""
        if not self.board.specials:
            return ()
        by_seat = enumerate(self.states, 1)
        return tuple(seat for seat, state in by_seat if owes_a_turn(self.token, state))

    def play(self, roll: Roll) -> Move:
        """Play a total, or the faces that made it."""
        return self.play_outcome(*read_roll(roll, self.setup.board.rules))

    def take(self, step: str) -> Move | None:
        """Take a step of a saved game: a roll as in "3+4", "place 2 15", "turn 2" or "leave 2"."""
        if re.fullmatch(r"place \d \d{1,4}|(turn|leave) \d", step):
            verb, given, *square = step.split()
            seat = require_int(int(given), tr("The seat"), 1, len(self.states))
            if seat in self.gone:
                raise InputError("That player has left the game.")
            if square:
                self.place(seat, int(square[0]))
            else:
                (self.give_turn if verb == "turn" else self.leave)(seat)
            return None
        if self.player is None:
            raise InputError("The game is over before its last roll.")
        return self.play(step)

    def play_outcome(self, outcome: int, faces: Throw) -> Move:
        """Play a roll that needs no checking, by its index among the rules' outcomes."""
        assert self.player is not None, "the game is over"
        token, turn, player = self.token, self.turn, self.player
        state, right = self.states[player - 1], self._outcomes[outcome].right
        landed = token.landed.item(state, outcome)
        again = token.turns.item(state, outcome) == 0
        self.states[player - 1] = token.after.item(state, outcome)
        start, end = token.square.item(state), token.square.item(self.states[player - 1])
        captured = self._capture(player, state, outcome)
        if end == token.home:
            self.home += (player,)
        passed: tuple[int, ...] = ()
        if self._is_over():
            self.player = None
        elif not again:
            passed = self._pass_the_dice(player)
        return Move(
            turn=turn,
            player=player,
            roll=self._outcomes[outcome].value,
            start=start,
            landed=None if landed == STAYS else min(landed, token.home),
            jumps=self.board.jump_ends(landed, right=right),
            end=end,
            step=self._step(state, start, outcome),
            again=again,
            faces=faces,
            special=None if landed == STAYS else self.board.specials.get(end),
            captured=captured,
            right=right if self._is_asked(state, outcome) else None,
            squares=self.squares,
            winner=self.winner,
            passed=passed,
            next_player=self.player,
            owing=self.owing,
        )

    def ahead(self) -> tuple[GameSetup, tuple[int, ...]]:
        """The rest of the game as a setup of its own, and the seat of each token in that.

        They are in the order in which they move next, without those that are home.
        """
        assert self.player is not None, "the game is over"
        in_turn = (*range(self.player, len(self.states) + 1), *range(1, self.player))
        seats = tuple(seat for seat in in_turn if seat not in self.home + self.gone)
        board = replace(self.board, rules=replace(self.board.rules, players=len(seats)))
        return GameSetup(board, tuple(self.states[seat - 1] for seat in seats)), seats

    def place(self, seat: int, square: int) -> None:
        """Put a token on a square by hand. That is not landing there, and it owes nothing."""
        square = require_int(square, tr("A token's square"), 0, self.board.squares)
        home = tuple(other for other in self.home if other != seat)
        if square == self.token.home:
            if len(home) + 1 >= self._homes_needed:
                raise InputError(
                    "A token on {square} would end the game. It must roll to get there.",
                    square=square,
                )
            home += (seat,)
        self.states[seat - 1], self.home = square, home
        if self.player is None and not self._is_over():
            self.player = seat
        elif self.player in home:
            self._pass_the_dice(seat)

    def give_turn(self, seat: int) -> None:
        """Let a seat begin a turn now, even one that it was to miss. Any turn in hand ends."""
        if self.player is None or seat in self.home:
            raise InputError("Only a token that is still playing can move next.")
        for each in (self.player, seat):
            self.states[each - 1] = self.squares[each - 1]
        self.player = seat

    def leave(self, seat: int) -> None:
        """Take a token off the board. The others play on."""
        if self.player is None or seat in self.home or len(self.gone) + 1 == len(self.states):
            raise InputError("A player can leave only while they and others are playing.")
        self.states[seat - 1] = self.token.home
        self.gone += (seat,)
        if self._is_over():
            self.player = None
        elif self.player == seat:
            self._pass_the_dice(seat)

    @property
    def _homes_needed(self) -> int:
        return len(self.states) - len(self.gone) if self.setup.plays_on else 1

    def _is_over(self) -> bool:
        return len(self.home) >= self._homes_needed

    def _landing_if_right(self, state: int, outcome: int) -> int:
        rolls = len(self._outcomes) // len(self.setup.board.rules.answers)
        return int(self.token.landed.item(state, outcome % rolls))

    def _is_asked(self, state: int, outcome: int) -> bool:
        questions, ends = self.board.rules.questions, self.board.jump_ends
        if questions == "none" or (landed := self._landing_if_right(state, outcome)) == STAYS:
            return False
        return questions == "moves" or ends(landed, right=True) != ends(landed, right=False)

    def _capture(self, player: int, rolled_in: int, outcome: int) -> tuple[int, ...]:
        captures = self.setup.captures
        if captures is None or not captures.happens[rolled_in, outcome]:
            return ()
        squares = self.squares
        sharing = (seat for seat, square in enumerate(squares, 1) if square == squares[player - 1])
        captured = tuple(seat for seat in sharing if seat != player)
        for seat in captured:
            self.states[seat - 1] = captures.sent_to.item(rolled_in)
        return captured

    def _pass_the_dice(self, seat: int) -> tuple[int, ...]:
        """Pass to the next seat that rolls, and return those passed over."""
        passed: list[int] = []
        while True:
            if seat == len(self.states):
                self.turn += 1
            seat = seat % len(self.states) + 1
            state = self.states[seat - 1]
            if state != self.token.home and not owes_a_turn(self.token, state):
                self.player = seat
                return tuple(passed)
            self.states[seat - 1] = self.token.square.item(state)
            passed.append(seat)

    def _step(self, state: int, square: int, index: int) -> Step:
        outcome, landed = self._outcomes[index], self.token.landed.item(state, index)
        if landed == STAYS and self._is_asked(state, index):
            return Step.WRONG
        if outcome.earns_another and is_last_in_a_row(self.token, state):
            return Step.FORFEIT
        if square == 0 and self.board.rules.enter_on:
            return Step.WAIT if landed == STAYS else Step.ENTER
        if landed == STAYS:
            return Step.STAY
        return Step.BOUNCE if landed <= self.token.home < square + outcome.value else Step.WALK


def missed_turns(move: Move, board: Board) -> list[tuple[int, int]]:
    """The number and the seat of each turn that is missed between this move and the next."""
    missed, turn = [], move.turn
    for seat in move.passed:
        turn += seat == 1
        if move.squares[seat - 1] != board.squares:
            missed.append((turn, seat))
    return missed


def rolls_giving(board: Board, path: Sequence[int]) -> tuple[str, ...]:
    """Rolls that take a token from the start along these outcomes of its automaton."""
    token, rolls = automaton(board), []
    state = token.start
    for outcome in path:
        if not owes_a_turn(token, state):
            each = outcomes(board.rules)[outcome]
            rolls.append(written_roll(each.throws[0], right=each.right))
        state = token.after.item(state, outcome)
    return tuple(rolls)
