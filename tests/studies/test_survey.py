import math
from collections import Counter
from contextlib import closing

import numpy as np
import pytest

from samples import with_rules
from snl_desktop import Board, InputError, Rules, analyze, load, survey
from snl_desktop.engine.runtime.batches import run_to_end
from snl_desktop.studies.miller import QUOTA, reproduction_steps, verdict
from snl_desktop.studies.quota import JumpQuota
from snl_desktop.studies.survey.fit import Line, Predictor
from snl_desktop.studies.survey.run import plan_survey, survey_steps
from snl_desktop.studies.survey.summary import thinned_steps


def test_it_gives_the_studys_result():
    found = survey(boards=200_000, seed=1)
    assert found.intercept == pytest.approx(35.66, abs=0.2)
    assert found.slope == pytest.approx(-0.0864, abs=0.006)
    ends = np.isfinite(found.means)
    assert found.endless == (~ends).sum() > 0
    offsets, means = found.offsets[ends], found.means[ends]
    averages = [means[offsets == offset].mean() for offset in range(-50, 51)]
    assert (found.slope, found.intercept) == pytest.approx(np.polyfit(range(-50, 51), averages, 1))
    assert found.r_squared == pytest.approx(np.corrcoef(offsets, means)[0, 1] ** 2)
    endless = plan_survey(None, QUOTA, 1, None, 1).board(int(np.argmin(ends)) + 1)
    assert analyze(endless).finish_probability < 1


def test_a_seed_keeps_its_boards():
    assert plan_survey(None, QUOTA, 1, None, 1).board(12_345).jumps == dict(
        zip(
            [9, 11, 16, 18, 21, 25, 34, 39, 46, 50, 58, 62, 69, 71, 73, 75, 81, 83, 91],
            [59, 7, 57, 49, 90, 61, 44, 29, 24, 65, 31, 74, 15, 52, 63, 79, 55, 23, 12],
            strict=True,
        )
    )
    done = run_to_end(survey_steps(plan_survey(None, QUOTA, 2, 100, 1)))
    assert done.simulated.tolist() == [(6.0, 149.0, 31.37, 0.0), (4.0, 154.0, 23.62, 0.0)]


def test_boards_are_drawn_as_the_study_draws_them():
    for jumps in plan_survey(None, QUOTA, 1, None, 2).jumps(1, 500):
        rises = jumps[:, 1] - jumps[:, 0]
        assert len(set(jumps.ravel())) == 38
        assert ((rises < 0).sum(), abs(rises.sum()) <= 50) == (10, True)
    quota = JumpQuota.checked(1, 1, None)
    drawn = Counter(map(bytes, plan_survey(Board(squares=6), quota, 1, None, 2).jumps(1, 90_000)))
    assert len(drawn) == quota.possible_boards(6) == 90
    assert max(abs(count - 1000) for count in drawn.values()) < 4.5 * math.sqrt(1000)


@pytest.mark.parametrize(
    "board",
    [
        Board(),
        with_rules(Board(squares=60), players=3, roll_again=True, three_in_a_row="cancel"),
        Board(specials={9: "miss", 30: "again"}, rules=Rules(players=2, until="all")),
        Board(squares=300, rules=Rules(dice="d8", finish="bounce")),
    ],
)
def test_each_board_follows_the_size_and_rules_at_any_thread_count(board):
    plan = plan_survey(board, JumpQuota.checked(5, 4, 80), 25, 4000, 3)
    done, again = run_to_end(survey_steps(plan, 1)), run_to_end(survey_steps(plan, 3))
    assert done.simulated.tobytes() == again.simulated.tobytes()
    for index, (shortest, longest, mean, unfinished) in enumerate(done.simulated):
        exact = analyze(plan.board(index + 1))
        assert done.offsets[index] == exact.offset
        assert done.means[index] == pytest.approx(exact.mean or math.inf)
        if exact.mean is None:  # a snake on the last square, which a bounce cannot pass
            assert unfinished == 4000
            continue
        assert mean == pytest.approx(exact.mean, abs=5 * exact.std / math.sqrt(4000))
        assert (exact.shortest <= shortest < mean < longest, unfinished) == (True, 0)


