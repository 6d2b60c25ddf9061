"""The house rules, each declared once, and the kinds of special square."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal

from snl_desktop.game.checks import InputError, call_repr
from snl_desktop.game.dice import Dice, read_dice
from snl_desktop.game.rule_spec import (
    AnyDice,
    Choice,
    Count,
    Percentage,
    Rolls,
    Rule,
    Stage,
    Switch,
    Words,
)
from snl_desktop.i18n import N_, trn

Special = Literal["miss", "again"]
MISS: Special = "miss"
AGAIN: Special = "again"


SPECIALS = (MISS, AGAIN)


MAX_PLAYERS = 8
MAX_THROWS_WITH_QUESTIONS = 2000  # with ten answers each, a draw still fits a kernel's 16 bits


def _rule(default: Any, **declaration: Any) -> Any:
    return field(default=default, metadata=declaration)


@dataclass(frozen=True, kw_only=True)
class Rules:
    """How a board is played. Values are checked, and stored in one spelling."""

    players: int = _rule(
        default=1,
        values=Count(1, MAX_PLAYERS, lambda n: trn("{n} player", "{n} players", n)),
        stage=Stage.TABLE,
        label=N_("Players"),
        help=N_("1 to 8."),
    )
    dice: str | Sequence[int] = _rule(
        default="d6",
        values=AnyDice(usual=("d6", "2d6", "d2", "d4", "d8", "d12", "d15", "d20")),
        stage=Stage.TABLE,
        label=N_("Dice"),
        help=N_(
            "One die (d6), two dice (2d6), a coin (d2), d15 and so on. Or list the faces: 1,1,2,3"
        ),
    )
    finish: Literal["overshoot", "exact", "bounce"] = _rule(
        default="overshoot",
        values=Choice(
            {
                "overshoot": Words(
                    label=N_("wins"),
                    change=N_("Let any roll past {last} win"),
                    instruction=N_("The first to reach or pass {last} wins."),
                ),
                "exact": Words(
                    label=N_("stays put (exact finish)"),
                    change=N_("Need an exact roll to finish"),
                    summary=N_("exact finish"),
                    instruction=N_(
                        "The first to land exactly on {last} wins; if you roll too much, stay put."
                    ),
                ),
                "bounce": Words(
                    label=N_("bounces back"),
                    change=N_("Bounce back from {last}"),
                    summary=N_("bounce at the end"),
                    instruction=N_(
                        "The first to land exactly on {last} wins; "
                        "if you roll too much, bounce back."
                    ),
                ),
            }
        ),
        stage=Stage.END,
        label=N_("A roll past the end"),
        help=N_("What a roll past the last square does."),
    )
    start: int = _rule(
        default=0,
        values=Choice(
            {
                0: Words(label=N_("off the board"), change=N_("Begin off the board")),
                1: Words(
                    label=N_("on square 1"),
                    change=N_("Begin on square 1"),
                    summary=N_("start on 1"),
                ),
            }
        ),
        stage=Stage.START,
        label=N_("Tokens begin"),
        help=N_("Begin on 0, off the board, or on 1."),
    )
    chain: bool = _rule(
        default=False,
        values=Switch(
            on=Words(
                summary=N_("chained jumps"),
                instruction=N_("If that brings you to another ladder or snake, take that too."),
                change=N_("Let one snake or ladder lead on to another"),
            ),
            off=Words(change=N_("Take only one snake or ladder a roll")),
        ),
        stage=Stage.MOVE,
        label=N_("One snake or ladder can lead on to another"),
        help=N_("After one jump, take another that starts where it ended."),
    )
    enter_on: Sequence[int] = _rule(
        default=(),
        values=Rolls(
            usual=((), (6,), (1, 6)),
            some=Words(
                summary=N_("enter on {rolls}"),
                instruction=N_("You need a {rolls} to enter, which puts you on square 1."),
                change=N_("Need a {rolls} to enter"),
            ),
            none=Words(label=N_("any roll"), change=N_("Enter on any roll")),
        ),
        stage=Stage.START,
        label=N_("To enter, roll"),
        help=N_("Wait off the board for one of these rolls, which puts you on 1: 6, 1,6 or none."),
        applies=lambda rules: rules.start == 0,
        applies_when=N_("only from off the board"),
    )
    roll_again: bool = _rule(
        default=False,
        values=Switch(
            on=Words(
                summary=N_("{earner} rolls again"),
                instruction=N_("Rolling {earner} earns another roll."),
                change=N_("Let {earner} roll again"),
            ),
            off=Words(change=N_("Stop {earner} rolling again")),
        ),
        stage=Stage.MOVE,
        label=N_("Rolling {earner} earns another roll"),
        help=N_("The highest roll, or a double, earns another in the same turn."),
    )
    three_in_a_row: Literal["allow", "cancel", "restart"] = _rule(
        default="allow",
        values=Choice(
            {
                "allow": Words(label=N_("just play on"), change=N_("Let three in a row play on")),
                "cancel": Words(
                    label=N_("cancel the turn"),
                    change=N_("Let three in a row cancel the turn"),
                    summary=N_("three in a row cancel the turn"),
                    instruction=N_("Three in a row take you back to where your turn began."),
                ),
                "restart": Words(
                    label=N_("send you back to the start"),
                    change=N_("Let three in a row send you to the start"),
                    summary=N_("three in a row restart"),
                    instruction=N_("Three in a row take you back to {start}."),
                ),
            }
        ),
        stage=Stage.MOVE,
        label=N_("Three in a row"),
        help=N_("What a third roll in a row that would earn another does."),
        applies=lambda rules: rules.roll_again,
        applies_when=N_("only with extra rolls"),
    )
    again_on: Literal["highest", "doubles"] = _rule(
        default="highest",
        values=Choice(
            {
                "highest": Words(
                    label=N_("the highest roll"),
                    change=N_("Roll again on the highest roll, not doubles"),
                ),
                "doubles": Words(
                    label=N_("doubles"), change=N_("Roll again on doubles, not the highest roll")
                ),
            }
        ),
        stage=Stage.MOVE,
        label=N_("Roll again on"),
        help=N_("Which rolls earn another. Doubles need two or more like dice, such as 2d6."),
        applies=lambda rules: rules.roll_again,
        applies_when=N_("only with extra rolls"),
    )
    until: Literal["first", "all"] = _rule(
        default="first",
        values=Choice(
            {
                "first": Words(
                    label=N_("the first is home"), change=N_("Stop when the first is home")
                ),
                "all": Words(
                    label=N_("everyone is home"),
                    change=N_("Play on until everyone is home"),
                    summary=N_("until all are home"),
                    instruction=N_("The others play on until everyone is home."),
                ),
            }
        ),
        stage=Stage.END,
        label=N_("Play until"),
        help=N_("The game ends when the first token is home, or when all are."),
        applies=lambda rules: rules.players > 1,
        applies_when=N_("only with 2 or more players"),
    )
    capture: Literal["none", "restart", "swap"] = _rule(
        default="none",
        values=Choice(
            {
                "none": Words(label=N_("does nothing"), change=N_("Stop capturing")),
                "restart": Words(
                    label=N_("sends it to the start"),
                    change=N_("Send a token that you land on to the start"),
                    summary=N_("capturing"),
                    instruction=N_("Stop on another's square: it goes back to {start}."),
                ),
                "swap": Words(
                    label=N_("swaps places"),
                    change=N_("Swap places with a token that you land on"),
                    summary=N_("swapping places"),
                    instruction=N_("Stop on another's square: it goes to where you rolled from."),
                ),
            }
        ),
        stage=Stage.MOVE,
        label=N_("Landing on a token"),
        help=N_("What happens to a token that another lands on. The figures are then estimates."),
        applies=lambda rules: rules.players > 1,
        applies_when=N_("only with 2 or more players"),
    )
    questions: Literal["none", "ladders", "jumps", "moves"] = _rule(
        default="none",
        values=Choice(
            {
                "none": Words(label=N_("nothing"), change=N_("Ask no questions")),
                "ladders": Words(
                    label=N_("climbing a ladder"),
                    change=N_("Climb a ladder only on a right answer"),
                    summary=N_("questions at ladders"),
                ),
                "jumps": Words(
                    label=N_("ladders and snakes"),
                    change=N_("Ask a question at every ladder and snake"),
                    summary=N_("questions at ladders and snakes"),
                ),
                "moves": Words(
                    label=N_("every move"),
                    change=N_("Move only on a right answer"),
                    summary=N_("a question for every move"),
                    instruction=N_(
                        "Answer a question after each roll. If you are wrong, stay put."
                    ),
                ),
            }
        ),
        stage=Stage.START,
        label=N_("Questions decide"),
        help=N_("What a right answer earns: a ladder; that, or escaping a snake; or any move."),
    )
    right_answers: int = _rule(
        default=70,
        values=Percentage(N_("assuming {share} right")),
        stage=Stage.START,
        label=N_("Answers right"),
        help=N_("The percentage of answers that are assumed to be right: 10 to 100, in tens."),
        applies=lambda rules: rules.questions != "none",
        applies_when=N_("only with questions"),
    )

    __repr__ = call_repr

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

    @property
    def answers(self) -> dict[bool, int]:
        """The odds of a right answer and of any wrong one, in lowest terms."""
        if self.questions == "none" or self.right_answers == 100:
            return {True: 1}
        right, total = Fraction(self.right_answers, 100).as_integer_ratio()
        return {True: right, False: total - right}

    def takes_jump(self, *, is_ladder: bool, right: bool) -> bool:
        if is_ladder:
            return right or self.questions not in ("ladders", "jumps")
        return not right or self.questions != "jumps"

    def changed(self, name: str, value: object) -> "Rules":
        """Change one rule. Rules that have no effect now give way, rather than refuse it."""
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
                "Waiting to enter needs tokens to start off the board.",
                settings="enter_on, start 0",
            )
        for roll in self.enter_on:
            if roll not in self.odds.values:
                raise InputError(
                    "Tokens wait for a {roll} to enter, which these dice never show.",
                    settings="enter_on",
                    roll=roll,
                )
        if self.roll_again and len(self.odds.values) == 1:
            raise InputError(
                "Rolling again needs dice with more than one value, or a turn would never end.",
                settings="roll_again",
            )
        if self.again_on == "doubles" and self.odds.count == 1:
            raise InputError(
                "Rolling again on doubles needs two or more like dice, such as 2d6.",
                settings="again_on",
            )
        if self.again_on == "doubles" and self.cancels_turns:
            raise InputError(
                "Cancelling a turn after three in a row cannot go with rolling again on doubles.",
                settings="three_in_a_row cancel, again_on doubles",
            )
        if self.questions != "none" and self.cancels_turns:
            raise InputError(
                "Cancelling a turn after three in a row cannot go with questions.",
                settings="three_in_a_row cancel, questions",
            )
        if self.questions != "none" and len(self.odds.throws) > MAX_THROWS_WITH_QUESTIONS:
            raise InputError(
                "Questions need dice that can fall in at most {most:,} ways.",
                settings="questions",
                most=MAX_THROWS_WITH_QUESTIONS,
            )


RULES = tuple(Rule(each.name, each.default, **each.metadata) for each in fields(Rules))
RULE_NAMES = tuple(rule.name for rule in RULES)
