"""Reads the lengths of a class's games, as they are typed or come from a spreadsheet."""

import contextlib
import re
from dataclasses import dataclass

from snl_desktop.game.checks import InputError
from snl_desktop.i18n import tr
from snl_desktop.text.numbers import parse_count, parse_counts

LONGEST_GAME = 10**9
ROWS_OF_A_TABLE = 3  # with fewer, a column that counts up may be chance
_WORD = re.compile(r"[^\W\d_][\w'’]*")
_FIGURES = re.compile(r"(?:(?<!\S)[-−])?\d(?:[\d.,:/-]*\d)?")  # dates and times stay in one piece
_LENGTH_HEADING = re.compile(r"\b(turn|round|length|move|roll|throw|goe)s?\b", re.IGNORECASE)


@dataclass(frozen=True)
class ClassGames:
    lengths: tuple[int, ...] = ()
    unread: tuple[str, ...] = ()  # figures that are no whole number of turns
    note: str = ""  # which other numbers were left out


def read_games(text: str) -> ClassGames:
    """Words, such as names and headings, are passed over."""
    lines, note = _headed_column([line for line in text.splitlines() if line.strip()])
    figures = [_FIGURES.findall(_WORD.sub(" ", line)) for line in lines]
    every = [figure for row in figures for figure in row]
    commas_part = 2 * sum("," in figure for figure in every) > len(every)
    numbers = {figure: _numbers(figure, commas_part) for figure in every}
    rows = [[number for figure in row for number in numbers[figure]] for row in figures]
    rows = [row for row in rows if row]
    if _is_numbered(rows):
        rows, note = [row[1:] for row in rows], tr("The rows' own numbers are left out.")
    return ClassGames(
        lengths=tuple(length for row in rows for length in row),
        unread=tuple(figure for figure in every if not numbers[figure]),
        note=note,
    )


def _headed_column(lines: list[str]) -> tuple[list[str], str]:
    """Of a table with a heading such as "Turns", only the cells under that; and a note of it."""
    mark = next((mark for mark in "\t;," if lines and mark in lines[0]), None)
    if mark is None:
        return lines, ""
    headings, *rows = (line.split(mark) for line in lines)
    wanted = [index for index, heading in enumerate(headings) if _LENGTH_HEADING.search(heading)]
    if not wanted or not all(_WORD.match(cell.strip(' "')) for cell in headings if cell.strip()):
        return lines, ""
    cells = [row[index] for row in rows for index in wanted if index < len(row)]
    names = ", ".join(f"“{headings[index].strip()[:20]}”" for index in wanted[:3])
    return cells, tr("Only what stands under {names} is read.", names=names)


def _numbers(figure: str, commas_part: bool) -> list[int]:
    """None at all if it cannot be read. In a list parted otherwise, 1,500 is one number."""
    numbers: list[int] = []
    with contextlib.suppress(InputError):
        numbers = parse_counts(figure)
        if not commas_part:
            numbers = [parse_count(figure)]
    return numbers if max(numbers, default=0) <= LONGEST_GAME else []


def _is_numbered(rows: list[list[int]]) -> bool:
    """A row that has only its number is one whose game is still being played."""
    counts_up = all(row[0] == number for number, row in enumerate(rows, 1))
    return len(rows) >= ROWS_OF_A_TABLE and counts_up and any(len(row) > 1 for row in rows)
