"""The search runs against the clock, so these give it ample time; the benchmark shows its speed."""

from contextlib import closing
from itertools import combinations

import pytest

from samples import with_rules
from snl_desktop import Board, InputError, Rules, analyze, design, load
from snl_desktop.engine.runtime.batches import run_to_end
from snl_desktop.engine.simulation.run import new_run, simulation_steps
from snl_desktop.game.setup import GameSetup
from snl_desktop.studies.design import request as order_module
from snl_desktop.studies.design.request import design_request
from snl_desktop.studies.design.run import design_steps
from snl_desktop.studies.miller import QUOTA
from snl_desktop.studies.quota import JumpQuota


def kinds(board):
    ladders = sum(end > start for start, end in board.jumps.items())
    return len(board.jumps) - ladders, ladders


def has_a_wall(board):
    heads = {start for start, end in board.jumps.items() if end < start}
    return any({head + 1, head + 2} <= heads for head in heads)


def crossings(board):
    def side(a, b, c):
        return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

    lines = [tuple(map(board.place, jump)) for jump in board.jumps.items()]
    return sum(
        side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0
        for (a, b), (c, d) in combinations(lines, 2)
    )


@pytest.mark.parametrize(
    ("players", "goal", "target"),
    [(1, "mean", 15), (1, "mean", 100), (3, "minutes", 5), (3, "minutes", 20)],
)
def test_a_target_gives_a_playable_board(players, goal, target):
    found = design(with_rules("classic", players=players), seed=1, time_limit=60, **{goal: target})
    board = found.board
    assert found.reached
    assert getattr(analyze(board), goal) == pytest.approx(target, abs=0.01)
    assert (kinds(board), board.rules.players) == ((10, 9), players)
    assert len({*board.jumps, *board.jumps.values()}) == 38
    assert 100 not in board.jumps
    assert all(board.place(a)[1] != board.place(b)[1] for a, b in board.jumps.items())
    assert not has_a_wall(board)
    assert crossings(board) < 15  # a random board has about 40


@pytest.mark.parametrize(
    ("rules", "asked"),
    [
        ({"players": 3}, {"minutes": 10, "within": 14}),
        ({"players": 3}, {"within": 6, "share": 0.95}),
        ({"players": 1}, {"mean": 30, "within": 7}),
        ({"players": 2, "until": "all"}, {"within": 10}),
    ],
)
def test_the_long_games_can_be_kept_short(rules, asked):
    found = design(with_rules("classic", **rules), seed=1, time_limit=60, **asked)
    exact = analyze(found.board, within=asked["within"])
    assert (found.reached, found.within) == (True, exact.within[asked["within"]])
    assert asked.get("share", 0.9) <= found.within < 0.995
    for goal in {"mean", "minutes"} & {*asked}:
        assert getattr(exact, goal) == pytest.approx(asked[goal], abs=0.01)


def test_a_deadline_that_no_board_meets_is_said_to_be_missed():
    found = design(minutes=10, within=5, time_limit=0.3, seed=1)
    assert (found.reached, found.within < 0.9) == (False, True)


def test_walls_of_heads_are_kept_out_where_they_would_pay():
    assert not has_a_wall(design(slowest=True, time_limit=1, seed=1).board)


def test_a_design_keeps_clear_of_special_squares():
    specials = dict.fromkeys(range(5, 100, 10), "miss") | {12: "again"}
    rules = Rules(players=3, until="all", dice="2d6", roll_again=True, again_on="doubles")
    found = design(Board(specials=specials, rules=rules), minutes=10, seed=1, time_limit=60)
    assert (found.reached, found.board.specials) == (True, specials)
    assert not {*found.board.jumps, *found.board.jumps.values()} & {*specials}


def test_constraints_are_kept():
    found = design(
        load("classic"),
        mean=30,
        keep=[87, 28],
        snakes=4,
        ladders=3,
        max_offset=10,
        seed=1,
        time_limit=60,
    )
    assert (found.board.jumps[87], found.board.jumps[28], kinds(found.board)) == (24, 84, (4, 3))
    assert found.reached
    assert abs(found.board.offset) <= 10


