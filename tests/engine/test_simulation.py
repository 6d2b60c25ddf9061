import math
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from hypothesis import given, settings

import oracle
from samples import REFERENCE, boards, contests, reference_board, with_rules
from snl_desktop import Board, InputError, Rules, analyze, load, replay, simulate
from snl_desktop.engine.distribution import t_quantile
from snl_desktop.engine.runtime.batches import run_to_end
from snl_desktop.engine.simulation import run as simulation
from snl_desktop.engine.simulation.run import Simulation, new_run, simulation_steps
from snl_desktop.engine.simulation.stream import seat_rolls
from snl_desktop.game.setup import GameSetup
from snl_desktop.text.statistics import slow_run_warning


def assert_agrees_with_exact(board, games, max_turns=100_000, positions=None):
    run = simulate(board, games=games, seed=11, max_turns=max_turns, positions=positions)
    exact = analyze(board, positions=positions).lengths
    turns = np.arange(1, min(max_turns, 5000) + 1)
    ended = np.cumsum([run.counts.get(n, 0) for n in turns.tolist()]) / games
    # By the Dvoretzky-Kiefer-Wolfowitz bound, chance exceeds this once in a million tries.
    limit = math.sqrt(math.log(2e6) / 2 / games)
    assert np.abs(ended - (1 - exact.longer_than(turns))).max() < limit
    if run.unfinished == 0 and exact.mean is not None:
        assert run.mean == pytest.approx(exact.mean, abs=5 * exact.std / math.sqrt(games) + 1e-9)
        assert np.array(run.wins) / games == pytest.approx(exact.win_share, abs=limit)


@settings(max_examples=120)
@given(contests())
def test_simulation_agrees_with_the_exact_distribution(setup):
    board, positions = setup
    assert_agrees_with_exact(board.without_capturing(), 50_000, 1000, positions)


@pytest.mark.parametrize("name", [name for name in REFERENCE if name != "200 million turns"])
def test_simulation_agrees_on_the_reference_boards(name):
    assert_agrees_with_exact(reference_board(name), 500_000)


def test_two_hundred_million_games_show_no_bias():
    games = 200_000_000
    run, exact = simulate(load("classic"), games=games, seed=3), analyze(load("classic")).lengths
    turns = np.arange(7, 257)
    expected = exact.chances(turns) * games
    chi_squared = ((np.array([run.counts[n] for n in turns]) - expected) ** 2 / expected).sum()
    assert abs(chi_squared - len(turns)) < 4 * math.sqrt(2 * len(turns))


def assert_plays_like_the_oracle(board, positions, played):
    wrong = {index for index, move in enumerate(played.moves) if move.right is False}
    expected = oracle.play(board, [move.faces for move in played.moves], positions, wrong=wrong)
    assert len(expected) == len(played.moves)
    for move, plain in zip(played.moves, expected, strict=True):
        assert {name: getattr(move, name) for name in plain} == plain


def total_turns(board, moves):
    if board.rules.until == "all":
        return sum(move.turn for move in moves if move.end == board.squares)
    return board.rules.players * (moves[-1].turn - 1) + moves[-1].player


@settings(max_examples=200)
@given(contests(most_squares=300) | contests() | contests(most_squares=12))
def test_replay_agrees_with_the_oracle_and_the_kernel_game_by_game(setup):
    (board, positions), turns, totals = setup, {}, {}
    wins = [0] * board.rules.players
    for game in range(1, 7):
        played = replay(board, seed=5, game=game, max_turns=60, positions=positions)
        assert_plays_like_the_oracle(board, positions, played)
        if played.winner:
            wins[played.winner - 1] += 1
        if played.moves and played.moves[-1].next_player is None:
            turns.setdefault(played.turns, []).append(game)
            totals.setdefault(total_turns(board, played.moves), []).append(game)
    run = run_to_end(simulation_steps(new_run(GameSetup.of(board, positions), 6, 5, 60), threads=1))
    assert list(run.wins) == wins
    for counted, games in ((run.counted, turns), (run.counted_totals, totals)):
        found = zip(counted.turns, counted.counts, counted.first, strict=True)
        assert list(found) == [(n, len(games[n]), games[n][0]) for n in sorted(games)]


def test_a_late_game_of_a_run_with_capturing_can_be_replayed():
    board = with_rules("classic", players=4, capture="restart", roll_again=True, until="all")
    run = simulate(board, games=100_000, seed=1)
    assert run.longest_game > 5000
    assert replay(board, seed=1, game=run.longest_game).turns == run.max


def test_being_captured_frees_a_trapped_token():
    trap = reference_board("ends 7 times in 36")
    finished = {
        capture: simulate(with_rules(trap, players=2, capture=capture), games=2000, seed=1).finished
        for capture in ("restart", "swap")
    }
    assert finished == {"restart": 2000, "swap": pytest.approx(700, abs=100)}


