"""What the compiled survey and search share in putting jumps on a board."""

from typing import Any

import numpy as np

from snl_desktop.engine.runtime.compiling import U64, inlined
from snl_desktop.engine.simulation.game_kernel import branch
from snl_desktop.game.arrays import Array


@inlined
def below(key: Any, index: Any, limit: Any) -> Any:
    """Number `index` of a stream, as a whole number from 0 to `limit` - 1."""
    return np.int64((branch(key, index) >> U64(16)) * U64(limit) >> U64(48))


@inlined
def place_jumps(jumps: Array, plain: Array, leads: Array) -> None:
    """`plain` leads with jumps added. They share no square, so none can chain."""
    for square in range(len(plain)):
        leads[square] = plain[square]
    for jump in range(len(jumps)):
        leads[jumps[jump, 0]] = jumps[jump, 1]
