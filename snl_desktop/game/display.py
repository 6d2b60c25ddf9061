"""How a board shows itself in a notebook. This layer cannot draw, so it is lent a way to."""

from collections.abc import Callable
from typing import Any, ClassVar


class Pictured:
    draw_svg: ClassVar[Callable[[Any], str | None]]  # set as the package is imported

    def _repr_svg_(self) -> str | None:
        """Notebooks look for this name. Given None, they show the text."""
        return Pictured.draw_svg(self)
