"""Writes numbers as the locale does, and reads them as people type them.

A point or a comma may mark decimals, and either may group thousands. Where both readings are
likely, the text is refused and the message gives the two.
"""

import math
import re
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal

from snl_desktop.engine.distribution import ALMOST_NEVER
from snl_desktop.game.checks import InputError, short_repr
from snl_desktop.i18n import N_, localised, marks, tr

MISSING = "–"
MINUTES_A_DAY = 24 * 60
MAX_LENGTH = 60
_SUFFIX_POWERS = {"": 0, "k": 3, "m": 6, "b": 9, "g": 9, "t": 12}
_TYPED = re.compile(r"([-+−]?)([0-9.,](?:[0-9.,\s_'’]*[0-9.,])?)(e[-+]?[0-9]{1,3})? ?([kmbgt]?)")
_GROUP_MARKS = {"en": ",", "de": ".", "hi": ","}  # a locale for each way to write a number
# Some spreadsheets split a row at semicolons, so a formula could begin after one too.
_FORMULA = r"""(?=[\s"]*['=+\-@＝＋－＠])"""
_TRUTHS = {"true", "false", "wahr", "falsch", "vrai", "faux", "verdadero", "verdadeiro", "falso"}


@dataclass(frozen=True)
class Figure:
    """A number in a table, with the way that it is shown there."""

    value: float | None
    text: str
    margin: float | None = None
    is_share: bool = False

    def __str__(self) -> str:
        return self.text


Cell = str | Figure


def figure(value: float | None, decimals: int = 0) -> Figure:
    return Figure(value, number(value, decimals))


def number(value: float | None, decimals: int = 0) -> str:
    if value is None or not math.isfinite(value):
        return MISSING
    if abs(value) >= 1e12:
        return significant(value, 3).replace("e+", "e")
    return localised(f"{value:,.{decimals if abs(value) < 1e5 else 0}f}").replace("-", "−")


def signed(value: float | None, decimals: int = 0) -> str:
    if value is None:
        return MISSING
    value = round(value, decimals) + 0.0  # the sum turns -0.0 into 0.0
    return ("+" if value > 0 else "") + number(value, decimals)


def short(value: float) -> str:
    """Write about three figures: 36.2, 1,270, 206 million."""
    for size, word in ((1e9, N_("{figure} billion")), (1e6, N_("{figure} million"))):
        if size * 0.9995 <= value < size * 999.5:
            return tr(word, figure=significant(value / size, 3))
    return number(value, 0 if isinstance(value, int) or value >= 1000 else 1)


def percent(share: float | None, decimals: int = 1) -> str:
    """A share that is neither none nor all never reads as 0% or 100%."""
    if share is None:
        return MISSING
    least = 10.0 ** -(decimals + 2)
    if 0 < share <= ALMOST_NEVER:
        return tr("under {share}", share=f"{number(least * 100, decimals)}%")
    if 0 < share < least:
        is_written = share >= 1e-6
        return (
            f"{significant(share * 100, 2)}%"
            if is_written
            else tr("1 in {many}", many=short(1 / share))
        )
    if 1 - least / 2 < share < 1:
        return tr("over {share}", share=f"{number((1 - least) * 100, decimals)}%")
    return f"{number(share * 100, decimals)}%"


def rough_percent(share: float | None) -> str:
    """Write a share for a glance, where "1 in 1.98e38" would only puzzle."""
    if share is not None and 0 < share < 0.001:
        return tr("under {share}", share=percent(0.001))
    return percent(share)


def plus_minus(margin: float) -> str:
    """A margin of error, which never reads as none."""
    return f"± {number(max(margin, 0.01), 2)}"


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def duration(minutes: float) -> str:
    if minutes < 1:
        return tr("{seconds} s", seconds=number(minutes * 60))
    if minutes < 120:
        return tr("{minutes} min", minutes=number(minutes, 1))
    if minutes < 2 * MINUTES_A_DAY:
        return tr("{hours} hours", hours=number(minutes / 60, 1))
    if minutes < 730 * MINUTES_A_DAY:
        return tr("{days} days", days=number(minutes / MINUTES_A_DAY, 1))
    return tr("{years} years", years=short(minutes / MINUTES_A_DAY / 365.25))


def plain(value: float) -> str:
    """Write a setting or a tick as it is, without trailing zeros."""
    return localised(f"{round(value, 9) + 0.0:,.7g}").replace("-", "−")


