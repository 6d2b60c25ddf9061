import itertools
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest

from samples import with_rules
from snl_desktop import Board, Rules, analyze, load, markov, replay, simulate
from snl_desktop.engine.distribution import t_quantile
from snl_desktop.engine.simulation.run import game_results
from snl_desktop.game.setup import GameSetup
from snl_desktop.studies.class_games import (
    Samples,
    chi_squared_tail,
    fit,
    impossible_lengths,
    surprise,
)
from snl_desktop.studies.matrices import Matrix, Step
from snl_desktop.studies.verdicts import Verdict

CLASSIC, NORRIS = load("classic"), load("norris")
TRAP = Board({2: 9, 6: 4, 7: 4}, squares=10, rules=Rules(dice="d2"))


def test_the_textbook_chain():
    chain = markov(NORRIS)
    assert chain.states == (1, 4, 5, 7, 9)
    assert (2 * chain.matrix[[0, 3, 4]]).tolist() == [
        [0, 0, 1, 1, 0],
        [0, 1, 0, 0, 1],
        [0, 0, 0, 0, 2],
    ]
    assert chain.turns_left == pytest.approx([7, 8, 7, 5, 0])
    assert not any(each.flags.writeable for each in (chain.matrix, chain.visits, chain.turns_left))
    assert len(markov(CLASSIC).states) == 82


@pytest.mark.parametrize(
    "board",
    [
        with_rules(CLASSIC, start=1, roll_again=True, three_in_a_row="restart"),
        replace(CLASSIC, specials={12: "again", 26: "miss"}),
    ],
)
def test_the_chain_agrees_with_the_analysis(board):
    chain, exact = markov(board), analyze(board)
    assert (chain.states[0], chain.states[-1]) == (board.rules.start, 100)
    assert chain.matrix.sum(axis=1) == pytest.approx(1)
    assert [chain.turns_left[0], chain.visits.sum()] == pytest.approx([exact.mean] * 2)
    home_by_30 = np.linalg.matrix_power(chain.matrix, 30)[0, -1]
    assert home_by_30 == pytest.approx(exact.distribution[:31].sum())


def test_a_missed_turn_is_a_state_and_a_square_to_roll_again_on_is_none():
    chain = markov(Board(squares=5, specials={1: "again", 3: "miss"}, rules=Rules(dice="d2")))
    assert chain.states == (0, 2, 3, 3, 4, 5)
    assert chain.owes_turn == (False, False, True, False, False, False)
    assert chain.matrix[2, 3] == 1


def test_what_never_ends_is_infinite():
    chain = markov(TRAP)
    assert chain.states == (0, 1, 3, 4, 5, 9, 10)
    assert chain.turns_left.tolist() == [*[np.inf] * 5, 1, 0]
    assert chain.visits.tolist() == [0, 0.5, 0.25, np.inf, np.inf, 0.75, 0.75]
    stuck = markov(Board({2: 1}, squares=4, rules=Rules(dice="d1", start=1)))
    assert (stuck.states, stuck.visits.tolist()) == ((1, 4), [np.inf, 0])


def test_distributions_are_arrays_by_length():
    exact, run = analyze(NORRIS).distribution, simulate(NORRIS, games=1000, seed=1)
    assert exact[:4] == pytest.approx([0, 0, 1 / 4, 1 / 8])
    assert exact @ np.arange(len(exact)) == pytest.approx(7)
    assert {n: round(1000 * p) for n, p in enumerate(run.distribution) if p} == run.counts
    assert analyze(Board({2: 1}, squares=4, rules=Rules(dice="d1"))).distribution.tolist() == [0]


@pytest.mark.parametrize(
    "board",
    [
        CLASSIC,
        TRAP,
        with_rules(CLASSIC, players=3, until="all"),
        with_rules(CLASSIC, players=3, capture="swap"),
    ],
)
def test_each_game_is_the_game_of_a_run_and_of_a_replay(board):
    waves = list(game_results(GameSetup.of(board), 5, range(1, 5001)))
    turns, winners = (np.concatenate([wave[column] for wave in waves]) for column in (1, 2))
    assert Counter(turns[turns > 0].tolist()) == simulate(board, games=5000, seed=5).counts
    for game in (1, 2, 2049, 4097, 5000):
        played = replay(board, seed=5, game=game)
        expected = (played.turns, played.winner) if played.winner else (0, 0)
        assert (turns[game - 1], winners[game - 1]) == expected


def test_a_notebook_gets_a_picture_and_no_qt():
    script = (
        "import sys, snl_desktop; print(snl_desktop.load('norris')._repr_svg_());"
        "assert 'PySide6' not in sys.modules"
    )
    svg = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    picture = ElementTree.fromstring(svg)
    assert (picture.get("width"), picture.get("height")) == ("460", None)
    assert {NORRIS.name, "9"} <= {text.strip() for text in picture.itertext()}


