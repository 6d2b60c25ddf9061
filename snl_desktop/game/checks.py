"""The one error that bad input raises, and the checks that raise it."""

import math
import numbers
import reprlib
import unicodedata
from collections.abc import Iterator
from typing import Any

_BRIEF = reprlib.Repr()
_BRIEF.maxstring, _BRIEF.maxlevel = 70, 1


class InputError(ValueError):
    """A board, file or setting that cannot be used. The message names the cause.

    `reason` is for the window. The message adds any `settings`, as files and flags name them.
    """

    def __init__(self, reason: str, settings: str = "") -> None:
        super().__init__(f"{reason} ({settings})" if settings else reason)
        self.reason = reason


def short_repr(value: object) -> str:
    """A value as an error message quotes it: never long."""
    if isinstance(value, int) and abs(value) > 10**30:
        return "a huge number"
    return str(value) if isinstance(value, numbers.Number) else _BRIEF.repr(value)


def require_int(value: object, name: str, least: int, most: int) -> int:
    """`value` as an int, or an error that says what `name` may be."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, int | numbers.Integral) and not isinstance(value, bool):
        number = int(value)
        if least <= number <= most:
            return number
    raise InputError(
        f"{name} must be a whole number from {least:,} to {most:,}, not {short_repr(value)}."
    )


def require_positive(value: object, name: str, most: float) -> float:
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        number: Any = value
        if 0 < number <= most:
            return float(number)
    raise InputError(
        f"{name} must be a number above 0 and at most {most:g}, not {short_repr(value)}."
    )


def require_text(value: object, name: str, longest: int, *, lines: bool = False) -> str:
    """With spaces for control characters and halves of characters, which no file can hold."""
    if not isinstance(value, str):
        raise InputError(
            f"{name} must be text of at most {longest:,} characters, not {short_repr(value)}."
        )
    if len(value) > longest:
        raise InputError(
            f"{name} must be text of at most {longest:,} characters, and has {len(value):,}."
        )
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
