"""Cuts any text into rows, by its lines and brackets and then by what repeats."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise, takewhile

from snl_desktop.files.reader.rows import ARROW, Number, Row, has_named_ends, phrase
from snl_desktop.files.reader.tokens import Token

_ARROWS = re.compile(r"[-=]+>|[-=>→⇒⟶➔➜➝➞➡↦⟹↑↓↗↘⬆⬇]|--")
_LONGEST_LABEL = 12  # words
_LONGEST_SHAPE = 8  # numbers


def rows_in(tokens: list[Token], names: tuple[str, ...] = ()) -> list[Row]:
    rows: list[Row] = []
    heading = ""
    for statement in _statements(tokens, enclosed=bool(names)):
        found = _statement_rows(statement, names)
        rows += [replace(row, heading=row.heading or heading) for row in found]
        if not found:
            heading = _text(_words(statement)) or heading
        elif not names and phrase(last := found[-1].names[-1]).about_jumps:
            heading = last if last.lower().endswith("s") else ""  # "Snakes: ..." may run on

    def alone_and_kind(row: Row) -> tuple[bool, str | None]:
        return len(row.numbers) == 1 and row.names[:-1] == names, phrase(row.heading).kind

    joined: list[Row] = []
    for (is_alone, _), stretch in groupby(rows, alone_and_kind):
        like = list(stretch)
        joined += _joined(like, names) if is_alone else like
    return joined


def _statements(tokens: list[Token], enclosed: bool) -> Iterator[list[Token]]:
    """Lines and sentences. A line that plainly goes on is joined to the next."""
    start = 1 if tokens and tokens[0].kind == "newline" else 0
    for index, (before, token) in enumerate(pairwise(tokens), 1):
        is_wrapped = before.text in ("to", "from") and index - start > _LONGEST_SHAPE
        goes_on = is_wrapped or before.text == "=" or (enclosed and before.text == ",")
        ended = before.kind == "stop" or (before.text == ";" and token.kind == "word")
        if ended or (token.kind == "newline" and not goes_on):
            yield tokens[start:index]
            start = index + 1 if token.kind == "newline" else index
    yield tokens[start:]


def _words(tokens: list[Token]) -> list[str]:
    words = []
    for token in tokens:
        words += [token.text] if token.kind == "word" else _words(token.children)
    return words


def _text(words: list[str]) -> str:
    return " ".join(words[-_LONGEST_LABEL:])


def _statement_rows(tokens: list[Token], names: tuple[str, ...]) -> list[Row]:
    rows: list[Row] = []
    run: list[Number] = []  # the numbers met that are in no row yet
    owner = ""  # the name of the latest bracket
    places = [index for index, token in enumerate(tokens) if token.has_number]
    for before, index, following in zip([-1, *places], places, [*places[1:], None], strict=False):
        token, gap, trail = tokens[index], tokens[before + 1 : index], tokens[index + 1 : following]
        label, link = _label(gap, is_first=before < 0), _link(gap)
        if token.kind == "grid":
            sides = zip(re.findall(r"\d+", token.text), ("columns", "rows"), strict=True)
            rows += [Row([Number(side, token.line, name)], ("",)) for side, name in sides]
        elif token.kind == "number":
            after = _after(trail, is_last=following is None)
            is_distance = "squares" in phrase(after).meanings and link != ARROW
            text = _sign(label) + token.text if is_distance else token.text
            number = Number(text, token.line, label, link, after)
            if (not run or link not in (ARROW, " ")) and _is_unit(_words(trail[:3]), after):
                rows += _folded(run, names) + _folded([number], names)
                run = []
            else:
                run.append(number)
        else:  # a bracket or an indented block
            owner = owner if label in ("", "and") else label
            inner = rows_in(token.children, (*names, owner))
            if len(inner) == 1 and _carries_on(inner[0], run, gap, label):
                first, *others = inner[0].numbers
                label = f"{label} {first.label}".strip()
                link += (token.text if token.kind == "open" else "") + first.link
                run += [replace(first, label=label, link=link), *others]
            else:
                rows += _folded(run, names) + inner
                run = []
    return rows + _folded(run, names)


def _carries_on(bracketed: Row, run: list[Number], gap: list[Token], label: str) -> bool:
    """Whether its numbers belong with those outside, as in "jump[3] = up(24)"."""
    follows_a_key = len(run) == 1 or (len(run) > 1 and "," in run[-1].link)
    if follows_a_key and not any(mark.text in ",;" for mark in gap):
        return True
    return len(bracketed.numbers) == 1 and bool(label or not bracketed.numbers[0].label)


def _sign(label: str) -> str:
    """Return the sign of a distance in words, as in "go back 5 squares"."""
    said = phrase(label).meanings - {"ladder", "snake"} | {phrase(label).kind}
    if said & {"back", "snake"}:
        return "-"
    return "+" if said & {"forward", "ladder"} else ""


def _is_unit(words: list[str], after: str) -> bool:
    """Tell "2 snakes" and "64 squares" from "3 jumps to 24" and "3,24,ladders"."""
    if not words or not after.startswith(words[0]) or "end" in phrase(_text(words)).ends:
        return False
    unit = phrase(words[0])
    return (unit.about_jumps and words[0].endswith("s")) or "squares" in unit.meanings


def _label(gap: list[Token], is_first: bool) -> str:
    """The words that lead up to a number: those since the last comma, and any kind before it."""
    commas = [index for index, token in enumerate(gap) if token.text in ",;"] or [0]
    near = _words(gap[commas[-1] :])
    far = _words(gap[0 if is_first else commas[0] : commas[-1]])
    if near and phrase(_text(near)).about_jumps:
        return _text(near)
    return _text([word for word in far if not near or phrase(word).kind] + near)


def _after(trail: list[Token], is_last: bool) -> str:
    """The words right after a number, and at the end of a statement any kind that follows."""
    if not is_last and not any(token.text in ",;" for token in trail):
        return ""  # they lead up to the next number instead
    near = _words(list(takewhile(lambda token: token.kind == "word", trail)))
    far = _words(list(takewhile(lambda token: is_last or token.text not in ",;", trail)))
    return _text(near + [word for word in far[len(near) :] if phrase(word).kind])


def _link(gap: list[Token]) -> str:
    """The last word before a number, and the marks after that word."""
    words = [index for index, token in enumerate(gap) if token.kind == "word"]
    after_words = gap[words[-1] + 1 :] if words else gap
    marks = "".join(token.text for token in after_words if token.kind != "block")
    if not words:
        return ARROW if _ARROWS.fullmatch(marks.strip()) else marks or " "
    if "end" in phrase(_text(_words(gap)[-3:])).ends and not marks.strip():
        return ARROW
    word = gap[words[-1]].text
    return ("kind" if phrase(word).kind else re.sub(r"\d", "", word)) + marks


def _folded(run: list[Number], names: tuple[str, ...]) -> list[Row]:
    """A run of numbers as rows, each with its name."""
    rows: list[Row] = []
    name = ""
    for numbers in _repeats(run):
        words = " ".join([*(number.label for number in numbers), numbers[-1].after]).split()
        own = f"{numbers[0].label} {numbers[-1].after}".strip()
        is_record = has_named_ends(numbers) and numbers[1].link != ARROW
        if is_record or not phrase(numbers[0].label).about_jumps:
            kinds = [word for word in words if phrase(word).about_jumps]
            own = _text(kinds[:1]) or ("" if is_record else own)
        # In "Snakes: 77-12, then 95-61" the name carries on.
        is_new = phrase(own).strange and own not in name and not phrase(name).about_jumps
        name = own if is_new or phrase(own).about_jumps or not rows else name
        rows.append(Row(numbers, (*names, name)))
    return rows


def _repeats(run: list[Number]) -> Iterator[list[Number]]:
    """Cuts a run wherever its shape repeats, or else around its arrows."""
    links = [number.link for number in run]
    is_list = {link.strip() for link in links[1:]} == {","}  # perhaps wrapped over several lines
    sizes = (2, 3) if is_list else (*range(2, _LONGEST_SHAPE + 1), len(run) // 2)
    is_record = has_named_ends(run[1:]) and ARROW not in links
    start = index = 0  # the numbers from `start` up to `index` fit no shape
    while index < len(run) and not is_record and not (is_list and index > start):
        size = _size_at(links, index, sizes)
        if size is None:
            index += 1
            continue
        if start < index:
            yield run[start:index]
        shape = links[index + 1 : index + size]
        while links[index + 1 : index + size] == shape:
            yield run[index : index + size]
            start = index = index + size
    if run[start:]:
        yield run[start:]


def _size_at(links: list[str], start: int, sizes: Sequence[int]) -> int | None:
    """How many numbers make the row that begins here: a shape that repeats, or a lone arrow's."""
    for size in sizes:
        if _is_repeated(links, start, size):
            return size
    arrows = [link == ARROW for link in links[start + 1 : start + 3]]
    return 2 if len(links) > 3 and arrows in ([True], [True, False]) else None


def _is_repeated(links: list[str], start: int, size: int) -> bool:
    if size < 2 or start + 2 * size > len(links) or (start and size > _LONGEST_SHAPE):
        return False
    shape, between = links[start + 1 : start + size], links[start + size]
    again = links[start + size + 1 : start + 2 * size]
    return shape == again and between not in (*shape, ARROW, ":")


def _joined(singles: list[Row], names: tuple[str, ...]) -> list[Row]:
    """Lone numbers on successive lines may be a list, or the fields of one record or of many."""
    numbers = [row.numbers[0] for row in singles]
    ends = [number for number in numbers if number.role]
    if not any(number.label or number.after for number in numbers):
        is_list = len(numbers) > (1 if names else 3)
        rows = _folded([replace(number, link=",") for number in numbers], names) if is_list else []
    elif has_named_ends(numbers):
        rows = _folded(ends, names) + [row for row in singles if not row.numbers[0].role]
    else:
        rows = _folded(numbers, names)
        repeats = any(one.shape == other.shape for one, other in pairwise(rows))
        rows = rows if repeats or (names and ends and len(numbers) == 2) else []
    return [replace(row, heading=singles[0].heading) for row in rows] or singles
