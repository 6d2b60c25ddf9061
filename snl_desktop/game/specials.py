"""Special squares, which act on a token that has landed and, after any jumps, stands there."""

from typing import Literal, NamedTuple

Special = Literal["miss", "again"]
MISS: Special = "miss"
AGAIN: Special = "again"


class SpecialWords(NamedTuple):
    label: str
    instruction: str


SPECIALS = {
    MISS: SpecialWords("miss a turn", "Stop on “miss a turn”: your next turn passes."),
    AGAIN: SpecialWords("roll again", "Stop on “roll again”: take one more roll."),
}
