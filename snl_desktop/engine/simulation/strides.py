"""The tables through which the compiled loops play several rolls, a stride, in one look-up."""

from typing import Any, NamedTuple

import numpy as np

from snl_desktop.engine.runtime.compiling import kernel
from snl_desktop.engine.simulation import avx512
from snl_desktop.engine.simulation.stream import STRIDES_PER_BLOCK, rolls_per_stride
from snl_desktop.game.arrays import Array
from snl_desktop.game.board import Board

STATE_BITS = 12  # a table entry is a state, with the turns ended on the way above it
STATE_MASK = 2**STATE_BITS - 1
COUNTED_TURNS = 2**17  # lengths below this are counted in an array, longer ones listed
_YES: Any = np.True_  # as literals, each would have a function compiled again
_NO: Any = np.False_


class Route(NamedTuple):
    """How games are played on boards of some size and rules."""

    faces: Array
    stride: int
    solo: bool  # one token, a turn a roll, and states that fit a byte
    wide: bool  # solo, and through `avx512`


def route_for(board: Board, max_turns: int) -> Route:
    rules, stride = board.rules, rolls_per_stride(board.rules.odds)
    states = board.squares + STRIDES_PER_BLOCK * stride + 1
    solo = (
        rules.players == 1 and not rules.roll_again and states <= 256 and max_turns < COUNTED_TURNS
    )
    fits = rules.odds.outcomes == avx512.FACES and states <= avx512.STATES
    return Route(rules.odds.faces, stride, solo, solo and fits and avx512.AVAILABLE)


@kernel
def _one_roll_table(
    after: Array, again: Array, home: int, faces: Array, stride: int, solo: bool
) -> Array:
    """[state, outcome]. The last state is "lost": it can never finish.

    A `solo` table counts no turns. Its states home + r mean "finished r rolls ago" instead.
    """
    states, values = after.shape
    hopeful = np.zeros(states, np.bool_)
    hopeful[home] = spreading = True
    while spreading:
        spreading = False
        for state in range(states - 1, -1, -1):
            for value in range(values):
                if hopeful[after[state, value]] and not hopeful[state]:
                    hopeful[state] = spreading = True

    lost = home + STRIDES_PER_BLOCK * stride if solo else states
    one_roll = np.empty((lost + 1, len(faces)), np.uint16)
    for state in range(lost + 1):
        for outcome in range(len(faces)):
            value = faces[outcome]
            if solo and state >= home:
                entry = min(state + 1, lost)
            elif state in (home, lost):
                entry = state
            else:
                entry = after[state, value] if hopeful[after[state, value]] else lost
                if not solo and not (again[state] and value == values - 1):
                    entry += 1 << STATE_BITS
            one_roll[state, outcome] = entry
    return one_roll


@kernel
def _stride_table(one_roll: Array, stride: int) -> Array:
    """[state, the outcomes of `stride` rolls]."""
    states, outcomes = one_roll.shape
    table = one_roll
    for _ in range(stride - 1):
        width = table.shape[1]
        longer = np.empty((states, outcomes * width), np.uint16)
        for state in range(states):
            for outcome in range(outcomes):
                entry = one_roll[state, outcome]
                rest, turns = table[entry & STATE_MASK], entry & ~STATE_MASK
                row = longer[state, outcome * width :]
                for column in range(width):
                    row[column] = rest[column] + turns
        table = longer
    return table


@kernel
def timed_table(after: Array, again: Array, home: int, route: Route) -> Array:
    """For `play_any`."""
    faces, stride = route.faces, route.stride
    return _stride_table(_one_roll_table(after, again, home, faces, stride, _NO), stride)


@kernel
def solo_table(after: Array, again: Array, home: int, route: Route) -> Array:
    """For `play_solo`, in bytes: [state, outcomes of a stride], or [face, state] if it is wide."""
    table = _one_roll_table(after, again, home, route.faces, route.stride, _YES)
    if route.wide:
        by_face = np.zeros((avx512.FACES, avx512.STATES), np.uint8)
        for state in range(len(table)):
            for face in range(avx512.FACES):
                by_face[face, state] = table[state, face]
        return by_face
    table = _stride_table(table, route.stride)
    narrow = np.empty(table.shape, np.uint8)
    source, target = table.ravel(), narrow.ravel()
    for index in range(len(source)):
        target[index] = source[index]
    return narrow
