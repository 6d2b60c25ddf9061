"""The obvious ways to play the classic game: one roll a step."""

import random

import numba
import numpy as np


def leads_of(board):
    return np.array([board.jumps.get(square, square) for square in range(board.squares + 7)])


def python_loop(leads, games):
    """Total rolls. `random()` is the quickest die that plain Python has."""
    leads, chance, rolls = leads.tolist(), random.Random(1).random, 0
    for _ in range(games):
        square = 0
        while square < 100:
            square = leads[square + 1 + int(chance() * 6)]
            rolls += 1
    return rolls


@numba.njit
def compiled_loop(leads, games):
    """Total rolls. It has the same generator as the product, inlined, and unsigned indices."""
    u, state, rolls = np.uint64, np.uint64(1), 0
    for _ in range(games):
        square = 0
        while square < 100:
            state += u(0x9E3779B97F4A7C15)
            z = (state ^ (state >> u(30))) * u(0xBF58476D1CE4E5B9)
            z = (z ^ (z >> u(27))) * u(0x94D049BB133111EB)
            square = leads[u(square) + u(1) + (((z >> u(32)) * u(6)) >> u(32))]
            rolls += 1
    return rolls
