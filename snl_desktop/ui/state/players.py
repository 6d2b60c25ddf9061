"""Who sits at the table."""

from dataclasses import dataclass

from snl_desktop.art.theme import TOKEN_COLOUR_NAMES
from snl_desktop.game.rules import MAX_PLAYERS
from snl_desktop.ui.state.settings import load_settings, update_settings

LONGEST_NAME = 24


@dataclass(frozen=True)
class Player:
    colour: int  # among the theme's tokens
    name: str = ""


UNNAMED = tuple(Player(colour) for colour in range(MAX_PLAYERS))


def tidy_name(typed: str) -> str:
    """On one line, and without what could not be shown or stored."""
    words = "".join(c for c in " ".join(typed.split()) if c.isprintable() or c in "\u200c\u200d")
    return words[:LONGEST_NAME]


def token_mark(players: tuple[Player, ...], seat: int) -> str:
    """The shortest start of the name that no other has, or else the seat's number."""
    name = players[seat - 1].name
    for length in (1, 2):
        starts = [player.name[:length].title() for player in players]
        if name and starts.count(starts[seat - 1]) == 1:
            return starts[seat - 1]
    return str(seat)


def remembered_players() -> tuple[Player, ...]:
    settings = load_settings()
    names = [tidy_name(name) if isinstance(name, str) else "" for name in settings.player_names]
    names += [""] * MAX_PLAYERS
    colours = [name for name in settings.player_colours if name in TOKEN_COLOUR_NAMES]
    distinct = list(dict.fromkeys([*colours, *TOKEN_COLOUR_NAMES]))
    return tuple(
        Player(TOKEN_COLOUR_NAMES.index(distinct[index]), names[index])
        for index in range(MAX_PLAYERS)
    )


def remember_players(players: tuple[Player, ...]) -> None:
    update_settings(
        player_names=[player.name for player in players],
        player_colours=[TOKEN_COLOUR_NAMES[player.colour] for player in players],
    )
