"""Arrays and mappings that cannot be changed, for frozen values to hold."""

from typing import Any, NoReturn, TypeVar

from numpy.typing import NDArray

Array = NDArray[Any]
Key = TypeVar("Key")
Value = TypeVar("Value")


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
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenMap, (dict(self),)
