"""The mean alone, compiled, for work that tries thousands of boards."""

import math
from typing import NamedTuple

import numpy as np

from snl_desktop.engine.exact.distribution import mean_turns
from snl_desktop.engine.exact.elimination import FIRST_EXIT, STEPS, TRAPPED, Links, solve
from snl_desktop.engine.runtime.batches import checkpoint, current_halt
from snl_desktop.engine.runtime.compiling import I64, U64, compile_for, inlined, kernel, subroutine
from snl_desktop.game import automaton
from snl_desktop.game.automaton import Automaton
from snl_desktop.game.board import Board
from snl_desktop.game.checks import Array, finite

build_automaton = kernel(automaton.build_automaton)

HOME = FIRST_EXIT  # the one exit of a game
PRECISION = 1e-11
NO_DEADLINE = math.inf
SUM_BINS = 512  # a longer deadline for playing on is judged in coarser steps than a turn
PATIENCE = 20_000  # turns to follow several players before asking the exact analysis instead


class Means(NamedTuple):
    """Infinite if the game may never end."""

    turns: float
    total_turns: float
    late: float  # the chance of more total turns than the deadline, if there is one
    sure: bool  # False if patience ran out, which leaves them estimates


class Seating(NamedTuple):
    players: int
    plays_on: bool
    deadline: float = NO_DEADLINE  # in total turns


def quick_mean_turns(board: Board) -> float | None:
    """Leaves capturing out."""
    token = build_automaton(automaton.rule_tables(board), automaton.jump_leads(board))
    seating = Seating(board.rules.players, board.rules.plays_on)
    means = quick_means(token, seating, PATIENCE, current_halt())
    checkpoint()
    return finite(means.turns) if means.sure else mean_turns(board)


@kernel
def quick_means(token: Automaton, seating: Seating, patience: int, halt: Array) -> Means:
    links = _links_by_turn(token, halt)
    players, plays_on, deadline = seating
    needs_curve = players > 1 or deadline != NO_DEADLINE
    first, last = (0, token.resting - 1) if needs_curve else (token.start, token.start)
    solution = solve(links, I64(1), first, last, halt)
    if halt[0]:
        return Means(math.inf, math.inf, late=1.0, sure=False)
    mean = _turns_left(solution, token.start)
    if not needs_curve or mean == math.inf:
        return Means(mean, mean, late=0.0, sure=True)
    turns_left = np.empty(token.resting)
    for state in range(token.resting):
        turns_left[state] = _turns_left(solution, state)
    curve = _follow(links, turns_left, token.start, 1 if plays_on else players, patience, halt)
    if plays_on:
        rounds, total = _rounds_until_all_home(curve, players), players * mean
    else:
        rounds, total = _means_until_first_home(curve, players)
    if deadline == NO_DEADLINE:
        return Means(rounds, total, late=0.0, sure=curve.sure)
    if plays_on:
        return Means(rounds, total, _late_until_all_home(curve, players, deadline), curve.sure)
    return Means(rounds, total, _late_until_first_home(curve, players, deadline), curve.sure)


@inlined
def _turns_left(solution: Array, state: int) -> float:
    turns = solution[state, STEPS]
    return math.inf if solution[state, TRAPPED] > 0 or math.isnan(turns) else float(turns)


@subroutine
def _links_by_turn(token: Automaton, halt: Array) -> Links:
    """Link whole turns among the resting states, with home as the exit."""
    after, turns = token.after.ravel(), token.turns.ravel()
    states, outcomes = token.after.shape
    links = Links(
        np.empty(states + 1, np.int64), np.empty(len(after), np.int32), np.empty(len(after))
    )
    throws, turns_ended = 0, 0
    for outcome in range(outcomes):
        throws += token.weights[outcome]
    for outcome in range(outcomes):
        links.chance[outcome] = token.weights[outcome] / throws
    for link in range(U64(outcomes), U64(len(after))):
        links.chance[link] = links.chance[link - U64(outcomes)]
    for state in range(states + 1):
        links.first[state] = state * outcomes
    for link in range(len(after)):
        turns_ended += turns[link]

    if turns_ended == len(after):  # a turn is a roll
        for link in range(len(after)):
            links.target[link] = -HOME if after[link] == token.home else after[link]
        return links
    # A turn is a little chain of its own, whose exits are the resting states.
    for link in range(len(after)):
        links.target[link] = -(FIRST_EXIT + after[link]) if turns[link] else after[link]
    endings = solve(links, token.resting, I64(0), token.resting - 1, halt)
    return _sparse(endings, token.resting, token.home)


@subroutine
def _sparse(endings: Array, resting: int, home: int) -> Links:
    most = resting * (resting + 1)
    links = Links(np.empty(resting + 1, np.int64), np.empty(most, np.int32), np.empty(most))
    count = 0
    for state in range(resting):
        links.first[state] = count
        for end in range(resting):
            if endings[state, FIRST_EXIT + end] > 0:
                links.target[count] = -HOME if end == home else end
                links.chance[count] = endings[state, FIRST_EXIT + end]
                count += 1
        if endings[state, TRAPPED] > 0:  # a turn that never ends
            links.target[count], links.chance[count] = -TRAPPED, endings[state, TRAPPED]
            count += 1
    links.first[resting] = count
    return links


