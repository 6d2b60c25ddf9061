"""Marks text for gettext, and translates it.

A message is a whole sentence or phrase, and names its {fields}, so that a translator can reorder
them. Below `ui/`, constants are marked with `N_` and translated where they are used, so that a
print can be in another language than the window.
"""

import gettext
import hashlib
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from string import Formatter
from typing import Any, NamedTuple

import platformdirs

from snl_desktop.resource_files import resource

ENGLISH = "en"


class Marks(NamedTuple):
    """How a locale writes numbers."""

    decimal: str = "."
    group: str = ","
    in_lakhs: bool = False  # as in 10,00,000


class _Voice(NamedTuple):
    language: str
    marks: Marks


_usual = _Voice(ENGLISH, Marks())
_chosen: ContextVar[_Voice] = ContextVar("voice")


@cache
def languages() -> dict[str, str]:
    """Return each language's name for itself, by its code. A catalogue is all that one needs."""
    names = {ENGLISH: "English"}
    for path in sorted(resource("locale").glob("*.po")):
        with path.open(encoding="utf-8") as file:
            team = re.search(r"Language-Team: ([^\\<]+)", file.read(2000))
        names[path.stem] = team[1].strip() if team else path.stem
    return names


def nearest_language(locales: Iterable[str]) -> str:
    """Return the first that there is a catalogue for, even another country's."""
    for locale in (each.replace("-", "_") for each in locales):
        alike = [code for code in languages() if code.split("_")[0] == locale.split("_")[0]]
        if alike:
            return locale if locale in alike else alike[0]
    return ENGLISH


def language() -> str:
    return _chosen.get(_usual).language


def usual_language() -> str:
    return _usual.language


def marks() -> Marks:
    return _chosen.get(_usual).marks


def set_language(code: str, own_marks: Marks | None = None) -> None:
    """Set it for the whole program, before `ui/` is imported."""
    global _usual
    _usual = _Voice(code, own_marks or _marks_of(code))


@contextmanager
def speaking(code: str | None) -> Iterator[None]:
    """Use another language on this thread. None is the program's own."""
    token = _chosen.set(_usual if code is None else _Voice(code, _marks_of(code)))
    try:
        yield
    finally:
        _chosen.reset(token)


@cache
def _marks_of(code: str) -> Marks:
    if code == ENGLISH:
        return Marks()
    from babel import Locale  # slow to import

    found = Locale.parse(code)
    symbols = found.number_symbols["latn"]
    return Marks(
        symbols["decimal"], symbols["group"], found.decimal_formats[None].grouping == (3, 2)
    )


@cache
def catalogue(code: str) -> gettext.NullTranslations:
    """Compile a language's file. That is slow, so the result is kept with the compiled code."""
    if code == ENGLISH:
        return gettext.NullTranslations()
    source = resource(f"locale/{code}.po").read_bytes()
    kept = (
        platformdirs.user_cache_path("snl-desktop", False)
        / f"{hashlib.sha256(source).hexdigest()[:20]}.mo"
    )
    with suppress(Exception), kept.open("rb") as file:  # it is missing, or damaged in any way
        return gettext.GNUTranslations(file)
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    mofile.write_mo(compiled, pofile.read_po(io.BytesIO(source)))
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(compiled.getvalue())
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


def localised(written: str) -> str:
    """Rewrite a number such as 1,234.5 with the locale's marks."""
    decimal, group, in_lakhs = marks()
    if in_lakhs and (found := re.search(r"[\d,]+(?=,\d{3})", written)):
        written = written.replace(
            found[0], re.sub(r"\B(?=(\d\d)+$)", ",", found[0].replace(",", "")), 1
        )
    return written.translate({ord("."): decimal, ord(","): group})


class _Fields(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        written = format(value, format_spec)
        return localised(written) if format_spec else written


def N_(message: str) -> str:
    """Mark a message that is translated later."""
    return message


def tr(message: str, /, **fields: object) -> str:
    """Translate a message, and fill in any fields that are given."""
    text = catalogue(language()).gettext(message) if message else ""
    return _Fields().format(text, **fields) if fields else text


def trn(singular: str, plural: str, n: int, /, **fields: object) -> str:
    """Translate the form of a message that suits `n`, which is also its field {n}."""
    text = catalogue(language()).ngettext(singular, plural, n)
    return _Fields().format(text, n=localised(f"{n:,}"), **fields)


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
    return [catalogue(code).gettext(message) for code in languages()]
