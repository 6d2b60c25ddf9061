"""Finds a class's games in a table: their lengths, and whose they are."""

import re
import statistics
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise, product

from snl_desktop.files.tables.cells import COMMA, DASH, LINES, SEMICOLON, Row, Sheet
from snl_desktop.files.tables.selection import Fault, Selection, TableKind, is_just, says, words_in
from snl_desktop.game.checks import InputError, require_positive
from snl_desktop.game.lesson import (
    LONGEST_GAME,
    MAX_GUESS,
    MAX_PUPIL_NAME,
    ClassGame,
    require_few_games,
)
from snl_desktop.i18n import ENGLISH, N_, speaking, tr
from snl_desktop.text.numbers import parse_count, parse_number, shortened

NAME, GUESS, COUNT = N_("Names"), N_("Guesses"), N_("How many games")
# Terms that headings have. A translation lists its own language's, and need not match one by one.
_LENGTH = N_(
    "turns, rounds, moves, rolls, throws, goes, spins, length, lengths, "
    "turn count, roll count, move count, round count"
)
_ONE_OF_SEVERAL = N_("game, trial, try, attempt, round, run, match, go, play")
_GUESS = N_("guess, guessed, guesses, estimate, estimated, prediction, predicted")
_COUNT = N_(
    "frequency, freq, f, count, tally, games, number of games, how many, times, pupils, students"
)
_NAME = N_("name, names, pupil, student, child, player, pair, group, team, table, who")
_DERIVED = N_("missed, extra, lost, skipped, per, average, mean, expected, cumulative, probability")
_OTHER = N_("age, minutes, seconds, time, date, year, grade, class, snakes, ladders, sixes, winner")
_SUMMARY = N_("total, totals, sum, average, averages, avg, mean, median, std, standard deviation")
_SUMMARY_OR_NAME = N_("max, min, maximum, minimum, longest, shortest, mode, range, count")
_TITLE = N_("class, year, grade, period, room, week, results, date, report, page, snakes, exported")
_NO_GAME = N_("absent, away, none, na, n a, nan, null")
_FIGURE = r"[-−]?\d(?:[\w/:.-]*\w)?"
_TYPED = re.compile(
    r"(?P<name>(?![-−]\d)[^\d\s,;.)](?:[^:]*:(?!\d\d\b)|.*?(?=[\s,;=]+-?\d|$)))?[\s,;=]*"
)
_FIGURES = re.compile(rf"(?:{_FIGURE}[\s,;.)]*)*")
_STROKES = re.compile(r"[|/lI\s]+")


def read_length(cell: str) -> int | None:
    """Read "31", "31.0" or "31 turns". Return None for anything else."""
    figure, _, unit = cell.partition(" ")
    if says(unit, _LENGTH) and not re.search(r"\d", unit):
        cell = figure
    with suppress(InputError), speaking(ENGLISH):  # a file is the same in every language
        if not re.search("[^\\W\\d]", cell) and (length := parse_count(cell)) <= LONGEST_GAME:
            return length
    return None


def _read_guess(cell: str) -> float | None:
    with suppress(InputError), speaking(ENGLISH):
        return require_positive(parse_number(cell), "", MAX_GUESS)
    return None


def _read_count(cell: str) -> int | None:
    return len("".join(cell.split())) if _STROKES.fullmatch(cell) else read_length(cell)


def _is_figure(cell: str) -> bool:
    return re.match(r"[-−]?\d", cell) is not None


def _is_blank(cell: str) -> bool:
    return not cell.strip("-–— ") or is_just(cell, _NO_GAME)


def _names_lengths(title: str) -> bool:
    is_other = says(title, _DERIVED) or says(title, _GUESS)
    is_numbered = is_just(title, _ONE_OF_SEVERAL) and re.search(r"\d", title) is not None
    return (says(title, _LENGTH) or is_numbered) and not is_other and not _is_figure(title)


