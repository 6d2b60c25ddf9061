"""Lays a job out as a game, picture, small boards or poster, and warns of what will not print."""

import math
from dataclasses import dataclass, replace

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from snl_desktop.art.board import paint_board
from snl_desktop.art.geometry import CELL, Geometry
from snl_desktop.art.labels import label_steps
from snl_desktop.art.printing.cards import cards
from snl_desktop.art.printing.job import MARGIN, UNITS_A_MM, Grid, Pages, PrintJob
from snl_desktop.art.printing.poster import poster
from snl_desktop.art.printing.report import report
from snl_desktop.art.printing.sheet import (
    GAP,
    LEGEND_HEIGHT,
    HeatLegend,
    Sheet,
    best_index,
    cut_here,
    paint_table,
    sheet_in,
)
from snl_desktop.art.printing.worksheet import worksheets
from snl_desktop.art.strokes import inset, pen, saved, stroke_with
from snl_desktop.art.text import missing_characters, paint_fitted
from snl_desktop.art.theme import Theme
from snl_desktop.files.loading import with_preset_words
from snl_desktop.game.print_settings import Layout
from snl_desktop.i18n import some_of, speaking, tr, trn
from snl_desktop.studies.exercises import TALLIED_GAMES
from snl_desktop.text.wording import Unit

PICTURE_SIDE, PICTURE_MARGIN = 1800.0, 40.0
SMALLEST_READABLE = 1.6 * UNITS_A_MM  # about 4.5 points
MOST_NAMED = 8
NATURAL_CARD = 1500 * 2150  # the area at which a card's words are at their usual size
CARD_MARGIN = 35.0
EDGE = MARGIN
NAME_LINE, WIDE = 80.0, 1000.0


def pages_of(job: PrintJob) -> Pages:
    """This can take a moment: a report works out its figures."""
    lay_out = {
        Layout.GAME: _game,
        Layout.CLASS: class_set,
        Layout.POSTER: poster,
        Layout.REPORT: report,
        Layout.PICTURE: _picture,
        Layout.WORKSHEET: worksheets,
        Layout.KEY: worksheets,
        Layout.CARDS: cards,
    }[job.layout]
    job = replace(job, board=with_preset_words(job.board, job.language))
    with speaking(job.language):
        pages = lay_out(job)
    return replace(pages, drawings=tuple(map(speaking(job.language), pages.drawings)))


def page_warnings(job: PrintJob, pages: Pages) -> list[str]:
    warnings = []
    labels = job.board.labels if job.heat_map is None else {}  # a heat map writes over them
    texts = {tr("square {square}", square=square): text for square, text in labels.items()}
    texts[tr("the title")] = job.title
    if job.layout.is_for_playing:
        texts[tr("the instructions")] = "".join(line.text for line in job.instructions)
    if job.layout is Layout.CARDS:
        numbered = enumerate(job.board.cards, 1)
        texts = {tr("card {number}", number=number): "".join(card) for number, card in numbered}
    if missing := missing_characters(texts.values()):
        named = [f"{each} (U+{ord(each):04X})" for each in missing]
        places = [place for place, text in texts.items() if not set(text).isdisjoint(missing)]
        characters, where = some_of(named, MOST_NAMED), some_of(places, MOST_NAMED)
        warnings.append(
            tr(
                "No font on this computer has {characters}, so a box will be printed instead. "
                "See {where}.",
                characters=characters,
                where=where,
            )
        )
    if not labels or not job.layout.is_for_playing:
        return warnings
    least = SMALLEST_READABLE * CELL / pages.square
    placed = filter(None, label_steps(Geometry(job.board)))
    tiny = [str(square) for square, text, _ in placed if text.size < least]
    if tiny:
        too_small = trn(
            "The words on square {squares} will be too small to read.",
            "The words on squares {squares} will be too small to read.",
            len(tiny),
            squares=some_of(tiny, MOST_NAMED),
        )
        warnings.append(too_small + " " + tr("Shorten them, or choose larger paper or a poster."))
    return warnings


