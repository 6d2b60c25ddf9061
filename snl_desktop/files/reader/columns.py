"""Tables whose columns are named."""

import csv
import re
from dataclasses import dataclass

from snl_desktop.files.reader.findings import Findings, named_pair
from snl_desktop.files.reader.tokens import LineError, Token
from snl_desktop.files.reader.vocabulary import END_ROLES, Phrase, phrase
from snl_desktop.game.errors import shown

_SEPARATORS = ("\t", ";", "|", ",", "  ", " ")
_DISTANCE = re.compile("len|offset|step|delta|distance|diff|change|gain|rise|shift", re.I)
_SUMMARY = re.compile(r"\W*(sub|grand )?(totals?|sum|count)\b", re.I)
_NUMBER = re.compile(r"\+?(\d+([.,]\d+)?([eE][-+]\d\d)?|1[ ']0\d\d)")


def _cells(line: str, separator: str) -> list[str]:
    if separator.strip(" ") == "":
        line, separator = re.sub(f"{separator}+", "\t", line.strip()), "\t"
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:  # a cell far longer than any in a board
        return [line]
    return [cell.strip(" \t'\"") for cell in cells]


@dataclass
class Table:
    separator: str
    names: list[str]
    jumps: list[dict[int, Phrase]]  # the two columns of each jump in a row
    numbered: bool = False

    @classmethod
    def headed_by(cls, line: str, number: int, above: str, found: Findings) -> "Table | None":
        """The line `above` may say which columns are the ladders' and which the snakes'."""
        if len(line) > 2000 or re.search(r"[\[{=]|(?<![\w:])(?<!: )\d+(?!\w)", line):
            return None
        for separator in _SEPARATORS:
            names = _cells(line, separator)
            kinds = [phrase(cell).kind or "" for cell in _cells(above[:2000], separator)]
            kinds = kinds if len({*kinds} - {""}) == 2 and separator != " " else []
            said = [
                phrase(f"{next(filter(None, kinds[i::-1]), '')} {n}") for i, n in enumerate(names)
            ]
            ends = {i: words for i, words in enumerate(said) if words.role in END_ROLES}
            others = [i for i, n in enumerate(names) if phrase(n).strange and i not in ends]
            if len(ends) == len(others) == 1 and separator != " " and ":" not in line:
                role = "start" if next(iter(ends.values())).role in ("end", "tail") else "end"
                if _DISTANCE.search(names[others[0]]):
                    raise LineError(number, f"give each jump's {role}, not its {names[others[0]]}.")
                found.remark(
                    number, f"the column {shown(names[others[0]])} was read as the {role}."
                )
                ends[others[0]] = Phrase(None, role, about_jumps=False, strange=False)
            numbered = any(phrase(name).role == "row number" for name in names)
            if len(ends) == 1 and numbered and separator.strip():
                raise LineError(number, "the columns name only one end of each jump.")
            # Columns pair up as they come, but a ladder's with a ladder's.
            order = sorted(ends, key=lambda index: ends[index].kind or "")
            jumps = [{i: ends[i] for i in order[at : at + 2]} for at in range(0, len(order), 2)]
            if jumps and all(len({said.role for said in jump.values()}) == 2 for jump in jumps):
                prose = separator == " " and len(others) > len(ends)
                return None if prose else cls(separator, names, jumps)
        return None

    def read_row(self, line: str, number: int, label: str | None, found: Findings) -> bool:
        """False if the line is no row of this table, but a title, a note or a typed jump."""
        cells = _cells(line, self.separator)
        if self.separator.isspace() and self.separator != "\t":  # no cell can be seen to be empty
            cells = cells if len(cells) == len(self.names) else line.split()
            numeric = all(map(_NUMBER.fullmatch, cells))
            if len(cells) != len(self.names) and not numeric:
                return False
            # A printed data frame numbers its rows under no heading.
            self.numbered |= len(cells) == len(self.names) + 1 and cells[0] in ("0", "1")
            cells = cells[self.numbered :]
            if len(cells) != len(self.names):
                raise LineError(number, f"{shown(line.strip())} does not fill the columns named.")
        cells += [""] * (len(self.names) - len(cells))
        used = {index for jump in self.jumps for index in jump}
        if _SUMMARY.match(line):
            found.pass_over(number, line.strip())
            return True
        if not any(_NUMBER.fullmatch(cells[index]) for index in used):
            return False
        for index, cell in enumerate(cells):
            name = self.names[index] if index < len(self.names) else ""
            if index not in used and not phrase(cell).strange:
                label = phrase(cell).kind or label
            if index not in used and re.search(r"\d", cell):
                _account_for(cell, name, index < min(used), number, found)
        for jump in self.jumps:
            if any(cells[index] for index in jump):
                kind = next((said.kind for said in jump.values() if said.kind), label)
                ends = {said.role or "": self._square(cells, i, number) for i, said in jump.items()}
                found.pairs.append(named_pair(ends, number, kind))
        return True

    def _square(self, cells: list[str], index: int, line: int) -> int:
        cell, row = cells[index], shown(", ".join(filter(None, cells)))
        if not cell:
            raise LineError(line, f"{row} is half a jump: it has no {shown(self.names[index])}.")
        if re.fullmatch(r"1[, ']0\d\d|1\.0(0[1-9]|[12]\d)", cell):
            return 1000 + int(cell[2:])
        if not _NUMBER.fullmatch(cell):
            raise LineError(line, f"{shown(cell)} in {row} is not the number of a square.")
        return Token("number", cell.lstrip("+").replace(",", "."), line).value


def _account_for(cell: str, name: str, leading: bool, line: int, found: Findings) -> None:
    role = phrase(name).role
    if role == "row number" or (leading and name in ("", "#")):
        return
    if not name:
        raise LineError(line, f"{shown(cell)} stands in a column with no heading.")
    if role == "squares" and "board" in name.lower():
        found.set_size(role, Token("number", cell, line).value, line)
    else:
        found.pass_over(line, f"{name} {cell}")
