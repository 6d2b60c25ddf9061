"""What each choice in the rules panel would make of a board, and which it cannot take."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.engine.runtime.interrupt import checkpoint
from snl_desktop.game.board import Board
from snl_desktop.game.checks import InputError
from snl_desktop.game.rules import RULES, Rules
from snl_desktop.i18n import tr

NAMED_RULES = {
    tr("Standard"): Rules(),
    tr("Exact finish"): Rules(finish="exact"),
    tr("Bounce, and sixes roll again"): Rules(finish="bounce", roll_again=True),
}
RULE_SET = "set"  # stands for the named rules, among the names of the rules
Refusals = Mapping[str, Mapping[Any, str]]  # the reason, by rule and value


def with_rule(board: Board, name: str, value: object) -> Board:
    """A rule that has no effect has its control disabled, so it must never stand in the way."""
    try:
        return replace(board, rules=board.rules.changed(name, value))
    except InputError:
        return replace(board, rules=board.rules.in_force().changed(name, value))


def with_named_rules(board: Board, name: str) -> Board:
    return replace(board, rules=replace(NAMED_RULES[name], players=board.rules.players))


def refusals(board: Board) -> Steps[Refusals]:
    """Found by trying every choice, which on a large board is too slow for the window's thread."""
    changes = {
        rule.name: (partial(with_rule, board, rule.name), rule.values.offered) for rule in RULES
    }
    changes[RULE_SET] = partial(with_named_rules, board), tuple(NAMED_RULES)
    found: dict[str, dict[Any, str]] = {name: {} for name in changes}
    for name, (change, values) in changes.items():
        for value in values:
            checkpoint()
            try:
                change(value)
            except InputError as error:
                found[name][value] = error.reason
    yield found