def test_an_estimate_plays_long_games_to_their_end():
    found = analyze(Board(squares=1024, rules=Rules(players=8, capture="restart")))
    assert (found.finish_probability, found.mean) == (1, pytest.approx(293.1, abs=0.1))


def test_what_an_estimate_had_to_cut_off_is_unknown():
    found = analyze(with_rules("slowest", players=2, capture="swap", until="all"), at_least=[10**6])
    assert (found.finish_probability, found.mean, found.at_least[10**6]) == (None, None, None)
    assert (found.win_share, "is unknown" in found.warnings[0]) == ((None, None), True)


def test_games_that_are_stuck_are_not_cut_off():
    rules = Rules(players=2, capture="restart", dice="2d6", finish="exact", until="all")
    found = analyze(Board(squares=20, rules=rules))  # from 19, two dice can only overshoot
    assert 0.1 < found.finish_probability < 0.9


def test_a_small_runs_margin_is_students():
    run = run_to_end(simulation_steps(new_run(GameSetup.of(load("classic")), 5, seed=1)))
    lengths = np.repeat(run.counted.turns, run.counted.counts)
    assert run.margin == pytest.approx(2.7764451 * lengths.std(ddof=1) / 5**0.5)
    assert t_quantile(1001) == pytest.approx(t_quantile(1000) - 2.4e-6, abs=1e-7)


def test_a_jumps_effect_counts_capturing():
    board = with_rules("classic", players=4, capture="restart")
    first = analyze(board, jumps=True).jumps[0]
    assert (first.start, first.effect) == (1, pytest.approx(-1.60, abs=2 * first.margin))
    assert first.margin < 0.05


@settings(max_examples=25)
@given(boards())
def test_threads_and_batch_sizes_change_nothing(board):
    def outcome(**how):
        run = run_to_end(simulation_steps(new_run(GameSetup.of(board), 9000, 9, 100), **how))
        return replace(Simulation.of(run), seconds=0), run.counted.first.tolist()

    expected = outcome(threads=1)
    assert outcome(threads=5) == outcome(threads=2, finely=True) == expected
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(simulation, "LARGEST_BATCH", 777)
        assert outcome(threads=3) == expected


def test_games_longer_than_the_counting_array():
    board = Board({3: 1, 5: 1, 7: 1}, squares=8, rules=Rules(dice=[1] * 34 + [2], finish="exact"))
    run = simulate(board, games=200, seed=1, max_turns=10**12)
    assert run.unfinished == 0
    assert run.min < 2**17 < run.max
    assert replay(board, seed=1, game=run.longest_game, max_turns=10**12).turns == run.max


# Seeds are a promise: if one of these fails, mend the code, not the test.
PINNED = [
    ({}, 1, 1, (32, 1, [6, 2, 6, 1, 5, 1, 5, 4, 1, 5, 5, 4, 5, 2, 3, 3, 2, 4, 5, 2])),
    ({}, 2**53 - 1, 10**12, (65, 1, [6, 5, 1, 1, 1, 2, 1, 5, 2, 4, 6, 2, 4, 2, 6, 6, 4, 2, 2, 1])),
    (
        {"dice": "2d6", "players": 3},
        2016,
        77,
        (8, 2, [4, 4, 2, 7, 3, 8, 10, 11, 5, 3, 7, 9, 7, 7, 10, 6, 5, 6, 12, 7]),
    ),
    (
        {"dice": [1, 1, 2, 9], "roll_again": True, "three_in_a_row": "cancel"},
        0,
        5,
        (13, 1, [1, 1, 2, 9, 1, 1, 1, 1, 2, 2, 2, 1, 2, 1]),
    ),
]


@pytest.mark.parametrize(("rules", "seed", "game", "expected"), PINNED)
def test_a_seed_keeps_its_games(rules, seed, game, expected):
    played = replay(with_rules("classic", **rules), seed=seed, game=game)
    assert (played.turns, played.winner, [move.roll for move in played.moves[:20]]) == expected


def test_a_seed_keeps_its_run():
    run = simulate(load("classic"), seed=1)
    assert (run.mean, run.max, run.longest_game, run.shortest_game) == (36.179957, 367, 461761, 843)


def test_neighbouring_seeds_games_and_seats_share_no_dice():
    streams = [
        tuple(islice(seat_rolls(Rules(), seed, game, seat), 32))
        for seed in range(12)
        for game in range(1, 40)
        for seat in (1, 2, 3)
    ]
    blocks = [stream[at : at + 16] for stream in streams for at in (0, 16)]
    assert len(set(blocks)) == len(blocks)


def test_unfinished_games_are_counted_apart():
    run = simulate(reference_board("200 million turns"), games=2000, seed=1, max_turns=1000)
    assert run.finished + run.unfinished == 2000
    assert run.finished == pytest.approx(2000 * 0.195, abs=80)
    assert run.mean is run.std is None
    never = simulate(reference_board("never ends"), games=10**6, seed=1, max_turns=10**12)
    assert (never.unfinished, never.min, never.longest_game) == (10**6, None, None)


