"""The looks that a board can have."""

from dataclasses import replace
from functools import cache
from typing import Any

from snl_desktop.art.theme import PAPER, SnakeColours, Theme
from snl_desktop.game.board import Board
from snl_desktop.game.print_settings import PrintSettings
from snl_desktop.i18n import N_, tr

_INK, _WHITE = "#1a1a1a", "#ffffff"
_WOOD = {"ladder": "#c98a45", "ladder_light": "#f0c98f", "ladder_edge": "#5d3813"}
_GREEN = SnakeColours("#3fae5a", "#17602f", "#e9fbc8")
_PURPLE = SnakeColours("#9a5fd6", "#4b2380", "#f5e3ff")
_RED = SnakeColours("#e5484d", "#8f1d25", "#ffd9a0")
_ORANGE = SnakeColours("#f7943c", "#8f4408", "#fff6dc")
_TITLES = {
    "classic": N_("Classic"),
    "rainbow": N_("Rainbow"),
    "garden": N_("Garden"),
    "seaside": N_("Seaside"),
    "line-art": N_("Line art"),
}
_ON_PAPER = {name: getattr(PAPER, name) for name in ("goal", "star", "miss", "again", "shadow")}
_COLOURS: dict[str, dict[str, Any]] = {
    "rainbow": {
        **_ON_PAPER,
        **_WOOD,
        "frame": "#5b3fa8",
        "squares": ("#ffd9dc", "#ffe5c2", "#fff7bf", "#d7f3cf", "#cfe9fc", "#e6dbfb"),
        "wall": "#a892dc",
        "number": "#2e2250",
        "pad": "#e6dbfb",
        "snakes": (_GREEN, _PURPLE, _RED),
    },
    "garden": {
        **_ON_PAPER,
        **_WOOD,
        "frame": "#35703c",
        "squares": ("#fcfff2", "#dcf0c2"),
        "wall": "#8fbf74",
        "number": "#1f3a1f",
        "pad": "#dcf0c2",
        "snakes": (_RED, _ORANGE, _PURPLE),
    },
    "seaside": {
        **_ON_PAPER,
        "frame": "#14507e",
        "squares": ("#f6fcff", "#c9eaf7"),
        "wall": "#6db9dc",
        "number": "#0f2f4a",
        "pad": "#fbeec8",
        "ladder": "#f2c14e",
        "ladder_light": "#fff1c2",
        "ladder_edge": "#6e4e08",
        "snakes": (SnakeColours("#f4705f", "#8c2518", "#fff0e0"), _PURPLE, _GREEN),
    },
    "line-art": {
        **dict.fromkeys(("goal", "star", "pad", "ladder", "ladder_light"), _WHITE),
        **dict.fromkeys(("frame", "wall", "number", "ladder_edge", "miss", "again"), _INK),
        "on_goal": _INK,
        "squares": (_WHITE,),
        "snakes": (SnakeColours(_WHITE, _INK, _WHITE),),
        "shadow": 0,
        "line_art": True,
    },
}


def palette_title(palette: str) -> str:
    return tr(_TITLES[palette])


def board_theme(board: Board, theme: Theme = PAPER) -> Theme:
    """`theme`, with the colours of the board's palette. The classic one is the theme's own."""
    return _dressed(theme, board.print_settings.palette)


@cache
def _dressed(theme: Theme, palette: str) -> Theme:
    if palette == PrintSettings().palette:
        return theme
    return replace(theme, heat=PAPER.heat, **_COLOURS[palette])