class Lengths(TableKind[ClassGame]):
    main_role = N_("Lengths")
    other_roles = NAME, GUESS, COUNT
    nothing_found = N_("No games' lengths were found in this table.")

    def select(self, sheet: Sheet) -> Selection:
        sheet = _upright(_with_typed_lines_split(sheet))
        heading = _heading_row(sheet)
        found = Selection(sheet, _game_rows(sheet, heading), heading)
        numeric = [column for column in found.filled if _holds_lengths(found, column)]
        headed = [column for column in numeric if _names_lengths(found.title(column))]
        if len(headed) > 1:  # a total stands beside the games that it adds up
            headed = [c for c in headed if not says(found.title(c), _SUMMARY)] or headed
        possible = headed or [column for column in numeric if not _is_spoken_for(found, column)]
        if len(numeric) == 1 == len(found.filled):  # whatever is over it is only a title
            possible = numeric
        if headed and len({words_in(found.title(column)) for column in headed}) == 1:
            chosen = self.with_columns(found, tuple(headed))
        elif len(possible) == 1:
            chosen = self.with_columns(found, tuple(possible))
        else:
            return replace(found, rivals=tuple(possible or numeric))
        if counts := _possible_counts(chosen, numeric):
            return replace(found, rivals=(*chosen.columns, *counts))
        return chosen

    def with_columns(self, selection: Selection, columns: tuple[int, ...]) -> Selection:
        rest = [column for column in selection.filled if column not in columns]

        def headed(terms: str) -> list[int]:
            return [column for column in rest if says(selection.title(column), terms)]

        counts = [c for c in headed(_COUNT) if all(map(_is_count, selection.cells(c)))]
        counts = [c for c in counts if not says(selection.title(c), _DERIVED)]
        counts = [c for c in counts if not says(selection.title(c), _OTHER)]
        worded = [
            c for c in rest if c not in counts and not any(map(_is_figure, selection.cells(c)))
        ]
        names = [c for c in headed(_NAME) if c not in counts] or worded
        found = {NAME: names, GUESS: headed(_GUESS)}
        are_games = any(_numbers_games(selection, column) for column in rest)
        if not (names or are_games or columns[1:]) and _are_distinct(selection.cells(columns[0])):
            found[COUNT] = sorted(counts, key=lambda c: not _holds_lengths(selection, c))
        others = {role: among[0] for role, among in found.items() if among}
        return replace(selection, columns=columns, others=others, rivals=())

    def faults(self, selection: Selection) -> list[Fault]:
        readers: dict[int, Callable[[str], object]] = dict.fromkeys(selection.columns, read_length)
        for role, read in ((GUESS, _read_guess), (COUNT, _read_count)):
            if role in selection.others:
                readers[selection.others[role]] = read
        faults = []
        for row, (column, read_cell) in product(selection.rows, readers.items()):
            cell = selection.sheet.rows[row][column]
            if not _is_blank(cell) and read_cell(cell) is None:
                message = N_("“{cell}” is not a whole number.")
                if read_cell is _read_guess:
                    message = N_("“{cell}” is not a number above 0.")
                faults.append(Fault(row, column, tr(message, cell=shortened(cell, 30))))
        return faults

    def values(self, selection: Selection) -> list[ClassGame]:
        games: list[ClassGame] = []
        for row in selection.rows if selection.columns else ():
            name = shortened(" ".join(selection.other(row, NAME).split()), MAX_PUPIL_NAME)
            guess = _read_guess(selection.other(row, GUESS))
            times = (
                _read_count(selection.other(row, COUNT)) or 0 if COUNT in selection.others else 1
            )
            cells = (selection.sheet.rows[row][column] for column in selection.columns)
            lengths: list[int | None] = [n for n in map(read_length, cells) if n is not None]
            require_few_games(len(games) + times * len(lengths))
            for length in lengths * times or ([None] if guess else []):
                games.append(ClassGame(name, length, guess))
                guess = None  # a pupil has one, however many games
        return games


LENGTHS = Lengths()


def _is_count(cell: str) -> bool:
    return _is_blank(cell) or _read_count(cell) is not None


def _are_distinct(cells: Sequence[str]) -> bool:
    return len({*cells}) == len(cells)


def _holds_lengths(selection: Selection, column: int) -> bool:
    cells = [cell for cell in selection.cells(column) if not _is_blank(cell)]
    if _names_lengths(selection.title(column)):
        return any(map(_is_figure, cells))
    return 2 * sum(map(bool, map(read_length, cells))) >= len(cells) > 0


def _is_spoken_for(selection: Selection, column: int) -> bool:
    title = selection.title(column)
    is_named = any(says(title, terms) for terms in (_OTHER, _GUESS, _COUNT, _NAME, _DERIVED))
    counts_rows = len(selection.filled) > 1 and selection.only_numbers_rows(column)
    return is_named or counts_rows or _numbers_games(selection, column)