class _Curve(NamedTuple):
    playing: Array  # one token's chance of still playing after 0, 1, 2... turns
    hazard: float  # its chance of finishing in each turn after those, if it is still playing
    sure: bool


@subroutine
def _follow(
    links: Links, turns_left: Array, start: int, rivals: int, patience: int, halt: Array
) -> _Curve:
    """Follow a token until the hazard has settled at one over the mean turns left, from where the
    curve is geometric; or until the chance that so many `rivals` are all still playing is
    negligible.
    """
    first, target, chance = links
    states = len(turns_left)
    # Shifted by HOME, so that a link home needs no branch: it leads to place 0.
    where, following = np.zeros(HOME + states), np.zeros(HOME + states)
    curve = np.empty(patience + 1)
    where[HOME + start] = 1
    playing, rounds, steady_turns = 1.0, 0.0, 0
    for turn in range(patience + 1):
        curve[turn] = playing
        if playing == 0:
            break
        ahead, still_playing = 0.0, 0.0
        for state in range(U64(states)):
            mass, where[U64(HOME) + state] = where[U64(HOME) + state], 0
            if mass > 0:
                ahead += mass * turns_left[state]
                for link in range(U64(first[state]), U64(first[state + U64(1)])):
                    following[U64(HOME + target[link])] += mass * chance[link]
        finishing, following[0] = following[0], 0
        for state in range(states):
            still_playing += following[HOME + state]
        hazard, all_playing = min(1.0, playing / ahead), playing**rivals
        is_steady = abs(finishing / playing - hazard) < PRECISION * hazard
        steady_turns = steady_turns + 1 if is_steady else 0
        sure = steady_turns > 8 or all_playing / hazard < PRECISION * rounds
        if sure or turn == patience or halt[0]:
            return _Curve(curve[: turn + 1], hazard, sure)
        rounds += all_playing
        playing, where, following = still_playing, following, where
    return _Curve(curve[: turn + 1], 1.0, True)


@subroutine
def _playing(curve: _Curve, turns: float) -> float:
    known = len(curve.playing) - 1
    if turns <= known:
        return float(curve.playing[int(turns)])
    return float(curve.playing[known] * (1 - curve.hazard) ** (turns - known))


@subroutine
def _late_until_first_home(curve: _Curve, players: int, deadline: float) -> float:
    rounds, ahead = divmod(deadline, players)  # the seats ahead have had one turn more
    late: float = _playing(curve, rounds + 1) ** ahead
    return float(late * _playing(curve, rounds) ** (players - ahead))


@subroutine
def _late_until_all_home(curve: _Curve, players: int, deadline: float) -> float:
    """Convolve the tokens' turns, each rounded up to whole bins, which errs towards late."""
    width = max(1.0, np.ceil(deadline / SUM_BINS))
    bins = int(deadline // width) + 1
    own, total = np.zeros(bins), np.zeros(bins)
    for index in range(1, bins):
        own[index] = _playing(curve, (index - 1) * width) - _playing(curve, index * width)
    total[0] = 1
    for _ in range(players):
        for index in range(bins - 1, -1, -1):
            chance = 0.0
            for step in range(1, index + 1):
                chance += total[U64(index - step)] * own[U64(step)]
            total[index] = chance
    late = 1.0
    for chance in total:
        late -= chance
    return late


@inlined
def _any_finishes(hazard: float, tokens: int) -> float:
    return -math.expm1(tokens * math.log1p(-hazard))


@subroutine
def _means_until_first_home(curve: _Curve, players: int) -> tuple[float, float]:
    """Rounds and total turns. Each sums the chances that all are out, ending geometrically."""
    playing, rounds, total = curve.playing, 0.0, 0.0
    for turn in range(len(playing) - 1):
        all_playing = playing[turn] ** players
        rounds += all_playing
        for _ in range(players):
            total += all_playing
            all_playing *= playing[turn + 1] / playing[turn]
    all_playing = playing[-1] ** players
    rounds += all_playing / _any_finishes(curve.hazard, players)
    return rounds, total + all_playing / curve.hazard


@subroutine
def _rounds_until_all_home(curve: _Curve, players: int) -> float:
    """The sum of the chances that any is still playing; its end by inclusion and exclusion."""
    rounds, ways = 0.0, -1.0
    for playing in curve.playing[:-1]:
        rounds += 1 - (1 - playing) ** players
    for tokens in range(1, players + 1):
        ways *= -(players - tokens + 1) / tokens
        rounds += ways * curve.playing[-1] ** tokens / _any_finishes(curve.hazard, tokens)
    return rounds


def compile_kernels() -> None:
    board = Board()
    token = compile_for(build_automaton, automaton.rule_tables(board), automaton.jump_leads(board))
    compile_for(quick_means, token, Seating(1, False), PATIENCE, current_halt())
