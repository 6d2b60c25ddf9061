import itertools
import json
import math
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings

import oracle
from samples import DATA, REFERENCE, board_of, boards, contests, reference_board, with_rules
from snl_desktop import Board, Rules, analyze, load, replay
from snl_desktop.engine.exact import curve, squares, total_turns
from snl_desktop.engine.exact.chain import transition_matrix
from snl_desktop.engine.exact.distribution import ExactDistribution, mean_turns
from snl_desktop.engine.exact.mean_kernel import PATIENCE, Seating, quick_mean_turns, quick_means
from snl_desktop.engine.runtime.batches import AbandonedError, Stop, abandoned_on
from snl_desktop.files.exports import record
from snl_desktop.game.automaton import automaton
from snl_desktop.game.play import Game
from snl_desktop.game.setup import GameSetup
from snl_desktop.text.numbers import percent
from snl_desktop.text.statistics import surprise_note

TABLE = [
    case
    for name in ("reference-table.json", "reference-questions.json")
    for case in json.loads((DATA / name).read_bytes())
]


@pytest.mark.parametrize("name", REFERENCE)
def test_reference_values(name):
    found = record(analyze(reference_board(name)))
    for key, expected in REFERENCE[name]["expect"].items():
        real = isinstance(expected, float | list)
        assert found[key] == (pytest.approx(expected, rel=1e-9, abs=0) if real else expected), key


@pytest.mark.parametrize("name", REFERENCE)
def test_the_compiled_solver_gives_the_reference_means(name):
    expected = REFERENCE[name]["expect"]["mean"]
    assert quick_mean_turns(reference_board(name)) == (
        expected and pytest.approx(expected, rel=1e-9)
    )


def plain_figures(board, positions, turns):
    """Chances of going on after each round, of each seat's win, and of each total of turns."""
    starts = positions or [board.rules.start] * board.rules.players
    by_start = {s: oracle.whereabouts(board, turns, s)[:, :-1].sum(axis=1) for s in {*starts}}
    playing = [by_start[start] for start in starts]
    wins = np.zeros((turns, len(starts)))
    for turn, seat in np.ndindex(wins.shape):
        others = [
            each[turn + (other < seat)] for other, each in enumerate(playing) if other != seat
        ]
        wins[turn, seat] = (playing[seat][turn] - playing[seat][turn + 1]) * math.prod(others)
    if board.rules.until == "first":
        return np.prod(playing, axis=0), wins.sum(axis=0), np.r_[0, wins.ravel()]
    totals = [1]
    for each in playing:
        totals = np.convolve(totals, np.r_[0, -np.diff(each)])
    return 1 - np.prod(1 - np.array(playing), axis=0), wins.sum(axis=0), totals


@settings(max_examples=120)
@given(contests(most_squares=30))
def test_the_distribution_agrees_with_plain_stepping(setup):
    board, positions = replace(setup[0].without_capturing(), seconds_per_turn=60), setup[1]
    assert transition_matrix(automaton(board)) == pytest.approx(oracle.matrix(board), abs=1e-13)
    found = analyze(board, at_least=range(1, 202), within=range(1, 200), positions=positions)
    going, wins, totals = plain_figures(board, positions, 200)
    assert list(found.at_least.values()) == pytest.approx(going, abs=1e-12)
    assert list(found.within.values()) == pytest.approx(totals.cumsum()[1:200], abs=1e-12)
    if board.rules.until == "first":  # or the plain figures subtract, and round to 0
        impossible = [found.at_least[turns + 1] == 0 for turns in range(40)]
        assert impossible == list(going[:40] == 0)
    assert (found.mean is None) == (found.finish_probability < 1)
    if positions is None and found.mean:
        seating = Seating(board.rules.players, board.rules.plays_on, deadline=41.0)
        late = quick_means(automaton(board), seating, PATIENCE, Stop().halt).late
        assert late == pytest.approx(1 - found.within[41], abs=1e-8)
    if positions is None:
        assert quick_mean_turns(board) == (found.mean and pytest.approx(found.mean, rel=1e-9))
    if going[-2] - going[-1] < 1e-15 < 1 - going[-1] and found.lengths.horizon < 2000:
        assert found.finish_probability == pytest.approx(1 - going[-1], abs=1e-10)
        assert found.win_share == pytest.approx(wins, abs=1e-10)
    if going[-1] < 1e-14:
        chances, turns = -np.diff(going), np.arange(1, 201)
        assert found.mean == pytest.approx(chances @ turns)
        assert found.mean_total_turns == pytest.approx(totals @ np.arange(len(totals)))
        assert found.std == pytest.approx(math.sqrt(chances @ (turns - found.mean) ** 2), abs=1e-5)
        assert found.mode == turns[chances >= chances.max() - 1e-12][0]
        assert found.median == turns[chances.cumsum() >= 0.5 - 1e-12][0]
        assert found.lengths.total_turns.median == np.argmax(totals.cumsum() >= 0.5 - 1e-12)


