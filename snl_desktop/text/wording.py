"""Boards, their rules and their moves in plain words."""

import re
from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from itertools import pairwise
from typing import NamedTuple

from snl_desktop.game.board import Board, jump_kind
from snl_desktop.game.dice import plain_name
from snl_desktop.game.play import Move, Step, missed_turns
from snl_desktop.game.rule_spec import Rolls, Rule, Stage, Words
from snl_desktop.game.rules import AGAIN, MISS, RULE_NAMES, RULES, Rules, Special
from snl_desktop.i18n import N_, all_of, some_of, tr, trn
from snl_desktop.text.numbers import number, parse_count, plain, short, shortened

_COUNTS: dict[str, Callable[[int], str]] = {
    "board": lambda n: trn("{n} board", "{n} boards", n),
    "card": lambda n: trn("{n} card", "{n} cards", n),
    "game": lambda n: trn("{n} game", "{n} games", n),
    "ladder": lambda n: trn("{n} ladder", "{n} ladders", n),
    "roll": lambda n: trn("{n} roll", "{n} rolls", n),
    "sample": lambda n: trn("{n} sample", "{n} samples", n),
    "snake": lambda n: trn("{n} snake", "{n} snakes", n),
    "special square": lambda n: trn("{n} special square", "{n} special squares", n),
    "square": lambda n: trn("{n} square", "{n} squares", n),
    "state": lambda n: trn("{n} state", "{n} states", n),
    "turn": lambda n: trn("{n} turn", "{n} turns", n),
}
_SPECIAL_NAMES = {MISS: N_("miss a turn"), AGAIN: N_("roll again")}
_SPECIAL_INSTRUCTIONS = {
    MISS: N_("Stop on “miss a turn”: your next turn passes."),
    AGAIN: N_("Stop on “roll again”: take one more roll."),
}
MOST_NAMED, LONGEST_QUOTED = 40, 24


class Unit(Enum):
    """What the length of a game is counted in."""

    TURN = N_("Turns")
    ROUND = N_("Rounds")
    MINUTE = N_("Minutes")

    @classmethod
    def of(cls, rules: Rules) -> "Unit":
        return cls.TURN if rules.players == 1 else cls.ROUND

    @property
    def title(self) -> str:
        return tr(self.value)

    def amount(self, length: float, written: str = "") -> str:
        """Write "36.2 turns". `written` stands for the number, as a range or an estimate does."""
        n = length if isinstance(length, int) else 2  # gettext counts only whole things
        written = written or (number(length) if isinstance(length, int) else short(length))
        if self is Unit.MINUTE:
            return trn("{length} minute", "{length} minutes", n, length=written)
        if self is Unit.ROUND:
            return trn("{length} round", "{length} rounds", n, length=written)
        return trn("{length} turn", "{length} turns", n, length=written)


def by_unit(rules: Rules, in_turns: str, in_rounds: str) -> str:
    """Choose between the two forms of a sentence."""
    return in_turns if Unit.of(rules) is Unit.TURN else in_rounds


def length_text(rules: Rules, length: float, written: str = "") -> str:
    return Unit.of(rules).amount(length, written)


def counted(count: int, thing: str) -> str:
    return _COUNTS[thing](count)


def sentence_case(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]


def board_title(board: Board) -> str:
    return board.name or tr("Board")


def jump_name(start: int, end: int) -> str:
    message = N_("ladder {start} → {end}") if end > start else N_("snake {start} → {end}")
    return tr(message, start=start, end=end)


def special_name(special: Special) -> str:
    return tr(_SPECIAL_NAMES[special])


def jump_counts(board: Board) -> str:
    ladders = sum(end > start for start, end in board.jumps.items())
    counts = [counted(len(board.jumps) - ladders, "snake"), counted(ladders, "ladder")]
    if board.specials:
        counts.append(counted(len(board.specials), "special square"))
    return ", ".join(counts)


def pace_text(board: Board) -> str:
    return tr("assuming {seconds} s a turn", seconds=plain(board.seconds_per_turn))


def board_caption(board: Board) -> str:
    squares = counted(board.squares, "square")
    return f"{board_title(board)}, {squares}; {rules_summary(board.rules)}"


def fill(template: str, rules: Rules, last: int = 0) -> str:
    """Fill in the fields of a rule's translated words."""
    earner = str(rules.odds.values[-1])
    if rules.again_on == "doubles":
        earner = tr("a double") if rules.odds.count == 2 else tr("all alike")
    start = tr("square 1") if rules.start else tr("Start")
    return template.format(last=last, start=start, earner=earner)


