"""Boards to test with."""

import json
from dataclasses import replace
from pathlib import Path

from hypothesis import assume
from hypothesis import strategies as st

from snl_desktop import Board, InputError, Rules, load

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests/data"
REFERENCE = {case["name"]: case for case in json.loads((DATA / "reference.json").read_bytes())}


def reference_board(name):
    written = REFERENCE[name]["board"]
    jumps = {int(start): end for start, end in written["jumps"].items()}
    return Board(jumps, squares=written["squares"], rules=Rules(**written["rules"]))


def with_rules(board, **rules):
    board = load(board) if isinstance(board, str) else board
    return replace(board, rules=replace(board.rules, **rules))


@st.composite
def boards(draw, most_squares=40):
    squares = draw(st.integers(4, most_squares))
    square = st.integers(1, squares)
    pairs = draw(st.dictionaries(square, square, max_size=10))
    named = st.sampled_from(["d6", "d6", "d2", "d3", "2d6", "d15", "3d4", "d1", "d40"])
    dice = draw(named | st.lists(st.integers(1, 9), min_size=2, max_size=7))
    values, start = Rules(dice=dice).odds.values, draw(st.sampled_from([0, 0, 1]))
    rules = Rules(
        players=draw(st.sampled_from([1, 1, 2, 3, 8])),
        dice=dice,
        finish=draw(st.sampled_from(["overshoot", "exact", "bounce"])),
        start=start,
        chain=draw(st.booleans()),
        enter_on=[] if start else draw(st.lists(st.sampled_from(values), max_size=2)),
        roll_again=len(values) > 1 and draw(st.booleans()),
        three_in_a_row=draw(st.sampled_from(["allow", "cancel", "restart"])),
    )
    try:
        return Board({a: b for a, b in pairs.items() if a != b}, squares=squares, rules=rules)
    except InputError:  # a loop of chained jumps
        assume(False)
