"""Which cells of a table are meant. Where that is open, nothing is taken until someone says."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from itertools import chain, pairwise
from typing import Generic, NamedTuple, TypeVar

from snl_desktop.files.tables.cells import Sheet
from snl_desktop.game.checks import InputError, short_repr
from snl_desktop.i18n import N_, in_every_language, one_of, some_of
from snl_desktop.text.numbers import shortened

Value = TypeVar("Value")
_NUMBERING = N_("no, nr, id, index, item, row, rank, seat, week, unit, page")


@dataclass(frozen=True)
class Selection:
    sheet: Sheet
    rows: tuple[int, ...]
    heading: int | None = None  # its row
    columns: tuple[int, ...] = ()  # the main ones
    others: Mapping[str, int] = field(default_factory=dict)  # a column for each other role
    rivals: tuple[int, ...] = ()  # the columns that could be meant, while none is taken

    def title(self, column: int) -> str:
        return "" if self.heading is None else self.sheet.rows[self.heading][column]

    def cells(self, column: int) -> list[str]:
        """Return those that are not empty."""
        return [cell for row in self.rows if (cell := self.sheet.rows[row][column])]

    def other(self, row: int, role: str) -> str:
        return self.sheet.rows[row][self.others[role]] if role in self.others else ""

    def column_name(self, column: int) -> str:
        """Give its number, with its heading or else its first cell."""
        sample = self.title(column) or next(iter(self.cells(column)), "")
        return f"{column + 1} (“{shortened(sample, 30)}”)"

    @cached_property
    def filled(self) -> list[int]:
        return [column for column in range(self.sheet.width) if self.cells(column)]

    @property
    def is_whole(self) -> bool:
        """Whether it leaves out nothing but a heading."""
        has_all_rows = len(self.rows) + (self.heading is not None) == len(self.sheet.rows)
        return has_all_rows and {*self.filled} <= {*self.columns, *self.others.values()}

    def only_numbers_rows(self, column: int) -> bool:
        """Say whether a column counts up from 1, perhaps with gaps, or is headed as if it did."""
        title, cells = self.title(column), [cell.rstrip(".)") for cell in self.cells(column)]
        if not all(re.fullmatch(r"\d{1,9}([.,]0+)?", cell) for cell in cells):
            return False
        counts = [int(re.split("[.,]", cell)[0]) for cell in cells]
        steps = [later - earlier for earlier, later in pairwise(counts)]
        counts_up = bool(steps) and min(steps) > 0 and 2 * steps.count(1) > len(steps)
        return title == "#" or says(title, _NUMBERING) or (counts_up and counts[0] <= 1)


class Fault(NamedTuple):
    row: int
    column: int
    reason: str


class TableKind(ABC, Generic[Value]):
    """A way to read a table."""

    main_role: str  # what the main columns hold, marked for translation
    other_roles: tuple[str, ...]
    nothing_found: str

    @abstractmethod
    def select(self, sheet: Sheet) -> Selection:
        """Take what a heading or a lack of rivals decides."""

    @abstractmethod
    def with_columns(self, selection: Selection, columns: tuple[int, ...]) -> Selection:
        """Take these for the main columns, and whichever others go with them."""

    @abstractmethod
    def faults(self, selection: Selection) -> list[Fault]: ...

    @abstractmethod
    def values(self, selection: Selection) -> list[Value]:
        """Read a selection that has no faults."""

    def read(self, selection: Selection) -> list[Value]:
        """Raise `InputError` if anything is open, or wrong."""
        if not selection.columns and selection.rivals:
            names = one_of(map(selection.column_name, selection.rivals[:8]))
            raise OpenChoiceError("Which is meant: column {names}?", names=names)
        if faults := self.faults(selection):
            line = selection.sheet.lines[faults[0].row]
            raise InputError("Line {line}: {text}", line=line, text=faults[0].reason)
        if not (values := self.values(selection)):
            raise InputError(self.nothing_found)
        return values

    def read_sheets(self, sheets: Sequence[Sheet], wanted: Sequence[str] = ()) -> list[Value]:
        """Read the columns that are `wanted`, by heading or number, after "sheet!" if need be."""
        places = [name.rpartition("!") for name in wanted]
        named = [sheet for sheet in sheets if places and _is_like(sheet.name, places[0][0])]
        if named and places[0][0]:
            sheets, wanted = named, [column for _, _, column in places if column]
        selections = [self.select(sheet) for sheet in sheets]
        if wanted:
            selections = self._with_named_columns(selections, wanted)
        likely = likeliest(selections)
        if len(likely) > 1:
            names = one_of(f"“{each.sheet.name}!”" for each in likely[:8])
            raise OpenChoiceError("Which is meant: the sheet {names}?", names=names)
        return self.read(likely[0])

    def _with_named_columns(
        self, selections: list[Selection], wanted: Sequence[str]
    ) -> list[Selection]:
        found = []
        for selection in selections:
            columns = [_find_columns(selection, name) for name in wanted]
            if all(columns):
                found.append(self.with_columns(selection, tuple(sorted({*chain(*columns)}))))
        if not found:
            raise InputError(
                "There is no column {wanted}. The columns are {names}.",
                wanted=one_of(map(short_repr, wanted)),
                names=some_of([*map(selections[0].column_name, selections[0].filled)], 12),
            )
        return found


class OpenChoiceError(InputError):
    """A table could be read in more than one way."""


def likeliest(selections: Sequence[Selection]) -> list[Selection]:
    """Return the sheets that could be meant. One that is headed goes before one that is not."""
    possible = [each for each in selections if each.columns or each.rivals]
    return [each for each in possible if each.heading is not None] or possible or [selections[0]]


def _find_columns(selection: Selection, name: str) -> list[int]:
    every = range(selection.sheet.width)
    if headed := [column for column in every if _is_like(selection.title(column), name)]:
        return headed
    numbers = [number.strip() for number in name.split(",")]
    found = [column for column in every if str(column + 1) in numbers]
    return found if len(found) == len(numbers) else []


def _is_like(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()


@lru_cache(maxsize=4096)
def words_in(text: str) -> tuple[str, ...]:
    """Split ordinary words, snake_case and camelCase alike, without Latin accents or digits."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", text[:200]).casefold()
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", spaced))
    return tuple(re.findall(r"(?:[^\W\d_]|[\u0900-\u0963])+", plain))


def says(heading: str, terms: str) -> bool:
    """Say whether a heading has one of a message's terms, in any language that the app speaks."""
    words = f" {' '.join(words_in(heading))} "
    return any(f" {term} " in words for term in _terms(terms))


def is_just(heading: str, terms: str) -> bool:
    return " ".join(words_in(heading)) in _terms(terms)


@cache
def _terms(message: str) -> frozenset[str]:
    listed = ",".join(in_every_language(message)).split(",")
    return frozenset(" ".join(words_in(term)) for term in listed) - {""}
