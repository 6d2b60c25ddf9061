"""What is to be printed, its pages, and how they reach a printer, a PDF or a picture."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter

from snl_desktop.art.heat import HeatMap
from snl_desktop.art.pictures import UNTITLED, Drawing, export_drawing
from snl_desktop.art.strokes import SMOOTH, inset, saved
from snl_desktop.art.theme import Theme, board_theme
from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.files.atomic import FilePath, write_bytes
from snl_desktop.game.board import Board
from snl_desktop.game.checks import InputError
from snl_desktop.game.print_settings import DEFAULT_COUNT, PAPERS, Layout
from snl_desktop.i18n import languages, speaking, tr, usual_language
from snl_desktop.text.wording import Instruction, how_to_play

# From the Unicode CLDR's paperSize, which neither Qt nor Babel carries.
LETTER_TERRITORIES = "BZ CA CL CO CR GT MX NI PA PH PR SV US VE"
UNITS_A_MM = 10
MARGIN = 155.0  # around all ink; few printers need over 15 mm, and those are asked
UNITS_AN_INCH = round(25.4 * UNITS_A_MM)


def local_paper() -> str:
    territory = QLocale.system().name().rpartition("_")[2]
    return "Letter" if territory in LETTER_TERRITORIES.split() else "A4"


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
    def language(self) -> str | None:
        """None for the program's own, also in place of one that this release does not have."""
        own = self.board.print_settings.language
        return own if own in languages() and own != usual_language() else None

    @property
    def page_size(self) -> QPageSize:
        return QPageSize(QPageSize.PageSizeId[self.paper])

    @property
    def sheet_sizes(self) -> tuple[QSizeF, QSizeF]:
        """Return the paper's size upright, and on its side."""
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
        needs_one = self.layout.is_for_playing or self.layout.has_exercises
        with speaking(self.language):
            return tr(UNTITLED) if needs_one and not name else name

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
    boards: tuple[Board, ...] = ()  # of the groups' worksheets


def document_name(job: PrintJob) -> str:
    return job.title or job.board.name or tr(UNTITLED)


def page_layout(job: PrintJob, pages: Pages) -> QPageLayout:
    """Return a layout without margins, since the pages have their own."""
    ways = QPageLayout.Orientation
    way = ways.Landscape if pages.size.width() > pages.size.height() else ways.Portrait
    return QPageLayout(job.page_size, way, QMarginsF())


def print_steps(
    job: PrintJob, pages: Pages, device: QPagedPaintDevice, unprintable: float = 0
) -> Steps[int]:
    """Fit the pages to a device's paper, clear of the `unprintable` millimetres at its edges."""
    painter = QPainter()
    if not painter.begin(device):
        raise InputError("The printer could not be started.")
    with painter:
        painter.setRenderHints(SMOOTH)
        room = QRectF(0, 0, device.width(), device.height())
        own_margin = 0 if job.layout is Layout.PICTURE else MARGIN  # a picture is cropped
        margin = max(MARGIN, unprintable * UNITS_A_MM) - own_margin
        if margin > 0:  # the page's own margin shrinks with it
            room = inset(room, (margin + 0.1 * own_margin) / UNITS_AN_INCH * device.logicalDpiX())
        scale = min(room.width() / pages.size.width(), room.height() / pages.size.height())
        for index, draw in enumerate(pages.drawings):
            if index and not device.newPage():
                raise InputError("The printer stopped before the last page.")
            with saved(painter):
                painter.translate(room.center())
                painter.scale(scale, scale)
                painter.translate(-QRectF(QPointF(), pages.size).center())
                draw(painter)
            yield index + 1


def export_steps(job: PrintJob, pages: Pages, path: FilePath) -> Steps[int]:
    """Write the pages as PDF, PNG or SVG, by the ending of the file's name."""
    yield 0
    if Path(path).suffix.lower() == ".pdf":
        yield from _pdf_steps(job, pages, path)
    elif len(pages.drawings) > 1:
        raise InputError(
            "This has several pages, so it must be a .pdf file, not {path}.", path=path
        )
    else:
        size, name = pages.size.toSize(), document_name(job)
        export_drawing(pages.drawings[0], size, name, path, dots_an_inch=UNITS_AN_INCH)


def _pdf_steps(job: PrintJob, pages: Pages, path: FilePath) -> Steps[int]:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(document_name(job))
    writer.setPageLayout(page_layout(job, pages))
    yield from print_steps(job, pages, writer)
    write_bytes(path, bytes(buffer.data().data()))
