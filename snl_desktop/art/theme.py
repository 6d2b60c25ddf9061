"""Every colour in the product, by name, and the looks that a board can have."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from PySide6.QtGui import QColor

from snl_desktop.game.board import Board
from snl_desktop.game.print_settings import PrintSettings
from snl_desktop.i18n import N_, tr

HUE_STEP = 67  # degrees; a prime, so that hues do not come round again
# As the settings file has them.
TOKEN_COLOUR_NAMES = (
    "blue",
    "orange",
    "purple",
    "turquoise",
    "pink",
    "grey",
    "green",
    "brown",
    "red",
)

_INK, _WHITE = "#1a1a1a", "#ffffff"
_WOOD = {"ladder": "#c98a45", "ladder_light": "#f0c98f", "ladder_edge": "#5d3813"}
_TITLES = {
    "classic": N_("Classic"),
    "rainbow": N_("Rainbow"),
    "garden": N_("Garden"),
    "seaside": N_("Seaside"),
    "line-art": N_("Line art"),
}


@dataclass(frozen=True)
class SnakeColours:
    skin: str
    edge: str
    marking: str

    def turned(self, degrees: int) -> "SnakeColours":
        """Return these with another hue."""
        colours = (QColor(name) for name in (self.skin, self.edge, self.marking))
        turned = (
            QColor.fromHsv((c.hue() + degrees) % 360, c.saturation(), c.value()) for c in colours
        )
        return SnakeColours(*(colour.name() for colour in turned))


SPARE_SNAKES = (  # for where many cross
    SnakeColours("#3d9be9", "#14487d", "#e0f3ff"),
    SnakeColours("#f2d230", "#7d6405", "#8f4408"),
    SnakeColours("#ff9ec7", "#9c2c5e", "#ffffff"),
)


@dataclass(frozen=True)
class Theme:
    dark: bool
    window: str
    card: str
    raised: str
    line: str
    text: str
    muted: str
    accent: str
    on_accent: str
    exact: str  # exact curves, beside the accent's simulated ones
    danger: str
    pins: tuple[str, ...]
    heat: tuple[str, ...]  # low to high; lightness alone gives the order, whatever colours one sees
    crowds: tuple[str, ...]  # dots that stand for few boards, to many
    frame: str
    squares: tuple[str, ...]  # in diagonal stripes
    wall: str
    number: str
    goal: str
    star: str
    pad: str
    ladder: str
    ladder_light: str
    ladder_edge: str
    shadow: int  # opacity, of 255
    miss: str = "#7b2d8e"
    again: str = "#1565c0"
    on_goal: str = "#2b2419"
    line_art: bool = False  # outlines alone, to colour in
    snakes: tuple[SnakeColours, ...] = (
        SnakeColours("#e5484d", "#8f1d25", "#ffd9a0"),
        SnakeColours("#f7943c", "#8f4408", "#fff6dc"),
        SnakeColours("#b45fd6", "#5a2380", "#f9e3ff"),
    )
    tokens: tuple[str, ...] = (
        *("#2563eb", "#d97706", "#9333ea", "#0891b2"),
        *("#db2777", "#475569", "#4d7c0f", "#92400e"),
        "#dc2626",
    )

    def snake(self, shade: int) -> SnakeColours:
        """Return the theme's own colours at first, then the spare ones, then other hues."""
        if self.line_art:
            return self.snakes[0]
        colours = self.snakes + SPARE_SNAKES
        laps, index = divmod(shade, len(colours))
        return colours[index].turned(HUE_STEP * laps)


LIGHT = Theme(
    dark=False,
    window="#f4f3ef",
    card="#ffffff",
    raised="#e9e7e1",
    line="#d9d6ce",
    text="#23262d",
    muted="#646872",
    accent="#2f6fde",
    on_accent="#ffffff",
    exact="#23262d",
    danger="#c2262e",
    pins=("#d55e00", "#009e73", "#b5519c", "#a68500"),
    heat=("#fffcd6", "#c9e8b2", "#7ccbbd", "#3fa6c9", "#3273bd", "#33459e"),
    crowds=("#8fb2ee", "#74a0ea", "#598ce5", "#3f77db", "#2b5fbd"),
    frame="#3f6f8c",
    squares=("#fffaf0", "#fbe9c6"),
    wall="#dfbf86",
    number="#5b4b36",
    goal="#ffd75e",
    star="#fffaf0",
    pad="#d8ecf7",
    ladder="#37a45b",
    ladder_light="#7fd595",
    ladder_edge="#17602f",
    shadow=42,
)
DARK = Theme(
    dark=True,
    window="#181b21",
    card="#21252d",
    raised="#2e333d",
    line="#3a404c",
    text="#e8eaee",
    muted="#a0a7b4",
    accent="#6ea2ff",
    on_accent="#10182a",
    exact="#f4f5f7",
    danger="#ff8a8a",
    pins=("#ff9a52", "#3dd6a6", "#e893d2", "#e6cf4d"),
    heat=("#353463", "#3c568c", "#27838c", "#3cab78", "#98cf4c", "#f4e44a"),
    crowds=("#3f5f99", "#4a70b4", "#5581cf", "#6292e8", "#79aaff"),
    frame="#56739b",
    squares=("#313c52", "#283145"),
    wall="#56688a",
    number="#d5dcea",
    goal="#f5c842",
    star="#fff6d8",
    pad="#2b4363",
    ladder="#41b868",
    ladder_light="#93e2a8",
    ladder_edge="#0f3f20",
    shadow=80,
    miss="#b45cc9",
    again="#3d8ae6",
)
PAPER = replace(LIGHT, squares=("#ffffff", "#fbecce"), number="#2b2419", shadow=0)


def color(name: str, alpha: int = 255) -> QColor:
    result = QColor(name)
    result.setAlpha(alpha)
    return result


def square_colour(board: Board, square: int, theme: Theme) -> str:
    if square == board.squares:
        return theme.goal
    column, row = board.place(square)
    return theme.squares[(column + row + 1) % len(theme.squares)]


def ink_colour(board: Board, square: int, theme: Theme) -> str:
    return theme.on_goal if square == board.squares else theme.number


_GREEN = SnakeColours("#3fae5a", "#17602f", "#e9fbc8")
_PURPLE = SnakeColours("#9a5fd6", "#4b2380", "#f5e3ff")
_RED = SnakeColours("#e5484d", "#8f1d25", "#ffd9a0")
_ORANGE = SnakeColours("#f7943c", "#8f4408", "#fff6dc")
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
