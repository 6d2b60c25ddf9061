"""Tells which numbers make a jump, and which of the two is its start."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from snl_desktop.files.reader.rows import (
    ADVICE,
    ARROW,
    Findings,
    Group,
    LineError,
    Number,
    Pair,
    Row,
    at_line,
    has_named_ends,
    phrase,
)
from snl_desktop.game.checks import short_repr
from snl_desktop.i18n import tr

# Of two named squares, the one whose name comes first here is the start.
_FALLING = ("start", "head", "top", None, "tail", "bottom", "end")
_RISING = ("start", "bottom", "tail", None, "head", "top", "end")


def read_group(rows: list[Row], found: Findings, *, relative: bool) -> Group:
    """Read like rows as pairs. With `relative`, each second number is a distance."""
    group = Group(rows[0].name, [])
    marks: tuple[str, ...] = ()  # what follows a row's number, as ":" does in "Snake 2: 77-12"
    if _is_numbered(rows):
        marks = tuple({row.shape[0] for row in rows if len(row.shape) > 1})
    for row in rows:
        numbers = row.numbers[1:] if row.shape[0].startswith(marks) else row.numbers
        if len(numbers) < 2:
            raise row.half_a_jump()
        ends = _ends(row, numbers, group, found)
        for one, other in zip(ends[::2], ends[1::2], strict=True):
            kind = one.said.kind or other.said.kind or row.kind
            start, end = map(_whole, _start_first(one, other, row, kind))
            if relative and end < 0 and start + end < 1:
                raise LineError(
                    row.line, "{row} has a negative number that leads off the board.", row=row
                )
            group.pairs.append(Pair(start, start + end if relative else end, one.line, kind))
    if relative:
        group.remarks.append(at_line(rows[0].line, "each second number was read as a distance."))
    jumps = [pair for pair in group.pairs if pair.end not in (pair.start, 0, -1)]
    if jumps and len(group.pairs) > max(8, 2 * len(jumps)):  # every square is listed
        found.sizes.setdefault("squares", max(pair.start for pair in group.pairs))
        group.pairs = jumps
    return group


def _whole(number: Number) -> int:
    if number.value is None:
        raise LineError(
            number.line, "{text} is not the number of a square.", text=short_repr(number.text)
        )
    return number.value


def _is_numbered(rows: list[Row]) -> bool:
    """Say whether the rows count up, as "Snake 2: 77-12" and "2,77,12" do."""
    long = [row for row in rows if len(row.numbers) in (3, 4) and not row.numbers[0].role]
    firsts = [row.numbers[0].value or 0 for row in long]
    counts = all(b in (a + 1, 1) and b != a for a, b in pairwise(firsts))
    is_set_apart = all(row.shape[1] == ARROW and row.shape[0] in ":.)" for row in long)
    return bool(long) and counts and (is_set_apart or len(long) == len(rows) > 1)


def _ends(row: Row, numbers: list[Number], group: Group, found: Findings) -> list[Number]:
    """The starts and ends in a row, two by two. Its other numbers are accounted for."""
    ends = [number for number in numbers if number.role]
    others = [number for number in numbers if not number.role]
    if len(ends) == 1 and ARROW not in row.shape and all(number.label for number in numbers):
        # As in "square 3, destination 24": the likeliest of the others is the other end.
        others.sort(key=lambda number: (number.said.strange, "place" not in number.said.meanings))
        partner = others.pop(0)
        ends.insert(0, partner)
        if "length" in partner.said.meanings:
            raise LineError(row.line, "give each jump's end, not its {label}.", label=partner.label)
        if partner.said.meanings == {"index"} and partner.value == 1 and not group.pairs:
            raise LineError(row.line, "the columns name only one end of each jump.")
        if partner.said.strange and not group.pairs:
            group.remarks.append(
                at_line(row.line, "{label} was read as a square.", label=short_repr(partner.label))
            )
    elif not has_named_ends(ends):
        ends, others = numbers[:2], numbers[2:]
    if len(ends) % 2:
        raise row.half_a_jump()
    start, end = map(_whole, ends[:2])
    for number in others:
        # It may only repeat an end or the distance; anything else needs words of its own.
        is_echo = number.value in (start, end, end - start, start - end) and len(others) < 3
        if not (is_echo or ((number.label or number.after) and number.link != ARROW)):
            raise LineError(
                row.line, "cannot tell how {row} pair up. {advice}", row=row, advice=tr(ADVICE)
            )
        if not is_echo and "index" not in number.said.meanings:
            found.pass_over(number.line, str(number))
    if len(ends) > 2:  # a ladder's and a snake's columns may alternate
        ends = sorted(ends, key=lambda number: number.said.kind or "")
    return ends


def _start_first(one: Number, other: Number, row: Row, kind: str | None) -> tuple[Number, Number]:
    roles = [one.role, other.role]
    if not other.label:  # then the list's name may be "to, from"; or else the order decides
        named = phrase(row.name).ends
        roles = [*named] if len(named) == 2 else ["start", "end"]
    if other.link == "←" or (other.link == "<-" and not row.name):
        roles = ["end", "start"]
    if kind is None and {"top", "bottom"} & {*roles} and not {"start", "end"} & {*roles}:
        raise LineError(one.line, "with top and bottom, say whether it is a snake or a ladder.")
    order = _RISING if kind == "ladder" else _FALLING
    first, second = map(order.index, roles)
    in_order = first <= second or (other.link == ARROW and None in roles)
    return (one, other) if in_order else (other, one)


def lists_as_pairs(rows: list[Row], found: Findings) -> Iterator[Row]:
    """Rewrites boards that are given as long lists as rows of two."""
    if len({(row.names, row.is_list) for row in rows}) == 1 and len(rows[0].numbers) > 3:
        grid = replace(rows[0], numbers=[replace(n, link=",") for row in rows for n in row.numbers])
        # The order of a grid's rows is known only if its squares show their own numbers.
        if _first_square(grid) is not None and (grid.numbers[-1].value or 0) > 0:
            rows = [grid]
    used: set[int] = set()
    for index, row in enumerate(rows):
        if index in used:
            continue
        nearby = [at for at in range(index + 1, min(index + 4, len(rows))) if at not in used]
        partner = next((at for at in nearby if _are_parallel(row, rows[at])), None)
        if (first := _first_square(row)) is not None:
            found.remark(
                row.line,
                "the list was read as an entry for each square, from {first}.",
                first=first,
            )
            for square, number in enumerate(row.numbers, first):
                start = Number(str(square), number.line)
                yield replace(row, numbers=[start, replace(number, link=",")])
        elif partner is not None and not _is_table(row, rows[max(0, index - 2) : index + 3]):
            used.add(partner)
            yield from _side_by_side(row, rows[partner], found)
        elif len(row.numbers) > 2 and _leads_as_named(row):
            found.remark(row.line, "{row} was read two by two, as starts and ends.", row=row)
            for at in range(0, len(row.numbers), 2):
                yield replace(row, numbers=row.numbers[at : at + 2])
        else:
            yield row


def _first_square(row: Row) -> int | None:
    """Return the first square of a list that has an entry for each: mostly itself, 0 or -1."""
    values = [number.value for number in row.numbers]
    if not row.is_list or len(values) <= 8 or len({*values}) == 1:
        return None
    for first in (0, 1):
        if sum(value == square for square, value in enumerate(values, first)) > len(values) / 2:
            return first
    if max(values.count(0), values.count(-1)) <= len(values) / 2:
        return None
    is_round = len(values) % 10 == 0 or len(values) ** 0.5 % 1 == 0  # 101 entries begin at 0
    return 1 if is_round else 0


def _are_parallel(one: Row, other: Row) -> bool:
    """Whether one lists some jumps' starts, and the other their ends."""
    if not (one.is_list and other.is_list) or len(one.shape) != len(other.shape):
        return False
    if one.kind != other.kind or phrase(one.name).ends or phrase(other.name).ends:
        return one.kind == other.kind and phrase(one.name).ends != phrase(other.name).ends
    if one.kind and one.name != other.name:
        return len(one.numbers) > 2 or not (_leads_as_named(one) and _leads_as_named(other))
    return len(one.names) > 1 and len(one.numbers) > 2


def _is_table(row: Row, around: list[Row]) -> bool:
    """Three like rows, or two that are numbered, are a jump each."""
    like = [r for r in around if (r.names, len(r.shape)) == (row.names, len(row.shape))]
    return len(like) > 2 or (len(like) == 2 and _is_numbered(like))


def _side_by_side(one: Row, other: Row, found: Findings) -> Iterator[Row]:
    first, second = (" ".join(phrase(row.name).ends) or "at" for row in (one, other))
    if first == second:
        found.remark(
            one.line, "{one} were read as starts, and {other} as their ends.", one=one, other=other
        )
    name = one.kind or (one.name if "at" in (first, second) else "jumps")
    for start, end in zip(one.numbers, other.numbers, strict=True):
        yield Row([replace(start, label=first), replace(end, label=second, link=",")], (name,))


def _leads_as_named(row: Row) -> bool:
    """Whether, read two by two, a list of snakes all fall or a list of ladders all rise."""
    values = [number.value or 0 for number in row.numbers]
    rises = {start < end for start, end in zip(values[::2], values[1::2], strict=False)}
    is_named = row.is_list and row.kind is not None and not phrase(row.name).ends
    return is_named and len(values) % 2 == 0 and rises == {row.kind == "ladder"}