def test_games_that_are_all_alike_do_not_fit_though_their_mean_does():
    exact = analyze(CLASSIC).lengths
    verdict = Verdict.of([36] * 28, CLASSIC, exact)
    assert (verdict.surprise.is_surprising, verdict.fit.is_surprising) == (False, True)
    bins = verdict.fit.bins
    assert sum(each.expected for each in bins) == pytest.approx(28)
    assert [each.observed for each in bins] == [
        28 * (b.first <= 36 <= (b.last or 36)) for b in bins
    ]
    assert [each.first for each in bins] == [7, *(each.last + 1 for each in bins[:-1])]
    assert "too few games" in Verdict.of([36] * 7, CLASSIC, exact).on_the_fit()


@pytest.mark.parametrize(
    ("board", "games"), [(CLASSIC, 15), (CLASSIC, 28), (NORRIS, 28), (CLASSIC, 300)]
)
def test_real_games_are_rejected_about_one_time_in_twenty(board, games):
    exact, classes = analyze(board).lengths, 1500
    waves = game_results(GameSetup.of(board), 1, range(1, games * classes + 1))
    played = np.concatenate([wave.turns for wave in waves]).reshape(classes, games)
    fits = [fit(lengths, exact) for lengths in played.tolist()]
    assert 0.03 < np.mean([each.is_surprising for each in fits]) < 0.07
    assert min(each.expected for each in fits[0].bins) >= 4


def test_chi_squared_agrees_with_its_tables():
    points = (3.841, 1), (5.991, 2), (7.815, 3), (18.307, 10), (124.342, 100)
    assert [chi_squared_tail(*point) for point in points] == pytest.approx([0.05] * 5, abs=2e-5)


def test_lengths_that_a_board_cannot_give():
    assert impossible_lengths([0, 6, 7, 5000, 10**9], CLASSIC) == [0, 6]
    assert impossible_lengths([1, 2, 3, 4, 5], Board(squares=4, rules=Rules(dice="d2"))) == [1, 5]
    every_other = Board({2: 4, 3: 4, 5: 1}, squares=6, rules=Rules(dice="d2", start=1))

    assert impossible_lengths([1, 2, 3, 4, 1000, 1001], every_other) == [1, 3, 1001]
    assert impossible_lengths([6, 7, 900], with_rules(CLASSIC, players=2, capture="restart")) == [6]


def test_surprise_is_judged_by_the_true_distribution_of_a_mean():
    exact = analyze(NORRIS)
    chances = exact.distribution
    triples = itertools.product(range(9), repeat=3)
    as_low = sum(chances[list(games)].prod() for games in triples if sum(games) <= 8)
    found = surprise([2, 3, 3], exact.lengths)
    assert (found.is_high, found.chance) == (False, pytest.approx(as_low))
    assert surprise([2, 2, 2], exact.lengths).is_surprising  # though only 1.5 standard errors out
    assert surprise([10**9], exact.lengths).chance < 1e-9
    assert surprise([5], analyze(TRAP).lengths) is None


def test_surprise_on_a_board_of_billions_of_turns():
    exact = analyze(load("slowest")).lengths
    found = surprise([round(3 * exact.mean)], exact)
    assert found.chance == pytest.approx(exact.at_least(round(3 * exact.mean)), rel=1e-3)
    assert surprise([50], exact).chance == pytest.approx(1 - exact.at_least(51), rel=0.01)


def test_intervals_are_students_and_fall_short_for_small_samples():
    quantiles = [t_quantile(freedom) for freedom in (1, 2, 3, 4, 9, 30, 999)]
    assert quantiles == pytest.approx([12.706, 4.303, 3.182, 2.776, 2.262, 2.042, 1.962], abs=1e-3)
    waves = game_results(GameSetup.of(CLASSIC), 1, range(1, 10**6 + 1))
    turns, mean = np.concatenate([wave.turns for wave in waves]), analyze(CLASSIC).mean
    assert 0.89 < Samples.of(turns, 5).covering(mean).mean() < 0.92
    assert 0.94 < Samples.of(turns, 200).covering(mean).mean() < 0.96


def test_matrices_as_fractions_and_as_text():
    chain = markov(NORRIS)
    visits = Matrix.of(chain, Step.FUNDAMENTAL)
    assert visits.values == pytest.approx(np.linalg.inv(np.eye(4) - chain.matrix[:4, :4]))
    assert visits.text(0, 0) == "7/3"
    assert Matrix.of(chain, Step.POWER, 2).meaning(0, 4).endswith("2 turns: probability 1/4")
    left = Matrix.of(chain, Step.TURNS_LEFT)
    assert left.for_spreadsheet() == "from\tturns left\n1\t7\n4\t8\n5\t7\n7\t5\n"
    latex = Matrix.of(chain, Step.TRANSITIONS).as_latex()
    assert r"7 & 0 & \frac{1}{2} & 0 & 0 & \frac{1}{2} \\" in latex
    assert Matrix.of(markov(TRAP), Step.TURNS_LEFT).text(0, 0) == "∞"
