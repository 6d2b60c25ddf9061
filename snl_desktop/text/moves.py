"""Tells what happened in a move."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from snl_desktop.game.board import Board
from snl_desktop.game.play import Move, Step, missed_turns
from snl_desktop.game.rules import MISS, Rules
from snl_desktop.i18n import N_, all_of, tr, trn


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
    }[move.step]
    here, end = _place(move.start), _place(move.end)
    yield tr(step, here=here, landed=move.landed, last=board.squares, end=end)
    for start, square in pairwise((move.landed or 0, *move.jumps)):
        way = (
            N_("up the ladder to {square}") if square > start else N_("down the snake to {square}")
        )
        yield tr(way, square=square)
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
