"""Boards, rules and moves in plain words, the same in the window, on paper and in a terminal."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from snl_desktop.game.automaton import Automaton, owes_a_turn
from snl_desktop.game.board import Board, jump_kind
from snl_desktop.game.declaring import Rule, Stage, Words
from snl_desktop.game.dice import plain_name
from snl_desktop.game.formatting import counted, listing
from snl_desktop.game.play import Move, Step, missed_turns
from snl_desktop.game.rules import RULE_NAMES, RULES, Rules
from snl_desktop.game.specials import MISS, SPECIALS

RANDOM_NAME = "Random board"
_GENERATED_NAME = re.compile(rf"{RANDOM_NAME}|Designed board|Board [\d,]+ of survey \d+")


def is_nameless(name: str) -> bool:
    """Whether it is blank, or only says how the program came by the board."""
    return not name.strip() or _GENERATED_NAME.fullmatch(name) is not None


def length_unit(rules: Rules) -> str:
    return "turn" if rules.players == 1 else "round"


def jump_name(start: int, end: int) -> str:
    return f"{jump_kind(start, end)} {start} → {end}"


def state_name(token: Automaton, state: int) -> str:
    """Of a state in which a turn can end."""
    square = token.square[state]
    return f"{square} (to miss a turn)" if owes_a_turn(token, state) else str(square)


def jump_counts(board: Board) -> str:
    ladders = sum(end > start for start, end in board.jumps.items())
    counts = [counted(len(board.jumps) - ladders, "snake"), counted(ladders, "ladder")]
    if board.specials:
        counts.append(counted(len(board.specials), "special square"))
    return ", ".join(counts)


def fill(template: str, rules: Rules, last: int | str = "the end") -> str:
    """A rule's words, with their placeholders filled in."""
    earner = str(rules.odds.values[-1])
    if rules.again_on == "doubles":
        earner = "a double" if rules.odds.count == 2 else "all alike"
    return template.format(last=last, start="square 1" if rules.start else "Start", earner=earner)


def _in_force(rules: Rules) -> list[tuple[Rule, Words]]:
    applying = (rule for rule in RULES if rule.applies(rules))
    return [(rule, rule.values.words(getattr(rules, rule.name))) for rule in applying]


def rule_phrases(rules: Rules) -> dict[str, str]:
    """By the rule's name: the players and dice, and whichever other rules are not the default."""
    in_force = _in_force(rules)
    return {rule.name: fill(words.summary, rules) for rule, words in in_force if words.summary}


def rules_summary(rules: Rules) -> str:
    return ", ".join(rule_phrases(rules).values())


def without_field_names(refusal: str) -> str:
    """For the window, where "(start 0)" and the like name nothing."""
    return re.sub(rf" \((?:specials|{'|'.join(RULE_NAMES)})(?: \w+)?\)", "", refusal)


class Instruction(NamedTuple):
    about: str  # dice, ladder, snake, a special square's kind, goal, or just a rule
    text: str


def how_to_play(board: Board) -> list[Instruction]:
    """The rules in a few sentences, for a printed board. They name only what is on it."""
    rules, last = board.rules, board.squares
    opening = f"Begin on {{start}}. Take turns to roll {dice_to_roll(rules)} and move that far."
    lines = [(Stage.TABLE, "dice", opening)]
    kinds = {jump_kind(*jump) for jump in board.jumps.items()}
    if "ladder" in kinds:
        lines.append((Stage.MOVE, "ladder", "Land at the foot of a ladder: climb it."))
    if "snake" in kinds:
        lines.append((Stage.MOVE, "snake", "Land on a snake's head: slide down."))
    can_chain = not board.jumps.keys().isdisjoint(board.jumps.values())
    for rule, words in _in_force(rules):
        if rule.name != "chain" or can_chain:
            about = "goal" if rule.name == "finish" else "rule"
            lines.append((rule.stage, about, words.instruction))
    for kind, special in SPECIALS.items():
        if kind in board.specials.values():
            lines.append((Stage.MOVE, kind, special.instruction))
    if board.labels:
        lines.append((Stage.MOVE, "rule", "Read out, or answer, what is written where you land."))
    if last in board.jumps:
        lines.append((Stage.END, "snake", "But beware: landing on {last} meets its snake."))
    lines.sort(key=lambda staged: staged[0])
    return [Instruction(about, fill(text, rules, last)) for _, about, text in lines if text]


def dice_to_roll(rules: Rules) -> str:
    if not isinstance(rules.dice, str):
        faces = ", ".join(map(str, rules.dice[:24])) + ("…" if len(rules.dice) > 24 else "")
        return f"a die with the faces {faces}"
    coins = " (heads 1, tails 2)" if rules.dice.endswith("d2") else ""
    return plain_name(rules.dice) + coins


def roll_name(move: Move, rules: Rules) -> str:
    return "+".join(map(str, move.faces)) if rules.doubles_matter and move.faces else str(move.roll)


def move_story(
    move: Move, board: Board, names: Sequence[str] = (), with_missed: bool = True
) -> str:
    """What happened, as in "rolled 4: 12 → 16, down the snake to 6".

    `names` are by seat. `with_missed` adds the turns that are missed before the next roll.
    """
    here = move.start or "start"
    steps = {
        Step.WALK: f"{here} → {move.landed}",
        Step.ENTER: "enters on 1",
        Step.BOUNCE: f"{here} → {board.squares}, bounces back to {move.landed}",
        Step.WAIT: "waits to enter",
        Step.STAY: f"too far, stays on {here}",
        Step.FORFEIT: f"three in a row, back to {move.end or 'start'}",
    }
    story = f"rolled {roll_name(move, board.rules)}: {steps[move.step]}"
    square = move.landed or 0
    for end in move.jumps:
        story += f", up the ladder to {end}" if end > square else f", down the snake to {end}"
        square = end
    if move.captured:
        story += _capture_story(move, board.rules, names)
    if move.end == board.squares:
        story += ", and wins" if move.winner == move.player else ", and is home"
    elif move.special == MISS:
        story += ", must miss a turn"
    elif move.again:
        story += ", rolls again"
    missing = [seat for _, seat in missed_turns(move, board)]
    if missing and with_missed and len(move.squares) > 1:
        story += f"; {_players(missing, names)} {'misses' if len(missing) == 1 else 'miss'} a turn"
    return story


def _capture_story(move: Move, rules: Rules, names: Sequence[str]) -> str:
    sent_to = move.squares[move.captured[0] - 1] or "start"
    if rules.capture == "swap":
        return f", swaps {_players(move.captured, names)} to {sent_to}"
    return f", sends {_players(move.captured, names)} back to {sent_to}"


def _players(seats: Sequence[int], names: Sequence[str]) -> str:
    if any(names):
        return listing((names[seat - 1] or f"player {seat}" for seat in seats), "and")
    return f"{'player' if len(seats) == 1 else 'players'} {listing(seats, 'and')}"


def capturing_left_out(rules: Rules, of_what: str) -> str:
    """A note for figures that are worked out as if tokens never met; "" if they never do."""
    return f"{of_what} leave capturing out." if rules.tokens_interact else ""