def parse_count(text: str) -> int:
    """Read a whole number, such as 1000000, 1,000,000, 1.000.000, 1e6 or 1M."""
    counts = [n for n in _readings(text) if n == n.to_integral_value() and 0 <= n < 10**100]
    if not counts:
        raise InputError(
            "{text} is not a whole number such as 1000, 1,000,000, 1e6 or 1M.",
            text=short_repr(text),
        )
    if len(counts) > 1 and re.fullmatch(
        rf"[\d\s{marks().decimal}]+", text
    ):  # the other mark groups
        raise _ambiguous(text, counts)
    return int(counts[0])


def parse_number(text: str) -> float:
    """Read a number, such as 2.5, 2,5, 1500 or 1,500.25. A lone decimal mark is always one."""
    numbers = _readings(text)
    if not numbers:
        raise InputError("{text} is not a number such as 10 or 2.5.", text=short_repr(text))
    if len(numbers) > 1 and _other_mark() in text:
        raise _ambiguous(text, numbers)
    return float(numbers[0])


def parse_counts(text: str) -> list[int]:
    """Read whole numbers parted by commas, semicolons or spaces.

    "50,100" is two. A comma groups thousands where a zero follows it, as in "1,000", and in a list
    that is parted otherwise, as in "50, 1,500".
    """
    items = re.findall(r"[^;\s]*[^,;\s]", text)
    counts = []
    for item in items:
        is_one = len(items) > 1 and re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", item)
        counts += [item] if is_one else re.findall(r"[^,]+(?:,0\d\d\b)*", item)
    return [parse_count(count) for count in counts]


def _readings(text: str) -> list[Decimal]:
    """Return what the text may mean: with the locale's decimal mark, and then with the other."""
    if re.fullmatch("[0-9]{1,9}", text):  # so that start-up does not load Babel
        return [Decimal(text)]
    from babel.numbers import NumberFormatError, parse_decimal  # slow to import

    match = _TYPED.fullmatch(text.strip().lower()) if len(text) <= MAX_LENGTH else None
    if match is None:
        return []
    sign, digits, exponent, suffix = match.groups("")
    scale = Decimal(f"{sign.replace('−', '-')}1{exponent}").scaleb(_SUFFIX_POWERS[suffix])
    readings = []
    for locale, mark in sorted(_GROUP_MARKS.items(), key=lambda way: way[1] != _other_mark()):
        with suppress(NumberFormatError):
            readings.append(scale * parse_decimal(re.sub(r"[\s_'’]", mark, digits), locale, True))
    return list(dict.fromkeys(readings))


def _other_mark() -> str:
    return "." if marks().decimal == "," else ","


def _ambiguous(text: str, readings: list[Decimal]) -> InputError:
    one, other = (localised(f"{reading.normalize():f}") for reading in sorted(readings))
    return InputError(
        "{text} could mean {one} or {other}. Write one of those.",
        text=short_repr(text.strip()),
        one=one,
        other=other,
    )


def compact(value: float) -> str:
    """Write a tick of an axis."""
    for size, message in ((1e9, N_("{figure}bn")), (1e6, N_("{figure}M"))):
        if size <= value < 1000 * size:
            return tr(message, figure=significant(value / size, 3))
    return plain(value) if abs(value) < 1e6 else number(value)


def as_text_cell(text: str) -> str:
    """Put an apostrophe wherever a spreadsheet might see a formula, a number, a date or a time."""
    guarded = re.sub(f"(^|;){_FORMULA}", r"\1'", text)
    return f"'{guarded}" if _looks_like_a_value(text) and guarded[0] != "'" else guarded


def from_text_cell(cell: str) -> str:
    text = re.sub(f"(^|;)'{_FORMULA}", r"\1", cell)
    is_guard = cell.startswith("'") and not re.match(f"'{_FORMULA}", cell)
    return text[1:] if is_guard and _looks_like_a_value(text[1:]) else text


def _looks_like_a_value(text: str) -> bool:
    """Say so of digits with at most one word, as in 1/2, 007, 10:30 am and 5 May."""
    words = re.findall(r"[^\W\d_]+", re.sub(r"(?i)[ap]m\b", "", text))
    has_digits = re.search(r"\d", text) and not re.search("[×÷?!*]", text)
    return bool(has_digits and len(words) <= 1) or text.strip().lower() in _TRUTHS


def significant(value: float, figures: int) -> str:
    return localised(f"{value:.{figures}g}")
