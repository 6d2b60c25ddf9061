"""Boards to test with."""

import contextlib
import json
from dataclasses import replace
from pathlib import Path

from hypothesis import assume
from hypothesis import strategies as st

from snl_desktop import Board, InputError, Rules, load
from snl_desktop.files.loading import read_text
from snl_desktop.game.rules import RULES, SPECIALS

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests/data"
REFERENCE = {case["name"]: case for case in json.loads((DATA / "reference.json").read_bytes())}
# Drawn as well as the values that a rule offers.
ODD_VALUES = {
    "players": st.integers(1, 2),
    "dice": st.sampled_from(["d1", "d2", "d3", "2d2", "2d3", "3d2", "3d4", "d40"])
    | st.lists(st.integers(1, 9), min_size=2, max_size=7),
    "enter_on": st.lists(st.integers(1, 7), max_size=2),
}


def board_of(written):
    return read_text(json.dumps(written)).board


def reference_board(name):
    return board_of(REFERENCE[name]["board"])


def with_rules(board, **rules):
    board = load(board) if isinstance(board, str) else board
    return replace(board, rules=replace(board.rules, **rules))


@st.composite
def any_rules(draw):
    """Every declared rule takes part. A value that conflicts with earlier ones is left out."""
    rules = Rules()
    for rule in RULES:
        values = ODD_VALUES.get(rule.name, st.nothing()) | st.sampled_from(rule.values.offered)
        with contextlib.suppress(InputError):
            rules = replace(rules, **{rule.name: draw(values)})
    return rules


@st.composite
def boards(draw, most_squares=40):
    squares = draw(st.integers(4, most_squares))
    square = st.integers(1, squares)
    pairs = draw(st.dictionaries(square, square, max_size=10))
    jumps = {start: end for start, end in pairs.items() if start != end}
    marked = draw(st.just({}) | st.dictionaries(square, st.sampled_from([*SPECIALS]), max_size=8))
    specials = {at: kind for at, kind in marked.items() if at not in jumps and at < squares}
    try:
        return Board(jumps, squares=squares, specials=specials, rules=draw(any_rules()))
    except InputError:  # a loop of chained jumps, say
        assume(False)


@st.composite
def contests(draw, most_squares=40):
    """A board, and positions on it or None."""
    board = draw(boards(most_squares))
    players, square = board.rules.players, st.integers(0, board.squares - 1)
    return board, draw(st.none() | st.lists(square, min_size=players, max_size=players))
