"""Questions about where a token can go, answered on the graph and never from rounding."""

import heapq

import numpy as np

from snl_desktop.game.arrays import Array
from snl_desktop.game.automaton import Automaton


def reachable_from(token: Automaton, state: int) -> Array:
    seen = np.zeros(len(token.after), np.bool_)
    seen[state] = True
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


def hopeless_states(token: Automaton) -> Array:
    return ~leading_to(token, token.home)


def circled_states(token: Automaton) -> Array:
    """The states that a token, having come from the start, can go round for ever."""
    circled = np.zeros(len(token.after), np.bool_)
    undecided = reachable_from(token, token.rules.start) & hopeless_states(token)
    while undecided.any():
        state = int(np.flatnonzero(undecided)[-1])
        ahead, behind = reachable_from(token, state), leading_to(token, state)
        if not (ahead & ~behind).any():
            circled |= ahead
        undecided &= ~behind
    return circled


def shortest_game(token: Automaton) -> tuple[int, list[int]] | None:
    """The fewest turns, and the value indices of a game that takes so few in the fewest rolls."""
    after, again = token.after.tolist(), token.again.tolist()
    top = len(after[0]) - 1
    came_from: dict[int, tuple[int, int]] = {}
    queue = [(0, 0, token.rules.start, -1, -1)]
    while queue:
        turns, rolls, state, previous, value = heapq.heappop(queue)
        if state in came_from:
            continue
        came_from[state] = previous, value
        if state == token.home:
            values = []
            for _ in range(rolls):
                state, value = came_from[state]
                values.append(value)
            return turns, values[::-1]
        for value, following in enumerate(after[state]):
            if following not in came_from:
                ends_turn = not (value == top and again[state])
                heapq.heappush(queue, (turns + ends_turn, rolls + 1, following, state, value))
    return None
