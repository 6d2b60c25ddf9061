"""Every kernel plays the same games, and the engine takes any automaton."""

import os
import pickle
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from samples import ROOT, reference_board, with_rules
from snl_desktop import Board, Rules, load, simulate
from snl_desktop.engine.exact.chain import solve_chain, transition_matrix
from snl_desktop.engine.exact.mean_kernel import PATIENCE, Seating, quick_means
from snl_desktop.engine.runtime.batches import Stop
from snl_desktop.engine.runtime.compiled_code import AVX2, AVX512, GENERIC, current_target
from snl_desktop.engine.simulation import avx512, lockstep, seat_by_seat
from snl_desktop.engine.simulation.kernels import Player
from snl_desktop.engine.simulation.tables import STATE_MASK, roll_table
from snl_desktop.game.automaton import Automaton, automaton
from snl_desktop.game.setup import GameSetup

LOCKSTEP = [
    load("classic"),
    with_rules("classic", players=4),
    with_rules("classic", dice=[1, 1, 1, 2, 3, 6], finish="exact", players=8),
    with_rules("classic", finish="bounce", players=2),
    reference_board("ends 7 times in 36"),
    with_rules(reference_board("ends 7 times in 36"), players=3),
    Board(squares=111, rules=Rules(dice=[6, 5, 4, 3, 2, 2])),  # all that a table by face holds
    Board(squares=117),  # all that a packed table holds
    Board(squares=118),
    Board(squares=239),
    Board(squares=4, rules=Rules(players=2)),
    with_rules("classic", dice="d2", players=3),
]
OTHERS = [
    with_rules("classic", roll_again=True, players=3),
    with_rules("classic", roll_again=True, three_in_a_row="cancel"),
    with_rules(reference_board("ends 7 times in 36"), players=3, until="all"),
    Board(squares=127, rules=Rules(roll_again=True)),
    with_rules("classic", players=4, capture="restart"),
    with_rules("classic", players=3, capture="swap", dice="4d10", until="all"),
]
RUN = {"games": 40_001, "seed": 4}


def run(board, **settings):
    return replace(simulate(board, **RUN, **settings), seconds=0)


def kernel(board, max_turns=100_000):
    return Player(GameSetup.of(board), max_turns).counting_kernel


@pytest.mark.parametrize("board", LOCKSTEP)
def test_lockstep_plays_the_same_games_as_seat_by_seat(board):
    assert (kernel(board).func, kernel(board, 10**12).func) == (lockstep.play, seat_by_seat.play)
    assert run(board) == run(board, max_turns=10**12)


@pytest.mark.parametrize("board", [*LOCKSTEP, *OTHERS])
def test_numpy_plays_the_same_games_as_the_kernels(board, uncompiled):
    slowly = run(board), run(board, max_turns=19)
    uncompiled.undo()
    assert slowly == (run(board), run(board, max_turns=19))


@pytest.mark.skipif(not avx512.AVAILABLE, reason="this processor has no AVX-512 VBMI")
def test_these_boards_try_every_layout():
    layouts = [kernel(board).args[0].layout for board in LOCKSTEP]
    assert set(layouts) == {lockstep.PACKED, lockstep.BY_FACE, lockstep.BY_STRIDE}
    assert layouts[0] == lockstep.PACKED
    assert [len(kernel(board).args[0].by_face) for board in OTHERS[:2]] == [6, 0]


@pytest.mark.skipif(current_target() == GENERIC, reason="this processor has only one route")
def test_the_route_that_this_processor_does_not_take_plays_the_same_games():
    """AVX2 is really run, and AVX-512 is emulated."""
    route = "real" if current_target() == AVX512 else "emulated"
    boards = [*LOCKSTEP, *OTHERS]
    played = subprocess.check_output(
        [sys.executable, ROOT / "tests/support/other_route.py", route],
        input=pickle.dumps((boards, RUN)),
        env=os.environ | {"NUMBA_CPU_NAME": AVX2.cpu, "NUMBA_CPU_FEATURES": AVX2.features},
    )
    assert pickle.loads(played) == [run(board) for board in boards]


def test_a_halted_solver_gives_up():
    stop, token = Stop(), automaton(with_rules("classic", roll_again=True))
    assert quick_means(token, Seating(3, False), PATIENCE, stop.halt).sure
    stop.set()
    assert not quick_means(token, Seating(3, False), PATIENCE, stop.halt).sure


def made_up(after, turns, weights, home, resting):
    return Automaton(
        after=np.array(after, np.uint16),
        turns=np.array(turns, np.uint8),
        landed=np.zeros_like(after, np.uint16),
        square=np.zeros(len(after), np.uint16),
        weights=np.array(weights, np.int64),
        start=0,
        home=home,
        resting=resting,
    )


def test_more_states_than_an_entry_holds_are_refused():
    def corridor(home):
        after = np.minimum(np.arange(1, home + 2), home)[:, None]
        return made_up(after, np.ones_like(after), [1], home, home + 1)

    assert len(roll_table(corridor(STATE_MASK - 1), np.array([0]), False).entries) == STATE_MASK + 1
    with pytest.raises(OverflowError):
        roll_table(corridor(STATE_MASK), np.array([0]), False)


@settings(max_examples=60)
@given(st.integers(0, 2**32))
def test_any_outcome_may_let_a_turn_go_on(seed):
    """No rule made these automata, so the solvers can be assuming nothing about one."""
    random = np.random.default_rng(seed)
    states, resting, home, weights = 14, 9, 6, random.integers(1, 5, 4)
    after = random.integers(0, states, (states, 4))
    after[:, 2] = random.integers(0, resting, states)
    turns = (after < resting) & (random.random(after.shape) < 0.6) | (after == home)
    turns[:, 2] = True
    after[home], turns[home] = home, True
    token = made_up(after, turns, weights, home, resting)
    going_on, ending = np.zeros((2, states, states))
    for state, outcome in np.ndindex(after.shape):
        step = ending if turns[state, outcome] else going_on
        step[state, after[state, outcome]] += weights[outcome] / weights.sum()
    matrix = np.linalg.solve(np.eye(states) - going_on, ending)[:resting, :resting]
    assert transition_matrix(token) == pytest.approx(matrix, abs=1e-12)
    (start,) = solve_chain(token, [0]).starts
    mean = start.turns_left if start.surely_ends else np.inf
    assert quick_means(token, Seating(1, False), PATIENCE, Stop().halt).turns == pytest.approx(mean)
