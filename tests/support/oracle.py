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


def landing(board, square, roll):
    """The square landed on, which may be past the last; None if the token stays."""
    rules, last, target = board.rules, board.squares, square + roll
    if square == 0 and rules.enter_on:
        return 1 if roll in rules.enter_on else None
    if target <= last or rules.finish == "overshoot":
        return target
    return 2 * last - target if rules.finish == "bounce" and 2 * last - target >= 1 else None


def one_roll(board, square, roll):
    """Where the token ends, and the starts of the jumps that it took."""
    target, taken = landing(board, square, roll), []
    if target is None:
        return square, []
    while target in board.jumps and (board.rules.chain or not taken):
        taken.append(target)
        target = board.jumps[target]
    return min(target, board.squares), taken


def play(board, rolls):
    """Each move as a dict, until the game or the rolls are over."""
    rules, last, top = board.rules, board.squares, max(faces(board.rules))
    squares, moves = [rules.start] * rules.players, []
    turn, seat, streak, began = 1, 0, 0, rules.start
    for roll in rolls:
        start, earns = squares[seat], rules.roll_again and roll == top
        streak = streak + 1 if earns else 0
        if streak == 3 and rules.three_in_a_row != "allow":
            end = began if rules.three_in_a_row == "cancel" else rules.start
            landed, taken, again = None, [], False
        else:
            landed, (end, taken) = landing(board, start, roll), one_roll(board, start, roll)
            again = earns and end != last
        squares[seat] = end
        move = {"turn": turn, "player": seat + 1, "roll": roll, "start": start, "end": end}
        move |= {"landed": landed and min(landed, last), "again": again}
        move |= {"jumps": tuple(board.jumps[s] for s in taken), "squares": tuple(squares)}
        moves.append(move)
        if end == last:
            move |= {"winner": seat + 1, "next_player": None}
            break
        if not again:
            seat, streak = (seat + 1) % rules.players, 0
            turn, began = turn + (seat == 0), squares[seat]
        move |= {"winner": None, "next_player": seat + 1}
    return moves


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
