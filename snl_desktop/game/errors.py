"""The one error that bad input raises."""

import numbers
import reprlib

_BRIEF = reprlib.Repr()
_BRIEF.maxstring, _BRIEF.maxlevel = 70, 1


class InputError(ValueError):
    """A board, file or setting that cannot be used. The message names the cause."""


def shown(value: object) -> str:
    """A value as an error message quotes it: never long."""
    if isinstance(value, int) and abs(value) > 10**30:
        return "a huge number"
    return str(value) if isinstance(value, numbers.Number) else _BRIEF.repr(value)
