"""Any one game, move by move."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from snl_desktop.engine.graph import captures_can_rescue, trapped_states
from snl_desktop.engine.simulation.run import MAX_TURN_LIMIT, TURN_LIMIT
from snl_desktop.engine.simulation.stream import MAX_GAMES, table_rolls
from snl_desktop.game.board import Board, require_board
from snl_desktop.game.checks import MAX_SEED, InputError, items_of, require_int, short_repr
from snl_desktop.game.dice import Roll
from snl_desktop.game.play import Game, Move
from snl_desktop.game.setup import GameSetup

MAX_MOVES = 3_000_000  # about half a gigabyte


@dataclass(frozen=True)
class Replay:
    turns: int
    winner: int | None
    moves: tuple[Move, ...]

    def __repr__(self) -> str:
        return f"Replay(turns={self.turns}, winner={self.winner}, moves=<{len(self.moves)} moves>)"

    @classmethod
    def of(cls, played: Iterable[Move]) -> "Replay":
        moves = tuple(played)
        if not moves:
            return cls(turns=0, winner=None, moves=())
        return cls(turns=moves[-1].turn, winner=moves[-1].winner, moves=moves)


def replay(
    board: Board,
    *,
    seed: int | None = None,
    game: int | None = None,
    rolls: Iterable[Roll] | None = None,
    max_turns: int = TURN_LIMIT,
    positions: Iterable[int] | None = None,
) -> Replay:
    """Play one game, move by move.

    Args:
        board: The board, with its rules.
        seed: The seed of a run.
        game: The game's number in that run; 1 if not given.
        rolls: Rolls to play instead of a seed's, such as 6, "3+3" or (3, 3); "4x" answers wrongly.
        max_turns: The game is given up after so many.
        positions: A square for each player, the next to move first, to begin in mid-game.

    Returns:
        The moves, the turns that they took, and the winner if there is one.

    Raises:
        InputError: The dice cannot show a roll, or the game has too many moves to hold.
    """
    require_board(board)
    setup = GameSetup.of(board, positions)
    played = replayed_moves(setup, seed=seed, game=game, rolls=rolls, max_turns=max_turns)
    moves = tuple(islice(played, MAX_MOVES + 1))
    if len(moves) > MAX_MOVES:
        raise InputError(
            "This game has over {most:,} moves, too many to hold. Lower max_turns, or use "
            "snl replay, which prints them as it goes.",
            most=MAX_MOVES,
        )
    return Replay.of(moves)


def replayed_moves(
    setup: GameSetup,
    *,
    seed: int | None,
    game: int | None,
    rolls: Iterable[Roll] | None,
    max_turns: int,
) -> Iterator[Move]:
    if rolls is not None and seed is None and game is None:
        return given_moves(setup, rolls)
    if rolls is None and seed is not None:
        return seeded_moves(setup, seed, 1 if game is None else game, max_turns)
    raise InputError("To replay a game, give either its seed and game number, or its rolls.")


def seeded_moves(
    setup: GameSetup, seed: int, number: int, max_turns: int = TURN_LIMIT, *, give_up: bool = True
) -> Iterator[Move]:
    """A simulated game. With `give_up`, it stops once no token can finish, as a run's games do."""
    seed, number = require_int(seed, "seed", 0, MAX_SEED), require_int(number, "game", 1, MAX_GAMES)
    max_turns = require_int(max_turns, "max_turns", 1, MAX_TURN_LIMIT)
    game, dice = Game(setup), table_rolls(setup, seed, number)
    trapped = trapped_states(setup.automaton).tolist()
    may_give_up = give_up and any(trapped)
    can_rescue = may_give_up and captures_can_rescue(setup)

    def is_stuck() -> bool:
        out = [trapped[state] for state in game.states if state != setup.automaton.home]
        return all(out) and not (can_rescue and len(out) > 1)

    while game.player is not None and game.turn <= max_turns and not (may_give_up and is_stuck()):
        move = game.play_outcome(*next(dice[game.player]))
        for seat in move.passed:
            next(dice[seat])
        yield move


def given_moves(setup: GameSetup, rolls: Iterable[Roll]) -> Iterator[Move]:
    """The game that these rolls make, until they run out or it is over."""
    if (each_roll := items_of(rolls)) is None:
        raise InputError(
            "rolls must be a list such as [3, 4, 6], not {rolls}.", rolls=short_repr(rolls)
        )
    game = Game(setup)
    for roll in each_roll:
        yield game.play(roll)
        if game.player is None:
            return