def test_a_stopped_run_is_a_prefix_even_in_the_middle_of_an_endless_batch():
    steps = simulation_steps(new_run(GameSetup.of(load("classic")), 10**12, 6))
    stopped = next(run for run in steps if run.games > 50_000)
    steps.close()
    assert (
        Simulation.of(stopped).counts
        == simulate(load("classic"), games=stopped.games, seed=6).counts
    )
    steps = simulation_steps(new_run(GameSetup.of(load("slowest")), 10**6, 6, 10**15))
    assert [next(steps).games for _ in range(3)] == [0, 0, 0]
    steps.close()


def test_only_slow_boards_earn_a_warning():
    def warning(board, games):
        return slow_run_warning(
            new_run(GameSetup.of(board), games, 1), analyze(board).lengths, threads=2
        )

    assert warning(load("classic"), 10**12) == warning(reference_board("never ends"), 10**9) == ""
    assert "206 million turns" in warning(reference_board("200 million turns"), 10**6)


def test_a_warning_about_a_board_too_slow_to_count_is_plain():
    rules = Rules(dice=[1] * 9999 + [2], finish="exact")
    board = Board(dict.fromkeys(range(3, 200, 2), 1), squares=200, rules=rules)
    warning = slow_run_warning(new_run(GameSetup.of(board), 10, 1), analyze(board).lengths)
    assert warning == (
        "Games on this board are very long: too long to count. "
        "Nearly all will be given up after 100,000 turns."
    )


def test_a_replay_too_long_to_hold_is_refused(monkeypatch):
    monkeypatch.setattr("snl_desktop.engine.simulation.replay.MAX_MOVES", 500)
    assert replay(load("slowest"), seed=1, max_turns=500).turns == 500
    with pytest.raises(InputError, match="over 500 moves"):
        replay(load("slowest"), seed=1, max_turns=10**12)


def test_moves_tell_what_each_rule_did():
    rules = Rules(
        finish="bounce", chain=True, enter_on=[6], roll_again=True, three_in_a_row="restart"
    )
    board = Board({1: 3, 3: 7}, squares=9, rules=rules)
    played = replay(board, rolls=[2, 6, 6, 6, 6, 2, 5])
    assert [(m.turn, m.start, m.landed, m.jumps, m.end, m.step.name) for m in played.moves] == [
        (1, 0, None, (), 0, "WAIT"),
        (2, 0, 1, (3, 7), 7, "ENTER"),
        (2, 7, 5, (), 5, "BOUNCE"),
        (2, 5, None, (), 0, "FORFEIT"),
        (3, 0, 1, (3, 7), 7, "ENTER"),
        (3, 7, 9, (), 9, "WALK"),
    ]
    assert (played.turns, played.winner) == (3, 1)


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: simulate(Board(), games=0), "games"),
        (lambda: simulate(Board(), seed=2**53), "seed"),
        (lambda: simulate(Board(), threads=0), "threads"),
        (lambda: simulate("classic"), "load"),
        (lambda: replay(Board()), "either"),
        (lambda: simulate(Board(), positions=[]), "1 to 8"),
        (lambda: simulate(Board(), positions=22), "list"),
        (lambda: analyze(Board(rules=Rules(players=3)), positions=[1, 2]), "3, not 2"),
        (lambda: replay(Board(), rolls=[7]), "7"),
        (lambda: replay(Board(), rolls=b"\x01"), "rolls"),
        (lambda: replay(Board(), rolls=np.array(6)), "rolls"),
        (lambda: replay(Board(), rolls=[[1, 2]]), "never show"),
        (lambda: analyze(Board(), at_least=b"5"), "at_least"),
        (lambda: replay(Board(), seed=1, game=0), "game"),
    ],
)
def test_bad_requests_are_refused(call, named):
    with pytest.raises(InputError, match=named):
        call()


def test_a_wrong_answer_is_written_after_its_roll():
    board = with_rules("classic", questions="jumps", right_answers=100)
    played = replay(board, rolls=["1x", 3, "1X", 1, "1"])
    ends = [(move.end, move.right) for move in played.moves]
    assert ends == [(1, False), (14, True), (15, None), (16, True), (17, None)]
    with pytest.raises(InputError, match="no questions"):
        replay(load("classic"), rolls=["1x"])


def test_a_seed_keeps_its_answers():
    played = replay(with_rules("classic", questions="moves"), seed=1)
    assert [(move.roll, move.right) for move in played.moves[:6]] == [
        (4, False),
        (1, True),
        (3, True),
        (6, True),
        (3, True),
        (2, True),
    ]


@pytest.mark.parametrize("capture", ["none", "swap"])
def test_the_largest_dice_that_questions_allow(capture):
    board = with_rules("classic", dice="2d44", questions="jumps", players=2, capture=capture)
    run = simulate(board, games=3000, seed=1)
    assert replay(board, seed=1, game=run.longest_game).turns == run.max
    with pytest.raises(InputError, match="2,000 ways"):
        with_rules(board, dice="2d45")
