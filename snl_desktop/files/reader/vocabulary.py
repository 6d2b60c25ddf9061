"""What names say about the numbers beside them. An unknown word means doubt, not failure."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

_MEANINGS = {
    "ladder": "ladder up climb stair leiter leitern escalera echelle escada scala tangga drabina"
    " drabiny stige stege stegar merdiven лестница лестницы 梯子 🪜",
    "snake": "snake chute slide down serpent schlange schlangen serpiente serpente serpenti cobra"
    " ular slang slange slangen orm ormar weze змея змеи 蛇 🐍",
    "jump": "jump move portal link transition shortcut pair teleport warp another",
    "start": "from start starting source src origin begin mouth foot feet base entry von van desde"
    " de inicio origen origem debut depart da dari fra от",
    "end": "to end ending dest dst destination target finish exit nach bis ende naar hasta fin"
    " fim destino arrivee vers ke til до",
    "head": "head kopf cabeza tete",
    "tail": "tail schwanz cola queue",
    "top": "top upper high oben haut",
    "bottom": "bottom lower low unten bas",
    "squares": "size dimension squares cells tiles spaces fields felder casillas cases grosse"
    " taille tamano",
    "columns": "columns cols ncol width breadth spalten columnas colonnes",
    "rows": "rows nrow height zeilen filas lignes",
    "last": "last final goal win winning home",
    "most": "max maximum total count",
    "forward": "forward forwards ahead advance",
    "back": "back backwards",
    "display": "window screen canvas image font icon pixel px",
    "length": "length len side offset step delta distance diff change gain rise shift",
    "index": "no nr num number id index idx row item unnamed",
    "place": "at on cell field pos position space square sq tile location case",
    "board": "board grid track game",
    "filler": "add an and append are array by const data default define dict elif else export go"
    " goes has if in insert int integer into is it kind lead let line list map my new of or private"
    " public push put return self set static take the then there this tuple type val value var"
    " when with you",
}
_MEANING_OF = {word: meaning for meaning, words in _MEANINGS.items() for word in words.split()}
_ALONE = {"s": "snake", "l": "ladder", "n": "squares"}
_ENDS = ("start", "end", "head", "tail", "top", "bottom")


@dataclass(frozen=True)
class Phrase:
    meanings: frozenset[str]
    kind: str | None  # snake or ladder, if it names just one
    ends: tuple[str, ...]  # the ends of a jump that it names, in order
    about_jumps: bool
    strange: bool  # whether any word is unknown


@lru_cache(maxsize=4096)
def phrase(text: str) -> Phrase:
    """Reads snake_case, camelCase and ordinary words alike, with or without accents."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", text).casefold()
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", spaced))
    words = re.findall(r"[^\W\d_]+|[🐍🪜]", plain)
    said = [meaning for word in words for meaning in _meanings(word)]
    if {*said} == {"filler"} and (len(words) == 1 or text.endswith(" N")):
        said = [_ALONE.get(words[-1], "filler")]
    kinds = {*said} & {"snake", "ladder"}
    return Phrase(
        meanings=frozenset(said),
        kind=min(kinds) if len(kinds) == 1 else None,
        ends=tuple(meaning for meaning in said if meaning in _ENDS),
        about_jumps=bool(kinds) or "jump" in said,
        strange="unknown" in said,
    )


def _meanings(word: str) -> list[str]:
    """Of one word, or of two run together, as in "boardsize". A "setup" is no ladder."""
    for cut in range(min(len(word), 12)):
        parts = [part for part in (word[:cut], word[cut:]) if part]
        known = [_MEANING_OF.get(p) or _MEANING_OF.get(p.removesuffix("s"), "") for p in parts]
        if all(known) and not (cut and {"up", "down"} & {*parts}):
            return known
    return ["filler" if len(word) == 1 and word.isascii() else "unknown"]
