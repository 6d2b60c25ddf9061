"""Decides by their names which rows are the board, and accounts for every other number."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from enum import IntEnum
from itertools import groupby, pairwise

from snl_desktop.files.reader.pairs import read_group
from snl_desktop.files.reader.rows import (
    ADVICE,
    ARROW,
    Findings,
    Group,
    LineError,
    Row,
    at_line,
    has_named_ends,
    phrase,
)
from snl_desktop.game.board import MAX_COLUMNS, MAX_SQUARES, MIN_COLUMNS, jump_kind
from snl_desktop.game.checks import short_repr
from snl_desktop.i18n import N_, tr

_ROLES = {"squares": N_("squares"), "rows": N_("rows"), "columns": N_("columns")}
_MOST = {"columns": MAX_COLUMNS, "rows": MAX_SQUARES // MIN_COLUMNS, "squares": MAX_SQUARES}
_LONGEST_SIDE = 12  # a "size" up to this, which the jumps outgrow, is the length of a side


class Claim(IntEnum):
    """How strongly its name says that a group is the board's jumps."""

    UNKNOWN = 0  # scores = {...}
    NEUTRAL = 1  # board = {...}, or any list of "from" and "to"
    LIKELY = 2  # easy_snakes = {...}
    PLAIN = 3  # snakes = {...}, or pairs with no word beside them


def find_groups(rows: list[Row], found: Findings) -> None:
    if _counts_the_rest(rows):
        rows[0].name = "counts of each kind"
    shapes = Counter(row.shape for row in rows)
    gathered = _gathered(rows)
    claims: list[tuple[Claim, Group]] = []
    # Where snakes are given as negative distances, the ladders beside them are distances too.
    kinds_are_signed = any(_is_signed(row) for row in rows if row.kind)
    for like in gathered:
        claim = max(_claim(row, shapes[row.shape] > 1, len(like) > 1) for row in like)
        is_code = not _is_simple(like[0]) or (len(like) == 1 and like[0].numbers[-1].value == 0)
        is_the_board = len(gathered) == 1 or (claim == Claim.PLAIN and not is_code)
        relative = any(_is_signed(row) or (kinds_are_signed and row.kind) for row in like)
        try:
            group = read_group(like, found, relative=relative)
        except LineError:
            if is_the_board:
                raise
            group = Group("", [])
        if is_the_board or _is_mostly_squares(group):
            claims.append((claim, group))
        else:
            for row in like:
                found.pass_over(row.line, f"{row.name} {row}".strip())
    found.groups = [group for _, group in claims]
    _choose(claims)
    for group in found.groups:
        group.is_spare = not group.taken


def _is_mostly_squares(group: Group) -> bool:
    """Whether over three quarters of its ends could be squares. Like ends count once."""
    ends = [end for pair in group.pairs for end in {pair.start, pair.end}]
    return sum(0 < end <= MAX_SQUARES for end in ends) > 0.75 * 2 * len(group.pairs)


def _counts_the_rest(rows: list[Row]) -> bool:
    """Whether the first row is as "9 8" is, over nine jumps of one kind and eight of the other."""
    if len(rows) < 5 or any(row.name or row.shape != (" ",) for row in rows):
        return False
    first, *others = ([number.value or 0 for number in row.numbers] for row in rows)
    return first == [len(list(like)) for _, like in groupby(start < end for start, end in others)]


def _is_simple(row: Row) -> bool:
    """Whether it looks like a jump even if its shape does not repeat."""
    return has_named_ends(row.numbers) or not re.search(r"[\w*/%<]", "".join(row.shape))


def _is_signed(row: Row) -> bool:
    return len(row.numbers) == 2 and row.numbers[1].text[0] in "+-" and row.numbers[1].value != -1


def _gathered(rows: list[Row]) -> list[list[Row]]:
    def likeness(row: Row) -> tuple[object, ...]:
        """Equal for rows that belong together."""
        words = re.findall(r"[^\W\d]+|[🐍🪜]", row.name)
        if has_named_ends(row.numbers) and row.names[1:]:
            return row.heading, row.names[:-1]
        if not words or phrase(row.name).about_jumps:
            return _is_simple(row) or row.shape, *(w for w in words if phrase(w).about_jumps)
        return row.shape, *(word for word in words if phrase(word).strange or len(word) == 1)

    counts = Counter(map(likeness, rows))
    gathered: dict[object, list[Row]] = {}
    for row in rows:
        # In "Greed 77-12, Pride 95-61" the words change, and only the shape repeats.
        own_name = counts[likeness(row)] == 1 and row.names[-1] and not phrase(row.name).about_jumps
        key = (row.heading, row.names[:-1], row.shape) if own_name else likeness(row)
        gathered.setdefault(key, []).append(row)
    return list(gathered.values())