@pytest.mark.parametrize("case", TABLE, ids=lambda case: case["name"][:50])
def test_reference_values_for_the_family_rules(case):
    asked = {"within": case.get("within", ()), "positions": case.get("positions")}
    found, expected = record(analyze(board_of(case["board"]), **asked)), case["expect"]
    assert found["exact"] == ("estimate" not in case)
    if found["exact"]:
        for key, value in expected.items():
            assert found[key] == pytest.approx(value, rel=1e-9, abs=0), key
        return
    error, players = expected["std"] / 1000, len(expected["win_share"])
    assert found["mean"] == pytest.approx(expected["mean"], abs=5 * error)
    assert found["std"] == pytest.approx(expected["std"], abs=8 * error)
    total = pytest.approx(expected["mean_total_turns"], abs=5 * players * error)
    assert found["mean_total_turns"] == total
    shares = [*found["win_share"], *found["within"].values()]
    true_shares = [*expected["win_share"], *expected.get("within", {}).values()]
    for share, true in zip(shares, true_shares, strict=True):
        assert share == pytest.approx(true, abs=5 * math.sqrt(true * (1 - true)) / 1000)


def test_a_whole_number_of_turns_is_within_its_minutes():
    board = Board(squares=7, rules=Rules(dice="d1"), seconds_per_turn=6)
    assert analyze(board, within=[0.69, 0.7]).within == {0.69: 0, 0.7: 1}


def test_a_start_in_the_middle_of_a_turn():
    board = with_rules("classic", roll_again=True, three_in_a_row="restart")
    game = Game(GameSetup.of(board, [20]))
    game.play(6), game.play(6)
    from_squares = [analyze(board, positions=[s]).mean for s in (33, 34, 35, 44, 37, 0)]
    ahead = ExactDistribution(GameSetup(board, tuple(game.states)))
    assert ahead.mean == pytest.approx(1 + np.mean(from_squares))


def test_the_slowest_preset_against_rational_arithmetic():
    board = load("slowest")
    states = {0} | {s for s in range(1, 100) if s not in board.jumps}
    exact = oracle.exact_mean(states, lambda s: oracle.turn_outcomes(board, s)[0], 0)
    assert exact > 1.73e9
    assert analyze(board).mean == pytest.approx(float(exact), rel=1e-12)
    assert quick_mean_turns(board) == pytest.approx(float(exact), rel=1e-12)


def test_two_players_on_a_slow_board_against_rational_arithmetic():
    # Only an unbroken run of rare rolls gets home, so the mean is far beyond the turns kept singly.
    rules = Rules(dice=[1] * 199 + [2], finish="exact")
    board = Board({3: 1, 5: 1, 7: 1}, squares=8, rules=rules)
    single = {s: oracle.turn_outcomes(board, s)[0] for s in (0, 1, 2, 4, 6)}

    def both(state):
        chances = itertools.product(single[state[0]].items(), single[state[1]].items())
        return {(a, b): p * q for (a, p), (b, q) in chances}

    exact = oracle.exact_mean(set(itertools.product(single, single)), both, (0, 0))
    assert exact > 4 * curve.HEAD_TURNS
    assert analyze(with_rules(board, players=2)).mean == pytest.approx(float(exact), rel=1e-10)
    assert quick_mean_turns(with_rules(board, players=2)) == pytest.approx(float(exact), rel=1e-9)