def _numbers_games(selection: Selection, column: int) -> bool:
    """Find a column such as "Game": 7, 8, 9."""
    numbers = [read_length(cell) or 0 for cell in selection.cells(column)]
    is_in_order = all(later == earlier + 1 for earlier, later in pairwise(numbers))
    return is_just(selection.title(column), _ONE_OF_SEVERAL) and is_in_order


def _possible_counts(chosen: Selection, numeric: list[int]) -> list[int]:
    """Beside lengths in rising order and without names, an unknown column may count games."""
    lengths = [read_length(cell) or 0 for cell in chosen.cells(chosen.columns[0])]
    if chosen.others or len(lengths) < 3 or lengths != sorted({*lengths}):
        return []
    return [c for c in numeric if c not in chosen.columns and not _is_spoken_for(chosen, c)]


def _heading_row(sheet: Sheet) -> int | None:
    """Find the row of words over the first figures, or a later one that names the lengths."""
    has_figures = [any(map(_is_figure, row)) for row in sheet.rows]
    over_figures = []
    for row, cells in enumerate(sheet.rows[:-1]):
        if not has_figures[row]:
            below = sheet.rows[row + 1 : row + 6]
            titles = [t for c, t in enumerate(cells) if t and any(_is_figure(b[c]) for b in below)]
            next_is_heading = not has_figures[row + 1] and sum(map(bool, below[0])) > 1
            if any(map(_names_lengths, titles)) and not (next_is_heading and not any(cells[1:])):
                return row
            if titles and not any(has_figures[:row]):
                over_figures.append(row)
    return max(over_figures, key=lambda row: (sum(map(bool, sheet.rows[row])), row), default=None)


def _game_rows(sheet: Sheet, heading: int | None) -> tuple[int, ...]:
    """Leave out titles, notes, repeated headings, totals and averages."""
    first = 0 if heading is None else heading + 1
    if heading is None and _begins_with_a_title(sheet):
        first = 1
    rows = [
        row
        for row in range(first, len(sheet.rows))
        if heading is None or sheet.rows[row] != sheet.rows[heading]
    ]
    while rows and not any(map(_is_figure, sheet.rows[rows[-1]])):
        rows.pop()
    while rows and heading is None and not any(map(_is_figure, sheet.rows[rows[0]])):
        rows.pop(0)
    labels = {row: _label(sheet.rows[row]) for row in rows}
    summaries = {row for row in rows if says(labels[row], _SUMMARY)}
    unsure = {row for row in rows if is_just(labels[row], _SUMMARY_OR_NAME)}
    while (
        rows
        and rows[-1] in summaries | unsure
        and ({*rows[-2:]} <= summaries | unsure or summaries)
    ):
        follows_a_game = rows[-2:-1] and rows[-2] not in summaries | unsure
        is_named_so = rows[-1] in unsure and follows_a_game
        if is_named_so and not _sums_up(sheet, rows[-1], rows[:-1], (max, min, len)):
            break  # a pupil called Max
        summaries.add(rows.pop())
    rows = [row for row in rows if row not in summaries]
    while len(rows) > 2 and _is_unlabelled_summary(sheet, rows):
        rows.pop()
    return tuple(rows)


def _label(cells: Row) -> str:
    return next((cell for cell in cells if cell and not _is_figure(cell)), "")


def _begins_with_a_title(sheet: Sheet) -> bool:
    if len(sheet.rows) < 2 or not (first := _label(sheet.rows[0])):
        return False
    others = [_label(cells) for cells in sheet.rows[1:]]
    if words_in(first) in map(words_in, others):
        return False
    return says(first, _TITLE) or sheet.stands_apart() or (len(others) > 1 and not any(others))


def _is_unlabelled_summary(sheet: Sheet, rows: list[int]) -> bool:
    """Find a total or an average under named games, or a total under many bare ones."""
    if _label(sheet.rows[rows[-1]]):
        return False
    named = [row for row in rows if _label(sheet.rows[row])]
    if 2 * len(named) > len(rows):
        return _sums_up(sheet, rows[-1], named, (sum, statistics.mean))
    return len(rows) > 5 and _sums_up(sheet, rows[-1], rows[:-1], (sum,))


