"""Questions about where a token can go, answered on the graph and never from rounding."""

import heapq
import math
from typing import NamedTuple

import numpy as np

from snl_desktop.game.automaton import Automaton
from snl_desktop.game.checks import Array
from snl_desktop.game.setup import GameSetup


class ShortestGame(NamedTuple):
    turns: int
    outcomes: list[int]


def reachable_from(token: Automaton, states: int | list[int]) -> Array:
    seen = np.zeros(len(token.after), np.bool_)
    seen[states] = True
    frontier = seen.copy()
    while frontier.any():
        found = np.zeros_like(seen)
        found[token.after[frontier]] = True
        frontier = found & ~seen
        seen |= found
    return seen


def leading_to(token: Automaton, targets: Array | int) -> Array:
    """The states from which one of `targets` (a state, or a mask of them) can be reached."""
    leads = np.zeros(len(token.after), np.bool_)
    leads[targets] = True
    while (more := leads[token.after].any(axis=1) & ~leads).any():
        leads |= more
    return leads


def trapped_states(token: Automaton) -> Array:
    """Mark the states from which there is no way home."""
    return ~leading_to(token, token.home)


def captures_can_rescue(setup: GameSetup) -> bool:
    """Whether one trapped token, by capturing another, can give that one a way home."""
    if setup.captures is None:
        return False
    trapped = trapped_states(setup.automaton)
    capturing = trapped & setup.captures.happens.any(axis=1)
    return not trapped[setup.captures.sent_to[capturing]].all()


def recurrent_states(token: Automaton) -> Array:
    """Mark the states that a token from the start goes round for ever. Home is not one."""
    recurrent = np.zeros(len(token.after), np.bool_)
    undecided = reachable_from(token, token.start) & trapped_states(token)
    while undecided.any():
        state = int(np.flatnonzero(undecided)[-1])
        ahead, behind = reachable_from(token, state), leading_to(token, state)
        if not (ahead & ~behind).any():
            recurrent |= ahead
        undecided &= ~behind
    return recurrent


def shortest_game(token: Automaton, start: int) -> ShortestGame | None:
    """A way home in the fewest turns, and among those in the fewest rolls (Dijkstra's search)."""
    after, ends_turn = token.after.tolist(), token.turns.tolist()
    came_from: dict[int, tuple[int, int]] = {}
    queue = [(0, 0, start, -1, -1)]  # turns, rolls, state, and the state and outcome before it
    best = [(math.inf, 0)] * len(after)  # the turns and rolls that each state is queued with
    while queue:
        turns, rolls, state, previous, outcome = heapq.heappop(queue)
        if state in came_from:
            continue
        came_from[state] = previous, outcome
        if state == token.home:
            outcomes = []
            for _ in range(rolls):
                state, outcome = came_from[state]
                outcomes.append(outcome)
            return ShortestGame(turns, outcomes[::-1])
        for outcome, following in enumerate(after[state]):
            cost = turns + ends_turn[state][outcome], rolls + 1
            if cost < best[following]:
                best[following] = cost
                heapq.heappush(queue, (*cost, following, state, outcome))
    return None
