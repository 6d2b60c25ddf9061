"""Marks text for gettext, and translates it.

A message is a whole sentence or phrase, and names its {fields}, so that a translator can reorder
them. Below `ui/`, constants are marked with `N_` and translated where they are used, so that a
print can be in another language than the window.
"""

import gettext
from collections.abc import Iterable, Sequence

catalogue = gettext.NullTranslations()


def N_(message: str) -> str:
    """Mark a message that is translated later."""
    return message


def tr(message: str, /, **fields: object) -> str:
    """Translate a message, and fill in any fields that are given."""
    text = catalogue.gettext(message) if message else ""
    return text.format(**fields) if fields else text


def trn(singular: str, plural: str, n: int, /, **fields: object) -> str:
    """Translate the form of a message that suits `n`, which is also its field {n}."""
    return catalogue.ngettext(singular, plural, n).format(n=f"{n:,}", **fields)


def all_of(items: Iterable[object]) -> str:
    """Write "1, 2 and 3"."""
    return _listed(N_("{others} and {last}"), items)


def one_of(items: Iterable[object]) -> str:
    """Write "1, 2 or 3"."""
    return _listed(N_("{others} or {last}"), items)


def _listed(message: str, items: Iterable[object]) -> str:
    *others, last = map(str, items)
    return tr(message, others=", ".join(others), last=last) if others else last


def some_of(items: Sequence[str], most: int) -> str:
    """Write "1, 2, 3 and 7 more"."""
    first = ", ".join(items[:most])
    if len(items) <= most:
        return first
    return trn("{first} and {n} more", "{first} and {n} more", len(items) - most, first=first)


def in_every_language(message: str) -> list[str]:
    return [message]


def languages() -> list[str]:
    return ["en"]