def _in_force(rules: Rules) -> list[tuple[Rule, Words]]:
    applying = (rule for rule in RULES if rule.applies(rules))
    return [(rule, rule.values.words(getattr(rules, rule.name))) for rule in applying]


def rule_phrases(rules: Rules) -> dict[str, str]:
    """Return, by name, the players and dice, and whichever other rules are not the default."""
    in_force = _in_force(rules)
    return {rule.name: fill(words.summary, rules) for rule, words in in_force if words.summary}


def rule_phrase(rules: Rules, name: str) -> str:
    return RULES[RULE_NAMES.index(name)].values.words(getattr(rules, name)).summary


def rules_summary(rules: Rules) -> str:
    return ", ".join(rule_phrases(rules).values())


def parse_rule(rule: Rule, text: str) -> object:
    """Read typed text as a rule's value, which is still to be checked."""
    if isinstance(rule.values, Rolls):
        numbers = re.sub(r"\b(any( roll)?|none|or)\b", " ", text.lower().strip("[]"))
        return [parse_count(roll) for roll in re.findall(r"[^,\s]+", numbers)]
    return parse_count(text) if isinstance(rule.default, int) else text


class Instruction(NamedTuple):
    about: str  # dice, ladder, snake, a special square's kind, goal, or just a rule
    text: str


def how_to_play(board: Board) -> list[Instruction]:
    """Give the rules in a few sentences, for a printed board. They name only what is on it."""
    rules, last = board.rules, board.squares
    opening = tr("Begin on {start}. Take turns to roll {dice} and move that far.")
    lines = [(Stage.TABLE, "dice", opening.format(start="{start}", dice=dice_to_roll(rules)))]
    kinds = {jump_kind(*jump) for jump in board.jumps.items()}
    ladder, snake = (
        tr("Land at the foot of a ladder: climb it."),
        tr("Land on a snake's head: slide down."),
    )
    if not rules.takes_jump(is_ladder=True, right=False):
        ladder = tr("Land at the foot of a ladder: answer a question correctly to climb it.")
    if not rules.takes_jump(is_ladder=False, right=True):
        snake = tr("Land on a snake's head: answer a question correctly, or slide down.")
    for kind, instruction in (("ladder", ladder), ("snake", snake)):
        if kind in kinds:
            lines.append((Stage.MOVE, kind, instruction))
    can_chain = not board.jumps.keys().isdisjoint(board.jumps.values())
    for rule, words in _in_force(rules):
        if rule.name != "chain" or can_chain:
            about = "goal" if rule.name == "finish" else "rule"
            lines.append((rule.stage, about, words.instruction))
    for kind, instruction in _SPECIAL_INSTRUCTIONS.items():
        if kind in board.specials.values():
            lines.append((Stage.MOVE, kind, tr(instruction)))
    has_cards = bool(board.cards) and rules.questions != "none"
    if has_cards:
        lines.append(
            (Stage.START, "rule", tr("Shuffle the cards, and take each question from the top."))
        )
    if board.labels and not (has_cards and rules.questions == "moves"):
        lines.append(
            (Stage.MOVE, "rule", tr("Read out, or answer, what is written where you land."))
        )
    if last in board.jumps:
        lines.append((Stage.END, "snake", tr("But beware: landing on {last} meets its snake.")))
    lines.sort(key=lambda staged: staged[0])
    return [Instruction(about, fill(text, rules, last)) for _, about, text in lines if text]


def dice_to_roll(rules: Rules) -> str:
    if not isinstance(rules.dice, str):
        faces = ", ".join(map(str, rules.dice[:24])) + ("…" if len(rules.dice) > 24 else "")
        return tr("a die with the faces {faces}", faces=faces)
    if rules.dice.endswith("d2"):
        return tr("{coins} (heads 1, tails 2)", coins=plain_name(rules.dice))
    return plain_name(rules.dice)


def size_and_rules(board: Board) -> str:
    return f"{counted(board.squares, 'square')}, {rules_summary(board.rules)}"


def run_caption(games: int, seed: int) -> str:
    return trn("{n} game, seed {seed}", "{n} games, seed {seed}", games, seed=seed)


