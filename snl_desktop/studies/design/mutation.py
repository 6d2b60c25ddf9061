"""One random change to a board's jumps, for the design search. Compiled."""

from typing import Any

from snl_desktop.engine.runtime.compiling import inlined, subroutine
from snl_desktop.game.frozen import Array
from snl_desktop.studies.placing import END, START, random_below

# Each choice has a number of its own from the step's stream.
JUMP, SIDE, KIND, SQUARE, NUDGE, DIRECTION, OTHER_JUMP, OTHER_SIDE, PLACE, ACCEPTANCE = range(1, 11)


@subroutine
def mutate(jumps: Array, squares: int, columns: int, key: Any) -> None:
    jump, side = random_below(key, JUMP, len(jumps)), random_below(key, SIDE, 2)
    here, anywhere = jumps[jump, side], 1 + random_below(key, SQUARE, squares)
    direction = 2 * random_below(key, DIRECTION, 2) - 1
    nudge = direction * (1 + random_below(key, NUDGE, 3))
    sixteenth = random_below(key, KIND, 16)
    if sixteenth < 5:  # one end goes anywhere
        _trade(jumps, here, anywhere)
    elif sixteenth < 9:  # or a few squares along
        _trade(jumps, here, here + nudge)
    elif sixteenth < 11:  # or up to two rows away
        _trade(jumps, here, here + random_below(key, PLACE, 4 * columns + 1) - 2 * columns)
    elif sixteenth < 13:  # two ends move together, which can leave the offset as it is
        _trade(jumps, here, here + nudge)
        other_side = random_below(key, OTHER_SIDE, 2)
        partner = jumps[random_below(key, OTHER_JUMP, len(jumps)), other_side]
        _trade(jumps, partner, partner + (-nudge if side == other_side else nudge))
    elif sixteenth < 14:  # a whole jump is drawn afresh
        _trade(jumps, here, anywhere)
        _trade(jumps, jumps[jump, 1 - side], 1 + random_below(key, PLACE, squares))
    else:  # a stretch of the board slides by a square, keeping walls of snakes whole
        low, high = min(here, anywhere), max(here, anywhere)
        for index in range(len(jumps)):
            for end in (START, END):
                if low <= jumps[index, end] <= high:
                    jumps[index, end] += direction


@inlined
def _trade(jumps: Array, one: int, two: int) -> None:
    """Any end on either square goes to the other."""
    for index in range(len(jumps)):
        for end in range(2):
            if jumps[index, end] == one:
                jumps[index, end] = two
            elif jumps[index, end] == two:
                jumps[index, end] = one


@subroutine
def mend(mutated: Array, before: Array, free: Array) -> bool:
    """Keep each jump a snake or a ladder. False if one is not on `free` squares of its own."""
    free = free.copy()
    for jump in range(len(mutated)):
        start, end = mutated[jump, START], mutated[jump, END]
        for square in (start, end):
            if not (1 <= square < len(free) and free[square]):
                return False
            free[square] = False
        if (end > start) != (before[jump, END] > before[jump, START]):
            mutated[jump, START], mutated[jump, END] = end, start
    return True
