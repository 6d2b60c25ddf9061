"""The rules written a second time, plainly and slowly, sharing no code with the product."""

from collections import defaultdict
from fractions import Fraction

import numpy as np


def faces(rules):
    if not isinstance(rules.dice, str):
        return list(rules.dice)
    count, sides = rules.dice.split("d")
    totals = [0]
    for _ in range(int(count or 1)):
        totals = [total + face for total in totals for face in range(1, int(sides) + 1)]
    return sorted(totals)


def one_roll(board, square, roll):
    """Where the token ends, and the starts of the jumps that it took."""
    rules, last = board.rules, board.squares
    target = square + roll
    if square == 0 and rules.enter_on:
        if roll not in rules.enter_on:
            return 0, []
        target = 1
    elif target > last:
        if rules.finish == "overshoot":
            return last, []
        target = 2 * last - target
        if rules.finish == "exact" or target < 1:
            return square, []
    taken = []
    while target in board.jumps and (rules.chain or not taken):
        taken.append(target)
        target = board.jumps[target]
    return target, taken


def play_turn(board, square, next_roll):
    rules, began, top = board.rules, square, max(faces(board.rules))
    for streak in range(1, 10**9):
        roll = next_roll()
        if rules.roll_again and roll == top and streak == 3 and rules.three_in_a_row != "allow":
            return began if rules.three_in_a_row == "cancel" else rules.start
        square, _ = one_roll(board, square, roll)
        if square == board.squares or not (rules.roll_again and roll == top):
            return square
    raise AssertionError


def play(board, rolls):
    """Turns and winner, or None if the rolls run out."""
    rolls, squares = iter(rolls), [board.rules.start] * board.rules.players
    try:
        for turn in range(1, 10**9):
            for seat, square in enumerate(squares):
                squares[seat] = play_turn(board, square, rolls.__next__)
                if squares[seat] == board.squares:
                    return turn, seat + 1
    except StopIteration:
        return None


def turn_outcomes(board, began):
    """The chance of each square at the turn's end, and the mean uses of each jump."""
    rules, all_faces = board.rules, faces(board.rules)
    ends, uses = defaultdict(Fraction), defaultdict(Fraction)
    square, chance, streak = began, Fraction(1), 1
    while chance > 1e-20:
        carried, share = None, chance / len(all_faces)
        for roll in all_faces:
            again = rules.roll_again and roll == all_faces[-1]
            if again and streak == 3 and rules.three_in_a_row != "allow":
                ends[began if rules.three_in_a_row == "cancel" else rules.start] += share
                continue
            end, taken = one_roll(board, square, roll)
            for start in taken:
                uses[start] += share
            if again and end != board.squares:
                carried = end
            else:
                ends[end] += share
        if carried is None:
            break
        square, chance, streak = carried, share * all_faces.count(all_faces[-1]), streak + 1
    return ends, uses


def matrix(board):
    rows = np.zeros((board.squares + 1, board.squares + 1))
    rows[-1, -1] = 1
    for square in range(board.squares):
        for end, chance in turn_outcomes(board, square)[0].items():
            rows[square, end] = chance
    return rows


def whereabouts(board, turns):
    """[n, square]: where one token is after n turns."""
    step, rows = matrix(board), [np.eye(board.squares + 1)[board.rules.start]]
    for _ in range(turns):
        rows.append(rows[-1] @ step)
    return np.array(rows)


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