@pytest.mark.parametrize(
    ("positions", "until"),
    [([0], "first"), ([0, 0, 0], "first"), ([1, 4], "first"), ([1, 4], "all")],
)
def test_the_sampled_tail_agrees_with_the_turn_by_turn_one(positions, until, monkeypatch):
    rules = Rules(dice=[1] * 39 + [2], finish="exact", until=until)
    board = Board({3: 1, 5: 1, 7: 1}, squares=8, rules=rules)
    figures = []
    for head in (2**23, 2**17):
        monkeypatch.setattr(curve, "HEAD_TURNS", head)
        figures.append(analyze(board, at_least=[200_000, 654_321], positions=positions))
    whole, sampled = figures
    assert sampled.percentiles[99] > 2**17
    assert (sampled.percentiles, sampled.mode) == (whole.percentiles, whole.mode)
    for name in ("mean", "std", "win_share", "at_least"):
        assert getattr(sampled, name) == pytest.approx(getattr(whole, name), rel=1e-9)


def test_a_coarse_sum_of_turns_agrees_with_the_exact_one(monkeypatch):
    rules = Rules(dice=[1] * 19 + [2], finish="exact", players=3, until="all")
    board = Board({3: 1, 5: 1, 7: 1}, squares=8, rules=rules)
    exact = analyze(board).lengths.total_turns.percentile(90)
    monkeypatch.setattr(total_turns, "EXACT_REACH", 2**14)
    assert exact > 2**16
    assert analyze(board).lengths.total_turns.percentile(90) == pytest.approx(exact, rel=1e-3)


def test_rounding_is_not_taken_for_the_chance_of_the_shortest_game():
    lengths = analyze(Board(squares=400)).lengths
    assert 0 < lengths.between(np.array([66.0, 67.0]))[0] < 1e-40


def test_a_far_tail_keeps_its_relative_accuracy():
    found = analyze(Board(squares=4, rules=Rules(finish="bounce")), at_least=[1000])
    assert found.at_least[1000] == pytest.approx(float(Fraction(5, 6) ** 999), rel=1e-9, abs=0)


@pytest.mark.parametrize(
    ("rules", "fewest", "most"),
    [
        (Rules(), 67, 400),
        (Rules(players=3), 199, 1198),
        (Rules(players=3, until="all"), 201, 1200),
    ],
)
def test_a_chance_is_none_or_all_only_beyond_the_possible_lengths(rules, fewest, most):
    board = Board(squares=400, rules=rules, seconds_per_turn=60)
    found = analyze(board, at_least=[67, 68, 400, 401], within=[fewest - 1, fewest, most - 1, most])
    in_time = [percent(share) for share in found.within.values()]
    assert in_time == ["0.0%", "under 0.1%", "over 99.9%", "100.0%"]
    always, nearly_always, nearly_never, never = found.at_least.values()
    assert 1 == always > nearly_always > nearly_never > never == 0


def test_a_board_with_a_loop_is_never_sure_to_be_over():
    found = analyze(load("classic"), at_least=[10**9], within=[10**9])
    assert percent(found.at_least[10**9]) == "under 0.1%"
    assert percent(found.within[10**9]) == "over 99.9%"


@pytest.mark.parametrize(("lead", "wins"), [(333, "over 99.9%"), (334, "100.0%")])
def test_a_lead_is_sure_only_if_it_cannot_be_caught(lead, wins):
    # From 333, the leader may need 67 turns; the other player, moving first, needs at least 67.
    behind, ahead = analyze(Board(squares=400), positions=[0, lead]).win_share
    assert (percent(ahead), behind == 0) == (wins, wins == "100.0%")


def test_a_mean_beyond_floats_is_said_to_be_so():
    rules = Rules(dice=[1] * 9999 + [2], finish="exact")
    found = analyze(Board(dict.fromkeys(range(3, 200, 2), 1), squares=200, rules=rules))
    assert (found.mean, found.finish_probability, found.shortest) == (None, 1, 100)
    assert "too long" in found.warnings[0]


