from dataclasses import replace

import pytest

from samples import reference_board, with_rules
from snl_desktop import InputError, analyze, compare, load
from snl_desktop.game.rule_spec import Stage
from snl_desktop.game.rules import RULES


def test_the_best_die_is_the_published_one():
    rows = compare(with_rules("classic-47", finish="exact"), vary="dice").rows
    best = min(rows, key=lambda row: row.mean or 1e9)
    assert (best.board.rules.dice, round(best.mean, 2)) == ("d15", 25.81)
    assert [row.board.rules.dice for row in rows[:3]] == ["d6", "d2", "d3"]
    assert len({row.board.rules.dice for row in rows}) == len(rows) == 30


def test_more_players_take_fewer_rounds_and_more_minutes():
    rows = compare(load("classic"), vary="players", within=10).rows
    assert [row.board.rules.players for row in rows] == list(range(1, 9))
    assert (rows[2].change, rows[2].within) == ("3 players", pytest.approx(0.6145395404364615))
    assert sorted(rows, key=lambda row: -row.mean) == sorted(rows, key=lambda row: row.minutes)


def test_single_changes_are_ranked_and_each_is_its_boards_analysis():
    board = with_rules("classic", players=3, finish="bounce", roll_again=True)
    board = replace(board, specials={26: "miss"})
    unchanged, *rows = compare(board, within=10).rows
    assert unchanged.board == board
    assert [row.minutes for row in rows] == sorted(row.minutes for row in rows)
    for row in rows:
        found = analyze(row.board, within=10)
        assert (row.mean, row.within, row.exact) == (found.mean, found.within[10], found.exact)
    by_change = {row.change: row for row in rows}
    assert sum(change.startswith("Take out the snake") for change in by_change) == 10
    assert by_change["Take “miss a turn” off 26"].board.specials == {}
    saved = analyze(board).minutes - analyze(with_rules(board, finish="overshoot")).minutes
    assert (
        by_change["Let any roll past 100 win"].effect(unchanged) == f"{saved:.1f} minutes shorter"
    )
    assert by_change["Play on until everyone is home"].effect(unchanged).endswith("longer")
    assert not by_change["Swap places with a token that you land on"].exact


def test_every_house_rule_has_its_advice():
    house_rules = (rule for rule in RULES if rule.stage is not Stage.TABLE)
    for rule in (rule for rule in house_rules if rule.name != "right_answers"):  # an assumption
        assert all(rule.values.words(value).change for value in rule.values.offered), rule.name


def test_boards_that_may_never_end_come_last_and_say_so():
    unchanged, first, *_, last = compare(reference_board("ends 7 times in 36")).rows
    assert (first.effect(unchanged), last.mean) == ("sure to end", None)
    assert last.effect(unchanged) in ("may never end", "never ends")


def test_dice_that_the_rules_forbid_are_left_out():
    rows = compare(with_rules("classic", enter_on=[6]), vary="dice").rows
    assert [row.board.rules.dice for row in rows[:2]] == ["d6", "d7"]


@pytest.mark.parametrize("asked", [{"vary": "snakes"}, {"within": -1}])
def test_bad_requests_are_refused(asked):
    with pytest.raises(InputError, match=next(iter(asked))):
        compare(load("classic"), **asked)