def test_stopping_keeps_the_boards_so_far():
    with closing(survey_steps(plan_survey(None, QUOTA, 10**7, None, 4))) as steps:
        done = next(done for done in steps if done.boards > 100)
    assert np.array_equal(done.means, survey(boards=done.boards, seed=4).means)


def test_a_thinned_survey_stands_for_every_board_with_few_dots():
    thinned = run_to_end(thinned_steps(plan_survey(None, QUOTA, 100_000, None, 1)))
    means = thinned.done.means[np.isfinite(thinned.done.means)]
    assert thinned.by_offset.counts.sum() == len(means)
    assert len(thinned.by_offset.indices) < 10_000
    assert thinned.done.means[thinned.by_offset.indices].max() == means.max()


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"snakes": 60}, "138 squares"),
        ({"ladders": 0, "max_offset": 5}, "no nearer to 0 than -10"),
        ({"ladders": 0, "max_offset": 20}, "Almost no board"),
        ({"boards": 10**7 + 1}, "boards"),
    ],
)
def test_impossible_settings_are_refused(settings, named):
    with pytest.raises(InputError, match=named):
        survey(**settings)


def test_a_survey_with_one_offset_has_no_line():
    assert survey(boards=50, max_offset=0, seed=1).slope is None


def test_the_reproduction_sets_each_claim_beside_its_figure():
    claims = {
        what: list(map(str, rest))
        for what, *rest in run_to_end(reproduction_steps(load("classic"), 1)).claims
    }
    assert claims["Mean turns"][::2] == ["36.2", "36.19307"]
    assert claims["At least 80 turns"][2] == "5.83%"
    assert claims["Mean of the empty board"][2] == "29.04762"
    assert claims["Boards that exist"] == ["5.67e27", "", "4.30e54"]
    his, simulated, exact = map(float, claims["The line at offset 0"])
    assert simulated == pytest.approx(exact, abs=0.05)
    assert exact == pytest.approx(his, abs=0.8)


def test_the_verdict_on_the_2016_study_follows_from_the_figures():
    true_line = Line(slope=-0.0864, intercept=35.66, r_squared=None)  # of a million boards
    assert verdict(36.193, true_line) == (
        "Both experiments agree with his: the mean differs by 0.01 turns, "
        "and the line by at most 0.3."
    )
    flat = Line(slope=0, intercept=35.54, r_squared=None)
    assert verdict(36.193, flat).startswith("This run is unusually far")
    assert verdict(39.22, true_line).startswith("This run is unusually far")


def test_a_survey_counts_capturing():
    blank = Board(squares=49, rules=Rules(players=6, capture="restart"))
    plan = plan_survey(blank, JumpQuota(4, 4, 50), 3, 500, seed=1)
    done = run_to_end(survey_steps(plan))
    truth = [analyze(plan.board(number)).mean for number in (1, 2, 3)]
    assert done.means.tolist() == pytest.approx(truth, rel=0.05)
    assert done.simulated["simulated_mean"].tolist() == pytest.approx(truth, rel=0.1)


def test_the_snakes_above_every_ladder_predict_far_better_than_the_offset():
    plan = plan_survey(None, JumpQuota(10, 9, 50), 20_000, None, seed=1)
    done = run_to_end(survey_steps(plan))
    jumps = plan.board(7).jumps.items()
    top = max(end for start, end in jumps if end > start)
    assert done.high_snakes[6] == sum(end < start > top for start, end in jumps)
    ends = np.isfinite(done.means)
    line = done.line(Predictor.HIGH_SNAKES)
    assert [line.slope, line.intercept] == pytest.approx(
        np.polyfit(done.high_snakes[ends], done.means[ends], 1)
    )
    assert (8 < line.slope < 10, line.r_squared > 10 * done.by_offset.r_squared()) == (True, True)
