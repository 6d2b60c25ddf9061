"""Checks that a value is a number, or a list, of the kind wanted."""

import math
import numbers
from collections.abc import Iterator
from typing import Any

from snl_desktop.game.errors import InputError, shown


def whole(value: object, name: str, least: int, most: int) -> int:
    """`value` as an int, or an error that says what `name` may be."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, int | numbers.Integral) and not isinstance(value, bool):
        number = int(value)
        if least <= number <= most:
            return number
    raise InputError(
        f"{name} must be a whole number from {least:,} to {most:,}, not {shown(value)}."
    )


def positive(value: object, name: str, most: float) -> float:
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        number: Any = value
        if 0 < number <= most:
            return float(number)
    raise InputError(f"{name} must be a number above 0 and at most {most:g}, not {shown(value)}.")


def items_of(value: Any) -> Iterator[Any] | None:
    """None unless it is a list of some kind. Text and bytes are not, though they iterate."""
    if isinstance(value, str | bytes | bytearray | memoryview):
        return None
    try:
        items: Iterator[Any] = iter(value)
    except TypeError:
        return None
    return items


def finite(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None
