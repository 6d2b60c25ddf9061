"""The obvious ways to play: one game at a time, one roll a step, each for just its own rules.

The compiled ones have the same generator as the product, inlined. Each returns all players' turns.
"""

import random

import numba
import numpy as np

U64 = np.uint64
MISS, AGAIN = 1, 2


def leads_of(board):
    """With room for a roll past the end."""
    squares = range(board.squares + 13)
    return np.array([min(board.jumps.get(square, square), board.squares) for square in squares])


def specials_of(board):
    codes = {"miss": MISS, "again": AGAIN, None: 0}
    return np.array([codes[board.specials.get(square)] for square in range(board.squares + 1)])


def python_loop(leads, games):
    """`random()` is the quickest die that plain Python has."""
    leads, last, chance, turns = leads.tolist(), leads[-1], random.Random(1).random, 0
    for _ in range(games):
        square = 0
        while square < last:
            square = leads[square + 1 + int(chance() * 6)]
            turns += 1
    return turns


@numba.njit(inline="always")
def random_bits(state):
    """The generator's next state, and 32 bits."""
    state += U64(0x9E3779B97F4A7C15)
    z = (state ^ (state >> U64(30))) * U64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> U64(27))) * U64(0x94D049BB133111EB)
    return state, z >> U64(32)


@numba.njit(inline="always")
def roll(state):
    state, bits = random_bits(state)
    return state, U64(1) + ((bits * U64(6)) >> U64(32))


@numba.njit
def one_player(leads, games):
    state, last, turns = U64(1), leads[-1], 0
    for _ in range(games):
        square = 0
        while square < last:
            state, die = roll(state)
            square = leads[U64(square) + die]
            turns += 1
    return turns


@numba.njit
def rolling_again(leads, games):
    state, last, turns = U64(1), leads[-1], 0
    for _ in range(games):
        square = 0
        while square < last:
            state, die = roll(state)
            square = leads[U64(square) + die]
            turns += die != 6 or square == last
    return turns


@numba.njit
def several_players(leads, games, players, capture):
    state, last, turns, squares = U64(1), leads[-1], 0, np.zeros(players, np.int64)
    for _ in range(games):
        squares[:] = 0
        seat = U64(0)
        while True:
            state, die = roll(state)
            square = leads[U64(squares[seat]) + die]
            turns += 1
            if square == last:
                break
            if capture:
                for other in range(U64(players)):
                    if squares[other] == square:
                        squares[other] = 0
                        break
            squares[seat] = square
            seat = seat + U64(1) if seat + U64(1) < U64(players) else U64(0)
    return turns


@numba.njit
def with_doubles(leads, games, players):
    state, last, turns, squares = U64(1), leads[-1], 0, np.zeros(players, np.int64)
    for _ in range(games):
        squares[:] = 0
        seat = U64(0)
        while True:
            state, one = roll(state)
            state, two = roll(state)
            square = squares[seat] = leads[U64(squares[seat]) + one + two]
            if square == last:
                turns += 1
                break
            if one != two:
                turns += 1
                seat = seat + U64(1) if seat + U64(1) < U64(players) else U64(0)
    return turns


@numba.njit
def with_special_squares(leads, games, players, specials):
    state, last, turns = U64(1), leads[-1], 0
    squares, owes = np.zeros(players, np.int64), np.zeros(players, np.bool_)
    for _ in range(games):
        squares[:] = 0
        owes[:] = False
        seat = U64(0)
        while True:
            if owes[seat]:
                owes[seat] = False
            else:
                state, die = roll(state)
                square = squares[seat] = leads[U64(squares[seat]) + die]
                if square == last:
                    turns += 1
                    break
                if specials[U64(square)] == AGAIN:
                    continue
                owes[seat] = specials[U64(square)] == MISS
            turns += 1
            seat = seat + U64(1) if seat + U64(1) < U64(players) else U64(0)
    return turns


def until_all_are_home(leads, games, players):
    """Tokens that never meet are quickest played one after another."""
    return one_player(leads, games * players)


@numba.njit
def with_questions(leads, games):
    """A ladder is climbed seven times in ten."""
    state, last, turns = U64(1), leads[-1], 0
    for _ in range(games):
        square = 0
        while square < last:
            state, die = roll(state)
            landed = min(np.int64(U64(square) + die), last)
            square = leads[U64(landed)]
            if square > landed:
                state, bits = random_bits(state)
                square = square if (bits * U64(10)) >> U64(32) < U64(7) else landed
            turns += 1
    return turns
