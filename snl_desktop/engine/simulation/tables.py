"""The tables through which the kernels play several rolls, a stride, in one look-up."""

from typing import NamedTuple

import numpy as np

from snl_desktop.engine.runtime.compiling import inlined, kernel, subroutine
from snl_desktop.engine.simulation import avx512
from snl_desktop.game.automaton import Automaton
from snl_desktop.game.checks import Array

STATE_BITS = 12  # an entry is a state, with the turns ended on the way in the bits above it
STATE_MASK = 2**STATE_BITS - 1
TRAPPED = 0  # the one state that stands for all from which there is no way home


class RollTable(NamedTuple):
    """An automaton with only the states that matter, renumbered: TRAPPED first, and home last."""

    entries: Array  # [state, throw]
    starts: Array  # [seat]
    plays_on: bool
    a_turn_a_roll: bool


@kernel
def roll_table(token: Automaton, starts: Array, plays_on: bool) -> RollTable:
    wanted = _reachable(token.after, starts)
    finishing = _finishing(token.after, token.home)
    numbers, home = np.zeros(len(wanted), np.uint16), TRAPPED + 1
    for state in range(len(wanted)):
        if wanted[state] and finishing[state] and state != token.home:
            numbers[state] = home
            home += 1
    numbers[token.home] = home
    if home > STATE_MASK:
        raise OverflowError("The automaton has more states than a table entry has room for.")

    throws = 0
    for weight in token.weights:
        throws += weight
    entries, a_turn_a_roll = np.empty((home + 1, throws), np.uint16), True
    for throw in range(throws):
        entries[TRAPPED, throw], entries[home, throw] = TRAPPED, home
    for state in range(len(wanted)):
        if TRAPPED < numbers[state] < home:
            throw = 0
            for outcome in range(len(token.weights)):
                turns = token.turns[state, outcome]
                a_turn_a_roll &= turns == 1
                entry = numbers[token.after[state, outcome]] + (turns << STATE_BITS)
                for _ in range(token.weights[outcome]):
                    entries[numbers[state], throw] = entry
                    throw += 1
    renumbered = np.empty(len(starts), np.uint16)
    for seat in range(len(starts)):
        renumbered[seat] = numbers[starts[seat]]
    return RollTable(entries, renumbered, plays_on, a_turn_a_roll)


@subroutine
def _reachable(after: Array, starts: Array) -> Array:
    reached = np.zeros(len(after), np.bool_)
    for start in starts:
        reached[start] = True
    spreading = True
    while spreading:
        spreading = False
        for state in range(len(after)):
            for outcome in range(after.shape[1]):
                if reached[state] and not reached[after[state, outcome]]:
                    reached[after[state, outcome]] = spreading = True
    return reached


@subroutine
def _finishing(after: Array, home: int) -> Array:
    finishing = np.zeros(len(after), np.bool_)
    finishing[home] = spreading = True
    while spreading:
        spreading = False
        for state in range(len(after) - 1, -1, -1):
            for outcome in range(after.shape[1]):
                if not finishing[state] and finishing[after[state, outcome]]:
                    finishing[state] = spreading = True
    return finishing


@subroutine
def stride_table(one_roll: Array, stride: int) -> Array:
    """[state, the throws of `stride` rolls], from [state, throw]."""
    states, throws = one_roll.shape
    table = one_roll
    for _ in range(stride - 1):
        width = table.shape[1]
        longer = np.empty((states, throws * width), one_roll.dtype)
        for state in range(states):
            for throw in range(throws):
                entry = one_roll[state, throw]
                rest, turns = table[entry & STATE_MASK], entry & ~STATE_MASK
                row = longer[state, throw * width :]
                for column in range(width):
                    row[column] = rest[column] + turns
        table = longer
    return table


@inlined
def fits_in_registers(one_roll: Array) -> bool:
    states, throws = one_roll.shape
    return bool(avx512.AVAILABLE and throws == avx512.FACES and states <= avx512.STATES)


@subroutine
def face_table(one_roll: Array) -> Array:
    """Return [throw, state] for AVX-512, from [state, throw]."""
    table = np.zeros((avx512.FACES, avx512.STATES), np.uint8)
    for state in range(len(one_roll)):
        for throw in range(avx512.FACES):
            entry = one_roll[state, throw]
            table[throw, state] = (entry & STATE_MASK) + avx512.ENDS_TURN * (entry >> STATE_BITS)
    return table
