"""The animals that players move: one for each token's colour, told apart by their outlines too."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

from snl_desktop.art.strokes import inset, point
from snl_desktop.art.theme import Theme
from snl_desktop.i18n import N_

HALF = 30  # each is drawn within this of the origin


class Animal(NamedTuple):
    name: str
    body: str  # these three are SVG paths
    pale: str
    lines: str
    eyes: tuple[float, float]  # the right one's place; the left mirrors it, if that is above 0


def _disc(x: float, y: float, across: float, up: float = 0) -> str:
    arc = f"a{across} {up or across} 0 1 1"
    return f"M{x - across} {y}{arc} {2 * across} 0{arc} {-2 * across} 0z"


ANIMALS = (
    Animal(
        N_("Blue octopus"),
        "M-19 -6c0-27 38-27 38 0c0 10 0 14 8 16c1 8-8 9-13 3c4 14-8 18-11 4c-1-3-5-3-6 0"
        "c-3 14-15 10-11-4c-5 6-14 5-13-3c8-2 8-6 8-16z",
        "",
        "M-5 4q5 5 10 0",
        (8, -7),
    ),
    Animal(
        N_("Orange cat"),
        "M-22 -4L-22 -26L-7 -15Q0 -17 7 -15L22 -26L22 -4C32 33 -32 33 -22 -4z",
        _disc(0, 13, 10, 7) + "M-18 -18L-12 -13L-18 -9zM18 -18L12 -13L18 -9z",
        "M-2 9h4l-2 3zM-5 15q3 2 5-2q2 4 5 2M13 10l14-3M13 14l13 3M-13 10l-14-3M-13 14l-13 3",
        (9, 0),
    ),
    Animal(
        N_("Purple owl"),
        "M-19 -27L-9 -20Q0 -23 9 -20L19 -27C17 -12 21 -4 20 7C18 34 -18 34 -20 7"
        "C-21 -4 -17 -12 -19 -27z",
        _disc(-8, -8, 8.5) + _disc(8, -8, 8.5) + _disc(0, 15, 10, 9),
        "M-3 -1h6l-3 5zM-5 13q2.5 3 5 0q2.5 3 5 0M-2.5 18q2.5 3 5 0",
        (8, -8),
    ),
    Animal(
        N_("Turquoise fish"),
        "M-28 2C-23 -11 -14 -16 -8 -16L4 -25L7 -12Q13 -8 15 -3L28 -14Q22 2 28 18L15 7"
        "Q11 14 5 16L3 25L-7 19C-16 19 -24 12 -28 2z",
        "M-3 2L8 -4V9z",
        "M-25 6q4 3 8 1M-8 -11q6 13 0 25",
        (-16, -3),
    ),
    Animal(
        N_("Pink rabbit"),
        _disc(-9, -14, 7, 15) + _disc(9, -14, 7, 15) + _disc(0, 11, 19, 17),
        _disc(-9, -15, 3, 9) + _disc(9, -15, 3, 9) + _disc(0, 19, 8, 6),
        "M-2 15h4l-2 2zM-4 21q2 1 4-3q2 4 4 3",
        (8, 7),
    ),
    Animal(
        N_("Grey elephant"),
        _disc(-17, -6, 12, 16)
        + _disc(17, -6, 12, 16)
        + _disc(0, -5, 15, 16)
        + "M-6 5H6C5 16 5 20 12 19V27C-4 31 -7 20 -6 5z",
        _disc(-21, -6, 5, 10) + _disc(21, -6, 5, 10),
        "M-3 8h6M-3 13h5",
        (6.5, -6),
    ),
    Animal(
        N_("Green frog"),
        _disc(-13, -13, 10) + _disc(13, -13, 10) + _disc(0, 5, 28, 18),
        "M-17 6H17C13 21 -13 21 -17 6z",
        "M-18 6H18M-3 0v1M3 0v1",
        (13, -13),
    ),
    Animal(
        N_("Brown bear"),
        _disc(-17, -16, 9) + _disc(17, -16, 9) + _disc(0, 4, 23, 22),
        _disc(-18, -17, 4) + _disc(18, -17, 4) + _disc(0, 13, 10, 9),
        "M-3 9h6l-3 3zM-5 16q3 2 5-3q2 5 5 3",
        (9, -2),
    ),
    Animal(
        N_("Red crab"),
        _disc(0, 7, 20, 14)
        + "M-13 3L-21 4L-24 -7C-32 -13 -28 -25 -22 -26L-20 -16L-13 -23C-9 -17 -11 -9 -17 -7z"
        + "M21 4L13 3L17 -7C11 -9 9 -17 13 -23L20 -16L22 -26C28 -25 32 -13 24 -7z"
        + "M-15 8L-14 14L-27 18zM-11 15L-7 19L-19 27zM14 14L15 8L27 18zM7 19L11 15L19 27z",
        "",
        "M-6 12q6 5 12 0",
        (7, 2),
    ),
)


def paint_animal(painter: QPainter, at: complex, radius: float, index: int, theme: Theme) -> None:
    box = inset(QRectF(point(at), point(at)), -1.2 * radius)
    colour = "white" if theme.line_art else theme.tokens[index]
    QSvgRenderer(_drawing(ANIMALS[index], colour)).render(painter, box)


@lru_cache(maxsize=32)
def _drawing(animal: Animal, colour: str) -> bytes:
    (x, y), edge, ink = animal.eyes, HALF + 4, "#1d1418"
    eyes = [x, -x] if x > 0 else [x]
    layers = [
        (animal.body, "white", "white", 9),
        (animal.body, ink, ink, 3),
        (animal.body, colour, colour, 0.1),
        (animal.pale, "#fff3e6", ink if colour == "white" else "none", 1),
        (animal.lines, "none", ink, 1.6),
        ("".join(_disc(at, y, 5) for at in eyes), "white", ink, 0.8),
        ("".join(_disc(at, y + 0.5, 2.8) for at in eyes), ink, "none", 0),
    ]
    paths = (
        f'<path d="{path}" fill="{fill}" stroke="{stroke}" stroke-width="{width}"/>'
        for path, fill, stroke, width in layers
        if path
    )
    return (
        f'<svg viewBox="{-edge} {-edge} {2 * edge} {2 * edge}" stroke-linejoin="round" '
        f'stroke-linecap="round">{"".join(paths)}</svg>'
    ).encode()
