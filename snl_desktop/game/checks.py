"""Checks that a value is a number, a text or a list of the kind wanted."""

import math
import numbers
import unicodedata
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


def plain_text(value: object, name: str, longest: int, *, lines: bool = False) -> str:
    """With spaces for control characters and halves of characters, which no file can hold."""
    rule = f"{name} must be text of at most {longest:,} characters"
    if not isinstance(value, str):
        raise InputError(f"{rule}, not {shown(value)}.")
    if len(value) > longest:
        raise InputError(f"{rule}, and has {len(value):,}.")
    parts = value.replace("\r\n", "\n").split("\n") if lines else [value]
    return "\n".join("".join(" " if _is_unwritable(c) else c for c in part) for part in parts)


def _is_unwritable(character: str) -> bool:
    kind = unicodedata.category(character)
    return kind in ("Cc", "Cs", "Zl", "Zp") or character in "\ufffe\uffff"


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
