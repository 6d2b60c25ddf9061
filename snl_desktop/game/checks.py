"""Values to rely on: checks that raise the one error for bad input, and frozen containers."""

import math
import numbers
import reprlib
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import fields
from functools import cached_property
from typing import Any, NoReturn, TypeVar

from numpy.typing import NDArray

from snl_desktop.i18n import tr

_BRIEF = reprlib.Repr()
_BRIEF.maxstring, _BRIEF.maxlevel = 70, 1
_FIELD = reprlib.Repr()
_FIELD.maxstring = _FIELD.maxother = 80
_FIELD.maxtuple = 8
Array = NDArray[Any]
Key = TypeVar("Key")
Value = TypeVar("Value")
MAX_SEED = 2**53 - 1


class InputError(ValueError):
    """A board, file or setting that cannot be used. The message names the cause.

    It is given a message and its fields, as `tr` is. `reason` is that sentence, for the window.
    The error's own text adds any `settings`, as files and flags name them.
    """

    def __init__(self, message: str, /, settings: str = "", **fields: object) -> None:
        self.reason = tr(message, **fields)
        super().__init__(f"{self.reason} ({settings})" if settings else self.reason)


def short_repr(value: object) -> str:
    """A value as an error message quotes it: never long."""
    if isinstance(value, int) and abs(value) > 10**30:
        return tr("a huge number")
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
        "{name} must be a whole number from {least:,} to {most:,}, not {value}.",
        name=name,
        least=least,
        most=most,
        value=short_repr(value),
    )


def require_positive(value: object, name: str, most: float) -> float:
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        number: Any = value
        if 0 < number <= most:
            return float(number)
    raise InputError(
        "{name} must be a number above 0 and at most {most:g}, not {value}.",
        name=name,
        most=most,
        value=short_repr(value),
    )


def require_text(value: object, name: str, longest: int, *, lines: bool = False) -> str:
    """Check text, and put spaces for control characters and others that no file can hold."""
    if not isinstance(text := value, str):
        raise InputError("{name} must be text, not {value}.", name=name, value=short_repr(value))
    if len(text) > longest:
        raise InputError(
            "{name} must be text of at most {longest:,} characters, and has {count:,}.",
            name=name,
            longest=longest,
            count=len(text),
        )
    parts = text.replace("\r\n", "\n").split("\n") if lines else [text]
    return "\n".join("".join(" " if _is_unwritable(c) else c for c in part) for part in parts)


def _is_unwritable(character: str) -> bool:
    kind = unicodedata.category(character)
    return kind in ("Cc", "Cs", "Zl", "Zp") or character in "\ufffe\uffff"


def items_of(value: Any) -> Iterator[Any] | None:
    """Iterate over a list of any kind, or return None. Text and bytes are not lists."""
    if isinstance(value, str | bytes | bytearray | memoryview):
        return None
    try:
        items: Iterator[Any] = iter(value)
    except TypeError:
        return None
    return items


def finite(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None


def require_kind(value: object, kind: Any, name: str, example: str) -> Any:
    if not isinstance(value, kind):
        raise InputError(
            "{name} must be like {example}, not {value}.",
            name=name,
            example=example,
            value=short_repr(value),
        )
    return value


def require_bool(value: object, name: str) -> bool:
    if not isinstance(value, bool):
        raise InputError(
            "{name} must be true or false, not {value}.", name=name, value=short_repr(value)
        )
    return value


def require_choice(value: object, name: str, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InputError(
            "{name} must be one of {choices}, not {value}.",
            name=name,
            choices=", ".join(choices),
            value=short_repr(value),
        )


def require_list(value: object, name: str, example: str) -> Iterator[Any]:
    if (items := items_of(value)) is None:
        raise InputError(
            "{name} must be a list such as {example}, not {value}.",
            name=name,
            example=example,
            value=short_repr(value),
        )
    return items


def read_only(array: Array) -> Array:
    view = array.view()
    view.flags.writeable = False
    return view


class FrozenMap(dict[Key, Value]):
    """A dict that cannot be changed, and so can be hashed and shared between threads."""

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("this mapping is frozen; copy it with dict(...) to change it")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenMap, (dict(self),)


def call_repr(value: Any) -> str:
    """Write a dataclass as the call that makes it, without the arguments that are as usual."""
    usual = vars(type(value)())
    given = (each.name for each in fields(value) if getattr(value, each.name) != usual[each.name])
    return f"{type(value).__name__}({', '.join(f'{n}={getattr(value, n)!r}' for n in given)})"


def result_repr(result: Any) -> str:
    """Write a result a field to a line, with long ones cut short."""
    shown = (each.name for each in fields(result) if each.repr)
    lines = (f"    {name}={_FIELD.repr(getattr(result, name))}," for name in shown)
    return "\n".join([f"{type(result).__name__}(", *lines, ")"])
