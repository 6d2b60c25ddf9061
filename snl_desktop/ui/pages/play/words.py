"""What the page says about a game."""

from snl_desktop.engine.distribution import minutes
from snl_desktop.text.numbers import duration, short
from snl_desktop.text.wording import length_text
from snl_desktop.ui.state.forecast import Outlook
from snl_desktop.ui.state.match import Match


def ordinal(place: int) -> str:
    """Of a place among the players, so never past the eighth."""
    return {1: "1st", 2: "2nd", 3: "3rd"}.get(place, f"{place}th")


def is_nameless(match: Match) -> bool:
    return len(match.seats) == 1 and not match.players[0].name


def whose_go(match: Match) -> str:
    seat, last = match.game.player, match.last
    if seat is None:
        return victory(match)
    if last is not None and last.again:
        return "Roll again!" if is_nameless(match) else f"{match.name_of(seat)} again!"
    return "Your go" if is_nameless(match) else f"{match.name_of(seat)}’s go"


def victory(match: Match) -> str:
    winner = match.game.winner
    if winner is None:
        return ""
    return "You’re home!" if is_nameless(match) else f"{match.name_of(winner)} wins!"


def after_victory(match: Match) -> str:
    if not match.is_over:
        return "The others play on."
    _, *others = match.game.home
    if others:
        places = enumerate(others[:2], 2)  # the list of players has the rest
        return "\n".join(f"{ordinal(place)}: {match.name_of(seat)}" for place, seat in places)
    if any(moment.move is None for moment in match.history[1:]):
        return ""  # tokens were set by hand, so the count is not the whole game's
    return f"in {length_text(match.board.rules, match.game.turn)}"


def what_happened(match: Match) -> str:
    if match.caption:
        return match.caption
    if match.real_dice:
        return "Roll, and enter what you get."
    dice = "die" if match.board.rules.odds.count == 1 else "dice"
    return f"Click the {dice}, or press Space."


def standing(match: Match, seat: int) -> str:
    game = match.game
    if seat in game.home:
        return f"{ordinal(game.home.index(seat) + 1)} home" if len(match.seats) > 1 else "home"
    square = game.squares[seat - 1]
    if seat in game.owing:
        return "misses a turn"
    return f"on {square}" if square else "at Start"


def time_left(match: Match, outlook: Outlook) -> str:
    board = match.board
    mean, slow = minutes(board, outlook.turns), minutes(board, outlook.slow_turns)
    if outlook.turns is None or mean is None:
        exact = outlook.margin is None
        why = outlook.no_mean_reason if exact else "some of the estimate's games did not end"
        return f"No telling how long: {why}"
    turns = f" ({short(outlook.turns)} turns)" if len(match.seats) == 1 else ""
    tail = f"; 1 game in 10 needs over {duration(slow)}" if slow else ""
    return f"About {duration(mean)} to go{turns}{tail}"


def chances_heading(match: Match, outlook: Outlook | None) -> str:
    heading = "Chance of winning" if match.game.winner is None else "Chance of being next home"
    if outlook is None or outlook.margin is None:
        return heading
    return f"{heading} (estimate, ± {100 * outlook.margin:.1f})"
