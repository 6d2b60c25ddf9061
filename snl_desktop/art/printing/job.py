"""What is to be printed, and the pages that come of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPageSize

from snl_desktop.art.heat import HeatMap
from snl_desktop.art.palettes import board_theme
from snl_desktop.art.pictures import UNTITLED, Drawing
from snl_desktop.art.theme import Theme
from snl_desktop.game.board import Board
from snl_desktop.game.print_settings import DEFAULT_COUNT, PAPERS, Layout
from snl_desktop.i18n import tr
from snl_desktop.text.wording import Instruction, how_to_play

UNITS_A_MM = 10
MARGIN = 100.0  # within the reach of any printer


class Grid(NamedTuple):
    """A way to arrange small boards on a sheet, or the sheets of a poster."""

    sheet: QSizeF
    across: int
    down: int

    def cells(self) -> Iterator[tuple[int, int]]:
        """Each one's row and column."""
        return product(range(self.down), range(self.across))


@dataclass(frozen=True)
class PrintJob:
    """The board's own print settings give the palette and the words."""

    board: Board
    layout: Layout = Layout.GAME
    paper: str = PAPERS[0]
    count: int = DEFAULT_COUNT  # of small boards to a page, or of a poster's sheets
    counters: bool = False
    heat_map: HeatMap | None = None

    @property
    def theme(self) -> Theme:
        return board_theme(self.board)

    @property
    def page_size(self) -> QPageSize:
        return QPageSize(QPageSize.PageSizeId[self.paper])

    @property
    def sheet_sizes(self) -> tuple[QSizeF, QSizeF]:
        """Upright, and on its side."""
        upright = self.page_size.size(QPageSize.Unit.Millimeter) * UNITS_A_MM
        return upright, upright.transposed()

    @property
    def grids(self) -> list[Grid]:
        """The ways to arrange `count` things in full rows."""
        divisors = [across for across in range(1, self.count + 1) if self.count % across == 0]
        ways = product(self.sheet_sizes, divisors)
        return [Grid(sheet, across, self.count // across) for sheet, across in ways]

    @property
    def title(self) -> str:
        own, name = self.board.print_settings.title, self.board.name.strip()
        if own is not None:
            return own.strip()
        return tr(UNTITLED) if self.layout.is_for_playing and not name else name

    @property
    def instructions(self) -> list[Instruction]:
        own = self.board.print_settings.instructions
        if own is None:
            return how_to_play(self.board)
        # A line that was left as the rules gave it keeps its picture.
        about = {line.text: line.about for line in how_to_play(self.board)}
        lines = filter(None, map(str.strip, own.split("\n")))
        return [Instruction(about.get(line, ""), line) for line in lines]


@dataclass(frozen=True)
class Pages:
    size: QSizeF
    drawings: tuple[Drawing, ...]
    square: float  # the side of one of the board's
    across: int = 1  # of a poster's sheets
