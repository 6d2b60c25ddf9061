"""Reads numbers as people type them."""

import re
from decimal import Decimal

from snl_desktop.game.errors import InputError, shown

_COUNT = re.compile(r"(\d{1,3}(?:[,_ ]\d{3})+|\d+(?:\.\d+)?(?:e\+?\d{1,2})?) ?([kmbgt]?)", re.ASCII)
_SUFFIX_POWERS = {"": 0, "k": 3, "m": 6, "b": 9, "g": 9, "t": 12}


def parse_count(text: str) -> int:
    """A count as people write it: 1000000, 1,000,000, 1e6 or 1M."""
    match = _COUNT.fullmatch(text.strip().lower()) if len(text) <= 26 else None
    if match:
        count = Decimal(re.sub("[,_ ]", "", match[1])).scaleb(_SUFFIX_POWERS[match[2]])
        if count == count.to_integral_value():
            return int(count)
    raise InputError(f"{shown(text)} is not a whole number such as 1000, 1,000,000, 1e6 or 1M.")
