"""Boards, rules and moves in plain words, the same in the window, on paper and in a terminal."""

from collections.abc import Iterable

from snl_desktop.game.board import Board, jump_kind
from snl_desktop.game.formatting import counted
from snl_desktop.game.play import Move, Step
from snl_desktop.game.rules import Rules


def length_unit(rules: Rules) -> str:
    return "turn" if rules.players == 1 else "round"


def jump_name(start: int, end: int) -> str:
    return f"{jump_kind(start, end)} {start} → {end}"


def jump_counts(board: Board) -> str:
    ladders = sum(end > start for start, end in board.jumps.items())
    return f"{counted(len(board.jumps) - ladders, 'snake')}, {counted(ladders, 'ladder')}"


def dice_name(rules: Rules) -> str:
    return rules.dice if isinstance(rules.dice, str) else ",".join(map(str, rules.dice))


def _either(rolls: Iterable[int]) -> str:
    *others, last = map(str, rolls)
    return f"{', '.join(others)} or {last}" if others else last


def rules_summary(rules: Rules) -> str:
    """The players and dice, and whichever other rules are not the default."""
    top = rules.odds.values[-1]
    dice = dice_name(rules)
    parts = [
        counted(rules.players, "player"),
        dice if len(dice) <= 30 else f"a die of {rules.odds.outcomes:,} faces",
        {"overshoot": "", "exact": "exact finish", "bounce": "bounce at the end"}[rules.finish],
        "start on 1" if rules.start else "",
        "chained jumps" if rules.chain else "",
        f"enter on {_either(rules.enter_on)}" if rules.enter_on else "",
    ]
    if rules.roll_again:
        third = {"allow": "", "cancel": ", three cancel", "restart": ", three restart"}
        parts.append(f"{top} rolls again{third[rules.three_in_a_row]}")
    return ", ".join(filter(None, parts))


def how_to_play(board: Board) -> list[str]:
    """The rules in a few sentences, for a printed board."""
    rules, last, top = board.rules, board.squares, board.rules.odds.values[-1]
    home = "square 1" if rules.start else "Start"
    lines = [f"Begin on {home}. Take turns to roll {_dice_to_roll(rules)} and move that far."]
    if rules.players > 1:
        lines[0] = f"For {rules.players} players. {lines[0]}"
    if rules.enter_on:
        lines.append(f"You need a {_either(rules.enter_on)} to enter, which puts you on square 1.")
    lines.append("Land at the foot of a ladder: climb it. Land on a snake's head: slide down.")
    if rules.chain:
        lines.append("If that brings you to another ladder or snake, take that too.")
    if rules.roll_again:
        third = {
            "allow": "",
            "cancel": " Three in a row take you back to where your turn began.",
            "restart": f" Three in a row take you back to {home}.",
        }[rules.three_in_a_row]
        lines.append(f"A roll of {top} earns another.{third}")
    finish = {
        "overshoot": f"The first to reach or pass {last} wins.",
        "exact": f"The first to land exactly on {last} wins; if you roll too much, stay put.",
        "bounce": f"The first to land exactly on {last} wins; if you roll too much, bounce back.",
    }
    return [*lines, finish[rules.finish]]


def _dice_to_roll(rules: Rules) -> str:
    if not isinstance(rules.dice, str):
        faces = ", ".join(map(str, rules.dice[:24])) + ("…" if len(rules.dice) > 24 else "")
        return f"a die with the faces {faces}"
    count, sides = rules.dice.split("d")
    kind = "" if sides == "6" else f"{sides}-sided "
    return f"{count} {kind}dice" if count else f"one {kind}die"


def move_story(move: Move, board: Board) -> str:
    """What happened, as in "rolled 4: 12 → 16, down the snake to 6"."""
    here = move.start or "start"
    story = (
        f"rolled {move.roll}: "
        + {
            Step.WALK: f"{here} → {move.landed}",
            Step.ENTER: "enters on 1",
            Step.BOUNCE: f"{here} → {board.squares}, bounces back to {move.landed}",
            Step.WAIT: "waits to enter",
            Step.STAY: f"too far, stays on {here}",
            Step.FORFEIT: f"three in a row, back to {move.end or 'start'}",
        }[move.step]
    )
    square = move.landed or 0
    for end in move.jumps:
        story += f", up the ladder to {end}" if end > square else f", down the snake to {end}"
        square = end
    if move.end == board.squares:
        return story + ", and wins"
    return story + (", rolls again" if move.again else "")
