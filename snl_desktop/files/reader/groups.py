"""Gathers like rows into groups, and decides by their names which are the board."""

import re
from collections import Counter
from enum import IntEnum
from itertools import groupby

from snl_desktop.files.reader.pairs import read_group
from snl_desktop.files.reader.rows import Findings, Group, LineError, Row, at_line, has_named_ends
from snl_desktop.files.reader.vocabulary import phrase
from snl_desktop.game.board import MAX_SQUARES, jump_kind
from snl_desktop.game.checks import short_repr
from snl_desktop.i18n import tr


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
            found.passed_over += [(row.line, f"{row.name} {row}".strip()) for row in like]
    found.groups = [group for _, group in claims]
    _choose(claims)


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
