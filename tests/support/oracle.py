"""The rules written a second time, plainly and slowly, sharing no code with the product."""

import itertools
from collections import defaultdict
from fractions import Fraction
from functools import cache

import numpy as np


@cache
def throws(rules):
    """Every equally likely way for the dice to fall."""
    if not isinstance(rules.dice, str):
        return [(face,) for face in rules.dice]
    count, sides = rules.dice.split("d")
    return list(itertools.product(range(1, int(sides) + 1), repeat=int(count or 1)))


@cache
def earns_another(rules, throw):
    if rules.again_on == "doubles":
        return rules.roll_again and min(throw) == max(throw)
    return rules.roll_again and sum(throw) == max(map(sum, throws(rules)))


def landing(board, square, roll):
    """The square landed on, which may be past the last; None if the token stays."""
    rules, last, target = board.rules, board.squares, square + roll
    if square == 0 and rules.enter_on:
        return 1 if roll in rules.enter_on else None
    if target <= last or rules.finish == "overshoot":
        return target
    return 2 * last - target if rules.finish == "bounce" and 2 * last - target >= 1 else None


def one_roll(board, square, began, streak, throw, right=True):
    """What one throw, and the answer after it, does to a token, as a dict."""
    rules, earns = board.rules, earns_another(board.rules, throw)
    did = {"streak": streak + 1 if earns else 0, "landed": None, "taken": [], "special": None}
    if rules.three_in_a_row == "allow":
        did["streak"] = 0
    if did["streak"] == 3:
        end = began if rules.three_in_a_row == "cancel" else rules.start
        return did | {"end": end, "again": False}
    end = landing(board, square, sum(throw))
    if end is None or (rules.questions == "moves" and not right):
        return did | {"end": square, "again": earns}
    did["landed"] = min(end, board.squares)
    while end in board.jumps and (rules.chain or not did["taken"]):
        if board.jumps[end] > end and not right:
            break
        if board.jumps[end] < end and right and rules.questions == "jumps":
            break
        did["taken"].append(end)
        end = board.jumps[end]
    end = min(end, board.squares)
    special = board.specials.get(end)
    again = (earns or special == "again") and special != "miss" and end != board.squares
    return did | {"end": end, "again": again, "special": special}


def play(board, rolls, positions=None, max_turns=10**9, wrong=()):
    """Each move as a dict, until the game or the throws in `rolls` are over.

    `wrong` has the indices of the rolls that are answered wrongly.
    """
    rules, last, rolls = board.rules, board.squares, iter(rolls)
    squares = list(positions or [rules.start] * rules.players)
    owing, winner, moves = set(), None, []
    for turn, seat in ((t, s) for t in range(1, max_turns + 1) for s in range(len(squares))):
        if squares[seat] == last or seat in owing:
            owing.discard(seat)
            continue
        began, did = squares[seat], {"streak": 0, "again": True}
        while did["again"]:
            if moves:
                moves[-1]["next_player"] = seat + 1
            if (throw := next(rolls, None)) is None:
                return moves
            start = squares[seat]
            ways = {
                r: one_roll(board, start, began, did["streak"], throw, r) for r in (True, False)
            }
            right = len(moves) not in wrong
            did, asked = ways[right], rules.questions != "none" and ways[True] != ways[False]
            end, captured = did["end"], []
            if rules.capture != "none" and did["landed"] and end not in (rules.start, last):
                captured = [s for s, square in enumerate(squares) if square == end and s != seat]
            for other in captured:
                squares[other] = start if rules.capture == "swap" else rules.start
                owing.discard(other)
            squares[seat] = end
            if did["special"] == "miss":
                owing.add(seat)
            if end == last and winner is None:
                winner = seat + 1
            move = {"turn": turn, "player": seat + 1, "roll": sum(throw), "start": start}
            move |= {"right": right if asked else None}
            move |= {name: did[name] for name in ("landed", "end", "again")}
            move |= {"jumps": tuple(board.jumps[square] for square in did["taken"])}
            moves.append(move | {"squares": tuple(squares), "winner": winner})
            moves[-1] |= {"special": did["special"], "captured": tuple(s + 1 for s in captured)}
        if winner and (rules.until == "first" or set(squares) == {last}):
            moves[-1]["next_player"] = None
            break
    return moves


def turn_outcomes(board, began, one=Fraction(1)):
    """The chance of each ending, a square or (square, "owes"), and the mean uses of each jump."""
    ends, uses, all_throws = defaultdict(int), defaultdict(int), throws(board.rules)
    going, roll = {(began, 0): one}, cache(lambda *given: one_roll(board, *given))
    chance_right = one if board.rules.questions == "none" else one * board.rules.right_answers / 100
    answers = [(r, p) for r, p in ((True, chance_right), (False, 1 - chance_right)) if p]
    while sum(going.values()) > 1e-17:
        before, going = going, defaultdict(int)
        cases = itertools.product(before.items(), all_throws, answers)
        for ((square, streak), chance), throw, (right, odds) in cases:
            did, share = roll(square, began, streak, throw, right), chance * odds / len(all_throws)
            for start in did["taken"]:
                uses[start] += share
            if did["again"]:
                going[did["end"], did["streak"]] += share
            else:
                ends[(did["end"], "owes") if did["special"] == "miss" else did["end"]] += share
    return ends, uses


def matrix(board):
    """Over the squares, and then the missed turns that are owed."""
    owing = [(square, "owes") for square, kind in board.specials.items() if kind == "miss"]
    states = [*range(board.squares + 1), *owing]
    rows = np.zeros((len(states), len(states)))
    for row, state in zip(rows, states, strict=True):
        if state in owing or state == board.squares:
            row[state[0] if state in owing else state] = 1
            continue
        for end, chance in turn_outcomes(board, state, 1.0)[0].items():
            row[states.index(end)] = chance
    return rows


def states_after(board, turns, start=None):
    """[n, state]: where one token is after n turns."""
    step = matrix(board)
    rows = [np.eye(len(step))[board.rules.start if start is None else start]]
    for _ in range(turns):
        rows.append(rows[-1] @ step)
    return np.array(rows)


def whereabouts(board, turns, start=None):
    """The same by square."""
    rows = states_after(board, turns, start)
    owing = [square for square, kind in board.specials.items() if kind == "miss"]
    rows[:, owing] += rows[:, board.squares + 1 :]
    return rows[:, : board.squares + 1]


def exact_mean(states, outcomes, start):
    """The mean steps to leave `states`, in rational arithmetic."""
    rows = {state: {**outcomes(state), "time": Fraction(1)} for state in states}
    for state in sorted(states, key=lambda state: state == start):
        row = rows.pop(state)
        scale = Fraction(1) / (1 - row.pop(state, 0))
        row = {key: value * scale for key, value in row.items()}
        for other in rows.values():
            if weight := other.pop(state, 0):
                for key, value in row.items():
                    other[key] = other.get(key, 0) + weight * value
    return row["time"]
