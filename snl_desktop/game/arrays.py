"""Arrays, as the layers hand them to each other."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]


def read_only(array: Array) -> Array:
    view = array.view()
    view.flags.writeable = False
    return view