def _claim(row: Row, shape_repeats: bool, name_repeats: bool) -> Claim:
    said = phrase(row.name)
    if not (shape_repeats or _is_simple(row) or row.name in ("jumps", row.kind)):
        return Claim.UNKNOWN
    if row.name == row.heading and row.numbers[0].label and not row.kind:
        return Claim.NEUTRAL  # under a title such as "Snakes and Ladders"
    if said.about_jumps and (said.kind or not said.strange or name_repeats):
        naming = [phrase(word) for word in row.name.split() if phrase(word).about_jumps]
        is_plain = (said.kind or name_repeats) and not all(word.strange for word in naming)
        return Claim.PLAIN if is_plain else Claim.LIKELY
    if row.kind or (row.name and row.name == row.heading):
        return Claim.LIKELY
    if has_named_ends(row.numbers) or (row.name and not said.meanings & {"unknown", "length"}):
        return Claim.NEUTRAL
    return Claim.UNKNOWN if row.name else Claim.PLAIN


def _kinds(group: Group) -> set[str]:
    return {jump_kind(pair.start, pair.end) for pair in group.pairs}


def _strength(claimed: tuple[Claim, Group]) -> tuple[int, ...]:
    """Where no name speaks of jumps, the board is what has both kinds, and what repeats."""
    claim, group = claimed
    if claim >= Claim.LIKELY:
        return (claim,)
    repeats = len(group.pairs) > 1
    return Claim.UNKNOWN, len(_kinds(group)), repeats, claim


def _choose(claims: list[tuple[Claim, Group]]) -> None:
    """A weaker claim counts only for a kind of jump that no stronger one gives, and no rival."""
    given: set[str] = set()
    for _, equals in groupby(sorted(claims, key=_strength, reverse=True), _strength):
        rivals = [(claim, group) for claim, group in equals if not _kinds(group) & given]
        offers = Counter(kind for _, group in rivals for kind in _kinds(group))
        for claim, group in rivals:
            is_stray = given and len(group.pairs) == 1 and claim < Claim.LIKELY
            is_unrivalled = all(offers[kind] == 1 for kind in _kinds(group))
            group.taken = claim == Claim.PLAIN or (is_unrivalled and not is_stray)
            is_telling = phrase(group.name).about_jumps or len(claims) == 1
            if claim == Claim.UNKNOWN or (claim < Claim.PLAIN and not is_telling):
                doubt = tr(
                    "the pairs under {name} were taken for jumps; check them.",
                    name=short_repr(group.name),
                )
                group.remarks.append(at_line(group.pairs[0].line, doubt))
        given |= {*offers}


def sizes_apart(rows: list[Row]) -> Iterator[Row]:
    """The same rows, but with each number that measures the board in a row of its own."""
    shapes = Counter(row.shape for row in rows)
    for row in rows:
        is_size = row.name.lower().endswith("size") and not phrase(row.name).strange
        is_grid = is_size and row.shape in ((",",), ("*",))  # size = (8, 9)
        if is_grid:
            row.numbers[0].label, row.numbers[1].label = "columns", "rows"
        is_jump = shapes[row.shape] > 1 or ARROW in row.shape or has_named_ends(row.numbers)
        others = []
        for number in row.numbers:
            single = replace(row, numbers=[number], names=(*row.names[:-1], ""))
            is_free = not is_jump or is_grid or {"board", "squares"} <= number.said.meanings
            if is_free and row.numbers[-1].label and _measure(single):
                yield single
            else:
                others.append(number)
        if others:
            yield replace(row, numbers=others)


def _measure(row: Row) -> str | None:
    """Which of the board's measures a lone number is named as. A cell's size is in pixels."""
    number, around = row.numbers[0], phrase(" ".join(row.names[-2:])).meanings
    said = (number.said.meanings | phrase(number.after).meanings) - {"filler", "index"}
    if said & {"snake", "ladder", "jump"} or said == {"place", "squares"} or "display" in around:
        return None
    if number.value is None or not number.text[0].isdigit():  # a fraction or a distance
        return None
    if "length" in said and "board" in said | around:
        return "length"
    is_last = said & {"last", "end", "most"} and said <= {"last", "end", "most", "board", "place"}
    if is_last or said == {"last", "unknown"} or (said == {"board"} and "(" in number.link):
        return "last" if number.link != ARROW and not row.kind else None
    if said & {"unknown", "display"} and "board" not in said and not number.after:
        return None
    return next((role for role in _MOST if role in said), None)


