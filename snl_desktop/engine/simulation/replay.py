"""Any one game, move by move."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from snl_desktop.engine.graph import hopeless_states
from snl_desktop.engine.simulation.run import MAX_TURN_LIMIT, TURN_LIMIT
from snl_desktop.engine.simulation.stream import MAX_GAMES, MAX_SEED, seat_rolls
from snl_desktop.game.automaton import automaton
from snl_desktop.game.board import Board, require_board
from snl_desktop.game.checks import whole
from snl_desktop.game.errors import InputError, shown
from snl_desktop.game.play import Game, Move


@dataclass(frozen=True)
class Replay:
    turns: int
    winner: int | None
    moves: tuple[Move, ...]

    @classmethod
    def of(cls, played: Iterable[Move], board: Board) -> "Replay":
        moves = tuple(played)
        won = bool(moves) and moves[-1].end == board.squares
        return cls(moves[-1].turn if moves else 0, moves[-1].player if won else None, moves)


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
        return Replay.of(given_moves(board, rolls), board)
    if rolls is None and seed is not None:
        moves = seeded_moves(board, seed, 1 if game is None else game, max_turns)
        return Replay.of(moves, board)
    raise InputError("To replay a game, give either its seed and game number, or its rolls.")


def seeded_moves(
    board: Board, seed: int, number: int, max_turns: int = TURN_LIMIT, *, give_up: bool = True
) -> Iterator[Move]:
    """A simulated game. With `give_up`, it stops once no token can finish, as a run's games do."""
    seed, number = whole(seed, "seed", 0, MAX_SEED), whole(number, "game", 1, MAX_GAMES)
    max_turns = whole(max_turns, "max_turns", 1, MAX_TURN_LIMIT)
    game, hopeless = Game(board), hopeless_states(automaton(board)).tolist()
    dice = [seat_rolls(board.rules.odds, seed, number, s + 1) for s in range(len(game.states))]
    while game.winner is None and game.turn <= max_turns:
        if give_up and all(hopeless[state] for state in game.states):
            return
        yield game.play(next(dice[game.seat - 1]))


def given_moves(board: Board, rolls: Iterable[int]) -> Iterator[Move]:
    """The game that these rolls make, until they run out or somebody wins."""
    if not isinstance(rolls, Iterable):
        raise InputError(f"rolls must be a list such as [3, 4, 6], not {shown(rolls)}.")
    game = Game(board)
    for roll in rolls:
        yield game.play(roll)
        if game.winner is not None:
            return
