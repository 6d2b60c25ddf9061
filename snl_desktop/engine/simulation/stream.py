"""What a seed means. Changing anything here would change every seed's games.

Each seat of each game has its own stream of 64-bit blocks, a SplitMix64 hash of seed, seat, block
and game. A block is read as a fraction, whose leading digits, in the base of the number of
`draws`, are the rolls. So any game can be played without the others, and by any number of rolls
at a time.

Tokens that capture each other all roll from the first seat's stream. A turn that passes without a
roll uses one up all the same, as every step of the automaton does.
"""

import itertools
import secrets
from collections.abc import Iterator

from snl_desktop.game.automaton import draws
from snl_desktop.game.checks import MAX_SEED, require_int
from snl_desktop.game.dice import Throw
from snl_desktop.game.rules import Rules
from snl_desktop.game.setup import GameSetup

MAX_GAMES = 10**12

GAMMA = 0x9E3779B97F4A7C15
MULTIPLIERS = 0xBF58476D1CE4E5B9, 0x94D049BB133111EB
STRIDES_PER_BLOCK = 4
GAMES_BRANCH, BOARDS_BRANCH, BOARD_GAMES_BRANCH = 1, 2, 3  # a seed's uses; the last two in surveys
_MASK = 2**64 - 1


def chosen_seed(seed: int | None) -> int:
    """The seed given, checked; or a new one that is short enough to copy by hand."""
    return secrets.randbelow(10**9) if seed is None else require_int(seed, "seed", 0, MAX_SEED)


def rolls_per_stride(rules: Rules) -> int:
    """Return as many rolls as have at most 1,296 outcomes together, from 1 to 10."""
    return max(count for count in range(1, 11) if count == 1 or len(draws(rules)) ** count <= 1296)


def branch(key: int, index: int) -> int:
    """The key of the `index`-th stream under `key`."""
    z = (key + index * GAMMA) & _MASK
    z = (z ^ z >> 30) * MULTIPLIERS[0] & _MASK
    z = (z ^ z >> 27) * MULTIPLIERS[1] & _MASK
    return z ^ z >> 31


def table_rolls(setup: GameSetup, seed: int, game: int) -> dict[int, Iterator[tuple[int, Throw]]]:
    """Where each seat's rolls come from."""
    rules, seats = setup.board.rules, range(1, setup.players + 1)
    if setup.captures is not None:
        return dict.fromkeys(seats, seat_rolls(rules, seed, game, 1))
    return {seat: seat_rolls(rules, seed, game, seat) for seat in seats}


def seat_rolls(rules: Rules, seed: int, game: int, seat: int) -> Iterator[tuple[int, Throw]]:
    """Every roll that a seat would ever make in a game. Games and seats count from 1."""
    seat_key = branch(branch(seed, GAMES_BRANCH), seat)
    block_rolls, possible = STRIDES_PER_BLOCK * rolls_per_stride(rules), draws(rules)
    for block in itertools.count(1):
        fraction = branch(branch(seat_key, block), game)
        for _ in range(block_rolls):
            digit, fraction = divmod(fraction * len(possible), 2**64)
            yield possible[digit]
