"""Several tokens that never meet, from each one's own chances. Every list here is by seat."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from snl_desktop.game.frozen import Array


def going_on(playing: Sequence[Array], plays_on: bool) -> Array:
    """The chance that the game goes on: all tokens are still playing, or with `plays_on`, any."""
    if plays_on:
        return reduce(lambda some, one: some + (1 - some) * one, playing)
    return reduce(np.multiply, playing)


def deciding(finishing: Sequence[Array], before: Sequence[Array], after: Sequence[Array]) -> Array:
    """[seat, ...]: the chance that the seat gets home in a round, while each other is in some case.

    `before` and `after` are each seat's chance of that case, around its own turn in the round.
    With the chances of still playing, this is the seat's win; with those of being home, it is the
    seat's getting home last.
    """
    chances = np.array(finishing)
    earlier = later = np.ones_like(finishing[0])
    for seat in range(1, len(chances)):
        earlier, later = earlier * after[seat - 1], later * before[-seat]
        chances[seat] *= earlier
        chances[-seat - 1] *= later
    return chances