def account_for(singles: list[Row], found: Findings) -> None:
    """A lone number that could be what is left of a jump is refused."""
    pairs = [pair for group in found.groups if group.taken for pair in group.pairs]
    highest = max((max(pair.start, pair.end) for pair in pairs), default=0)
    kinds = Counter(jump_kind(pair.start, pair.end) for pair in pairs)
    lines = sorted(pair.line for pair in pairs) or [0]
    bare = []
    for row in sorted(singles, key=_is_doubtful):
        number, unit = row.numbers[0], phrase(row.numbers[0].after)
        is_among = lines[0] < row.line < lines[-1]
        leads = row.line < lines[0] or "board" in phrase(row.name).meanings
        measure = "last" if _is_bare(row) and leads else _measure(row)
        if measure and not (number.role and is_among) and _take_size(row, measure, highest, found):
            continue
        is_an_end = (number.role or unit.ends) and (is_among or not number.said.strange)
        if is_an_end and number.value not in (None, 0, 1):
            raise LineError(row.line, "{number} is half a jump: it has no partner.", number=number)
        if unit.kind and not number.label and pairs and number.value != kinds[unit.kind]:
            raise LineError(
                row.line,
                "it says {number}, but {kinds} were found.",
                number=number,
                kinds=kinds[unit.kind],
            )
        if _is_bare(row):
            bare.append(row)
        is_count = unit.about_jumps or _is_bare(row)
        if is_count:
            found.passed_over.append((row.line, tr("{number}, a count", number=number)))
        else:
            found.passed_over.append((row.line, str(number)))
            found.spare += [(row.line, number.value)] if number.value else []
    _check_counts(bare, lines)


def _is_bare(row: Row) -> bool:
    """Whether a lone number has no word or operator beside it."""
    number = row.numbers[0]
    is_code = phrase(row.name).strange or {*number.link} & {*"=<*/+%"}
    return not (number.label or number.after or is_code)


def _check_counts(bare: list[Row], lines: list[int]) -> None:
    """A bare number may count the jumps up to the next. If all are counted, none is missing."""
    before = [bisect(lines, row.line) for row in bare]
    following = [later - earlier for earlier, later in pairwise([*before, len(lines)])]
    counted = sum(n for row, n in zip(bare, following, strict=True) if row.numbers[0].value == n)
    if bare and counted < len(lines):
        raise LineError(
            bare[-1].line, "{bare} has no partner. {advice}", bare=bare[-1], advice=tr(ADVICE)
        )


def _is_doubtful(row: Row) -> bool:
    """Whether its words leave open that a lone number is no size."""
    said = row.numbers[0].said
    is_named = {"board", "squares"} <= said.meanings
    is_strange = phrase(" ".join([*row.names[-2:], row.numbers[0].label])).strange
    return _measure(row) in ("last", None) or (is_strange and not is_named)


def _take_size(row: Row, measure: str, highest: int, found: Findings) -> bool:
    """A doubtful size is taken only if the jumps fit it and no other is given, and with a word."""
    value, is_doubtful = row.numbers[0].value or 0, _is_doubtful(row)
    role = measure if measure in _MOST else "squares"
    if measure == "length" and value < highest:
        role = "rows"
    is_side = measure == "squares" and value <= _LONGEST_SIDE and value < highest <= value**2
    size = value**2 if is_side else value
    is_vague = measure == "last" and not row.numbers[0].said.meanings & {"board", "place"}
    most = max(100, 2 * highest) if is_vague else _MOST[role]
    fits = (highest if role == "squares" else MIN_COLUMNS) <= size <= most
    if (is_doubtful and role in found.sizes) or (not fits and (is_doubtful or role != "squares")):
        return found.sizes.get(role) == size
    if found.sizes.setdefault(role, size) != size:
        raise LineError(
            row.line,
            "{role} is given as both {sizes} and {size}.",
            role=tr(_ROLES[role]),
            sizes=found.sizes[role],
            size=size,
        )
    if is_side or is_doubtful:
        meaning = f"{value} × {value}" if is_side else size
        found.remark(
            row.line,
            "{numbers} was read as {meaning} {role}.",
            numbers=row.numbers[0],
            meaning=meaning,
            role=tr(_ROLES[role]),
        )
    return True
