"""Who sits at the table."""

from dataclasses import dataclass

from snl_desktop.game.rules import MAX_PLAYERS


@dataclass(frozen=True)
class Player:
    colour: int  # among the theme's tokens
    name: str = ""


UNNAMED = tuple(Player(colour) for colour in range(MAX_PLAYERS))


def token_mark(players: tuple[Player, ...], seat: int) -> str:
    """The shortest start of the name that no other has, or else the seat's number."""
    name = players[seat - 1].name
    for length in (1, 2):
        starts = [player.name[:length].title() for player in players]
        if name and starts.count(starts[seat - 1]) == 1:
            return starts[seat - 1]
    return str(seat)
