"""What the page says about a game."""

from snl_desktop.engine.distribution import minutes
from snl_desktop.i18n import tr, trn
from snl_desktop.text.numbers import duration, number, short
from snl_desktop.text.wording import length_text
from snl_desktop.ui.state.forecast import Outlook
from snl_desktop.ui.state.match import Match

ORDINALS = tr("1st"), tr("2nd"), tr("3rd"), tr("4th"), tr("5th"), tr("6th"), tr("7th"), tr("8th")


def ordinal(place: int) -> str:
    return ORDINALS[place - 1]


def whose_go(match: Match) -> str:
    seat, last = match.game.player, match.last
    if seat is None:
        return victory(match)
    name = match.subject(seat)
    if last is not None and last.again:
        return tr("{name} again!", name=name) if name else tr("Roll again!")
    return tr("{name}’s go", name=name) if name else tr("Your go")


def victory(match: Match) -> str:
    if match.game.winner is None:
        return ""
    name = match.subject(match.game.winner)
    return tr("{name} wins!", name=name) if name else tr("You’re home!")


def after_victory(match: Match) -> str:
    if not match.is_over:
        return tr("The others play on.")
    _, *others = match.game.home
    if others:
        places = enumerate(others[:2], 2)  # the list of players has the rest
        return "\n".join(f"{ordinal(place)}: {match.name_of(seat)}" for place, seat in places)
    if any(snapshot.move is None for snapshot in match.history[1:]):
        return ""  # tokens were set by hand, so the count is not the whole game's
    return tr("in {length}", length=length_text(match.board.rules, match.game.turn))


def what_happened(match: Match) -> str:
    if match.caption:
        return match.caption
    if match.real_dice and not match.is_computers_go:
        return tr("Roll, and enter what you get.")
    dice = match.board.rules.odds.count
    return trn("Click the die, or press Space.", "Click the dice, or press Space.", dice)


def standing(match: Match, seat: int) -> str:
    game = match.game
    if seat in game.gone:
        return tr("has left")
    if seat in game.home:
        if len(match.seats) > 1:
            return tr("{place} home", place=ordinal(game.home.index(seat) + 1))
        return tr("home")
    square = game.squares[seat - 1]
    if seat in game.owing:
        return tr("misses a turn")
    return tr("on {square}", square=square) if square else tr("at Start")


def time_left(match: Match, outlook: Outlook) -> str:
    board = match.board
    mean, slow = minutes(board, outlook.turns), minutes(board, outlook.slow_turns)
    if outlook.turns is None or mean is None:
        exact = outlook.margin is None
        why = outlook.no_mean_reason if exact else tr("some of the estimate's games did not end")
        return tr("No telling how long: {why}", why=why)
    usual = tr("About {time} to go", time=duration(mean))
    if len(match.seats) == 1:
        usual = tr(
            "About {time} to go ({turns} turns)", time=duration(mean), turns=short(outlook.turns)
        )
    if not slow:
        return usual
    return f"{usual}; " + tr("1 game in 10 needs over {time}", time=duration(slow))


def chances_heading(match: Match, outlook: Outlook | None) -> str:
    heading = tr("Chance of being next home") if match.game.winner else tr("Chance of winning")
    if outlook is None or outlook.margin is None:
        return heading
    margin = number(100 * outlook.margin, 1)
    return tr("{heading} (estimate, ± {margin})", heading=heading, margin=margin)