def _game(job: PrintJob) -> Pages:
    sheets = [sheet_in(job, inset(QRectF(QPointF(), size), MARGIN)) for size in job.sheet_sizes]
    best = best_index(sheets)
    return Pages(job.sheet_sizes[best], (sheets[best].paint,), sheets[best].square)


def _picture(job: PrintJob) -> Pages:
    """Lay out a picture cropped to the board, for a slide or a worksheet."""
    board, margin = job.board, PICTURE_MARGIN
    shape = Geometry(board, tight=True).bounds.size()
    side = max(PICTURE_SIDE, 90 * min(32, max(board.rows, board.columns)))
    scale = side / max(shape.width(), shape.height())
    width = max(shape.width() * scale, 700)
    title = QRectF(margin, margin / 2, width, 130 if job.title else 0)
    room = QRectF(margin, title.bottom() + margin / 2, width, shape.height() * scale)
    legend = QRectF(margin, room.bottom() + GAP, width, LEGEND_HEIGHT)

    def draw(painter: QPainter) -> None:
        if job.title:
            paint_fitted(painter, title, job.title, 76, job.theme.frame, bold=True)
        paint_board(painter, board, room, job.theme, job.heat_map)
        if job.heat_map:
            HeatLegend(job.heat_map).paint(painter, legend, job.theme)

    bottom = (legend if job.heat_map else room).bottom()
    return Pages(QSizeF(width + 2 * margin, bottom + margin), (draw,), CELL * scale)


@dataclass(frozen=True)
class TallyTable:
    """A row for each game. Typed into a spreadsheet, it reads as the class's games."""

    unit: Unit

    def height(self, width: float, most: float) -> float:
        return NAME_LINE + (64 if width > WIDE else 110) * (TALLIED_GAMES + 1)

    def paint(self, painter: QPainter, box: QRectF, theme: Theme) -> None:
        name = QRectF(box.left(), box.top(), 130, 55)
        paint_fitted(painter, name, tr("Name"), 36, theme.number, centred=False)
        stroke_with(painter, pen(theme.number, 2))
        painter.drawLine(QLineF(name.right(), name.bottom() - 8, box.right(), name.bottom() - 8))
        headings = [tr("Game"), tr("Tally"), self.unit.title]
        rows = [headings, *([str(game + 1), "", ""] for game in range(TALLIED_GAMES))]
        paint_table(painter, box.adjusted(0, NAME_LINE, 0, 0), rows, [0, 0.2, 0.77, 1], theme)


def class_set(job: PrintJob) -> Pages:
    table = TallyTable(Unit.of(job.board.rules))
    cards = [_card(job, grid, table) for grid in job.grids]
    best = best_index(cards)
    grid, card = job.grids[best], cards[best]
    size, pitch = grid.sheet, _pitch(grid)

    def draw(painter: QPainter) -> None:
        for row, column in grid.cells():
            with saved(painter):
                painter.translate(EDGE + column * pitch.width(), EDGE + row * pitch.height())
                card.paint(painter)
        cut_here(painter)
        for x in (EDGE + column * pitch.width() for column in range(1, grid.across)):
            painter.drawLine(QLineF(x, EDGE, x, size.height() - EDGE))
        for y in (EDGE + row * pitch.height() for row in range(1, grid.down)):
            painter.drawLine(QLineF(EDGE, y, size.width() - EDGE, y))

    return Pages(size, (draw,), card.square)


def _pitch(grid: Grid) -> QSizeF:
    room = grid.sheet - QSizeF(2 * EDGE, 2 * EDGE)
    return QSizeF(room.width() / grid.across, room.height() / grid.down)


def _card(job: PrintJob, grid: Grid, table: TallyTable) -> Sheet:
    room = inset(QRectF(QPointF(), _pitch(grid)), CARD_MARGIN)
    zoom = min(math.sqrt(room.width() * room.height() / NATURAL_CARD), 0.85)
    return sheet_in(job, room, zoom, more=[table])
