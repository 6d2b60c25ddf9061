"""Finds a list of words, or of questions and their answers, in a table."""

import re
from dataclasses import replace
from functools import cache
from itertools import product

from snl_desktop.files.tables.cells import COMMA, Sheet
from snl_desktop.files.tables.selection import Fault, Selection, TableKind, is_just, says, words_in
from snl_desktop.game.board import Card
from snl_desktop.i18n import N_, languages

ANSWER = N_("Answers")
# Terms that headings have. A translation lists its own language's, and need not match one by one.
_FRONT = N_(
    "word, words, term, terms, front, question, questions, spelling, spellings, spelling word, "
    "spelling words, vocabulary, label, labels, sum, sums, problem, prompt, phrase, q, word list"
)
_BACK = N_("answer, answers, back, definition, definitions, meaning, translation, solution, a")
_OTHER = N_("no, id, week, unit, topic, category, level, tags, notes, example, page, type")
_BULLET = re.compile(r"(?:[-*•]|\d{1,4}[.)])\s+")


class Words(TableKind[Card]):
    main_role = N_("Words")
    other_roles = (ANSWER,)
    nothing_found = N_("No words were found in this table.")

    def select(self, sheet: Sheet) -> Selection:
        if len(sheet.rows) == 1 and sheet.width > 2 and not sheet.is_flash_cards:
            sheet = sheet.transposed(sheet.lines[0])
        heading = None if sheet.is_flash_cards else _heading_row(sheet)
        rows = range(_titles(sheet) if heading is None else heading + 1, len(sheet.rows))
        found = Selection(sheet, tuple(rows), heading)
        possible = [column for column in found.filled if not _is_spoken_for(found, column)]
        headed = [column for column in possible if is_just(found.title(column), _FRONT)]
        possible = headed or [c for c in possible if not is_just(found.title(c), _BACK)] or possible
        is_pair = len(possible) == 2 and not headed and not _may_be_prose(found)
        is_cards = sheet.is_flash_cards or (is_pair and _titles_differ(found, possible))
        if len(possible) == 1 or is_cards:
            return self.with_columns(found, tuple(possible[:1]))
        return replace(found, rivals=tuple(possible))

    def with_columns(self, selection: Selection, columns: tuple[int, ...]) -> Selection:
        rest = [c for c in selection.filled if c not in columns]
        rest = [c for c in rest if not _is_spoken_for(selection, c) or c > columns[0]]
        answers = [c for c in rest if says(selection.title(c), _BACK)]
        answers = answers or [c for c in rest if not is_just(selection.title(c), _OTHER)]
        others = {ANSWER: answers[0]} if answers and len(columns) == 1 else {}
        return replace(selection, columns=columns, others=others, rivals=())

    def faults(self, selection: Selection) -> list[Fault]:
        return []

    def values(self, selection: Selection) -> list[Card]:
        places = list(product(selection.rows, selection.columns))
        fronts = [" ".join(selection.sheet.rows[row][column].split()) for row, column in places]
        if len(fronts) > 1 and all(_BULLET.match(front) for front in fronts if front):
            fronts = [_BULLET.sub("", front, count=1) for front in fronts]
        backs = (" ".join(selection.other(row, ANSWER).split()) for row, _ in places)
        return [Card(front, back) for front, back in zip(fronts, backs, strict=True) if front]


WORDS = Words()


def _is_spoken_for(selection: Selection, column: int) -> bool:
    """A counting column numbers the rows only where it stands before another."""
    if is_just(selection.title(column), _OTHER):
        return True
    return column < selection.filled[-1] and selection.only_numbers_rows(column)


def _titles_differ(selection: Selection, columns: list[int]) -> bool:
    """Say whether two columns are not just more of the same, as "Week 1" and "Week 2" are."""
    one, other = (words_in(selection.title(column)) for column in columns)
    return selection.heading is None or one != other


def _may_be_prose(selection: Selection) -> bool:
    """Say whether the commas could be within items, as in "Well, well" and "1,000"."""
    sheet = selection.sheet
    if sheet.separator != COMMA or selection.heading is not None:
        return False
    return all(
        re.search(r", |^\d+,\d+$", line) for line in sheet.text.splitlines() if COMMA in line
    )


def _heading_row(sheet: Sheet) -> int | None:
    first = _titles(sheet)
    if first + 1 >= len(sheet.rows):
        return None
    cells, below = ([cell for cell in row if cell] for row in sheet.rows[first : first + 2])
    if len(cells) == 1 == len(below):  # "word" may be the first of a spelling list
        is_set_off = cells[0].endswith(":") or (cells[0][0].isupper() and not below[0][0].isupper())
        is_heading = is_just(cells[0], _FRONT) and (is_set_off or cells[0].lower() != "word")
        return first if is_heading or (is_set_off and says(cells[0], _FRONT)) else None
    known = [cell for cell in cells if any(is_just(cell, each) for each in (_FRONT, _BACK, _OTHER))]
    if len(known) > 1 or (known and len(known[0]) > 1 and is_just(known[0], _FRONT)):
        return first
    return first if _are_languages(cells) and not _are_languages(below) else None


def _titles(sheet: Sheet) -> int:
    """Count the lone cells over a table of several columns, or a title over a list."""
    filled = [sum(map(bool, row)) for row in sheet.rows]
    lone = next((row for row, count in enumerate(filled) if count > 1), 0)
    if 0 < lone <= 4 and all(count > 1 for count in filled[lone : lone + 2]):
        return lone
    return int(sheet.stands_apart() and filled[0] == 1)


def _are_languages(cells: list[str]) -> bool:
    return all(words_in(cell) in _language_names() for cell in cells)


@cache
def _language_names() -> set[tuple[str, ...]]:
    from babel import Locale  # slow to import

    return {
        words_in(name) for code in languages() for name in Locale.parse(code).languages.values()
    }
