"""Any one game, move by move."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from snl_desktop.engine.graph import trapped_states
from snl_desktop.engine.simulation.run import MAX_TURN_LIMIT, TURN_LIMIT
from snl_desktop.engine.simulation.stream import MAX_GAMES, MAX_SEED, seat_rolls
from snl_desktop.game.board import Board, require_board
from snl_desktop.game.checks import whole
from snl_desktop.game.dice import Throw
from snl_desktop.game.errors import InputError, shown
from snl_desktop.game.play import Game, Move


@dataclass(frozen=True)
class Replay:
    turns: int
    winner: int | None
    moves: tuple[Move, ...]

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
    rolls: Iterable[int] | None = None,
    max_turns: int = TURN_LIMIT,
) -> Replay:
    """Game number `game` (1 unless given) of a seed, or the game that `rolls` make."""
    require_board(board)
    if rolls is not None and seed is None and game is None:
        return Replay.of(given_moves(board, rolls))
    if rolls is None and seed is not None:
        moves = seeded_moves(board, seed, 1 if game is None else game, max_turns)
        return Replay.of(moves)
    raise InputError("To replay a game, give either its seed and game number, or its rolls.")


def seeded_moves(
    board: Board, seed: int, number: int, max_turns: int = TURN_LIMIT, *, give_up: bool = True
) -> Iterator[Move]:
    """A simulated game. With `give_up`, it stops once no token can finish, as a run's games do."""
    seed, number = whole(seed, "seed", 0, MAX_SEED), whole(number, "game", 1, MAX_GAMES)
    max_turns = whole(max_turns, "max_turns", 1, MAX_TURN_LIMIT)
    game = Game(board)
    trapped = trapped_states(game.token).tolist()
    seats = range(1, board.rules.players + 1)
    dice = {seat: seat_rolls(board.rules.odds, seed, number, seat) for seat in seats}
    while game.player is not None and game.turn <= max_turns:
        if give_up and all(trapped[state] for state in game.states):
            return
        yield game.play(next(dice[game.player]))


def given_moves(board: Board, rolls: Iterable[int | Throw]) -> Iterator[Move]:
    """The game that these rolls make, until they run out or it is over."""
    if not isinstance(rolls, Iterable):
        raise InputError(f"rolls must be a list such as [3, 4, 6], not {shown(rolls)}.")
    game = Game(board)
    for roll in rolls:
        yield game.play(roll)
        if game.player is None:
            return
