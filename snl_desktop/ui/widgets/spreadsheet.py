"""A table's text, made ready to paste into a spreadsheet."""

import re
from collections.abc import Sequence

from snl_desktop.game.formatting import MISSING

_FIGURE = re.compile(r"(?:≈ )?\+?(?P<value>−?\d[\d,]*(?:\.\d+)?(?:e-?\d+)?%?)")
_WITH_MARGIN = re.compile(rf"{_FIGURE.pattern} ± (?P<margin>[\d,.]+)")
_READ_AS_CODE = ("=", "+", "-", "@", '"')


def spreadsheet_text(titles: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Tabs part the cells. Figures become plain numbers, and margins get their own column."""
    columns = []
    for title, *cells in zip(titles, *rows, strict=True):
        found = [_WITH_MARGIN.fullmatch(cell) for cell in cells]
        values = (
            parts["value"] if parts else cell for parts, cell in zip(found, cells, strict=True)
        )
        columns.append([title, *values])
        if any(found):
            columns.append(["±", *map(_margin, found)])
    return "".join("\t".join(map(_cell, row)) + "\n" for row in zip(*columns, strict=True))


def _margin(parts: re.Match[str] | None) -> str:
    if parts is None:
        return ""
    return parts["margin"] + ("%" if parts["value"].endswith("%") else "")


def _cell(text: str) -> str:
    text = " ".join(text.split())
    if figure := _FIGURE.fullmatch(text):
        return figure["value"].replace(",", "").replace("−", "-")
    if text.startswith(_READ_AS_CODE):
        return f"'{text}"
    return "" if text == MISSING else text