def test_minutes_at_the_table():
    found = analyze(with_rules("classic", players=3))
    assert found.mean_total_turns == pytest.approx(58.66, abs=0.005)
    assert found.minutes == pytest.approx(found.mean_total_turns / 6)
    playing = oracle.whereabouts(found.board, 60)[:, :-1].sum(axis=1)
    going = [playing[m // 3 + 1] ** (m % 3) * playing[m // 3] ** (3 - m % 3) for m in range(170)]
    assert found.lengths.total_turns.percentile(90) == np.argmax(np.array(going) <= 0.1)


def test_published_uses_and_effects():
    board = with_rules("classic-47", finish="exact")
    uses = {jump.start: jump.uses for jump in analyze(board, jumps=True).jumps}
    assert uses[87] == pytest.approx(0.5251287, abs=1e-7)
    added = next(j for j in analyze(board.with_jump(79, 81), jumps=True).jumps if j.start == 79)
    assert added.effect == pytest.approx(2.7236, abs=1e-4)
    assert surprise_note(added) == "a ladder that slows the game"


def test_both_solvers_give_the_same_effects(monkeypatch):
    board = with_rules("classic", players=2, roll_again=True)
    effects = [jump.effect for jump in analyze(board, jumps=True).jumps]
    monkeypatch.setattr(squares, "COMPILE_ABOVE", 0)
    assert [j.effect for j in analyze(board, jumps=True).jumps] == pytest.approx(effects, abs=1e-8)


@settings(max_examples=60)
@given(boards(most_squares=25))
def test_figures_by_square_agree_with_plain_stepping(board):
    alone, where = with_rules(board, players=1), oracle.whereabouts(board, 1500)
    spread = squares.spread(board)
    assert spread == pytest.approx(where[: len(spread)], abs=1e-12)
    shortest = replay(alone, rolls=squares.shortest_rolls(board))
    assert (shortest.turns if shortest.winner else None) == analyze(alone).shortest
    if where[-1, :-1].sum() > 1e-12:
        return
    assert shortest.turns == np.argmax(where[:, -1] > 0)
    assert squares.visits(board) == pytest.approx(np.r_[where[1:, :-1].sum(axis=0), 1], abs=1e-8)
    assert squares.turns_left(board)[board.rules.start] == pytest.approx(where[:, :-1].sum())
    per_turn = [oracle.turn_outcomes(board, square, 1.0)[1] for square in range(board.squares)]
    begun = oracle.states_after(board, 1500)[:, : board.squares].sum(axis=0)
    for jump in analyze(alone, jumps=True).jumps:
        expected = begun @ [uses[jump.start] for uses in per_turn]
        assert jump.uses == pytest.approx(expected, abs=1e-8)


def test_turns_left_counts_from_after_the_jump():
    left = squares.turns_left(load("classic"))
    assert (left[100], left[80], left[99], left[98]) == pytest.approx((0, 0, 1, left[78]))
    assert squares.turns_left(with_rules("classic", start=1))[1] == pytest.approx(36.83545342413434)


def test_turns_left_on_special_squares():
    board = replace(load("empty"), specials={50: "miss", 60: "again"})
    left = squares.turns_left(board)
    assert left[50] == pytest.approx(analyze(board, positions=[50]).mean + 1)
    assert left[60] == pytest.approx(analyze(board, positions=[60]).mean - 1)


def test_a_trap_makes_only_its_own_figures_infinite():
    board = reference_board("ends 7 times in 36")
    jumps = {jump.start: jump for jump in analyze(board, jumps=True).jumps}
    assert jumps[2].uses == pytest.approx(7 / 36)
    assert jumps[50].uses is jumps[2].effect is None
    assert squares.no_way_home(board) == tuple(range(3, 56))
    visits = squares.visits(board)
    assert np.flatnonzero(np.isnan(visits)).tolist() == list(range(40, 50))
    assert visits[100] == pytest.approx(7 / 36)


def test_an_unwanted_analysis_is_abandoned():
    stop = Stop()
    with abandoned_on(stop):
        assert mean_turns(Board(squares=400)) == pytest.approx(400 / 3.5 + 10 / 21)
        stop.set()
        with pytest.raises(AbandonedError):
            mean_turns(Board(squares=400))
