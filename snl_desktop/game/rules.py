"""The house rules, each declared once."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, Literal

from snl_desktop.game.declaring import AnyDice, Choice, Count, Rolls, Rule, Stage, Switch, Words
from snl_desktop.game.dice import Dice, read_dice
from snl_desktop.game.errors import InputError

MAX_PLAYERS = 8


def _rule(default: Any, **declaration: Any) -> Any:
    return field(default=default, metadata=declaration)


@dataclass(frozen=True, kw_only=True)
class Rules:
    """How a board is played. Values are checked, and stored in one spelling."""

    players: int = _rule(
        default=1,
        values=Count(1, MAX_PLAYERS, "player"),
        stage=Stage.TABLE,
        label="Players",
        help=f"1 to {MAX_PLAYERS}.",
    )
    dice: str | Sequence[int] = _rule(
        default="d6",
        values=AnyDice(usual=("d6", "2d6", "d2", "d4", "d8", "d12", "d15", "d20")),
        stage=Stage.TABLE,
        label="Dice",
        help="One die (d6), two dice (2d6), a coin (d2), d15 and so on. Or list the faces: 1,1,2,3",
    )
    finish: Literal["overshoot", "exact", "bounce"] = _rule(
        default="overshoot",
        values=Choice(
            {
                "overshoot": Words(
                    label="wins",
                    change="Let any roll past {last} win",
                    instruction="The first to reach or pass {last} wins.",
                ),
                "exact": Words(
                    label="stays put (exact finish)",
                    change="Need an exact roll to finish",
                    summary="exact finish",
                    instruction="The first to land exactly on {last} wins; "
                    "if you roll too much, stay put.",
                ),
                "bounce": Words(
                    label="bounces back",
                    change="Bounce back from {last}",
                    summary="bounce at the end",
                    instruction="The first to land exactly on {last} wins; "
                    "if you roll too much, bounce back.",
                ),
            }
        ),
        stage=Stage.END,
        label="A roll past the end",
        help="What a roll past the last square does.",
    )
    start: int = _rule(
        default=0,
        values=Choice(
            {
                0: Words(label="off the board", change="Begin off the board"),
                1: Words(label="on square 1", change="Begin on square 1", summary="start on 1"),
            }
        ),
        stage=Stage.START,
        label="Tokens begin",
        help="Begin on 0, off the board, or on 1.",
    )
    chain: bool = _rule(
        default=False,
        values=Switch(
            on=Words(
                summary="chained jumps",
                instruction="If that brings you to another ladder or snake, take that too.",
                change="Let one snake or ladder lead on to another",
            ),
            off=Words(change="Take only one snake or ladder a roll"),
        ),
        stage=Stage.MOVE,
        label="One snake or ladder can lead on to another",
        help="After one jump, take another that starts where it ended.",
    )
    enter_on: Sequence[int] = _rule(
        default=(),
        values=Rolls(
            usual=((), (6,), (1, 6)),
            some=Words(
                summary="enter on {rolls}",
                instruction="You need a {rolls} to enter, which puts you on square 1.",
                change="Need a {rolls} to enter",
            ),
            none=Words(label="any roll", change="Enter on any roll"),
        ),
        stage=Stage.START,
        label="To enter, roll",
        help="Wait off the board for one of these rolls, which puts you on 1: 6, 1,6 or none.",
        applies=lambda rules: rules.start == 0,
        applies_when="from off the board",
    )
    roll_again: bool = _rule(
        default=False,
        values=Switch(
            on=Words(
                summary="{earner} rolls again",
                instruction="Rolling {earner} earns another roll.",
                change="Let {earner} roll again",
            ),
            off=Words(change="Stop {earner} rolling again"),
        ),
        stage=Stage.MOVE,
        label="Rolling {earner} earns another roll",
        help="The highest roll, or a double, earns another in the same turn.",
    )
    three_in_a_row: Literal["allow", "cancel", "restart"] = _rule(
        default="allow",
        values=Choice(
            {
                "allow": Words(label="just play on", change="Let three in a row play on"),
                "cancel": Words(
                    label="cancel the turn",
                    change="Let three in a row cancel the turn",
                    summary="three in a row cancel the turn",
                    instruction="Three in a row take you back to where your turn began.",
                ),
                "restart": Words(
                    label="send you back to the start",
                    change="Let three in a row send you to the start",
                    summary="three in a row restart",
                    instruction="Three in a row take you back to {start}.",
                ),
            }
        ),
        stage=Stage.MOVE,
        label="Three in a row",
        help="What a third roll in a row that would earn another does.",
        applies=lambda rules: rules.roll_again,
        applies_when="with extra rolls",
    )
    again_on: Literal["highest", "doubles"] = _rule(
        default="highest",
        values=Choice(
            {
                "highest": Words(
                    label="the highest roll", change="Roll again on the highest roll, not doubles"
                ),
                "doubles": Words(
                    label="doubles", change="Roll again on doubles, not the highest roll"
                ),
            }
        ),
        stage=Stage.MOVE,
        label="Roll again on",
        help="Which rolls earn another. Doubles need two or more like dice, such as 2d6.",
        file_version=2,
        applies=lambda rules: rules.roll_again,
        applies_when="with extra rolls",
    )
    until: Literal["first", "all"] = _rule(
        default="first",
        values=Choice(
            {
                "first": Words(label="the first is home", change="Stop when the first is home"),
                "all": Words(
                    label="everyone is home",
                    change="Play on until everyone is home",
                    summary="until all are home",
                    instruction="The others play on until everyone is home.",
                ),
            }
        ),
        stage=Stage.END,
        label="Play until",
        help="The game ends when the first token is home, or when all are.",
        file_version=2,
        applies=lambda rules: rules.players > 1,
        applies_when="with 2 or more players",
    )
    capture: Literal["none", "restart", "swap"] = _rule(
        default="none",
        values=Choice(
            {
                "none": Words(label="does nothing", change="Stop capturing"),
                "restart": Words(
                    label="sends it to the start",
                    change="Send a token that you land on to the start",
                    summary="capturing",
                    instruction="Stop on another's square: it goes back to {start}.",
                ),
                "swap": Words(
                    label="swaps places",
                    change="Swap places with a token that you land on",
                    summary="swapping places",
                    instruction="Stop on another's square: it goes to where you rolled from.",
                ),
            }
        ),
        stage=Stage.MOVE,
        label="Landing on a token",
        help="What happens to a token that another lands on. The figures are then estimates.",
        file_version=2,
        applies=lambda rules: rules.players > 1,
        applies_when="with 2 or more players",
    )

    def __post_init__(self) -> None:
        for rule in RULES:
            value = rule.values.checked(rule.name, getattr(self, rule.name))
            object.__setattr__(self, rule.name, value)
        self._refuse_conflicts()

    @cached_property
    def odds(self) -> Dice:
        return read_dice(self.dice)

    @property
    def cancels_turns(self) -> bool:
        return self.roll_again and self.three_in_a_row == "cancel"

    @property
    def doubles_matter(self) -> bool:
        return self.roll_again and self.again_on == "doubles"

    @property
    def plays_on(self) -> bool:
        return self.players > 1 and self.until == "all"

    @property
    def tokens_interact(self) -> bool:
        return self.players > 1 and self.capture != "none"

    def changed(self, name: str, value: object) -> "Rules":
        """With one rule changed. Rules that have no effect now give way, rather than refuse it."""
        change: dict[str, Any] = {name: value}
        try:
            return replace(self, **change)
        except InputError:
            return replace(self.in_force(), **change)

    def in_force(self) -> "Rules":
        """The same game, with the rules that have no effect on it at their defaults."""
        idle = {rule.name: rule.default for rule in RULES if not rule.applies(self)}
        return replace(self, **idle)

    def _refuse_conflicts(self) -> None:
        if self.enter_on and self.start != 0:
            raise InputError(
                "Waiting to enter (enter_on) needs tokens to start off the board (start 0)."
            )
        for roll in self.enter_on:
            if roll not in self.odds.values:
                raise InputError(
                    f"Tokens wait for a {roll} to enter (enter_on), which these dice never show."
                )
        if self.roll_again and len(self.odds.values) == 1:
            raise InputError(
                "Rolling again (roll_again) needs dice with more than one value, "
                "or a turn would never end."
            )
        if self.again_on == "doubles" and self.odds.count == 1:
            raise InputError(
                "Rolling again on doubles (again_on) needs two or more like dice, such as 2d6."
            )
        if self.again_on == "doubles" and self.cancels_turns:
            raise InputError(
                "Cancelling a turn after three in a row (three_in_a_row cancel) cannot go with "
                "rolling again on doubles (again_on doubles)."
            )


RULES = tuple(Rule(each.name, each.default, **each.metadata) for each in fields(Rules))
RULE_NAMES = tuple(rule.name for rule in RULES)
