"""What every layer builds on: the input error, checks on numbers, and frozen containers."""

import math
import numbers
import re
import reprlib
from decimal import Decimal
from typing import Any, NoReturn, TypeVar

from numpy.typing import NDArray

Array = NDArray[Any]
Key = TypeVar("Key")
Value = TypeVar("Value")

_COUNT = re.compile(r"(\d{1,3}(?:[,_ ]\d{3})+|\d+(?:\.\d+)?(?:e\+?\d{1,2})?) ?([kmbgt]?)", re.ASCII)
_SUFFIX_POWERS = {"": 0, "k": 3, "m": 6, "b": 9, "g": 9, "t": 12}
_BRIEF = reprlib.Repr()
_BRIEF.maxstring, _BRIEF.maxlevel = 70, 1


class InputError(ValueError):
    """A board, file or setting that cannot be used. The message names the cause."""


class FrozenMap(dict[Key, Value]):
    """A dict that cannot be changed, and so can be hashed and shared between threads."""

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("this mapping is frozen; copy it with dict(...) to change it")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenMap, (dict(self),)


def read_only(array: Array) -> Array:
    view = array.view()
    view.flags.writeable = False
    return view


def shown(value: object) -> str:
    """A value as an error message quotes it: never long."""
    if isinstance(value, int) and abs(value) > 10**30:
        return "a huge number"
    return str(value) if isinstance(value, numbers.Number) else _BRIEF.repr(value)


def whole(value: object, name: str, least: int, most: int) -> int:
    """`value` as an int, or an error that says what `name` may be."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, numbers.Integral) and not isinstance(value, bool):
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


def finite(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None


def parse_count(text: str) -> int:
    """A count as people write it: 1000000, 1,000,000, 1e6 or 1M."""
    match = _COUNT.fullmatch(text.strip().lower()) if len(text) <= 26 else None
    if match:
        count = Decimal(re.sub("[,_ ]", "", match[1])).scaleb(_SUFFIX_POWERS[match[2]])
        if count == count.to_integral_value():
            return int(count)
    raise InputError(f"{shown(text)} is not a whole number such as 1000, 1,000,000, 1e6 or 1M.")
