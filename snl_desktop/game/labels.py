"""Labels: the words on a board's squares. They make no difference to a game."""

from collections.abc import Mapping

from snl_desktop.game.checks import plain_text, whole
from snl_desktop.game.errors import InputError, shown
from snl_desktop.game.frozen import FrozenMap

MAX_LABEL_LENGTH = 80


def checked_label(text: object, name: str) -> str:
    return plain_text(text, name, MAX_LABEL_LENGTH)


def checked_labels(labels: object, squares: int) -> FrozenMap[int, str]:
    """A blank label is no label."""
    if not isinstance(labels, Mapping):
        raise InputError(f'labels must be like {{5: "7 × 8"}}, not {shown(labels)}.')
    checked = {}
    for given, text in labels.items():
        square = whole(given, "A square with a label", 1, squares)
        checked[square] = checked_label(text, f"The label on square {square}")
    return FrozenMap(sorted((square, text) for square, text in checked.items() if text.strip()))