def _sums_up(
    sheet: Sheet, row: int, above: list[int], ways: Iterable[Callable[[list[int]], float]]
) -> bool:
    for way, (column, cell) in product(ways, enumerate(sheet.rows[row])):
        numbers = [n for at in above if (n := read_length(sheet.rows[at][column]))]
        if numbers and (given := _read_guess(cell)) and abs(way(numbers) - given) <= 0.5:
            return True
    return False


def _upright(sheet: Sheet) -> Sheet:
    """Turn a table whose games run across."""
    for cells, line in zip(sheet.rows, sheet.lines, strict=True):
        is_labelled = says(cells[0], _LENGTH) and not any(
            map(_is_figure, (c[0] for c in sheet.rows))
        )
        figures = sum(map(_is_figure, cells))
        if (is_labelled and figures > 1) or (len(sheet.rows) == 1 and figures == sheet.width > 1):
            return sheet.transposed(line)
    return sheet


def _with_typed_lines_split(sheet: Sheet) -> Sheet:
    """Make cells of lines such as "31 18, 54" and "Pair 4: 31", unless they are a table already."""
    cells = [cell for row in sheet.rows for cell in row]
    is_ragged = len({line.count(sheet.separator) for line in sheet.text.strip().splitlines()}) > 1
    is_packed = any(
        re.search(r"[\s:]\d[\w.]*$", cell) and read_length(cell) is None for cell in cells
    )
    is_headed = sheet.width > 1 and sum(map(bool, _heading_cells(sheet))) > 1
    is_loose = sheet.separator in (LINES, DASH) or (
        sheet.separator in (COMMA, SEMICOLON) and (is_packed or is_ragged)
    )
    if is_headed or not is_loose or '"' in sheet.text:
        return sheet
    lines = enumerate(sheet.text.lstrip("\ufeff").splitlines(), 1)
    rows = [(number, row) for number, line in lines for row in _typed_rows(line.strip())]
    widths = [len(row) - 1 for _, row in rows if row[1:]]
    is_named = any(row[0] and row[1:] for _, row in rows)
    is_grid = len(widths) > 1 and (
        len({*widths}) == 1 or max(widths) == 2 == statistics.mode(widths)
    )
    if not is_named and not is_grid:  # just a list
        rows = [(n, [row[0], figure]) for n, row in rows for figure in row[1:] or [""]]
    width = max((len(row) for _, row in rows), default=1)
    rows = [(n, row if any(row[1:]) else _as_heading(row[0], width, is_named)) for n, row in rows]
    rows = [(n, row if is_named else row[1:]) for n, row in rows]
    return Sheet.of(rows, text=sheet.text, separator=sheet.separator)


def _heading_cells(sheet: Sheet) -> Row:
    row = _heading_row(sheet)
    cells = () if row is None else sheet.rows[row]
    return cells if all(not re.search(r"\d", c) or _names_lengths(c) for c in cells) else ()


def _typed_rows(line: str) -> Iterator[list[str]]:
    """Yield a name, perhaps empty, with the figures that follow it. A line may have several."""
    line = re.sub(r"^(?:[-*•]|\d{1,3}[.)])\s+(?=\S)", "", line)
    at, rows = 0, list[list[str]]()
    while at < len(line):
        named = _TYPED.match(line, at)
        assert named is not None
        figures = _FIGURES.match(line, named.end())
        assert figures is not None
        name, at = (named["name"] or "").strip(" \t:=-–,;"), max(figures.end(), at + 1)
        found = re.findall(rf"\d{{1,3}}(?:,0\d\d)+\b|{_FIGURE}", figures[0])
        unit, _, rest = name.partition(",")
        if rows and is_just(unit, _LENGTH):
            name = rest.strip()
        if name or found:
            rows.append([name, *found])
    if len(rows) > 1 and not rows[-1][1:]:  # a sentence, with a number in it
        rows = [[line]] if rows[0][0] or not rows[0][1:] else [[rows[-1][0], *rows[0][1:]]]
    yield from rows


def _as_heading(words: str, width: int, has_names: bool) -> list[str]:
    """Spread a line of words over the columns, if it has one for each."""
    for gap in (r"\s*[,;]\s*|\s{2,}", r"\s+"):
        titles = re.split(gap, words)
        if len(titles) == width - (not has_names) and not words.endswith(tuple("0123456789")):
            return titles if has_names else ["", *titles]
    return [words] if has_names else ["", words]
