"""Reads numbers as people type them, whatever the system's locale.

A point or a comma may mark decimals, and either may group thousands. Where both readings are
likely, the text is refused and the message gives the two.
"""

import re
from decimal import Decimal

from snl_desktop.game.errors import InputError, shown

MAX_LENGTH = 60
_SUFFIX_POWERS = {"": 0, "k": 3, "m": 6, "b": 9, "g": 9, "t": 12}
_NUMBER = re.compile(r"([-+]?)([\d.,](?:[\d.,_ ']*[\d.,])?)(e[-+]?\d{1,3})? ?([kmbgt]?)", re.ASCII)
_DECIMAL = re.compile(r"\d+[.,]?\d*|[.,]\d+")
_GROUPED = re.compile(r"([1-9]\d{0,2}([.,_ '])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_LOOKALIKES = str.maketrans({"\u00a0": " ", "\u202f": " ", "\u2009": " ", "’": "'", "−": "-"})


def parse_count(text: str) -> int:
    """A whole number, as in 1000000, 1,000,000, 1.000.000, 1e6 or 1M."""
    decimal, grouped = _readings(text)
    if decimal is not None and grouped is not None:
        if "," in text or not _is_whole(decimal):  # commas group here, as the app writes counts
            decimal = None
        elif text.strip()[-1].isdigit() and "e" not in text.lower():
            raise _ambiguous(text, decimal, grouped)
    count = grouped if decimal is None else decimal
    if count is None or not _is_whole(count) or not 0 <= count < 10**100:
        raise InputError(f"{shown(text)} is not a whole number such as 1000, 1,000,000, 1e6 or 1M.")
    return int(count)


def parse_number(text: str) -> float:
    """A number, as in 2.5, 2,5, 1500 or 1,500.25. A lone point always marks decimals."""
    decimal, grouped = _readings(text)
    if decimal is not None and grouped is not None and "," in text:
        raise _ambiguous(text, decimal, grouped)
    number = grouped if decimal is None else decimal
    if number is None:
        raise InputError(f"{shown(text)} is not a number such as 10 or 2.5.")
    return float(number)


def parse_counts(text: str) -> list[int]:
    """Whole numbers parted by commas, semicolons or spaces.

    "50,100" is two. A comma groups thousands where a zero follows it, as in "1,000", and in a list
    that is parted otherwise, as in "50, 1,500".
    """
    items = re.findall(r"[^;\s]*[^,;\s]", text)
    counts = []
    for item in items:
        is_one = len(items) > 1 and _GROUPED.fullmatch(item)
        counts += [item] if is_one else re.findall(r"[^,]+(?:,0\d\d\b)*", item)
    return [parse_count(count) for count in counts]


def _readings(text: str) -> tuple[Decimal | None, Decimal | None]:
    """What it is if it has no groups of thousands, and what it is if it has."""
    tidied = text.translate(_LOOKALIKES).strip().lower()
    match = _NUMBER.fullmatch(tidied) if len(tidied) <= MAX_LENGTH else None
    if match is None:
        return None, None
    sign, digits, exponent, suffix = match.groups("")

    def value(plain: str) -> Decimal:
        return Decimal(sign + plain + exponent).scaleb(_SUFFIX_POWERS[suffix])

    decimal = value(digits.replace(",", ".")) if _DECIMAL.fullmatch(digits) else None
    if groups := _GROUPED.fullmatch(digits):
        thousands, mark, fraction = groups.groups("0")
        return decimal, value(f"{thousands.replace(mark, '')}.{fraction}")
    return decimal, None


def _is_whole(number: Decimal) -> bool:
    return number == number.to_integral_value()


def _ambiguous(text: str, *readings: Decimal) -> InputError:
    one, other = (f"{reading.normalize():f}" for reading in readings)
    return InputError(f"{shown(text.strip())} could mean {one} or {other}. Write one of those.")
