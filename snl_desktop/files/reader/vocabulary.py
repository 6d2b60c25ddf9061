"""The words that the reader knows, and what they say about the numbers that follow."""

import re
from dataclasses import dataclass
from functools import lru_cache

_KINDS = {
    "ladder": "ladder ladders l up ups climb climbs",
    "snake": "snake snakes s chute chutes slide slides down downs",
}
_ROLES = {
    "start": "from start starts starting source sources src origin begin mouth foot feet base",
    "end": "to end ends ending dest dst destination destinations target targets finish",
    "head": "head heads",
    "tail": "tail tails",
    "top": "top tops",
    "bottom": "bottom bottoms",
    "squares": "size squares cells tiles spaces",
    "columns": "columns cols width",
    "rows": "rows height",
    "row number": "no nr num number id index idx row item unnamed",
}
_JUMPS = "jump jumps move moves portal portals link links transitions shortcuts pairs"
_FILLERS = (
    "a an and are at case return"
    " board by cell const dict field final go goes has int is it lead leads let list map"
    " new of on or pos position put space square sq static take takes the then there tile tuple"
    " type kind val var with you x"
)

KIND_OF = {word: kind for kind, words in _KINDS.items() for word in words.split()}
ROLE_OF = {word: role for role, words in _ROLES.items() for word in words.split()}
JUMP_WORDS = frozenset(_JUMPS.split())
FILLERS = frozenset(_FILLERS.split())
_KNOWN = frozenset({*KIND_OF, *ROLE_OF, *JUMP_WORDS, *FILLERS, "n"})
SIZE_ROLES = ("squares", "columns", "rows")
END_ROLES = ("start", "end", "head", "tail", "top", "bottom")


@dataclass(frozen=True)
class Phrase:
    """What some words, taken together, say."""

    kind: str | None  # snake or ladder, if they name just one
    role: str | None
    about_jumps: bool
    strange: bool  # whether any is unknown
    filler: bool = False  # whether there are some, and they say nothing


@lru_cache(maxsize=1024)
def phrase(text: str) -> Phrase:
    """Reads snake_case, camelCase and ordinary words alike."""
    words = [w.lower() for w in re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", text))]
    kinds = {KIND_OF[word] for word in words if word in KIND_OF}
    roles = [ROLE_OF[word] for word in words if word in ROLE_OF]
    about_jumps = bool(kinds) or any(word in JUMP_WORDS for word in words)
    roles += ["squares"] if words == ["n"] else []
    # "Start square number" is a start, and "number of squares" a size.
    role = max(reversed(roles), key=lambda r: (r in END_ROLES, r != "row number"), default=None)
    if about_jumps and role in SIZE_ROLES:  # "n_snakes" is no size
        role = None
    kind = kinds.pop() if len(kinds) == 1 else None
    if "size" in words and {"cell", "tile", "square"} & {*words}:  # in pixels
        return Phrase(kind, None, about_jumps, strange=True)
    strange, filler = not _KNOWN.issuperset(words), bool(words) and FILLERS.issuperset(words)
    return Phrase(kind, role, about_jumps, strange, filler)