@pytest.mark.parametrize(
    ("goal", "good"), [("fastest", lambda m: m < 2.1614), ("slowest", lambda m: m > 1e7)]
)
def test_extremes_under_the_studys_constraints(goal, good):
    order = design_request(
        None, goal, None, QUOTA, tolerance=0.01, time_limit=120, keep=(), seed=1, any_shape=True
    )
    with closing(design_steps(order)) as steps:
        board = next(now.board for now in steps if now.history and good(now.history[-1][1]))
    assert good(analyze(board).mean)
    assert abs(board.offset) <= 50


@pytest.mark.parametrize("name", ["fastest", "slowest"])
def test_the_extreme_presets_meet_the_studys_constraints(name):
    board = load(name)
    assert (kinds(board), len({*board.jumps, *board.jumps.values()})) == ((10, 9), 38)
    assert abs(board.offset) <= 50
    assert not 2.1614 < analyze(board).mean < 1.73e9


def test_a_crowded_large_board_can_be_designed():
    found = design(Board(squares=1024), mean=300, snakes=150, ladders=150, time_limit=0.5, seed=1)
    assert (kinds(found.board), has_a_wall(found.board)) == ((150, 150), False)


def test_an_unreachable_target_gives_the_nearest_board_and_says_so():
    found = design(mean=1, snakes=0, ladders=1, any_shape=True, time_limit=0.5, seed=1)
    assert not found.reached
    assert found.mean == analyze(found.board).mean < 29


def test_with_nothing_to_place_the_answer_is_the_kept_board():
    found = design(load("classic"), slowest=True, keep=load("classic").jumps, time_limit=600)
    assert found.board.jumps == load("classic").jumps


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({}, "exactly one goal"),
        ({"mean": 20, "fastest": True}, "exactly one goal"),
        ({"mean": 0.5}, "shorter than one turn"),
        ({"mean": float("nan")}, "mean"),
        ({"mean": 20, "snakes": 60}, "138 squares"),
        ({"mean": 20, "ladders": 0, "max_offset": 5}, "±5"),
        ({"mean": 20, "keep": [2]}, "square 2"),
        ({"mean": 20, "keep": [16], "snakes": 0}, "kept"),
        ({"mean": 20, "time_limit": 0}, "time_limit"),
    ],
)
def test_impossible_orders_are_refused(settings, named):
    with pytest.raises(InputError, match=named):
        design(load("classic"), **settings)


def test_a_search_looks_for_a_first_board_for_as_long_as_it_was_given(monkeypatch):
    monkeypatch.setattr(order_module, "LEAST_PATIENCE", 0.01)
    no_room = Board(squares=4, columns=3)  # one of two jumps must lie within the lower row
    order = design_request(
        no_room,
        "mean",
        2,
        JumpQuota(1, 1, 50),
        tolerance=0.01,
        time_limit=0.4,
        keep=(),
        seed=1,
        any_shape=False,
    )
    snapshots = []
    with pytest.raises(InputError, match=r"in 0\.4 seconds"):
        snapshots.extend(design_steps(order))
    assert snapshots[-1].seconds > 0.01


def test_a_search_that_can_find_nothing_gives_up(monkeypatch):
    monkeypatch.setattr(order_module, "LEAST_PATIENCE", 0.2)
    never_exact = Board(squares=9, rules=Rules(dice=[2], finish="exact"))
    with pytest.raises(InputError, match="sure to end"):
        design(never_exact, mean=5, snakes=0, ladders=0, time_limit=600)


@pytest.mark.parametrize(
    ("squares", "players", "goal"),
    [(64, 4, {"minutes": 10}), (49, 6, {"minutes": 12}), (100, 4, {"minutes": 10, "within": 14})],
)
def test_a_design_is_judged_on_the_game_with_capturing(squares, players, goal):
    blank = Board(squares=squares, rules=Rules(players=players, capture="restart"))
    found = design(blank, seed=1, time_limit=120, **goal)
    run = run_to_end(simulation_steps(new_run(GameSetup.of(found.board), 200_000, seed=7)))
    assert (found.reached, run.mean_total_turns / 6) == (
        True,
        pytest.approx(goal["minutes"], rel=0.02),
    )
    assert run.within(goal.get("within", 1e6), 10) > 0.897