def mean_title(unit: Unit) -> str:
    titles = {
        Unit.TURN: N_("Mean turns"),
        Unit.ROUND: N_("Mean rounds"),
        Unit.MINUTE: N_("Mean minutes"),
    }
    return tr(titles[unit])


def size_and_jumps(board: Board) -> str:
    return f"{counted(board.squares, 'square')}, {jump_counts(board)}"


def player_name(seat: int, names: Sequence[str] = ()) -> str:
    return (names[seat - 1] if names else "") or tr("Player {seat}", seat=seat)


def roll_name(move: Move, rules: Rules) -> str:
    return "+".join(map(str, move.faces)) if rules.doubles_matter and move.faces else str(move.roll)


def move_story(
    move: Move, board: Board, who: str, names: Sequence[str] = (), with_missed: bool = True
) -> str:
    """Write "Ann rolled 4: 12 → 16, down the snake to 6". Someone who plays alone needs no `who`.

    `names` are by seat. `with_missed` adds the turns that are missed before the next roll.
    """
    events = ", ".join(_events(move, board, names))
    missing = [seat for _, seat in missed_turns(move, board)]
    if missing and with_missed and len(move.squares) > 1:
        players = _players(missing, names)
        events += "; " + trn(
            "{players} misses a turn", "{players} miss a turn", len(missing), players=players
        )
    message = N_("{who} rolled {roll}: {events}") if who else N_("Rolled {roll}: {events}")
    return tr(message, who=who, roll=roll_name(move, board.rules), events=events)


def _events(move: Move, board: Board, names: Sequence[str]) -> Iterator[str]:
    step = {
        Step.WALK: "{here} → {landed}",
        Step.ENTER: N_("enters on 1"),
        Step.BOUNCE: N_("{here} → {last}, bounces back to {landed}"),
        Step.WAIT: N_("waits to enter"),
        Step.STAY: N_("too far, stays on {here}"),
        Step.FORFEIT: N_("three in a row, back to {end}"),
        Step.WRONG: N_("answers wrongly, stays on {here}"),
    }[move.step]
    here, end = _place(move.start), _place(move.end)
    yield tr(step, here=here, landed=move.landed, last=board.squares, end=end)
    if move.right is not None and move.step is not Step.WRONG:
        yield tr("answers correctly") if move.right else tr("answers wrongly")
    for start, square in pairwise((move.landed or 0, *move.jumps)):
        way = (
            N_("up the ladder to {square}") if square > start else N_("down the snake to {square}")
        )
        yield tr(way, square=square)
    on_a_snake = board.jumps.get(move.end, move.end) < move.end
    if move.right and on_a_snake and board.rules.questions == "jumps":
        yield tr("escapes the snake")
    if move.captured:
        players, sent_to = _players(move.captured, names), move.squares[move.captured[0] - 1]
        if board.rules.capture == "swap":
            yield tr("swaps {players} to {square}", players=players, square=_place(sent_to))
        else:
            yield tr("sends {players} back to {square}", players=players, square=_place(sent_to))
    if move.end == board.squares:
        yield tr("and wins") if move.winner == move.player else tr("and is home")
    elif move.special == MISS:
        yield tr("must miss a turn")
    elif move.again:
        yield tr("rolls again")


def _place(square: int) -> str:
    return str(square) if square else tr("start")


def _players(seats: Sequence[int], names: Sequence[str]) -> str:
    if any(names):
        return all_of(names[seat - 1] or tr("player {seats}", seats=seat) for seat in seats)
    return trn("player {seats}", "players {seats}", len(seats), seats=all_of(seats))


def losses(before: Board, after: Board) -> str:
    """A paragraph for each kind of thing that is gone; "" if nothing is."""
    lost = {
        tr("Snakes and ladders"): [
            jump_name(*jump) for jump in before.jumps.items() if jump[0] not in after.jumps
        ],
        tr("Special squares"): [
            tr("“{special}” on {square}", special=special_name(kind), square=square)
            for square, kind in before.specials.items()
            if square not in after.specials
        ],
        tr("Words"): [
            tr("“{text}” on {square}", text=shortened(text, LONGEST_QUOTED), square=square)
            for square, text in before.labels.items()
            if square not in after.labels
        ],
        tr("Cards"): [
            shortened(card.question, LONGEST_QUOTED)
            for card in before.cards
            if card not in after.cards
        ],
    }
    return "\n\n".join(
        f"{kind}: {some_of(names, MOST_NAMED)}" for kind, names in lost.items() if names
    )
