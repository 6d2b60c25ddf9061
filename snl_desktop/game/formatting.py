"""Figures as text, the same in the window, on paper and in a terminal."""

import math
from collections.abc import Iterable

from snl_desktop.game.chances import ALMOST_NEVER

MISSING = "–"
MINUTES_A_YEAR = 365.25 * 24 * 60


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listing(items: Iterable[object], conjunction: str) -> str:
    """As in "1, 2 or 3"."""
    *others, last = map(str, items)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def number(value: float | None, decimals: int = 0) -> str:
    if value is None or not math.isfinite(value):
        return MISSING
    if abs(value) >= 1e12:
        return f"{value:.3g}".replace("e+", "e")
    return f"{value:,.{decimals if abs(value) < 1e5 else 0}f}".replace("-", "−")


def signed(value: float | None, decimals: int = 0) -> str:
    if value is None:
        return MISSING
    value = round(value, decimals) + 0.0  # the sum turns -0.0 into 0.0
    return ("+" if value > 0 else "") + number(value, decimals)


def short(value: float) -> str:
    """About three figures: 36.2, 1,270, 206 million."""
    for size, word in ((1e9, "billion"), (1e6, "million")):
        if size * 0.9995 <= value < size * 999.5:
            return f"{value / size:.3g} {word}"
    return number(value, 0 if isinstance(value, int) or value >= 1000 else 1)


def percent(share: float | None, decimals: int = 1) -> str:
    """A share that is neither none nor all never reads as 0% or 100%."""
    if share is None:
        return MISSING
    least = 10.0 ** -(decimals + 2)
    if 0 < share <= ALMOST_NEVER:
        return f"under {least * 100:.{decimals}f}%"
    if 0 < share < least:
        return f"{share * 100:.2g}%" if share >= 1e-6 else f"1 in {short(1 / share)}"
    if 1 - least / 2 < share < 1:
        return f"over {(1 - least) * 100:.{decimals}f}%"
    return f"{share * 100:.{decimals}f}%"


def rough_percent(share: float | None) -> str:
    """Write a share for a glance, where "1 in 1.98e38" would only puzzle."""
    return "under 0.1%" if share is not None and 0 < share < 0.001 else percent(share)


def plus_minus(margin: float) -> str:
    """A margin of error, which never reads as none."""
    return f"± {number(max(margin, 0.01), 2)}"


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def duration(minutes: float) -> str:
    if minutes < 1:
        return f"{minutes * 60:.0f} s"
    for unit, size, up_to in (("min", 1, 120), ("hours", 60, 48), ("days", 1440, 730)):
        if minutes / size < up_to:
            return f"{minutes / size:.1f} {unit}"
    return f"{short(minutes / MINUTES_A_YEAR)} years"
