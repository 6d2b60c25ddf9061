"""Knows when a number that was passed over could be the size, or part of a jump."""

import re
from collections.abc import Collection
from itertools import product

from snl_desktop.files.reader.rows import ADVICE, Findings, Group, LineError, Pair, phrase
from snl_desktop.game.board import MAX_COLUMNS, MAX_SQUARES, MIN_SQUARES, jump_kind
from snl_desktop.i18n import N_, tr
from snl_desktop.text.numbers import shortened

_CODE = re.compile(r'[={}\[\]"]|\w\(|^[^\d:]+:\s*\d+$')


class OpenSizeError(LineError):
    def __init__(self, line: int, size: int) -> None:
        message = N_("the board could have {size} squares. Say how many, as in “size: {size}”.")
        super().__init__(line, message, size=size)
        self.size = size


class OpenLineError(LineError):
    def __init__(self, line: int, text: str) -> None:
        message = N_("“{words}” could hold a jump, or part of one. {advice}")
        super().__init__(line, message, words=shortened(text, 60), advice=tr(ADVICE))
        self.line = line


def note_open_lines(lines: dict[int, str], found: Findings) -> None:
    """Find sentences with a spare square, that come among the jumps or begin as theirs do."""
    pairs = [pair for group in found.groups if group.taken for pair in group.pairs]
    rising = sum(pair.end > pair.start for pair in pairs)
    counts = len(pairs), rising, len(pairs) - rising
    first = min((pair.line for pair in pairs), default=0)
    openings = {_opening(lines.get(pair.line, "")) for pair in pairs} - {""}
    last = found.sizes.get("squares", 100)
    for line, number in found.spare:
        text = lines.get(line, "").strip()
        is_sentence = len(re.findall(r"[^\W\d]{2,}", text)) > 2 and not _CODE.search(text)
        is_count = number in counts and phrase(text).about_jumps
        is_among = (is_sentence and line >= first) or _opening(text) in openings
        if pairs and 1 < number < last and is_among and not is_count:
            found.open_lines[line] = text


def _opening(line: str) -> str:
    """Return the words before a sentence's first number."""
    return "" if _CODE.search(line) or "\t" in line else re.split(r"[\d,;|]", line)[0].strip(" -*•")


def require_settled(found: Findings, left_out: Collection[int], *, has_size: bool) -> None:
    """`left_out` are the lines that someone has said hold no jump."""
    passed = [group for group in found.groups if group.is_spare and not group.taken]
    if not has_size:
        _require_no_size(found, [pair for group in passed for pair in group.pairs])
    rivals = {group.pairs[0].line: group.name for group in passed if _is_like_jumps(group)}
    for line, text in sorted((rivals | found.open_lines).items()):
        if line not in left_out:
            raise OpenLineError(line, text)


def _is_like_jumps(group: Group) -> bool:
    """Say whether its pairs are called jumps, or are called snakes or ladders and lead that way."""
    leads_as_named = all(pair.label == jump_kind(pair.start, pair.end) for pair in group.pairs)
    return leads_as_named or group.name == "jumps"


def _require_no_size(found: Findings, unused: list[Pair]) -> None:
    """A size holds every jump, and is not far beyond the highest. So is the product of sides."""
    taken = [pair for group in found.groups if group.taken for pair in group.pairs]
    highest = max((max(pair.start, pair.end) for pair in taken), default=0)
    numbers = found.spare + [(pair.line, end) for pair in unused for end in (pair.start, pair.end)]
    sizes = [(size, line) for line, size in numbers if highest <= size <= max(150, 2 * highest)]
    sides = {side: line for line, side in found.spare if 3 <= side <= MAX_COLUMNS}
    grids = [(one * other, sides[one]) for one, other in product(sides, repeat=2)]
    sizes += [(size, line) for size, line in grids if highest <= size <= 1.25 * highest + 4]
    if highest >= 50 and any(size == 100 for size, _ in sizes):
        return
    explained = {100, 101, *(pair.start for pair in taken)}  # a list may have an entry for square 0
    for size, line in sorted(sizes):
        if size not in explained and MIN_SQUARES <= size <= MAX_SQUARES:
            raise OpenSizeError(line, size)
