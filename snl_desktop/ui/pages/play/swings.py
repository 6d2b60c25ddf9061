"""What the chart of a game shows."""

import math

from snl_desktop.text.wording import rules_summary
from snl_desktop.ui.plots.chances import Swing, Swings
from snl_desktop.ui.state.forecast import Forecast, Outlook
from snl_desktop.ui.state.match import GameSnapshot, Match


def swings(match: Match, forecast: Forecast) -> Swings:
    known = forecast.so_far
    while len(known) > 1 and all(moment.game.winner for moment, _ in known[-2:]):
        known.pop()  # play that goes on after the win changes nothing here

    def value(seat: int, moment: GameSnapshot, outlook: Outlook) -> float:
        if len(match.seats) == 1:
            return math.nan if outlook.turns is None else outlook.turns
        winner = moment.game.winner
        return outlook.next_home[seat - 1] if winner is None else float(seat == winner)

    def line(seat: int) -> Swing:
        values = tuple(value(seat, moment, outlook) for moment, outlook in known)
        return Swing(match.name_of(seat), match.players[seat - 1].colour, values)

    return Swings(
        rolls=tuple(moment.rolls for moment, _ in known),
        lines=tuple(map(line, match.seats)),
        estimated=any(outlook.margin is not None for _, outlook in known),
        caption=rules_summary(match.board.rules),
    )
